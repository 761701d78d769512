"""Theorem 1 off the grid and in Lp, Lemma 3, and the recentred band of section 2.3."""

from importlib import import_module

import numpy as np
import pandas as pd

from monoband import Correction
from monoband.arrays import Floats
from monoband.simulation import Row, Settings
from monoband.simulation.measures import discrepancy

POWERS = (1, 2, 4)
ROUNDING = 1e-10
# Each step of the grid is cut into this many parts, to stand for the points between.
PARTS = 4
# Lemma 3 takes five numbers for each pair of grid points.
MOST_POINTS = 11_000


def measure(fit: Correction, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    for p in POWERS:
        old, new = (np.mean(np.abs(each.estimate - truth) ** p) for each in (fit.before, fit.after))
        _hold(f"Theorem 1 (i) in L{p}", new ** (1 / p), old ** (1 / p))
    return off_the_grid(fit, truth, data, settings) | lemma_3(fit) | _recentred(fit, truth)


def off_the_grid(fit: Correction, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    """What (ii) and (iii) add to the grid's error is at most the truth's rise over one cell."""
    axes = [axis.points.to_numpy() for axis in fit.grid.axes]
    is_smooth = [settings["base"] != "gcomp", True]  # study 1's arms have nothing between them
    fine = [_refined(x) if smooth else x for x, smooth in zip(axes, is_smooth, strict=True)]
    at = np.meshgrid(*fine, indexing="ij", sparse=True)
    design = import_module(f"studies.{settings['base']}.design")
    exact = design.truth(dict(zip(fit.grid.names, at, strict=True)), data, settings)
    errors = np.abs(fit(*at, method="linear") - exact)
    on_grid = np.abs(fit.before.estimate - truth)
    rise = sum(
        np.abs(np.diff(truth, axis=axis)).max(initial=0) for axis in np.flatnonzero(is_smooth)
    )
    _hold("Theorem 1 (ii) and (iii)", errors.max(), on_grid.max() + rise)
    row = {"off_grid_excess": errors.max() - on_grid.max(), "off_grid_bound": rise}
    # The projection weights all grid points alike, and the uniform measure does not. So the bound
    # in Lp has the factor by which a point's share of that measure can exceed the mean share.
    unevenness = _shares(axes, is_smooth).max() * truth.size
    for p in POWERS:
        norm, on_its_grid = (errors**p * _shares(fine, is_smooth)).sum(), np.mean(on_grid**p)
        bound = (unevenness * on_its_grid) ** (1 / p) + rise
        _hold(f"Theorem 1 (ii) and (iii) in L{p}", norm ** (1 / p), bound)
        row[f"off_grid_l{p}_excess"] = norm ** (1 / p) - on_its_grid ** (1 / p)
    return row


def _shares(axes: list[Floats], is_smooth: list[bool]) -> Floats:
    """Each grid point's share of the uniform measure, by the trapezoid rule."""
    first, second = (
        np.convolve(np.diff(x), [1, 1]) if smooth and len(x) > 1 else np.ones(len(x))
        for x, smooth in zip(axes, is_smooth, strict=True)
    )
    return np.outer(first / first.sum(), second / second.sum())


def _refined(points: Floats) -> Floats:
    positions = np.arange(PARTS * (len(points) - 1) + 1) / PARTS
    return np.interp(positions, np.arange(len(points)), points)


def lemma_3(fit: Correction) -> Row:
    """No value moves further than the estimate varies within κ, the longest pair out of order."""
    values, cells = fit.before.estimate.ravel(), fit.grid.to_frame().to_numpy(float)
    if len(values) > MOST_POINTS:
        raise ValueError(f"all pairs of {len(values):,} grid points would need over 5 GB of memory")
    distances, precedes = np.zeros((len(values),) * 2), np.ones((len(values),) * 2, bool)
    for x, way in zip(cells.T, fit.grid.directions, strict=True):
        steps = x - x[:, None]
        precedes &= steps == 0 if way is None else steps >= 0 if way else steps <= 0
        apart = np.where(steps == 0, 0, np.inf) if way is None else np.abs(steps)
        distances = np.maximum(distances, apart)
    rises = values - values[:, None]
    longest = distances[precedes & (rises <= 0)].max()
    bound = np.abs(rises[distances <= longest]).max()
    _hold("Lemma 3", discrepancy(fit), bound)
    share = discrepancy(fit) / bound if bound else np.nan
    return {"longest_violation": longest, "lemma_3_share": share}


def _recentred(fit: Correction, truth: Floats) -> Row:
    if fit.before.lower is None:
        return {}
    holds = np.abs(fit.after.estimate - truth) <= fit.before.widths() / 2
    by_arm = not getattr(fit, "joint", True)
    return {"recentred_covered": holds.all(axis=1).mean() if by_arm else holds.all()}


def _hold(name: str, value: float, bound: float) -> None:
    if not value <= bound + ROUNDING:
        raise ArithmeticError(f"{name} fails: {value:.6g} is over its bound, {bound:.6g}")
