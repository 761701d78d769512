"""Each curve with its band and partial residuals."""

import math
from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from monoband.estimators.additive.component import Component
from monoband.style import literal

MOST_RESIDUALS = 5000


def plot_components(
    components: list[Component], outcome: str, ax: Axes | Sequence[Axes] | None, residuals: bool
) -> list[Axes]:
    count = len(components)
    if ax is None:
        ax = plt.subplots(1, count, figsize=(3.8 * count, 3.4), layout="constrained")[1]
    panels = list(np.array(ax, dtype=object).ravel())
    if len(panels) != count:
        raise ValueError(f"ax must hold one Axes for each of the {count} curves")
    for panel, component in zip(panels, components, strict=True):
        if residuals:
            x, y = component.scale.from_unit(component.curve.u), component.curve.pseudo_responses
            # Far outliers in x would squeeze the curve into a corner.
            grid = component.scale.grid
            near = np.flatnonzero(np.abs(x - (grid[0] + grid[-1]) / 2) <= 0.7 * np.ptp(grid))
            drawn = near[:: math.ceil(len(near) / MOST_RESIDUALS)]
            panel.scatter(x[drawn], y[drawn], s=5, color="0.65", linewidths=0)
        component.plot(panel).set_ylabel(literal(f"effect on {outcome}"))
    return panels
