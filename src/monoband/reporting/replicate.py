"""The fits of one replicate beside their truth."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import CenteredNorm
from matplotlib.figure import Figure, SubFigure

from monoband.arrays import Floats


def replicate_figure(title: str, results: Mapping[str, tuple[Any, Floats]]) -> Figure:
    figure = Figure(figsize=(12, 0.6 + 3.6 * len(results)), layout="constrained")
    figure.suptitle(title if results else f"{title}: the fit failed; see measures.csv")
    if results:
        parts = figure.subfigures(len(results), squeeze=False).ravel()
        for part, (name, (fit, truth)) in zip(parts, results.items(), strict=True):
            part.suptitle(name)
            _draw_fit(part, fit, truth)
    return figure


def _draw_fit(part: SubFigure, fit: Any, truth: Floats) -> None:
    if hasattr(fit, "components"):
        panels = fit.plot(part.subplots(1, len(truth)))
        for ax, component, curve in zip(panels, fit.components.values(), truth, strict=True):
            _draw_truth(ax, component, curve)
    elif truth.ndim == 1 or (truth.ndim == 2 and len(truth) == 2):
        _draw_truth(fit.plot(part.subplots()), fit, truth)
    else:
        _draw_surfaces(part, fit, truth)


def _draw_truth(ax: Axes, fit: Any, truth: Floats) -> None:
    ax.plot(fit.grid.axes[-1].points, truth.T, color="black", linewidth=0.8)
    ax.set_title("black: the truth", fontsize=8)


def _draw_surfaces(part: SubFigure, fit: Any, truth: Floats) -> None:
    """The estimate, and its error before and after, at the middle of any further axes."""
    first, *others = part.subplots(1, 3)
    fit.plot(first, kind="surface")
    middle = tuple(length // 2 for length in truth.shape[:-2])
    x, y = fit.grid.axes[-2:]
    norm = CenteredNorm(halfrange=np.abs(fit.before.estimate - truth)[middle].max())
    for ax, stage, band in zip(
        others, ("Initial", "Corrected"), (fit.before, fit.after), strict=True
    ):
        mesh = ax.pcolormesh(
            x.points, y.points, (band.estimate - truth)[middle].T, cmap="PuOr", norm=norm
        )
        lower, upper = band.limits()
        rows, columns = np.nonzero(((truth < lower) | (upper < truth))[middle])
        ax.plot(x.points[rows], y.points[columns], "k.", markersize=2)
        ax.set(title=f"{stage} error (dots: the band misses)", xlabel=x.name, ylabel=y.name)
    part.colorbar(mesh, ax=others)
