"""Figures that compare methods over many scenarios. Each fits a page, however many there are."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from monoband.simulation.layout import described, in_design_order, shown_of, spread_over, varying
from monoband.simulation.panels import (
    MARKERS,
    error_bars,
    footnote,
    has_nominal_level,
    nothing,
    on_failures,
    page,
    shared_legend,
    wrapped,
)
from monoband.simulation.results import Results
from monoband.simulation.summaries import percent
from monoband.simulation.words import Words, joined
from monoband.style import COLOURS

MOST_PANELS = 4
MOST_DOTS, MOST_DOT_ROWS = 100, 30
MOST_ZIPS = 6, 4  # down and across
MOST_INTERVALS, MOST_LINES = 500, 7
_DASHES = ("-", (0, (6, 1.5)), (0, (3, 1.5)), (0, (1, 1.2)))
# The value that a figure would ideally have, by the end of its name.
_IDEALS = {"bias": 0, "model_se_error": 0, "precision_gain": 0, "over_initial": 1}


class Comparison(NamedTuple):
    """A summary with a `line` for each method, and the columns that vary within one."""

    summary: pd.DataFrame
    loops: list[str]
    figures: list[str]
    words: Words

    @classmethod
    def of(cls, results: Results) -> "Comparison":
        summary, figures = in_design_order(results.summary), results.leading[:MOST_PANELS]
        loops, rivals = varying(summary, ["scenario", "n"]), varying(summary, ["method"])
        # Variants share their parameters' figures.
        distinct = summary.drop_duplicates(list({*loops, *rivals, "n", *figures}))
        if distinct.duplicated(list({*loops, *rivals, "n"})).any():
            distinct, rivals = summary, [*rivals, "variant"]
        lines = described(distinct, rivals, results.words)
        return cls(distinct.assign(**{"_line": lines}), loops, figures, results.words)

    def lines(self, summary: pd.DataFrame) -> list[tuple[dict[str, Any], pd.DataFrame]]:
        """Return each method's style and rows."""
        return [
            ({"label": wrapped(line, 45), "color": COLOURS[at % len(COLOURS)]}, rows)
            for at, (line, rows) in enumerate(summary.groupby("_line", sort=False))
        ]

    def ideals(self, figure: str) -> list[float]:
        """Return the values that a perfect method would have, such as the level for a coverage."""
        if has_nominal_level(figure):
            return (100 * self.summary["level"].unique()).tolist()
        return [value for ending, value in _IDEALS.items() if figure.endswith(ending)]


def dot_plot(results: Results) -> Figure:
    """Draw each method's leading figures in each scenario, with their Monte Carlo intervals."""
    summary, loops, figures, words = comparison = Comparison.of(results)
    if not figures:
        return nothing("The summary has no figure to draw.")
    count, note = summary["_line"].nunique(), ""
    rows = summary.assign(_row=described(summary, loops, words))
    most = max(min(MOST_DOTS // count, MOST_DOT_ROWS), 2)
    parts = [rows]
    if rows["_row"].nunique() > most and len(loops) > 1:
        rows = pd.concat(parts := [_means_by_level(comparison, loop) for loop in loops])
        note = " Dots and SEs are means over the cells that all methods have."
    labels = _thinned([part["_row"].unique().tolist() for part in parts], most)
    note += shown_of(len(labels), rows["_row"].nunique(), "rows")
    rows = rows.assign(_y=rows["_row"].map({label: at for at, label in enumerate(labels)}))
    figure = page(height=1.5 + len(labels) * max(0.26, 0.075 * count + 0.08))
    axes = figure.subplots(1, len(figures), sharey=True, squeeze=False)[0]
    for ax, name in zip(axes, figures, strict=True):
        for at, (style, own) in enumerate(comparison.lines(rows.dropna(subset="_y"))):
            y = own["_y"] + 0.7 * ((at + 0.5) / count - 0.5)
            ax.errorbar(
                own[name], y, xerr=error_bars(own, name), linestyle="", elinewidth=0.9,
                marker=MARKERS[at % (len(MARKERS) - 1)], markersize=3, **style,
            )  # fmt: skip
        for ideal in comparison.ideals(name):
            ax.axvline(ideal, color="0.5", linewidth=0.7, zorder=1)
        edges = np.arange(len(labels) - 1) + 0.5
        ax.hlines(edges, 0, 1, "0.88", linewidth=0.5, transform=ax.get_yaxis_transform())
        ax.set_xlabel(wrapped(words.column(name), 18))
        ax.xaxis.set_major_locator(MaxNLocator(3))
        ax.tick_params(labelsize=7.5, left=False)
    axes[0].set_yticks(range(len(labels)), [wrapped(label, 34, 2) for label in labels])
    axes[0].set_ylim(len(labels) - 0.5, -0.5)
    shared_legend(figure, axes[0])
    footnote(figure, f"Bars are ±2 Monte Carlo SEs.{note}{on_failures(summary)}")
    return figure


def _thinned(loops: list[list[Any]], most: int) -> list[Any]:
    """Return up to `most` labels in all, leaving out those of the longest loops first."""
    counts = [len(labels) for labels in loops]
    while sum(counts) > most:
        counts[int(np.argmax(counts))] -= 1
    return [
        label
        for labels, count in zip(loops, counts, strict=True)
        for label in spread_over(labels, count)
    ]


def _means_by_level(comparison: Comparison, loop: str) -> pd.DataFrame:
    """Return each method's figures at each level of one loop, as means over the other loops.

    Only the cells in which all methods have a figure count. In place of a mean's Monte Carlo SE
    stands the mean of the SEs, which is at least as large however the cells are correlated.
    """
    summary = comparison.summary.copy()
    for name in comparison.figures:
        is_known = summary[name].notna()
        methods = summary.loc[is_known, "_line"].nunique()
        counts = is_known.groupby([summary[each] for each in comparison.loops]).transform("sum")
        summary.loc[counts < methods, [name, f"{name}_mcse"]] = np.nan
    columns = [name + ending for name in comparison.figures for ending in ("", "_mcse")]
    means = summary.groupby([loop, "_line"], sort=False)[columns].mean().reset_index()
    return means.assign(_row=described(means, [loop], comparison.words))


def nested_loop(results: Results) -> Figure:
    """Draw the leading figures over all scenarios in turn, above the factors' levels.

    This is the plot of Rücker and Schwarzer (2014).
    """
    summary, loops, figures, words = comparison = Comparison.of(results)
    if not (loops and figures):
        return nothing("A nested-loop plot needs several scenarios.")
    # The sample size is the outermost loop, since most figures change most with it.
    summary = summary.sort_values("n", kind="stable")
    loops = sorted(loops, key=lambda name: name != "n")
    summary = summary.assign(_x=summary.groupby(loops, sort=False).ngroup())
    cells = summary.drop_duplicates("_x")
    edges, heights = np.arange(len(cells) + 1), [1.45] * len(figures) + [0.36 * len(loops)]
    figure = page(height=0.9 + sum(heights))
    *axes, strips = figure.subplots(len(heights), sharex=True, height_ratios=heights)
    width = np.clip(120 / len(cells), 0.5, 1.2)
    for ax, name in zip(axes, figures, strict=True):
        for at, (style, own) in enumerate(comparison.lines(summary)):
            own = own.set_index("_x").reindex(edges[:-1]).replace(np.inf, np.nan)
            values, (below, above) = own[name].to_numpy(), error_bars(own, name)
            dashes = _DASHES[at % len(_DASHES)]  # so that a line does not hide the ones before it
            ax.stairs(
                values, edges, baseline=None, linewidth=width, linestyle=dashes, zorder=3, **style
            )
            limits = (np.r_[limit, limit[-1]] for limit in (values - below, values + above))
            ax.fill_between(
                edges, *limits, step="post", color=style["color"], alpha=0.12, linewidth=0
            )
        for ideal in comparison.ideals(name):
            ax.axhline(ideal, color="0.5", linewidth=0.7, zorder=0)
        ax.set_ylabel(wrapped(words.column(name), 20))
        ax.tick_params(bottom=False)
    for at, loop in enumerate(loops):
        codes, levels = pd.factorize(cells[loop])
        strips.stairs(
            0.42 * codes / codes.max() - at, edges, baseline=None, color="0.35", linewidth=0.7
        )
        shown = [*levels[:7], "…", levels[-1]] if len(levels) > 9 else levels
        listed = joined(*(words.of(level, loop) for level in shown), between=", ")
        title = joined(words.column(loop), listed, between=": ")
        strips.text(0, 0.48 - at, wrapped(title, 105, 1), fontsize=7.5, va="bottom")
    strips.set(xlim=(0, len(cells)), ylim=(0.9 - len(loops), 0.95))
    strips.set_axis_off()
    figure.align_ylabels(axes)
    shared_legend(figure, axes[0])
    footnote(
        figure,
        f"{len(cells):,} scenarios. Steps rise through the levels as listed. "
        f"Shading is ±2 Monte Carlo SEs.{on_failures(summary)}",
    )
    return figure


def zip_plot(results: Results) -> Figure:
    """Draw the intervals at the largest n, ranked by how far they are from the truth."""
    summary, words = in_design_order(results.summary), results.words
    scenarios, method = varying(summary, ["scenario"]), varying(summary, ["method"])
    cells = summary[summary["n"] == summary["n"].max()]
    cells = cells.drop_duplicates(keys := [*scenarios, *method, "n"])
    names = [name for name in words.parameters if f"{name}_coverage" in cells]
    if not names:
        return nothing("No parameter has an interval.")
    labels = cells[[*keys, "level"]]
    each = [labels.assign(parameter=name, _coverage=cells[f"{name}_coverage"]) for name in names]
    panels = pd.concat(each, ignore_index=True).dropna(subset="_coverage")
    panels["_row"] = described(panels, down := [*varying(panels, ["parameter"]), *scenarios], words)
    panels["_column"] = described(panels, method, words)
    rows, columns = _facets(panels)
    shown = panels[panels["_row"].isin(rows) & panels["_column"].isin(columns)]
    note = shown_of(len(shown), len(panels), "panels, which span the coverages,")
    figure = page(width=2.2 + 1.9 * len(columns), height=1.2 + 1.5 * len(rows))
    axes = figure.subplots(len(rows), len(columns), sharex="row", sharey=True, squeeze=False)
    replicates = results.replicates
    cases = replicates.groupby(keys).indices
    for panel in shown.to_dict("records"):
        key = tuple(panel[name] for name in keys)
        own = replicates.take(cases[key if len(key) > 1 else key[0]]).drop_duplicates("replicate")
        ax = axes[rows.index(panel["_row"]), columns.index(panel["_column"])]
        _draw_zip(ax, own, panel["parameter"])
    for ax, title in zip(axes[0], columns, strict=True):
        ax.set_title(wrapped(title, 22, 2))
    for ax, title in zip(axes[:, -1], rows, strict=True):
        own = shown[shown["_row"] == title][:1]
        lines = [wrapped(described(own, [name], words).iloc[0], 26, 2) for name in down]
        label = "\n".join(lines[:MOST_LINES])
        ax.annotate(label, (1.04, 0.5), xycoords="axes fraction", va="center", fontsize=7.5)
    for ax in (each for each in axes.flat if not each.has_data()):
        ax.text(0.5, 0.5, "no intervals", transform=ax.transAxes, ha="center", color="0.5")
    axes[0, 0].set(ylim=(0, 100), yticks=[5, 50, 95])
    axes[-1, (len(columns) - 1) // 2].set_xlabel("Interval less the truth")
    figure.supylabel("Centile of |error| ÷ SE", fontsize=9)
    footnote(
        figure,
        f"n = {cells['n'].max()}. Orange intervals miss. The line is at the level, and "
        f"the grey band is the coverage ±2 Monte Carlo SEs.{note}",
    )
    return figure


def _facets(panels: pd.DataFrame) -> tuple[list[Any], list[Any]]:
    """Return the rows and columns to show, spread from the worst coverage to the best."""
    chosen = []
    for side, most in zip(("_row", "_column"), MOST_ZIPS, strict=True):
        least = panels.groupby(side, sort=False)["_coverage"].min()
        kept = spread_over(least.sort_values(kind="stable").index, most)
        chosen.append([label for label in least.index if label in kept])
    return chosen[0], chosen[1]


def _draw_zip(ax: Axes, rows: pd.DataFrame, name: str) -> None:
    rows = rows.dropna(subset=f"{name}_covered")
    truth, covered = rows[f"{name}_estimate"] - rows[f"{name}_error"], rows[f"{name}_covered"]
    lower, upper = ((rows[f"{name}_{side}"] - truth).to_numpy() for side in ("lower", "upper"))
    with np.errstate(invalid="ignore", divide="ignore"):
        order = np.lexsort([np.nan_to_num(np.abs(lower + upper) / (upper - lower)), 1 - covered])
    ranks = np.array(spread_over(range(len(order)), MOST_INTERVALS))
    for is_covering, colour in [(True, COLOURS[5]), (False, COLOURS[1])]:
        own = ranks[covered.to_numpy()[order[ranks]] == is_covering]
        # As one line with gaps, which is far quicker to draw than a line for each.
        x = np.c_[lower[order[own]], upper[order[own]], np.full(len(own), np.nan)]
        ax.plot(x.ravel(), np.repeat(100 * (own + 1) / len(order), 3), color=colour, linewidth=0.5)
    coverage, error = percent(covered)
    ax.axhspan(coverage - 2 * error, coverage + 2 * error, color="0.4", alpha=0.25, linewidth=0)
    ax.axvline(0, color="black", linewidth=0.7)
    ax.axhline(100 * rows["level"].iloc[0], color="black", linewidth=0.5, linestyle="--")
    ax.xaxis.set_major_locator(MaxNLocator(4))
    ax.tick_params(labelsize=7.5)
