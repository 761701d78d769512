"""Panels that show summaries against the sample size, with their Monte Carlo error."""

import re
import textwrap
from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.mathtext import MathTextParser
from matplotlib.ticker import NullLocator

from monoband.simulation.layout import described, varying
from monoband.simulation.markup import as_characters
from monoband.simulation.summaries import factor_columns
from monoband.simulation.words import Math, Words, typeset, without_maths
from monoband.style import COLOURS, literal

Sharing = bool | Literal["none", "all", "row", "col"]

PAGE = 7, 9.3  # what is left within the margins of A4 or Letter, in inches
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
    rows: int,
    columns: int,
    *,
    width: float = 4.8,
    height: float = 2.6,
    sharex: Sharing = False,
    sharey: Sharing = False,
) -> tuple[Figure, np.ndarray]:
    """Make a figure with a grid of panels.

    Parameters
    ----------
    rows : int
        How many rows of panels.
    columns : int
        How many columns.
    width : float
        The figure's least width, in inches.
    height : float
        That of each row.
    sharex : bool or str
        Which panels share their x axis, as in Matplotlib's `subplots`.
    sharey : bool or str
        Which share their y axis.

    Returns
    -------
    (Figure, ndarray)
        The figure, and its Axes as rows × columns.
    """
    size = max(min(3.2 * columns, 2.2 * columns + 3.4), width), height * rows + 0.6
    figure = Figure(figsize=size, layout="constrained")
    return figure, figure.subplots(rows, columns, squeeze=False, sharex=sharex, sharey=sharey)


def titles(table: pd.DataFrame, *columns: str) -> pd.Series:
    """Label rows by what tells them apart.

    Parameters
    ----------
    table : DataFrame
        Such as a summary.
    *columns : str
        The columns of labels. One that is absent or constant is left out, and "scenario" brings
        the factors with it.

    Returns
    -------
    Series
        A title for each row.
    """
    found = described(table, varying(table, columns), Words(), factor_columns(table))
    return found.map(lambda title: typeset(title, str, str))


def page(width: float = PAGE[0], height: float = PAGE[1]) -> Figure:
    """Return a figure of this size in inches, or as near to it as fits a page."""
    return Figure(figsize=(min(width, PAGE[0]), min(height, PAGE[1])), layout="constrained")


def nothing(reason: str) -> Figure:
    figure = Figure(figsize=(4, 1))
    figure.text(0.5, 0.5, reason, ha="center")
    return figure


def wrapped(label: object, width: int, most_lines: int = 3) -> str:
    """Return a label for Matplotlib, cut to a few lines. Its mathematics is not broken up."""
    text, formulas = without_maths(label)
    text = textwrap.fill(text, width, max_lines=most_lines, placeholder=" …")
    return re.sub("\0", lambda _: _drawable(formulas.pop(0)), literal(text))


def _drawable(maths: str) -> str:
    try:
        MathTextParser("path").parse(f"${maths}$")
    except ValueError:  # Matplotlib knows only part of LaTeX
        return literal(as_characters(maths))
    return f"${maths}$"


def mark_levels(ax: Axes, summary: pd.DataFrame) -> None:
    for level in summary["level"].unique():
        ax.axhline(100 * level, color="0.6", linewidth=0.7, zorder=0)


def footnote(figure: Figure, text: str) -> None:
    """Write a note below a figure.

    Parameters
    ----------
    figure : Figure
        As from `panel_grid`.
    text : str
        The note.
    """
    width = int(18 * figure.get_figwidth())
    lines = (textwrap.fill(line, width) for line in text.splitlines())
    figure.supxlabel("\n".join(lines), fontsize=7.5, color="0.3")


def on_failures(summary: pd.DataFrame) -> str:
    return " Failed fits are left out." if np.any(summary.get("failures", 0)) else ""


def has_nominal_level(figure: str) -> bool:
    """Return whether a summary's column is a coverage, and not a gain in one."""
    return "coverage" in figure and "gain" not in figure


def error_bars(table: pd.DataFrame, figure: str) -> np.ndarray:
    """Find the lengths of bars of two Monte Carlo SEs, cut off at 0 and 100 for a percentage.

    Parameters
    ----------
    table : DataFrame
        Such as a summary.
    figure : str
        The column to draw.

    Returns
    -------
    ndarray
        The lengths below and above, as Matplotlib's `errorbar` takes them.
    """
    value, length = table[figure], 2 * table[f"{figure}_mcse"]
    is_percentage = has_nominal_level(figure) or figure.endswith("_rejection")
    if not is_percentage or (value < 0).any():
        return np.array([length, length])
    return np.array([np.minimum(length, value), np.minimum(length, 100 - value)])


def draw_trend(
    ax: Axes, summary: pd.DataFrame, measure: str, label: str, style: int, *, faint: bool = False
) -> None:
    """Draw one figure of a summary against n, with bars of two Monte Carlo SEs.

    Parameters
    ----------
    ax : Axes
        Where to draw.
    summary : DataFrame
        With a row for each n.
    measure : str
        The column to draw.
    label : str
        For the legend.
    style : int
        The number of its colour and marker.
    faint : bool
        Whether it is dotted, to go with the solid line of the same style.
    """
    ax.errorbar(
        summary["n"],
        summary[measure],
        error_bars(summary, measure),
        label=None if faint else wrapped(label, 60),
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
    """Draw a line against n for each group.

    Corrected coverage has the initial one dotted beside it.

    Parameters
    ----------
    ax : Axes
        The panel.
    summary : DataFrame
        With a row for each group and n.
    measure : str
        Its column to draw.
    by : str
        Its column that names the groups.
    lines : list of str, optional
        All groups in order, so that each keeps its style from panel to panel.
    """
    lines = lines or summary[by].unique().tolist()  # whose order gives each its style
    for label, rows in summary.groupby(by, sort=False) if measure in summary else ():
        draw_trend(ax, rows, measure, label, style := lines.index(label))
        if measure == "coverage_corrected":
            draw_trend(ax, rows, "coverage_initial", label, style, faint=True)
    ax.set_xlim(summary["n"].min() / 1.15, summary["n"].max() * 1.15)  # even if there is one n
    if has_nominal_level(measure):
        mark_levels(ax, summary)


def trend_panels(
    summary: pd.DataFrame, measures: Mapping[str, str | Math], *, by: str, columns: str
) -> Figure:
    """Draw a whole figure of trends against n.

    Parameters
    ----------
    summary : DataFrame
        A study's summary.
    measures : dict
        The columns to draw, each with its label. Each gets a row of panels.
    by : str
        The column whose values each get a line.
    columns : str
        The column whose values each get a column of panels.

    Returns
    -------
    Figure
        With a legend and a footnote.
    """
    groups = summary.groupby(columns, sort=False)
    figure, axes = panel_grid(len(measures), groups.ngroups, sharey="row")
    for column, (title, rows) in zip(axes.T, groups, strict=True):
        column[0].set_title(wrapped(title, 34))
        for ax, measure in zip(column, measures, strict=True):
            draw_trends(ax, rows, measure, by, summary[by].unique().tolist())
    for ax, label in zip(axes[:, 0], measures.values(), strict=True):
        ax.set_ylabel(wrapped(label, 36))
    shared_legend(figure, *axes[0])
    dotted = " Dotted: before correction." if "coverage_corrected" in measures else ""
    footnote(figure, f"Bars are ±2 Monte Carlo SEs.{dotted}{on_failures(summary)}")
    return figure


def shared_legend(figure: Figure, *axes: Axes) -> None:
    """Put one legend above several panels.

    Parameters
    ----------
    figure : Figure
        Which holds them.
    *axes : Axes
        The panels. Each of their labels gets one entry.
    """
    pairs = (zip(*ax.get_legend_handles_labels(), strict=True) for ax in axes)
    lines = {label: handle for pair in pairs for handle, label in pair}
    if lines:
        across = max(int(11 * figure.get_figwidth() / (max(map(len, lines)) + 7)), 1)
        figure.legend(lines.values(), lines, loc="outside upper center", ncols=across)
