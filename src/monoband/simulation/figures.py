"""The figures that every study gets."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure

from monoband.simulation.along import AT, PART
from monoband.simulation.layout import described, shown_of, spread_over, varying
from monoband.simulation.panels import (
    MARKERS,
    error_bars,
    footnote,
    mark_levels,
    nothing,
    page,
    shared_legend,
    trend_panels,
    wrapped,
)
from monoband.simulation.results import Results
from monoband.simulation.words import Math, Words, joined
from monoband.style import COLOURS, literal

MOST_SLICES = 3
MOST_MAP_ROWS = 12
MOST_COLUMNS, MOST_CURVES, MOST_MAPS = 4, 4, 6


def overview(results: Results) -> Figure:
    """Draw the study's leading figures against n."""
    summary, words = results.summary, results.words
    if not results.leading:
        return nothing("The summary has no figure to draw.")
    lines = _titles(summary, words, "method", "variant")
    panels = _titles(summary, words, "scenario")
    shown = spread_over(panels.unique(), MOST_COLUMNS)
    labelled = summary.assign(line=lines, panel=panels)[panels.isin(shown)]
    measures = {name: words.column(name) for name in results.leading[:4]}
    figure = trend_panels(labelled, measures, by="line", columns="panel")
    footnote(figure, figure.get_supxlabel() + shown_of(len(shown), panels.nunique(), "scenarios"))
    return figure


def along_the_curve(results: Results) -> Figure:
    """Draw bias, true SD beside estimated SE, and pointwise coverage, at the largest n."""
    if (curves := results.curves).empty:
        return nothing("This study fits no curve.")
    curves = curves[curves["n"] == curves["n"].max()]
    curves = curves.assign(line=_titles(curves, results.words, "method", "variant"))
    styles = {line: style for style, line in enumerate(curves["line"].unique())}
    slices = spread_over(everything := list(_slices(curves, results.words)), MOST_CURVES)
    figure = page(height=1 + 2.05 * len(slices))
    axes = figure.subplots(len(slices), 3, sharey="col", squeeze=False)
    for (bias, spread, coverage), (title, axis, rows) in zip(axes, slices, strict=True):
        for line, own in rows.groupby("line", sort=False):
            _draw_along(bias, own, axis, "bias_corrected", styles[line])
            _draw_along(spread, own, axis, "sd_initial", styles[line])
            _draw_along(spread, own, axis, "se", styles[line], faint=True)
            _draw_along(coverage, own, axis, "coverage_corrected", styles[line])
        bias.axhline(0, color="0.6", linewidth=0.7, zorder=0)
        mark_levels(coverage, results.summary)
        bias.set_ylabel("Bias")
        spread.set(ylabel="SD and mean SE", title=wrapped(title, 60, 2))
        coverage.set_ylabel("Coverage (%)")
    shared_legend(figure, *axes[:, 0])
    footnote(
        figure,
        f"n = {curves['n'].max()}. Bars are ±2 Monte Carlo SEs. Bias and pointwise coverage are "
        "after correction; the SD and, dotted, the mean SE are before it."
        + shown_of(len(slices), len(everything), "curves"),
    )
    return figure


def misses(results: Results) -> Figure:
    """Draw where on the grid the corrected band misses the truth."""
    curves = results.curves
    if "missed_corrected" not in curves:
        return nothing("This study has no band.")
    curves = curves.dropna(subset="missed_corrected")
    titles = _titles(curves, results.words, "scenario", "method", "variant", "curve")
    maps = curves.groupby(titles, sort=False)
    shown = spread_over(list(maps), MOST_MAPS)
    figure = page(1.2 + 3.7 * min(len(shown), 2), 0.8 + 2.8 * math.ceil(len(shown) / 2))
    grid = math.ceil(len(shown) / 2), min(len(shown), 2)
    axes = [figure.add_subplot(*grid, at) for at in range(1, len(shown) + 1)]
    norm = PowerNorm(0.5, 0, max(curves["missed_corrected"].max(), 5))
    for ax, (title, rows) in zip(axes, shown, strict=True):
        *leading, last = _axes(rows)
        strips = [strip for _, cell in rows.groupby("n") for strip in _strips(cell)]
        if len(strips) > MOST_MAP_ROWS:
            ends = rows["n"].min(), rows["n"].max()
            strips = [strip for strip in strips if strip["n"].iloc[0] in ends]
        place = last.replace(AT, PART, 1)
        along = [strip.set_index(place)["missed_corrected"] for strip in strips]
        shares = pd.DataFrame(along).sort_index(axis=1)
        image = ax.imshow(shares, cmap="cividis", norm=norm, aspect="auto", origin="lower")
        labels = [_position(strip, ["n", *leading]) for strip in strips]
        ax.set_yticks(range(len(strips)), labels, fontsize=7 if len(strips) <= MOST_MAP_ROWS else 5)
        points = rows.groupby(place)[last].last().reindex(shares.columns).reset_index(drop=True)
        ticks = points[:: math.ceil(len(points) / 6)]
        ax.set_xticks(ticks.index, [literal(_rounded(point)) for point in ticks])
        ax.set(title=wrapped(title, 36), xlabel=literal(last.removeprefix(AT)))
    figure.colorbar(
        image, ax=axes, label="Replicates that miss here (%)", shrink=min(6 / len(axes), 1)
    )
    largest = curves["missed_corrected_mcse"].max()
    note = shown_of(len(shown), maps.ngroups, "maps")
    footnote(figure, f"The corrected band. Monte Carlo SEs are at most {largest:.1f} points.{note}")
    return figure


def _titles(table: pd.DataFrame, words: Words, *columns: str) -> pd.Series:
    return described(table, varying(table, columns), words)


def _draw_along(
    ax: Axes, rows: pd.DataFrame, axis: str, figure: str, style: int, *, faint: bool = False
) -> None:
    ax.set_xlabel(literal(axis.removeprefix(AT)))
    if figure not in rows or rows[figure].isna().all():
        return
    ax.errorbar(
        rows[axis] if rows[axis].dtype.kind in "iuf" else rows[axis].astype(str).map(literal),
        rows[figure],
        None if faint else error_bars(rows, figure),
        label=wrapped(rows["line"].iloc[0], 45),
        color=COLOURS[style % len(COLOURS)],
        marker="" if faint else MARKERS[style % len(MARKERS)],
        markersize=3,
        linestyle=":" if faint else "-",
        elinewidth=0.7,
    )


def _slices(curves: pd.DataFrame, words: Words) -> Iterator[tuple[Math, str, pd.DataFrame]]:
    """Yield a title, the last axis and the rows along it, at a few places on the other axes."""
    for title, rows in curves.groupby(_titles(curves, words, "scenario", "curve"), sort=False):
        *leading, last = _axes(rows)
        lines = [_strips(own) for _, own in rows.groupby("line", sort=False)]
        for share in np.linspace(0, 1, min(len(lines[0]), MOST_SLICES)):
            strips = [each[round(share * (len(each) - 1))] for each in lines]
            place = _position(strips[0], leading)
            yield joined(*filter(str, [title, place]), between=", "), last, pd.concat(strips)


def _strips(cell: pd.DataFrame) -> list[pd.DataFrame]:
    """Return one cell's rows along the last axis, for each place on the other axes."""
    places = [name.replace(AT, PART, 1) for name in _axes(cell)]
    cell = cell.sort_values(places)
    return [strip for _, strip in cell.groupby(places[:-1])] if places[:-1] else [cell]


def _axes(rows: pd.DataFrame) -> list[str]:
    return [name for name in rows if name.startswith(AT) and rows[name].notna().any()]


def _position(strip: pd.DataFrame, axes: list[str]) -> str:
    return ", ".join(f"{name.removeprefix(AT)} = {_rounded(strip[name].iloc[0])}" for name in axes)


def _rounded(point: object) -> str:
    return f"{float(f'{point:.3g}'):g}" if isinstance(point, float) else str(point)
