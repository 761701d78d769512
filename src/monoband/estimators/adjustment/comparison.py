"""Each arm's curve against a reference arm's, and the tables of such estimates."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, Self

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats
from monoband.correction.result import Correction, PlotKind, Slice
from monoband.estimators.options import check_flags
from monoband.grids.grid import Axis, Band, Grid, show
from monoband.inference.contrast import Contrast
from monoband.inference.estimate import Estimate, holding
from monoband.isotonic.inputs import check_bounds

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EstimatedCurves(Correction):
    """A `Correction` that has standard errors and pointwise intervals too."""

    _plot_kind = "curves"
    inference: Estimate | Contrast
    level: float

    @property
    def standard_error(self) -> Floats:
        """The initial estimate's, from its influence function.

        It is the plain sandwich, times √(G / (G − 1)) for G clusters. The limits allow for more
        than this.
        """
        return self.inference.standard_error

    def to_frame(self, *, simultaneous: bool = True) -> pd.DataFrame:
        """Lay the result out as a long table.

        Parameters
        ----------
        simultaneous : bool
            Whether the limits are the band's. If not, each interval holds on its own.

        Returns
        -------
        DataFrame
            A row for each grid point: the axes, `initial`, `initial_lower`, `initial_upper`,
            `estimate`, `lower`, `upper` and `standard_error`.
        """
        check_flags(simultaneous=simultaneous)
        frame = super().to_frame().assign(standard_error=self.standard_error.ravel())
        if not simultaneous:
            initial = self.inference.pointwise(self.level)
            limits = *initial.limits(), *self._holding(initial, self.after.estimate).limits()
            names = ["initial_lower", "initial_upper", "lower", "upper"]
            frame[names] = np.reshape(limits, (len(names), -1)).T
        return frame

    def _holding(self, band: Band, corrected: Floats) -> Band:
        return holding(band, corrected).map(lambda each: each.clip(*check_bounds(self.bounds)))


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Difference(EstimatedCurves):
    """A `Correction` on the grid of the other arms × the outcome. It need not be monotone.

    The estimate compares the corrected curves, and the band is built for the initial ones.

    Attributes
    ----------
    reference : level of the exposure
        The arm that the others are compared with.
    p_value : float
        For no difference anywhere on the grid. It is at least 1 / (draws + 1), and NaN without a
        band.
    """

    is_ratio: ClassVar[bool] = False
    corrected: Floats
    reference: Hashable
    p_value: float

    def __post_init__(self) -> None:
        object.__setattr__(self, "after", self._holding(self.before, self.corrected))

    @classmethod
    def of(cls, fit: Correction, arms: Estimate, reference: int, level: float) -> Self:
        levels, points = fit.grid.axes
        contrast, difference = Contrast(arms, reference, cls.is_ratio), Contrast(arms, reference)
        before, p_value = contrast.band(level), difference.p_value()
        corrected, label = contrast.between(fit.after.estimate), levels.points.tolist()[reference]
        others = Axis(levels.name, levels.points.delete(reference), None)
        grid = Grid((others, Axis(points.name, points.points, None, points.steps)))
        differences = np.abs(difference.between(fit.after.estimate))
        notes = [f"No grid point has a difference from {levels.name} = {show(label)}"]
        if not np.isnan(differences).all():
            largest = np.nanargmax(differences)
            notes[0] = (
                f"{'Ratio at the largest' if cls.is_ratio else 'Largest'} difference from "
                f"{levels.name} = {show(label)}: {corrected.flat[largest]:.3f}, at "
                f"{grid.describe_cell(largest)}"
            )
        if arms.process is not None and not np.isnan(p_value):
            draws = arms.process.standardized.shape[1]
            relation = "≤" if p_value == 1 / (draws + 1) else "="
            notes.append(
                f"Test of no difference anywhere: p {relation} {p_value:.2g}, from {draws:,} draws"
            )
            if _against_trend(before, contrast, levels).any():
                notes.append("The difference goes against the trend, which should not be trusted.")
        return cls(
            grid, before, bounds=fit.bounds and contrast.bounds, notes=tuple(notes),
            inference=contrast, level=level, corrected=corrected, reference=label, p_value=p_value,
        )  # fmt: skip

    @property
    def quantity(self) -> str:
        relation = "ratio to" if self.is_ratio else "difference from"
        return f"{relation} {self.grid.names[0]} = {show(self.reference)}"

    def plot(
        self, ax: "Axes | None" = None, *, kind: PlotKind | None = None, at: Slice | None = None
    ) -> "Axes":
        """Draw each comparison with its band, beside the line of no difference.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind : "curves" or "surface", optional
            By default, curves.
        at : dict, optional
            Fixes an axis at the nearest grid point.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further.
        """
        ax = super().plot(ax, kind=kind, at=at)
        if kind != "surface":
            ax.axhline(float(self.is_ratio), color="0.4", linewidth=0.8, zorder=0)
        return ax

    def __repr__(self) -> str:
        return "\n".join([f"<{type(self).__name__}>", *self.notes])


class Ratio(Difference):
    """Like a `Difference`, with the same test. Where both curves are 0 it is NaN.

    An upper limit is infinite where the reference arm's curve may be 0.
    """

    is_ratio = True

    def plot(
        self, ax: "Axes | None" = None, *, kind: PlotKind | None = None, at: Slice | None = None
    ) -> "Axes":
        """Draw as `Difference.plot` does, on a log scale. An open interval leaves the frame."""
        from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator  # slow to import

        ratios = self.corrected[np.isfinite(self.corrected) & (self.corrected > 0)]
        frame = ratios.min(initial=1) / 4, ratios.max(initial=1) * 4
        before = self.before.map(lambda each: each.clip(frame[0] / 2, frame[1] * 2))
        drawn = replace(
            self, before=before, corrected=self.corrected.clip(frame[0] / 2, frame[1] * 2)
        )
        ax = Difference.plot(drawn, ax, kind=kind, at=at)
        if kind != "surface":
            ax.set_yscale("log")
            ax.set_ylim(np.clip(ax.get_ylim(), *frame).tolist())
            low, high = ax.get_ylim()
            steps = (
                LogLocator(subs=(1, 2, 5)) if high > 10 * low else MaxNLocator(steps=[1, 2, 5, 10])
            )
            ax.yaxis.set(major_locator=steps, major_formatter="{x:g}", minor_locator=NullLocator())
        return ax


def pointwise_table(initial: Estimate | Contrast, corrected: Floats, level: float) -> pd.DataFrame:
    """Return a row for each cell, with `estimate`, `lower`, `upper` and `standard_error`."""
    band = holding(initial.pointwise(level), corrected).map(
        lambda each: each.clip(*initial.bounds).ravel()
    )
    return pd.DataFrame(band._asdict()).assign(standard_error=initial.standard_error.ravel())


def _against_trend(band: Band, contrast: Contrast, arms: Axis) -> Flags:
    """Return where the band lies on the side of no difference that the trend rules out."""
    lower, upper = band.limits()
    if arms.increasing is None:
        return np.zeros(lower.shape, bool)
    is_later = np.greater(*contrast.sides(np.arange(len(arms.points))))
    should_be_higher = (is_later == arms.increasing)[:, None]
    return np.where(should_be_higher, upper < contrast.null, lower > contrast.null)
