"""Pictures of a corrected curve or surface."""

import math
from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis as PlotAxis
from matplotlib.lines import Line2D

from monoband.grids.grid import Axis, Band, Grid, by_axis, show
from monoband.grids.interpolation import locate
from monoband.style import COLOURS, literal

MOST_CURVES = 6
MOST_MARKERS = 12
# A legend for more curves than this would cover some, and goes beside the plot in long columns.
MOST_INSIDE, LEGEND_ROWS = 4, 21
# With a smaller move than this share of the plot's height, the initial curve lies hidden.
VISIBLE_MOVE = 0.005


def plot_correction(
    grid: Grid,
    before: Band,
    after: Band,
    ax: Axes | None,
    kind: str | None,
    at: Mapping[str, Any],
    quantity: str,
    caption: str | None = None,
) -> Axes:
    """Draw on `ax` or in a new figure. `caption` heads the legend of curves."""
    if kind not in (None, "curves", "surface"):
        raise ValueError(f"kind must be 'curves' or 'surface', not {kind!r}")
    fixed = fixed_positions(grid, at, leave=2)
    free = [axis for axis in grid.axes if axis.name not in fixed]
    if len(free) < (2 if kind == "surface" else 1):
        raise ValueError("too few axes are left to draw")
    cut = tuple(fixed.get(name, slice(None)) for name in grid.names)
    before, after = (band.map(lambda values: values[cut]) for band in (before, after))
    ax = axes_or_new(ax)
    if kind == "surface" or (kind is None and len(free) == 2 and len(free[0].points) > MOST_CURVES):
        _draw_surface(ax, free, after, literal(quantity))
    elif len(free) == 2 and len(free[1].points) == 1:
        _draw_points(ax, free, after.map(np.ravel), caption)
        ax.set_ylabel(literal(quantity))
    else:
        _draw_curves(ax, free, before, after, caption)
        ax.set_ylabel(literal(quantity))
    if fixed:
        ax.set_title(held_at(grid, fixed))
    return ax


def axes_or_new(ax: Axes | None, size: tuple[float, float] | None = None) -> Axes:
    """Return the given axes, or those of a new figure of this size."""
    if ax is None:
        return plt.subplots(figsize=size, layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be a single Axes, not {type(ax).__name__}")
    return ax


def held_at(grid: Grid, fixed: Mapping[str, int]) -> str:
    return ", ".join(_level(axis, fixed[axis.name]) for axis in grid.axes if axis.name in fixed)


def fixed_positions(grid: Grid, at: Mapping[str, Any], leave: int) -> dict[str, int]:
    """Return each held axis's position: as in `at`, or the middle until `leave` are free."""
    axes = dict(zip(grid.names, grid.axes, strict=True))
    fixed = {
        name: int(locate(axes[name], np.array([value]), "nearest", "raise").start[0])
        for name, value in by_axis(at, grid.names).items()
    }
    for name in [name for name in axes if name not in fixed][:-leave]:
        fixed[name] = len(axes[name].points) // 2
    return fixed


def _draw_curves(
    ax: Axes, axes: list[Axis], before: Band, after: Band, caption: str | None
) -> None:
    x = place(ax.xaxis, axes[-1])
    before, after = (band.map(np.atleast_2d) for band in (before, after))
    step: Any
    step, style = ("post", "steps-post") if axes[-1].steps else (None, "default")
    lines, labels = [], []
    count = len(after.estimate)
    alpha = 0.18 * min(1, MOST_INSIDE / count)  # or many bands would add up to mud
    # Initial values are not joined up, since a line through noisy ones would bury the correction.
    dots = {"marker": ".", "markersize": 4, "markeredgewidth": 0, "alpha": 0.45}
    initial: dict[str, Any] = {"ls": ""} | (dots if len(x) > MOST_MARKERS else {"marker": "x"})
    for number, (estimate, colour) in enumerate(zip(after.estimate, colours(count), strict=True)):
        # Among a few marked points a line may cross a hole. Among many, it would hide a gap.
        known = ~np.isnan(estimate) | (len(x) > MOST_MARKERS)
        if after.lower is not None and after.upper is not None:
            limits = after.lower[number, known], after.upper[number, known]
            ax.fill_between(x[known], *limits, color=colour, alpha=alpha, linewidth=0, step=step)
        elif (limit := after.upper if after.lower is None else after.lower) is not None:
            ax.plot(x[known], limit[number, known], color=colour, linestyle="--", linewidth=1)
        ax.plot(x, before.estimate[number], color=colour, **initial)
        marker = "." if len(x) <= MOST_MARKERS else ""
        lines += ax.plot(x[known], estimate[known], color=colour, marker=marker, drawstyle=style)
        labels.append(_level(axes[0], number) if len(axes) == 2 else "corrected")
    lines += ax.plot([], [], color="0.3", **initial)
    if len(axes) == 2 or axes[0].increasing is not None:
        moves = np.abs(after.estimate - before.estimate)
        is_seen = len(x) <= MOST_MARKERS or (moves > VISIBLE_MOVE * np.ptp(ax.get_ylim())).any()
        labels += ["initial"] * bool(is_seen)
        _add_legend(ax, lines[: len(labels)], labels, caption, is_inside=count <= MOST_INSIDE)


def _draw_points(ax: Axes, axes: list[Axis], band: Band, caption: str | None) -> None:
    """Draw curves of one point each side by side, with their limits as bars."""
    x = np.arange(len(band.estimate))
    ax.plot(x, band.estimate, "o", color=colours(1)[0])
    if band.lower is not None and band.upper is not None:
        ax.vlines(x, band.lower, band.upper, color=colours(1)[0])
    ax.set_xticks(x, [literal(show(point)) for point in axes[0].points])
    ax.set(xlabel=literal(axes[0].name), xlim=(-0.5, len(x) - 0.5))
    ax.set_title(", ".join(filter(None, [_level(axes[1], 0), caption])), fontsize="medium")


def _add_legend(
    ax: Axes, lines: list[Line2D], labels: list[str], caption: str | None, *, is_inside: bool
) -> None:
    columns = math.ceil(len(labels) / LEGEND_ROWS)
    beside = {"loc": "upper left", "bbox_to_anchor": (1, 1), "ncols": columns, "fontsize": "small"}
    look: dict[str, Any] = {"loc": "best"} if is_inside else beside
    ax.legend(
        lines,
        labels,
        title=caption,
        title_fontsize="small",
        alignment="left",
        frameon=False,
        **look,
    )


def colours(count: int) -> list[Any]:
    """Return so many different colours. Beyond our palette they run from blue to red, in order."""
    if count <= len(COLOURS):
        return list(COLOURS[:count])
    # The middle of this map is too pale for lines and text on white.
    return list(0.85 * plt.get_cmap("turbo")(np.linspace(0.03, 0.97, count))[:, :3])


def _draw_surface(ax: Axes, axes: list[Axis], after: Band, label: str) -> None:
    x, y = place(ax.xaxis, axes[0]), place(ax.yaxis, axes[1])
    mesh = ax.pcolormesh(x, y, after.estimate.T, shading="nearest", cmap="viridis")
    ax.figure.colorbar(mesh, ax=ax, label=label)


def place(side: PlotAxis, axis: Axis) -> Any:
    """Label one side of the plot, and return where the axis's points go on it."""
    side.set_label_text(literal(axis.name))
    if axis.is_continuous:
        return axis.points.to_numpy()
    positions = np.arange(len(axis.points))
    side.set_ticks(positions, [literal(show(point)) for point in axis.points])
    return positions


def _level(axis: Axis, position: int) -> str:
    return literal(f"{axis.name} = {show(axis.points[position])}")
