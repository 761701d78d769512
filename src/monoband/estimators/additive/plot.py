"""Each curve, and the parametric part along each of its columns, over the partial residuals."""

import math
from collections.abc import Callable, Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from monoband.arrays import Flags, Floats
from monoband.correction.plot import place, plot_correction
from monoband.estimators.additive.component import Component
from monoband.estimators.additive.effects import Effect
from monoband.grids.grid import Band
from monoband.smoothing.atom import is_apart
from monoband.style import COLOURS, literal

MOST_RESIDUALS = 5000
MOST_EFFECTS, PANELS_IN_A_ROW = 12, 4
# A column with no more values than this is drawn as points.
FEW_VALUES = 10


def plot_fit(
    components: list[Component],
    columns: list[str],
    effect_of: Callable[[str], Effect | None],
    outcome: str,
    ax: Axes | Sequence[Axes] | None,
    residuals: bool,
) -> list[Axes]:
    columns = columns[:MOST_EFFECTS]
    count = len(components) + len(columns)
    panels = _new_panels(count) if ax is None else list(np.array(ax, dtype=object).ravel())
    if len(panels) not in (len(components), count):
        raise ValueError(
            f"ax must hold one Axes for each of the {len(components)} curves"
            + f", or {count} with the parametric part" * bool(columns)
        )
    label, errors = f"effect on {outcome}", components[0].curve.stage.residuals
    for panel, component in zip(panels, components, strict=False):
        _draw_curve(panel, component, label, residuals)
    for panel, column in zip(panels[len(components) :], columns, strict=False):
        panel.set(xlabel=literal(str(column)), ylabel=literal(label))
        if (effect := effect_of(column)) is None:
            panel.set_title("parametric; cannot be varied alone", fontsize="small")
        else:
            panel.set_title("parametric, with pointwise intervals", fontsize="small")
            _draw_effect(panel, effect, errors if residuals else None)
    return panels


def _new_panels(count: int) -> list[Axes]:
    lines = math.ceil(count / PANELS_IN_A_ROW)
    across = math.ceil(count / lines)
    figure = plt.figure(figsize=(3.8 * across, 3.4 * lines), layout="constrained")
    return [figure.add_subplot(lines, across, number + 1) for number in range(count)]


def _draw_curve(ax: Axes, component: Component, label: str, residuals: bool) -> None:
    grid, apart = component.scale.grid, is_apart(component.curve.grid)
    if residuals:
        x = component.scale.from_unit(component.curve.u)
        # Far outliers in x would squeeze the curve into a corner.
        near = np.abs(x - (grid[0] + grid[-1]) / 2) <= 0.7 * np.ptp(grid)
        _draw_residuals(ax, x[near], component.curve.pseudo_responses[near])
    before, after = (
        band.map(lambda values: np.where(apart, np.nan, values))
        for band in (component.before, component.after)
    )
    plot_correction(component.grid, before, after, ax, "curves", {}, label)
    _draw_points(ax, grid, component.after, apart)


def _draw_effect(ax: Axes, effect: Effect, errors: Floats | None) -> None:
    x, band = place(ax.xaxis, effect.axis), effect.band
    if errors is not None:
        at, height = (np.interp(effect.positions, np.arange(len(x)), y) for y in (x, band.estimate))
        _draw_residuals(ax, at, height + errors)
    if effect.axis.is_continuous and len(x) > FEW_VALUES:
        ax.fill_between(x, *band.limits(), color=COLOURS[0], alpha=0.18, linewidth=0)
        ax.plot(x, band.estimate, color=COLOURS[0])
    else:
        _draw_points(ax, x, band, np.ones(len(x), bool))


def _draw_residuals(ax: Axes, x: Floats, y: Floats) -> None:
    step = math.ceil(len(x) / MOST_RESIDUALS) or 1
    ax.scatter(x[::step], y[::step], s=5, color="0.65", linewidths=0)


def _draw_points(ax: Axes, x: Floats, band: Band, shown: Flags) -> None:
    if shown.any():
        lower, upper = band.limits()
        ax.vlines(x[shown], lower[shown], upper[shown], COLOURS[0], linewidth=2)
        ax.plot(x[shown], band.estimate[shown], "o", color=COLOURS[0], markersize=4)
