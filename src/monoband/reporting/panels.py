"""Panels that show summaries against the sample size, with their Monte Carlo error."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

from monoband.style import COLOURS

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


def panel_grid(rows: int, columns: int) -> tuple[Figure, np.ndarray]:
    figure = Figure(
        figsize=(min(3.2 * columns, 2.2 * columns + 3.4), 2.6 * rows + 0.4), layout="constrained"
    )
    return figure, np.asarray(figure.subplots(rows, columns, squeeze=False))


def footnote(figure: Figure, text: str) -> None:
    figure.supxlabel(text, fontsize=7.5, color="0.3")


def draw_trend(
    ax: Axes, summary: pd.DataFrame, measure: str, label: str, style: int, *, faint: bool = False
) -> None:
    """One measure against n. A faint line goes with the solid one of the same style."""
    ax.errorbar(
        summary["n"],
        summary[measure],
        2 * summary[f"{measure}_mcse"],
        label=None if faint else label,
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


def draw_trends(ax: Axes, summary: pd.DataFrame, measure: str, by: str) -> None:
    """A line for each value of `by`. Corrected coverage has the initial one dotted beside it."""
    for style, (label, rows) in enumerate(summary.groupby(by, sort=False)):
        draw_trend(ax, rows, measure, str(label), style)
        if measure == "coverage_corrected":
            draw_trend(ax, rows, "coverage_initial", str(label), style, faint=True)
    if "coverage" in measure:
        ax.axhline(95, color="0.6", linewidth=0.7, zorder=0)


def trend_panels(
    summary: pd.DataFrame, measures: Mapping[str, str], *, by: str, columns: str
) -> Figure:
    """A row of panels for each measure and its label, and a column for each value of `columns`."""
    groups = summary.groupby(columns, sort=False)
    figure, axes = panel_grid(len(measures), groups.ngroups)
    for column, (title, rows) in zip(axes.T, groups, strict=True):
        column[0].set_title(str(title))
        for ax, measure in zip(column, measures, strict=True):
            draw_trends(ax, rows, measure, by)
    for ax, label in zip(axes[:, 0], measures.values(), strict=True):
        ax.set_ylabel(label)
    shared_legend(figure, axes[0, 0])
    dotted = " Dotted: before correction." if "coverage_corrected" in measures else ""
    footnote(figure, f"Bars are ±2 Monte Carlo SEs.{dotted}")
    return figure


def shared_legend(figure: Figure, ax: Axes) -> None:
    handles, labels = ax.get_legend_handles_labels()
    figure.legend(handles, labels, loc="outside upper center", ncols=min(len(labels), 6))
