"""What a plot of survival or incidence adds to its curves: censoring and the numbers at risk."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.typing import ColorType

from monoband.arrays import Floats
from monoband.correction.plot import MOST_INSIDE, axes_or_new, colours
from monoband.estimators.survival.curves import Curves
from monoband.estimators.survival.followup import CENSORING
from monoband.grids.grid import Axis, Band, show
from monoband.style import literal

# In points below the axis.
FIRST_LINE, LINE_HEIGHT = 44, 12
# In inches, for a legend beside the plot.
LEGEND_WIDTH = 1.8
# A curve has at most one mark of censoring in each of so many equal parts of its length.
MOST_MARKS = 80


def axes_for(ax: Axes | None, arms: int, *, with_table: bool) -> Axes:
    """Return `ax`, or new axes with further room for the numbers at risk and a long legend."""
    width, height = plt.rcParams["figure.figsize"]
    size = (
        width + LEGEND_WIDTH * (arms > MOST_INSIDE),
        height + with_table * arms * LINE_HEIGHT / 72,
    )
    return axes_or_new(ax, size)


def widened_first_step(band: Band) -> Band:
    """Return the band with the limits that hold up to its second time, not only at its first."""
    lower, upper = (each.copy() for each in band.limits())
    lower[:, 0], upper[:, 0] = np.fmin.reduce(lower[:, :2], 1), np.fmax.reduce(upper[:, :2], 1)
    return Band(band.estimate, lower, upper)


def mark_censoring(ax: Axes, axis: Axis, estimates: Floats, curves: Curves) -> None:
    """Put ticks on the curves as they are drawn, in steps or in straight lines."""
    points, follow_up = axis.points.to_numpy(float), curves.follow_up
    edges = np.linspace(points[0], points[-1], MOST_MARKS + 1)
    is_marked = (follow_up.endings == CENSORING) & (follow_up.exits > points[0])
    is_marked &= follow_up.exits <= points[-1]
    for curve, estimate, colour in zip(
        curves.arms, estimates, colours(len(estimates)), strict=True
    ):
        times = follow_up.exits[is_marked & curve.arm]
        times = times[np.unique(edges.searchsorted(times), return_index=True)[1]]
        in_steps = estimate[points.searchsorted(times, "right") - 1]
        heights = in_steps if axis.steps else np.interp(times, points, estimate)
        ax.plot(times, heights, "|", color=colour, markersize=6, markeredgewidth=0.7)


def add_numbers_at_risk(ax: Axes, at_risk: Callable[[Floats], pd.DataFrame], start: float) -> None:
    first, last = ax.get_xlim()
    ticks = ax.get_xticks()
    shown = ticks[(max(first, start) <= ticks) & (ticks <= last)]
    has_room = shown.min(initial=last) - start > (last - first) / 12
    table = at_risk(np.append(start, shown) if has_room and start >= first else shown)

    def write(text: str, line: int, time: float | None, colour: ColorType) -> None:
        ax.annotate(
            literal(text),
            (time or 0, 0),
            (-14 if time is None else 0, -FIRST_LINE - LINE_HEIGHT * line),
            "axes fraction" if time is None else ("data", "axes fraction"),
            "offset points",
            annotation_clip=False,
            color=colour,
            fontsize="small",
            ha="right" if time is None else "center",
        )

    write("At risk", 0, None, "0.3")
    for number, colour in enumerate(colours(len(table))):
        level, counts = table.index[number], table.iloc[number]
        write(show(level), number + 1, None, colour)
        for time, count in counts.items():
            write(f"{count:,}", number + 1, time, colour)
