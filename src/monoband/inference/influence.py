"""The law of an estimate's error, from each row's influence on it.

Rows × cells can be far too many numbers to hold, so they are asked for a block at a time.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from monoband.arrays import Floats
from monoband.inference.process import Process, has_few_rows, multiplier_process, normal_process
from monoband.inference.units import Index, Units

# A block of this many values stays in the processor's cache.
BLOCK_ENTRIES = 64_000


@dataclass(frozen=True, eq=False)
class Influence:
    """The error is about the sum over all rows of `at(rows)`, which is rows × groups × cells."""

    at: Callable[[Index], Floats]
    shape: tuple[int, int]
    units: Units

    def standard_error(self) -> Floats:
        return np.sqrt(self.units.correction * self.variance())

    def variance(self) -> Floats:
        return self._total(lambda block: np.einsum("igc,igc->gc", block, block))

    def least_variance(self) -> Floats:
        """Return a floor for a clustered variance: what it would be for independent rows."""
        if not self.units.are_clusters:
            return np.zeros(self.shape)
        return replace(self, units=Units(self.units.rows)).variance()

    def group_covariances(self) -> Floats:
        """Return the sandwich for each two groups in the same cell, as groups × groups × cells."""
        products = self._total(lambda block: np.einsum("iac,ibc->abc", block, block))
        return self.units.correction * products

    def covariance(self, points: Index = slice(None)) -> Floats:
        """Return that of all groups at a few points."""

        def products(block: Floats) -> Floats:
            chosen = block[:, :, points]
            flat = chosen.reshape(len(block), math.prod(chosen.shape[1:]))
            return flat.T @ flat

        return self._total(products)

    def degrees_by_cell(self) -> Floats:
        """Return Satterthwaite's degrees of freedom for each cell's variance, for normal errors."""
        variance, fourths = self._total(lambda block: np.sum([block**2, block**4], axis=1))
        return np.clip(2 * variance**2 / fourths, 1, self.units.count - 1)

    def blocks(self, size: int, description: str) -> Iterator[Floats]:
        """Yield the values of successive units, from `size` rows at a time."""
        return self.units.summed_blocks(self.at, size, description)

    def _total(self, of_block: Callable[[Floats], Floats]) -> Floats:
        size = BLOCK_ENTRIES // math.prod(self.shape)
        return reduce(np.add, map(of_block, self.blocks(size, "standard errors")))

    def simulate(self, draws: int, rng: np.random.Generator) -> tuple[Process, Floats]:
        """Return joint draws of the error, and what each unit adds to each group's variances."""
        gathered, contributions = self.gather()
        return _drawn(gathered, self.units, draws, rng).in_groups(self.shape[0]), contributions

    def gather(self) -> tuple[Floats, Floats]:
        """Return units × cells, or the covariance if units are many; and each unit's squares."""
        cells, count = math.prod(self.shape), self.units.count
        is_held = has_few_rows(count, cells)
        # Adding to a large matrix pays only for many rows at once.
        size = max(BLOCK_ENTRIES // cells, 1 if is_held else min(cells, 1000))
        gathered = np.zeros((count if is_held else cells, cells))
        contributions, start = np.empty((count, self.shape[0])), 0
        for block in self.blocks(size, "simulating the band"):
            own, start = slice(start, start + len(block)), start + len(block)
            contributions[own] = np.einsum("ijk,ijk->ij", block, block)
            flat = block.reshape(len(block), cells)
            if is_held:
                gathered[own] = flat
            else:
                gathered += flat.T @ flat
        return gathered, contributions


@dataclass(frozen=True, eq=False)
class Stacked(Influence):
    """The units of several influences in turn, and some further ones, which are all that `at` has.

    They are scaled so that the covariance is the mean of the parts', plus that of the further ones.
    """

    parts: Sequence[Influence]

    @classmethod
    def of(cls, parts: Sequence[Influence], further: Floats) -> "Stacked":
        count = len(further) + sum(each.units.count for each in parts)
        return cls(further.__getitem__, parts[0].shape, Units(count), parts)

    def least_variance(self) -> Floats:
        return np.mean([part.least_variance() for part in self.parts], axis=0)

    def blocks(self, size: int, description: str) -> Iterator[Floats]:
        yield self.at(slice(None))
        for part in self.parts:
            scale = math.sqrt(part.units.correction / len(self.parts))
            yield from (scale * block for block in part.blocks(size, description))


def simulate_apart(
    influences: Sequence[Influence], draws: int, rng: np.random.Generator
) -> list[Process]:
    """Return draws of each error from the same multipliers, so only the marginal laws are right."""
    gathered = np.array([each.gather()[0] for each in influences])
    process = _drawn(gathered, influences[0].units, draws, rng)
    return [
        Process(*parts).in_groups(influences[0].shape[0]) for parts in zip(*process, strict=True)
    ]


def _drawn(gathered: Floats, units: Units, draws: int, rng: np.random.Generator) -> Process:
    is_held = has_few_rows(units.count, gathered.shape[-1])
    return (multiplier_process if is_held else normal_process)(gathered, draws, rng)


def degrees_of_freedom(contributions: Floats) -> Floats:
    """Return the degrees of freedom of a variance that is the sum of these over the first axis.

    They are Satterthwaite's, with each contribution as uncertain as it is large.
    """
    total = contributions.sum(axis=0)
    shares = np.divide(contributions, total, out=np.zeros(contributions.shape), where=total > 0)
    concentration = (shares**2).sum(axis=0)
    count = len(contributions)
    return np.clip(1 / np.maximum(concentration, 1 / count), 1, max(count - 1, 1))
