"""The result that every corrected curve or surface shares."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal, get_args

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
from monoband.tables.dtypes import Table, as_pandas

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Method = Literal["projection", "rearrangement", "envelope", "block"]
PlotKind = Literal["curves", "surface"]
Slice = Mapping[str, Hashable]  # the value at which to hold each of some axes
_RIVALS = {"rearrangement": rearrange, "envelope": envelope}


@dataclass(frozen=True, eq=False, repr=False)
class Correction:
    """An estimate and its band on a grid, before and after they were made monotone.

    `correct` returns one, and every estimator's curve or surface is one. The estimate and limits
    have the form and labels of what was corrected. For an estimator they are arrays over its sorted
    grid, with the outcome as the last axis.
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
    _plot_kind: ClassVar[PlotKind | None] = None  # the default, if it does not go by the grid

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
        """Whether the band was tightened, which needs a monotone function inside it."""
        return self.tighten and admits_monotone(self.grid, self.before, self.bounds)

    @property
    def quantity(self) -> str:
        """What the values are, for the label of a plot."""
        return "estimate"

    @property
    def estimate(self) -> Any:
        """The corrected estimate."""
        return self._labelled(self.after.estimate)

    @property
    def lower(self) -> Any:
        """The corrected lower limit, or None."""
        return self._labelled(self.after.lower)

    @property
    def upper(self) -> Any:
        """The corrected upper limit, or None."""
        return self._labelled(self.after.upper)

    @property
    def initial(self) -> Any:
        """The estimate before it was corrected."""
        return self._labelled(self.before.estimate)

    @property
    def initial_lower(self) -> Any:
        """The lower limit before it was corrected, or None."""
        return self._labelled(self.before.lower)

    @property
    def initial_upper(self) -> Any:
        """The upper limit before it was corrected, or None."""
        return self._labelled(self.before.upper)

    def __call__(
        self, *coordinates: ArrayLike, method: Interpolation = "linear", outside: Outside = "raise"
    ) -> Floats:
        """Read the corrected estimate alone off the grid, as in `result(x1, x2)`.

        Parameters
        ----------
        *coordinates : array_like
            One array per axis, broadcast together.
        method : {"linear", "nearest", "step"}
            As in `evaluate`.
        outside : {"raise", "clamp"}
            As in `evaluate`.

        Returns
        -------
        ndarray
            In the shape to which the coordinates broadcast.
        """
        estimate_alone = Band(self.after.estimate)
        return self._read_off(
            estimate_alone, self._completed(coordinates), method, outside
        ).estimate

    def evaluate(
        self,
        *coordinates: ArrayLike | Table,
        method: Interpolation = "linear",
        outside: Outside = "raise",
    ) -> pd.DataFrame:
        """Read the corrected estimate and limits off the grid, at any points within its range.

        In a hole, the estimate is midway between the largest value below and the smallest above,
        and the limits are those that the order implies. A hole with no known cell on one side is an
        error. The distribution function of an outcome with many ties is always read off in steps
        along the outcome.

        Between an end that is a level of its own, such as a dose of zero, and the next grid point,
        the estimate is that point's and the limits span those of both.

        Parameters
        ----------
        *coordinates : array_like or DataFrame
            One array per axis, broadcast together, or one DataFrame with a column per axis.
        method : {"linear", "nearest", "step"}
            Multilinear, the nearest grid point, or a right-continuous step. All are monotone.
        outside : {"raise", "clamp"}
            With "clamp", a point beyond the grid takes the value at the grid's edge.

        Returns
        -------
        DataFrame
            A row for each point: its coordinates, `estimate`, and any `lower` and `upper`.
        """
        index, points = None, [as_pandas(each) for each in coordinates]
        if len(points) == 1 and isinstance(points[0], pd.DataFrame):
            table = points[0].rename(columns=str)
            if absent := [name for name in self.grid.names if name not in table]:
                raise ValueError(f"the points have no column {absent[0]!r}")
            index, points = table.index, [table[name] for name in self.grid.names]
        points = self._completed(points)
        band = self._read_off(self.after, points, method, outside)
        columns = dict(zip(self.grid.names, np.broadcast_arrays(*points), strict=True))
        columns |= {name: part for name, part in band._asdict().items() if part is not None}
        return pd.DataFrame({name: np.ravel(part) for name, part in columns.items()}, index=index)

    def to_frame(self) -> pd.DataFrame:
        """Lay the result out as a long table.

        Returns
        -------
        DataFrame
            A row for each grid point: the axes, `initial`, `initial_lower`, `initial_upper`,
            `estimate`, `lower` and `upper`. A band that is not centred on the estimate adds its
            `centre`.
        """
        names = ("initial", "initial_lower", "initial_upper", "estimate", "lower", "upper")
        frame = self.grid.to_frame()
        for name, values in zip(names, (*self.before, *self.after), strict=True):
            frame[name] = np.nan if values is None else values.ravel()
        if self.centre is not None:
            frame["centre"] = self.centre.ravel()
        return frame

    def summary(self) -> Summary:
        """Give an estimator's finding, then what was out of order and how far it moved.

        Returns
        -------
        Summary
            It prints as text, and has each figure as an attribute.
        """
        moves = summarize(self.grid, self.before, self.after, self.bounds, self.method, self.notes)
        return replace(moves, finding=tuple(self._finding()))

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        kind: PlotKind | None = None,
        at: Slice | None = None,
    ) -> "Axes":
        """Draw curves with their bands, or a surface.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind : "curves" or "surface", optional
            By default, curves if there are at most six, or if they are those of arms.
        at : dict, optional
            Fixes axes at the nearest grid point, as in `{"dose": 40}`. If over two are left, the
            first ones are fixed at their middle.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further.
        """
        from monoband.correction.plot import plot_correction  # Matplotlib is slow to import

        return plot_correction(
            self.grid, self.before, self.after, ax, kind or self._plot_kind, at or {}, self.quantity
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>\n{self.summary()}"

    def _completed(self, coordinates: Sequence[Any]) -> list[Any]:
        """Return the coordinates with that of a first axis that has only one point to choose."""
        first = self.grid.axes[0].points
        is_left_out = len(first) == 1 and len(coordinates) == len(self.grid.axes) - 1 > 0
        return [*first[: int(is_left_out)], *coordinates]

    def _read_off(
        self, band: Band, coordinates: Sequence[ArrayLike], method: Interpolation, outside: Outside
    ) -> Band:
        """Return the band at any points. An estimator may know more than its grid holds."""
        return interpolate(self.grid, band, coordinates, method, outside)

    def _finding(self) -> list[str]:
        """Return the lines that open the summary, which an estimator words in the user's terms."""
        return []

    def _with_common_holes(self) -> Band:
        """Return the band with the same holes in both limits, which might otherwise cross."""
        holes = np.isnan(self.before.estimate) | np.isnan(self.before.widths())
        if not holes.any():
            return self.before
        limits = self.before.map(lambda values: np.where(holes, np.nan, values))
        return limits._replace(estimate=self.before.estimate)

    def _tightened(self, band: Band) -> Band:
        """Return the least band that holds the estimate and each monotone function in this one."""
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
