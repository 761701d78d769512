"""What was sampled independently: the rows, or clusters of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.inference.proportions import event_weight
from monoband.progress import batches

FEWEST_FOR_A_BAND = 5
FEWEST_FOR_AN_ERROR = 2
# A unit's residual is at most doubled for the part of it that the fit has absorbed.
HIGHEST_LEVERAGE = 0.5

Index = slice | Integers


@dataclass(frozen=True, eq=False)
class Units:
    rows: int
    codes: Integers | None = None  # each row's cluster, numbered as they first appear

    @classmethod
    def of(cls, rows: int, clusters: np.ndarray | None) -> "Units":
        return cls(rows, None if clusters is None else pd.factorize(clusters)[0])

    @property
    def are_clusters(self) -> bool:
        return self.codes is not None

    @property
    def noun(self) -> str:
        return "clusters" if self.are_clusters else "rows"

    @property
    def count(self) -> int:
        return self.rows if self.codes is None else int(self.codes.max()) + 1

    @property
    def correction(self) -> float:
        """Of a variance: G / (G - 1) for G clusters, as survey software has it."""
        return self.count / (self.count - 1) if self.are_clusters else 1.0

    def check_enough(self, *, for_band: bool, among: Flags | None = None, who: str = "") -> None:
        if self.codes is None:
            return
        found = self.count if among is None else self.count_among(among)
        fewest = FEWEST_FOR_A_BAND if for_band else FEWEST_FOR_AN_ERROR
        if found < fewest:
            raise FitError(
                f"too few clusters for a {'band' if for_band else 'standard error'}: "
                f"{who or 'the sample'} has {found}, and at least {fewest} are needed"
            )

    def sums(self, values: Floats) -> Floats:
        """Return each unit's sum of a vector or matrix that has an entry per row."""
        if self.codes is None:
            return values
        membership = csr_array((np.ones(self.rows), (self.codes, np.arange(self.rows))))
        return membership @ values

    def degrees(self, weights: Floats) -> Floats:
        """Return Kish's effective number of units less one, for each row of `weights`."""
        totals = self.sums(weights.T)
        return totals.sum(axis=0) ** 2 / (totals**2).sum(axis=0) - 1

    def folds(self, groups: Flags, count: int, rng: np.random.Generator) -> Integers:
        """Return each row's fold. A cluster stays whole, and each group is spread evenly."""
        present, fold = self.sums(1.0 * groups.T) > 0, np.empty(self.count, int)
        fold[np.lexsort((rng.random(self.count), *present.T))] = np.arange(self.count) % count
        return fold if self.codes is None else fold[self.codes]

    def count_among(self, rows: Flags) -> int:
        return int(np.count_nonzero(self.sums(1.0 * rows)))

    def correlation(self, residuals: Floats) -> float:
        """Return that of two rows in one cluster, from 0 to 1."""
        squares, pairs = (
            residuals @ residuals,
            (self.sums(np.ones(self.rows)) ** 2).sum() - self.rows,
        )
        products = (self.sums(residuals) ** 2).sum() - squares
        return float(np.clip(products * self.rows / (pairs * squares or 1), 0, 1))

    def event_weights(self, shares: Floats, outcome: Floats, group: Integers) -> Floats:
        """Return how far a further event may move each group's estimate, from groups × rows.

        As far as a cluster's rows are alike, their events come together. Indicators in a tail
        correlate about half as much as the ranks of the `outcome`, which is sorted.
        """
        if self.codes is None:
            return event_weight(shares)
        ranks = (outcome.searchsorted(outcome) + outcome.searchsorted(outcome, "right")) / 2
        alike = self.correlation(ranks - (shares @ ranks)[group]) / 2
        return (1 - alike) * event_weight(shares) + alike * event_weight(self.sums(shares.T).T)

    def to_rows(self, values: Floats) -> Floats:
        return values if self.codes is None else values[self.codes]

    def summed_blocks(
        self, values_at: Callable[[Index], Floats], size: int, description: str
    ) -> Iterator[Floats]:
        """Yield the `sums` of successive units, holding the values of `size` rows at a time."""
        blocks = batches(self.rows, size, description)
        if self.codes is None:
            yield from map(values_at, blocks)
            return
        order = np.argsort(self.codes, kind="stable")
        is_last = np.diff(self.codes[order], append=-1) != 0
        carried: Floats | float = 0.0  # from a cluster that the last block cut through
        for block in blocks:
            starts = np.flatnonzero(np.append(True, is_last[block][:-1]))
            sums = np.add.reduceat(values_at(order[block]), starts)
            sums[0] += carried
            sums, carried = (sums, 0.0) if is_last[block][-1] else (sums[:-1], sums[-1])
            yield sums


def inflation(leverage: Floats) -> Floats:
    """Return the factor that turns a unit's residual into its leave-one-out residual.

    A unit with a parameter of its own has no such residual, and is left as it is.
    """
    return np.where(leverage > 1 - 1e-8, 1.0, 1 / (1 - np.clip(leverage, 0, HIGHEST_LEVERAGE)))
