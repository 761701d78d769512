"""The fits of one replicate beside their truth."""

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure, SubFigure

from monoband.correction.plot import MOST_CURVES
from monoband.simulation.layout import shown_of, spread_over
from monoband.simulation.measures import ScoredCurve
from monoband.style import literal

MOST_FITS = 30


def replicate_figure(title: str, results: Mapping[str, list[ScoredCurve]]) -> Figure:
    names = spread_over(list(results), MOST_FITS)
    title = f"{title}.{shown_of(len(names), len(results), 'fits')}".rstrip(".")
    figure = Figure(figsize=(12, 0.6 + 3.6 * len(names)), layout="constrained")
    figure.suptitle(title if names else f"{title}: no curve was fitted; see measures.csv")
    parts = figure.subfigures(len(names) or 1, squeeze=False).ravel()
    for part, name in zip(parts, names, strict=False):
        part.suptitle(literal(name))
        shape = results[name][0].truth.shape
        if len(shape) > 2 or (len(shape) == 2 and shape[0] > MOST_CURVES):
            _draw_surfaces(part, results[name][0])
        else:
            _draw_curves(part, results[name])
    return figure


def _draw_curves(part: SubFigure, curves: list[ScoredCurve]) -> None:
    for ax, curve in zip(part.subplots(1, len(curves), squeeze=False)[0], curves, strict=True):
        curve.fit.plot(ax, kind="curves")
        axis = curve.fit.grid.axes[-1]
        x = axis.points if axis.is_continuous else range(len(axis.points))
        ax.plot(x, curve.truth.T, color="black", linewidth=0.8)
        ax.set_title("black: the truth", fontsize=8)


def _draw_surfaces(part: SubFigure, curve: ScoredCurve) -> None:
    """Draw the estimate, and its error before and after, at the middle of any further axes."""
    first, *others = part.subplots(1, 3)
    curve.fit.plot(first, kind="surface")
    middle = tuple(length // 2 for length in curve.truth.shape[:-2])
    x, y = curve.fit.grid.axes[-2:]
    norm = CenteredNorm(halfrange=np.abs(curve.errors["initial"][middle]).max())
    for ax, (stage, errors) in zip(others, curve.errors.items(), strict=True):
        mesh = ax.pcolormesh(x.points, y.points, errors[middle].T, cmap="PuOr", norm=norm)
        if stage in curve.misses:
            rows, columns = np.nonzero(curve.misses[stage][middle] > 0)
            ax.plot(x.points[rows], y.points[columns], "k.", markersize=2)
        title = f"{stage.capitalize()} error (dots: the band misses)"
        ax.set(title=title, xlabel=x.name, ylabel=y.name)
    part.colorbar(mesh, ax=others)
