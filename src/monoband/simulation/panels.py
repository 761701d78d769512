"""Panels that show summaries against the sample size, with their Monte Carlo error."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from monoband.style import COLOURS, literal

MARKERS = "os^Dv<>"
STYLE = {
    "font.size": 9,
    "axes.titlesize": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "legend.fontsize": 8,
    "lines.linewidth": 1.3,
    "savefig.dpi": 170,
    "pdf.fonttype": 42,
}


def panel_grid(
    rows: int, columns: int, *, width: float = 4.8, height: float = 2.6, **sharing: Any
) -> tuple[Figure, np.ndarray]:
    """At least `width` inches wide, with `height` for each row. `sharing` is as in `subplots`."""
    size = max(min(3.2 * columns, 2.2 * columns + 3.4), width), height * rows + 0.6
    figure = Figure(figsize=size, layout="constrained")
    return figure, np.asarray(figure.subplots(rows, columns, squeeze=False, **sharing))


def wrapped_panels(count: int, most_across: int = 3) -> tuple[Figure, list[Axes]]:
    across = min(count, most_across)
    figure, axes = panel_grid(math.ceil(count / across), across)
    figure.set_figwidth(3.7 * across + 1.2)
    for spare in axes.flat[count:]:
        spare.remove()
    return figure, list(axes.flat[:count])


def titles(table: pd.DataFrame, *columns: str) -> pd.Series:
    """For each row, its labels in those of the columns that tell rows apart."""
    telling = [name for name in columns if name in table and table[name].nunique() > 1]
    labels = table[telling].astype(object).fillna("").to_numpy()
    return pd.Series([", ".join(filter(None, row)) for row in labels], table.index, dtype=object)


def mark_levels(ax: Axes, summary: pd.DataFrame) -> None:
    for level in summary["level"].unique():
        ax.axhline(100 * level, color="0.6", linewidth=0.7, zorder=0)


def footnote(figure: Figure, text: str) -> None:
    figure.supxlabel(text, fontsize=7.5, color="0.3")


def error_bars(table: pd.DataFrame, figure: str) -> np.ndarray:
    """Two Monte Carlo SEs below and above, and for a coverage no further than 0 and 100."""
    value, reach = table[figure], 2 * table[f"{figure}_mcse"]
    if "coverage" not in figure or figure == "coverage_gain" or (value < 0).any():
        return np.array([reach, reach])
    return np.array([np.minimum(reach, value), np.minimum(reach, 100 - value)])


def draw_trend(
    ax: Axes, summary: pd.DataFrame, measure: str, label: str, style: int, *, faint: bool = False
) -> None:
    """One measure against n. A faint line goes with the solid one of the same style."""
    ax.errorbar(
        summary["n"],
        summary[measure],
        error_bars(summary, measure),
        label=None if faint else literal(label),
        color=COLOURS[style % len(COLOURS)],
        marker=MARKERS[style % len(MARKERS)],
        markersize=3.5,
        markerfacecolor="white" if faint else None,
        linestyle=":" if faint else "-",
        elinewidth=0.8,
    )
    ax.set(xscale="log", xlabel="Sample size $n$")
    ax.set_xticks(summary["n"], summary["n"].astype(str), fontsize=7.5)
    ax.xaxis.set_minor_locator(NullLocator())


def draw_trends(
    ax: Axes, summary: pd.DataFrame, measure: str, by: str, lines: list[str] | None = None
) -> None:
    """A line for each value of `by`. Corrected coverage has the initial one dotted beside it."""
    lines = lines or summary[by].unique().tolist()  # whose order gives each its style
    for label, rows in summary.groupby(by, sort=False) if measure in summary else ():
        draw_trend(ax, rows, measure, str(label), style := lines.index(label))
        if measure == "coverage_corrected":
            draw_trend(ax, rows, "coverage_initial", str(label), style, faint=True)
    if "coverage" in measure:
        mark_levels(ax, summary)


def trend_panels(
    summary: pd.DataFrame, measures: Mapping[str, str], *, by: str, columns: str
) -> Figure:
    """A row of panels for each measure and its label, and a column for each value of `columns`."""
    groups = summary.groupby(columns, sort=False)
    figure, axes = panel_grid(len(measures), groups.ngroups, sharey="row")
    for column, (title, rows) in zip(axes.T, groups, strict=True):
        column[0].set_title(literal(str(title)))
        for ax, measure in zip(column, measures, strict=True):
            draw_trends(ax, rows, measure, by, summary[by].unique().tolist())
    for ax, label in zip(axes[:, 0], measures.values(), strict=True):
        ax.set_ylabel(literal(label))
    shared_legend(figure, *axes[0])
    dotted = " Dotted: before correction." if "coverage_corrected" in measures else ""
    failed = " Failed fits are left out." if np.any(summary.get("failures", 0)) else ""
    footnote(figure, f"Bars are ±2 Monte Carlo SEs.{dotted}{failed}")
    return figure


def shared_legend(figure: Figure, *axes: Axes) -> None:
    """One entry for each label in any of the panels."""
    pairs = (zip(*ax.get_legend_handles_labels(), strict=True) for ax in axes)
    lines = {label: handle for pair in pairs for handle, label in pair}
    if lines:
        across = max(int(11 * figure.get_figwidth() / (max(map(len, lines)) + 7)), 1)
        figure.legend(lines.values(), lines, loc="outside upper center", ncols=across)
