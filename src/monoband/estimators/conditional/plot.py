"""The centile chart."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from monoband.arrays import Flags, Floats, evenly
from monoband.correction.plot import axes_or_new, fixed_positions, held_at, place
from monoband.estimators.conditional.exposures import Exposure
from monoband.estimators.conditional.sample import Sample
from monoband.grids.grid import Band, Grid, by_axis
from monoband.style import COLOURS, literal

MOST_POINTS = 5000
MOST_PANELS, PANELS_IN_A_ROW = 12, 3


def default_kind(
    grid: Grid, exposures: list[Exposure], at: Mapping[str, Any], is_binary: bool
) -> Literal["centiles", "risk"] | None:
    fixed = by_axis(at, grid.names)
    if grid.names[-1] in fixed:
        return None
    free = [each for each in exposures if each.axis.name not in fixed and len(each.points) > 1]
    if free and is_binary:
        return "risk"
    return "centiles" if sum(each.is_continuous for each in free) == 1 else None


class Chart(NamedTuple):
    grid: Grid
    exposures: list[Exposure]
    sample: Sample
    quantiles: pd.DataFrame
    shares: pd.DataFrame  # of the rows below and above each centile
    scope: str  # of the intervals

    def draw(self, ax: Axes | None, at: Mapping[str, Any]) -> Axes:
        """Draw a panel for each level of a factor that is not fixed, and return the first."""
        axes = [each.axis for each in sorted(self.exposures, key=lambda each: each.is_continuous)]
        fixed = fixed_positions(Grid(tuple(axes)), at, leave=1)
        if len(fixed) == len(axes):
            raise ValueError("too few axes are left to draw")
        given = by_axis(at, self.grid.names)
        slices = [fixed]
        for axis, _, _, levels, _ in self.exposures:
            if levels is not None and axis.name in fixed and axis.name not in given:
                slices = [{axis.name: number} for number in range(len(axis.points))]
        panels = _panels(ax, len(slices))
        for panel, own in zip(panels, slices, strict=True):
            legend = self._panel(panel, own)
        for number, panel in enumerate(panels):
            panel.yaxis.label.set_visible(number % PANELS_IN_A_ROW == 0)
        panels[min(len(panels), PANELS_IN_A_ROW) - 1].legend(
            legend.values(), legend, frameon=False, fontsize="small", loc="upper left",
            bbox_to_anchor=(1, 1),
        )  # fmt: skip
        return panels[0]

    def _panel(self, ax: Axes, fixed: Mapping[str, int]) -> dict[str, Any]:
        """Draw the chart at fixed grid points of any other exposure, and return its legend."""
        shown, y = np.ones(len(self.sample.outcomes), bool), self.sample.outcomes
        for exposure, values in zip(self.exposures, self.sample.smoother.exposures, strict=True):
            points = exposure.points
            if exposure.axis.name in fixed:
                own = np.abs(values[:, None] - points).argmin(axis=1) == fixed[exposure.axis.name]
                shown &= own & (exposure.is_continuous | np.isin(values, points))
                continue
            x, observed = place(ax.xaxis, exposure.axis), exposure.warp.backward(values)
            stands_alone = np.isin(points, exposure.atoms) | (not exposure.is_continuous)
            if exposure.is_continuous:  # far outliers would squeeze the curves into a corner
                shown &= np.abs(observed - (x[0] + x[-1]) / 2) <= 0.7 * np.ptp(x)
            else:
                shown &= np.isin(values, points)
                observed = x[np.searchsorted(points, values).clip(max=len(x) - 1)]
        rows = np.flatnonzero(shown)
        rows = rows[evenly(len(rows), MOST_POINTS)]  # sorted by outcome, they keep its distribution
        ax.scatter(observed[rows], y[rows], s=5, color="0.7", linewidths=0)
        ax.set(ylabel=literal(self.grid.names[-1]), title=held_at(self.grid, fixed))
        whole = Band(*(self.quantiles[name].to_numpy() for name in Band._fields))
        cut = tuple(fixed.get(name, slice(None)) for name in self.grid.names[:-1])
        band = whole.map(lambda values: values.reshape(*self.grid.shape[:-1], -1)[cut].T)
        values = np.concatenate([whole.estimate, *whole.limits()])
        if len(finite := values[np.isfinite(values)]) and (margin := np.ptp(finite) / 2):
            # Far outliers in the outcome are left off the chart.
            low = np.clip(y[0], finite.min() - margin, finite.min())
            high = np.clip(y[-1], finite.max(), finite.max() + margin)
            ax.set_ylim(low - margin / 20, high + margin / 20)
        return self._centiles(ax, x, stands_alone, band)

    def _centiles(self, ax: Axes, x: Floats, stands_alone: Flags, band: Band) -> dict[str, Any]:
        """Draw the centiles and return their legend. An infinite limit makes a line dashed."""
        lower, upper = (np.where(np.isinf(each), band.estimate, each) for each in band.limits())
        is_open, legend = np.isinf(band.widths()) & ~np.isnan(band.estimate), {}
        for k, (probability, below, above) in reversed(list(enumerate(self.shares.to_numpy()))):
            colour = COLOURS[0 if probability == 0.5 else 2 if 0.05 < probability < 0.95 else 1]
            line = np.where(stands_alone, np.nan, band.estimate[k])
            ax.fill_between(x, lower[k], upper[k], ~np.isnan(line), color=colour, alpha=0.2, lw=0)
            ax.plot(x, line, "--", color=colour, linewidth=1)
            (solid,) = ax.plot(x, np.where(is_open[k], np.nan, line), color=colour)
            seen = f"{above:.1%} above" if probability > 0.5 else f"{below:.1%} below"
            legend[f"P{100 * probability:g} ({seen})"] = solid
            own = x[stands_alone]
            ax.vlines(own, lower[k, stands_alone], upper[k, stands_alone], colour, alpha=0.3, lw=6)
            faces = np.where(is_open[k, stands_alone], "white", colour)
            ax.scatter(own, band.estimate[k, stands_alone], 16, faces, edgecolors=colour, zorder=3)
        handles: dict[str, Any] = legend | {self.scope: Patch(color="0.8")}
        if (self.quantiles["grid_status"] == "open interval").any():
            handles["open on one side"] = Line2D([], [], color="0.4", linestyle="--", linewidth=1)
        return handles


def _panels(ax: Axes | None, count: int) -> list[Axes]:
    """Return so many panels in a new figure, or in place of the given axes, as their first."""
    if count > MOST_PANELS:
        raise ValueError(
            f"a chart has room for {MOST_PANELS} levels, not {count}; fix one with at="
        )
    columns = min(count, PANELS_IN_A_ROW)
    rows = -(-count // columns)
    size = None if count == 1 else (1.8 + 3.2 * columns, 0.6 + 3.2 * rows)
    ax = axes_or_new(ax, size)
    if count == 1:
        return [ax]
    if (room := ax.get_subplotspec()) is None:
        raise ValueError("a chart of several levels needs a subplot to divide; fix one with at=")
    cells = room.subgridspec(rows, columns)
    ax.set_subplotspec(cells[0])
    return [ax, *(ax.figure.add_subplot(cells[k], sharex=ax, sharey=ax) for k in range(1, count))]
