"""What the fits on a grid of exposures × outcome share, and the trend that they may assume."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import pandas as pd

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.correction.summary import Summary
from monoband.estimators.methods import describe_projection, describe_trends
from monoband.grids.grid import Axis, Grid
from monoband.grids.labels import OrderNeeded, natural_order
from monoband.isotonic.inputs import Direction
from monoband.tables.factors import distinct_labels

Trend = Literal["up", "down"] | None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Fit(Correction):
    rows: int
    dropped: int
    dropped_by_column: Mapping[str, int]
    band: str | None
    level: float
    force_trend: bool

    @property
    def trends(self) -> dict[str, str]:
        """For each exposure with a trend, whether the outcome was assumed to go "up" or "down"."""
        return {
            axis.name: "down" if axis.increasing == self._is_cdf else "up"
            for axis in self.grid.axes[:-1]
            if axis.increasing is not None
        }

    def summary(self) -> Summary:
        """Give the finding, then what was assumed, what was out of order and how far it moved.

        Returns
        -------
        Summary
            It prints as text, and has each figure as an attribute.
        """
        assumptions = {
            name: f"{self._outcome} assumed to go {way}" for name, way in self.trends.items()
        }
        return replace(super().summary(), assumptions=assumptions)

    @property
    def _is_cdf(self) -> bool:
        """Whether a trend is that of an outcome whose CDF this is, and not of the curve itself."""
        return True

    @property
    def _outcome(self) -> str:
        """What a trend says goes up or down."""
        return self.grid.names[-1]

    def _describe_correction(self) -> list[str]:
        """Return the sentences of a methods paragraph on the trends and the projection."""
        return [
            describe_trends(self._outcome, self.trends, forced=self.force_trend),
            describe_projection(
                [self.grid.names[-1], *self.trends],
                band=self.band is not None and not self.is_tightened,
                weighted=self.weights is not None,
                clipped=self.bounds is not None,
            ),
        ]


def trend_direction(trend: Trend, *, of_cdf: bool = True) -> Direction:
    """Return whether the curve rises with the exposure. As an outcome goes up, its CDF falls."""
    if trend not in ("up", "down", None):
        raise ValueError(f"trend must be 'up', 'down' or None, not {trend!r}")
    return None if trend is None else (trend == "up") != of_cdf


def precision_weights(grid: Grid, effective_sizes: Floats) -> Floats | None:
    """Return the projection's weights under a trend, so that a small sample counts for less."""
    if all(direction is None for direction in grid.directions[:-1]):
        return None
    return effective_sizes.repeat(grid.shape[-1]).reshape(grid.shape)


class Levels(NamedTuple):
    """Those of a discrete exposure. Without a trend their order only arranges the output."""

    name: str
    labels: pd.Index
    are_ordered: bool

    @classmethod
    def of(cls, column: pd.Series) -> "Levels":
        ordered = natural_order(pd.Index(column))
        if ordered is not None:
            return cls(column.name, ordered, True)
        labels = sorted(distinct_labels(column).categories, key=str)
        return cls(column.name, pd.Index(labels), False)

    def axis(self, direction: Direction) -> Axis:
        if direction is not None and not self.are_ordered:
            raise OrderNeeded(
                f"a trend needs the order of the labels of {self.name!r}; "
                "make it an ordered Categorical"
            )
        return Axis(str(self.name), self.labels, direction)
