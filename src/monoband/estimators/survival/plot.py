"""The numbers at risk under a plot of survival curves."""

from collections.abc import Callable

import pandas as pd
from matplotlib.axes import Axes

from monoband.arrays import Floats
from monoband.grids.grid import show
from monoband.style import COLOURS, literal

# In points below the axis.
FIRST_LINE, LINE_HEIGHT = 44, 12


def add_numbers_at_risk(ax: Axes, at_risk: Callable[[Floats], pd.DataFrame]) -> None:
    first, last = ax.get_xlim()
    ticks = ax.get_xticks()
    table = at_risk(ticks[(max(first, 0) <= ticks) & (ticks <= last)])

    def write(text: str, line: int, time: float | None, colour: str) -> None:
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
    for number, (level, counts) in enumerate(table.iterrows()):
        colour = COLOURS[number % len(COLOURS)]
        write(show(level), number + 1, None, colour)
        for time, count in counts.items():
            write(f"{count:,}", number + 1, time, colour)
