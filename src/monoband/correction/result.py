"""The result that every corrected curve or surface shares."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.correction.summary import Summary, admits_monotone, summarize
from monoband.grids.grid import Band, Grid
from monoband.grids.interpolation import Interpolation, Outside, interpolate
from monoband.grids.layout import Layout
from monoband.isotonic.block import block
from monoband.isotonic.inputs import Bounds, check_bounds
from monoband.isotonic.order import running_maximum, running_minimum
from monoband.isotonic.projection import project
from monoband.isotonic.rivals import envelope, rearrange
from monoband.tables.dtypes import as_pandas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Method = Literal["projection", "rearrangement", "envelope", "block"]
_RIVALS = {"rearrangement": rearrange, "envelope": envelope}


@dataclass(frozen=True, eq=False, repr=False)
class Correction:
    """An estimate and its band on a grid, before and after they were made monotone.

    `estimate`, `lower`, `upper` and the three `initial` attributes have the form and labels of
    what was corrected. `before` and `after` hold the same values as arrays in the grid's order.
    """

    grid: Grid
    before: Band
    _: KW_ONLY
    weights: Floats | None = None
    bounds: Bounds = None
    method: Method = "projection"
    tighten: bool = False  # whether to cut the band down to the monotone functions inside it
    centre: Floats | None = None  # of the initial band, if that is not the initial estimate
    notes: tuple[str, ...] = ()
    layout: Layout | None = None
    after: Band = field(init=False)

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            known = ", ".join(map(repr, get_args(Method)))
            raise ValueError(f"method must be one of {known}, not {self.method!r}")
        if self.method in _RIVALS and self.weights is not None:
            raise ValueError(f"{self.method} takes no weights; use method='projection'")
        band = self._with_common_holes()
        after = self._tightened(band) if self.is_tightened else band.map(self._make_monotone)
        object.__setattr__(self, "after", after)

    @cached_property
    def is_tightened(self) -> bool:
        """A band with no monotone function inside it would vanish, and is projected instead."""
        return self.tighten and admits_monotone(self.grid, self.before, self.bounds)

    @property
    def quantity(self) -> str:
        """What the values are, for the label of a plot."""
        return "estimate"

    @property
    def estimate(self) -> Any:
        return self._labelled(self.after.estimate)

    @property
    def lower(self) -> Any:
        return self._labelled(self.after.lower)

    @property
    def upper(self) -> Any:
        return self._labelled(self.after.upper)

    @property
    def initial(self) -> Any:
        return self._labelled(self.before.estimate)

    @property
    def initial_lower(self) -> Any:
        return self._labelled(self.before.lower)

    @property
    def initial_upper(self) -> Any:
        return self._labelled(self.before.upper)

    def __call__(
        self, *coordinates: ArrayLike, method: Interpolation = "linear", outside: Outside = "raise"
    ) -> Floats:
        """The corrected estimate at any points in the grid's box: see `evaluate`."""
        estimate_alone = Band(self.after.estimate)
        return interpolate(self.grid, estimate_alone, coordinates, method, outside).estimate

    def evaluate(
        self, *coordinates: Any, method: Interpolation = "linear", outside: Outside = "raise"
    ) -> pd.DataFrame:
        """The corrected estimate and limits at any points in the grid's box.

        Parameters
        ----------
        *coordinates
            One array per axis, broadcast together, or one DataFrame with a column per axis.
        method : {"linear", "nearest", "step"}
            Multilinear, the nearest grid point, or a right-continuous step. All are monotone.
        outside : {"raise", "clamp"}
            With "clamp", a point beyond the grid takes the value at the grid's edge.
        """
        index = None
        if len(coordinates) == 1 and isinstance(table := as_pandas(coordinates[0]), pd.DataFrame):
            table = table.rename(columns=str)
            if absent := [name for name in self.grid.names if name not in table]:
                raise ValueError(f"the points have no column {absent[0]!r}")
            index, coordinates = table.index, tuple(table[name] for name in self.grid.names)
        band = interpolate(self.grid, self.after, coordinates, method, outside)
        columns = dict(zip(self.grid.names, np.broadcast_arrays(*coordinates), strict=True))
        columns |= {name: part for name, part in band._asdict().items() if part is not None}
        return pd.DataFrame({name: np.ravel(part) for name, part in columns.items()}, index=index)

    def to_frame(self) -> pd.DataFrame:
        """One row per grid point: the axes, then the initial and the corrected values."""
        names = ("initial", "initial_lower", "initial_upper", "estimate", "lower", "upper")
        frame = self.grid.to_frame()
        for name, values in zip(names, (*self.before, *self.after), strict=True):
            frame[name] = np.nan if values is None else values.ravel()
        if self.centre is not None:
            frame["centre"] = self.centre.ravel()
        return frame

    def summary(self) -> Summary:
        """What was out of order, how far it moved, and what became of the band."""
        return summarize(self.grid, self.before, self.after, self.bounds, self.method, self.notes)

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        kind: Literal["curves", "surface"] | None = None,
        at: Mapping[str, Any] | None = None,
    ) -> "Axes":
        """Draw curves with their bands, or a surface; by default, curves if there are few.

        `at` fixes axes at the nearest grid point. Of more than two axes, the first ones are
        fixed at their middle.
        """
        from monoband.correction.plot import plot_correction  # Matplotlib is slow to import

        return plot_correction(
            self.grid, self.before, self.after, ax, kind, at or {}, self.quantity
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>\n{self.summary()}"

    def _with_common_holes(self) -> Band:
        """Limits corrected over different cells could cross, so they share their holes."""
        holes = np.isnan(self.before.estimate) | np.isnan(self.before.widths())
        if not holes.any():
            return self.before
        limits = self.before.map(lambda values: np.where(holes, np.nan, values))
        return limits._replace(estimate=self.before.estimate)

    def _tightened(self, band: Band) -> Band:
        """It holds the corrected estimate, and every monotone function that the band held."""
        estimate, (lower, upper) = self._make_monotone(band.estimate), band.limits()
        lower = np.minimum(running_maximum(lower, self.grid.directions), estimate)
        upper = np.maximum(running_minimum(upper, self.grid.directions), estimate)
        return Band(estimate, lower, upper).map(lambda each: each.clip(*check_bounds(self.bounds)))

    def _make_monotone(self, values: Floats) -> Floats:
        directions = self.grid.directions
        if self.method in _RIVALS:
            return np.clip(_RIVALS[self.method](values, directions), *check_bounds(self.bounds))
        if self.method == "block":
            return np.clip(block(values, self.weights, directions), *check_bounds(self.bounds))
        return project(
            values,
            weights=self.weights,
            increasing=directions,
            bounds=self.bounds,
            nan_policy="omit",
        )

    def _labelled(self, values: Floats | None) -> Any:
        return values if values is None or self.layout is None else self.layout.from_grid(values)
