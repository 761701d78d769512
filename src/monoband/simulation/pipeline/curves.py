"""The curves in what a study's `estimate` returned, each beside its truth."""

import math
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from monoband.arrays import Floats, Integers, real_array
from monoband.correction.inferred import InferredCorrection
from monoband.correction.result import Correction
from monoband.simulation.along import AT, PART
from monoband.simulation.kit import Curve, Row
from monoband.simulation.measures import (
    ScoredCurve,
    breaches_of_theorem_1,
    disorder,
    standard_measures,
)
from monoband.simulation.pipeline.cases import Case, copier
from monoband.simulation.pipeline.datasets import DataSet

ROUNDING = 1e-12
PARTS = {1: 11, 2: 5}  # by the number of long axes; 3 for more
SHORT = 3


def scored_curves(fit: Any, data: DataSet, case: Case) -> list[ScoredCurve]:
    """Return each curve of one result, with its truth."""
    if isinstance(fit, InferredCorrection):
        fit = Curve(fit, fit.standard_error)
    if isinstance(fit, Curve):
        correction, errors = fit
        if (layout := correction.layout) is not None:
            aligned = layout.align(errors, "standard_error")
            errors = layout.to_grid(real_array(aligned, "standard_error"))
        return [ScoredCurve(correction, _truth(correction, data, case), np.asarray(errors))]
    parts = {"": fit} if isinstance(fit, Correction) else getattr(fit, "components", None)
    if parts is None:
        raise TypeError(
            f"estimate() returned a {type(fit).__name__}; it must return a result of monoband, a "
            "Curve, or a dict of those, Parameters and numbers"
        )
    return [
        ScoredCurve(part, _truth(part, data, case), getattr(part, "standard_error", None), name)
        for name, part in parts.items()
    ]


def _truth(fit: Correction, data: DataSet, case: Case) -> Floats:
    axes, design = fit.grid.axes, import_module(case.design_module)
    if not hasattr(design, "truth"):
        raise TypeError(f"{case.design_module} must define truth(at, data, design) for a curve")
    points = np.meshgrid(*(axis.points.to_numpy() for axis in axes), indexing="ij", sparse=True)
    at = dict(zip(fit.grid.names, points, strict=True))
    values = design.truth(at, data, copier(case.design)())
    truth = np.broadcast_to(np.asarray(values, float), fit.grid.shape)
    if not np.isfinite(truth).all():
        cell = fit.grid.describe_cell(np.isfinite(truth).argmin())
        raise ValueError(f"the truth of {case.design_module} is not finite at {cell}")
    rounding = ROUNDING * max(np.abs(truth).max(), 1)
    if case.design["truth_is_monotone"] and disorder(truth, fit) > rounding:
        orders = (axis for axis in axes if axis.increasing is not None)
        stated = " and ".join(
            f"{'rise' if axis.increasing else 'fall'} with {axis.name}" for axis in orders
        )
        raise ValueError(
            f"the truth of {case.design_module} does not {stated}, as the fit takes it to. To "
            "measure the harm of that, set truth_is_monotone: false in the design"
        )
    return truth


def measures_of_curves(curves: list[ScoredCurve], case: Case) -> Row:
    """Return each curve's standard measures, and the worst breach of each guarantee in any."""
    row: Row = {}
    for curve in curves:
        prefix = f"{curve.name}_" if curve.name else ""
        row |= {prefix + measure: value for measure, value in standard_measures(curve).items()}
        breaches = breaches_of_theorem_1(curve, case.design["truth_is_monotone"])
        for guarantee, breach in breaches.items():
            row[guarantee] = max(breach, row.get(guarantee, -math.inf))
    return row


def profile(curve: ScoredCurve) -> Row:
    """Return the measures along a curve, each with one entry per part of the grid."""
    starts, middles = _parts(curve.fit.grid.shape)
    columns: Row = {"curve": curve.name}
    for axis, at, first in zip(curve.fit.grid.axes, middles, starts, strict=True):
        columns[PART + axis.name] = np.searchsorted(first, at, "right") - 1
        points = axis.points.to_numpy()[at]
        columns[AT + axis.name] = points.astype(float if points.dtype.kind in "iuf" else str)
    columns["truth"] = curve.truth[middles]
    columns["se"] = np.nan if curve.standard_error is None else curve.standard_error[middles]
    for stage, errors in curve.errors.items():
        columns[f"error_{stage}"] = errors[middles]
        if (worst := curve.misses.get(stage)) is not None:
            columns[f"covered_{stage}"] = np.heaviside(-worst[middles], 1)
            for number in reversed(range(worst.ndim)):
                worst = np.fmax.reduceat(worst, starts[number], number)
            columns[f"missed_{stage}"] = np.heaviside(worst.ravel(), 0)
    return columns


@cache
def _parts(shape: tuple[int, ...]) -> tuple[list[Integers], tuple[Integers, ...]]:
    """Return where the parts start along each axis, and the position of every part's middle."""
    most = PARTS.get(sum(length > SHORT for length in shape), SHORT)
    edges = [np.arange(min(most, length) + 1) * length // min(most, length) for length in shape]
    middles = np.meshgrid(*((each[:-1] + each[1:] - 1) // 2 for each in edges), indexing="ij")
    return [each[:-1] for each in edges], tuple(each.ravel() for each in middles)
