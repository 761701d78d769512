"""What the two estimators of distribution functions share: thresholds, trends and quantiles."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.errors import FitError
from monoband.estimators.options import grid_points
from monoband.grids.grid import Axis, Grid
from monoband.grids.labels import OrderNeeded, natural_order
from monoband.isotonic.inputs import Direction
from monoband.tables.factors import distinct_labels
from monoband.tables.rows import Rows

Trend = Literal["up", "down"] | None

PROBABILITIES = (0.1, 0.25, 0.5, 0.75, 0.9)


def choose_thresholds(given: ArrayLike | None, rows: Rows, name: str, count: int) -> Floats:
    """By default, the distinct ones of `count` sample quantiles from 2% to 98%."""
    if given is not None:
        return rows.onto_values(name, grid_points(given, "thresholds"))
    outcome = rows.numbers(name)
    if np.ptp(outcome) == 0:
        raise FitError(f"the outcome is {outcome[0]:g} in every row")
    return np.unique(np.quantile(outcome, np.linspace(0.02, 0.98, count), method="inverted_cdf"))


def outcome_axis(name: str, thresholds: Floats, outcome: Floats) -> Axis:
    """An outcome that repeats its values has a distribution function that moves in steps."""
    return Axis(str(name), pd.Index(thresholds), steps=2 * len(np.unique(outcome)) <= len(outcome))


def precision_weights(grid: Grid, effective_sizes: Floats) -> Floats | None:
    """Under a trend, these keep a thinly observed exposure from pulling a well observed one."""
    if all(direction is None for direction in grid.directions[:-1]):
        return None
    return effective_sizes.repeat(grid.shape[-1]).reshape(grid.shape)


def cdf_direction(trend: Trend) -> Direction:
    """As an outcome tends to rise with an exposure, its distribution function falls."""
    if trend not in ("up", "down", None):
        raise ValueError(f"trend must be 'up', 'down' or None, not {trend!r}")
    return None if trend is None else trend == "down"


class Levels(NamedTuple):
    """Those of a discrete exposure. Without a trend their order only arranges the output."""

    name: str
    labels: pd.Index
    are_ordered: bool

    @classmethod
    def of(cls, column: pd.Series) -> "Levels":
        distinct = distinct_labels(column)
        ordered = natural_order(pd.Index(column))
        if ordered is not None:
            return cls(column.name, ordered, True)
        return cls(column.name, pd.Index(sorted(distinct.categories, key=str)), False)

    def axis(self, trend: Trend) -> Axis:
        direction = cdf_direction(trend)
        if direction is not None and not self.are_ordered:
            raise OrderNeeded(
                f"a trend needs the order of the labels of {self.name!r}; "
                "make it an ordered Categorical"
            )
        return Axis(str(self.name), self.labels, direction)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DistributionFit(Correction):
    """Distribution functions on a grid whose last axis is the outcome."""

    rows: int
    dropped: int
    smallest_outcome: float
    band: str | None
    level: float

    def quantiles(self, probabilities: ArrayLike = PROBABILITIES) -> pd.DataFrame:
        """Quantiles of each corrected distribution, with simultaneous intervals from the band.

        The estimate is the first threshold at which the function reaches the probability. The
        interval runs from the last threshold where the upper limit is still short of it to the
        first where the lower limit reaches it, and is infinite where there is none.

        `grid_status` is "ok", "open interval", or why there is no estimate: "below grid",
        "above grid" or "unsupported".
        """
        wanted = grid_points(probabilities, "probabilities")
        if wanted[0] <= 0 or wanted[-1] >= 1:
            raise ValueError("probabilities must lie strictly between 0 and 1")
        *exposures, outcome = self.grid.axes
        thresholds = outcome.points.to_numpy(float)
        padded = np.concatenate([[-np.inf], thresholds, [np.inf]])

        def short_of(cdf: Floats) -> np.ndarray:
            # The allowance keeps rounding from moving a quantile where the CDF is exactly p.
            return (cdf[..., None, :] < wanted[:, None] - 1e-12).sum(axis=-1).ravel()

        low, high = self.after.limits()
        steps = short_of(self.after.estimate)
        lower, upper = padded[short_of(high)], padded[short_of(low) + 1]
        unsupported = np.isnan(self.after.estimate[..., 0]).repeat(len(wanted))
        below = (steps == 0) & (thresholds[0] > self.smallest_outcome)
        above = steps == len(thresholds)
        frame = Grid((*exposures, Axis("probability", pd.Index(wanted)))).to_frame()
        frame["estimate"] = np.where(unsupported | below | above, np.nan, padded[steps + 1])
        frame["lower"] = np.where(unsupported, np.nan, lower)
        frame["upper"] = np.where(unsupported, np.nan, upper)
        frame["grid_status"] = np.select(
            [unsupported, below, above, np.isinf(upper - lower)],
            ["unsupported", "below grid", "above grid", "open interval"],
            "ok",
        )
        return frame


def band_note(band: str | None, level: float, draws: int) -> str:
    return f"Band: {band}, {100 * level:g}% simultaneous, {draws:,} draws" if band else "No band"
