"""Setting what a study's `estimate` returned against its design's truth."""

import math
from collections.abc import Mapping
from importlib import import_module
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from monoband.arrays import Floats, real_array
from monoband.correction.inferred import InferredCorrection
from monoband.correction.result import Correction
from monoband.errors import FitError
from monoband.simulation.kit import Curve, Parameter, Row
from monoband.simulation.measures import breaches_of_theorem_1, compare, disorder
from monoband.simulation.pipeline.cases import Case

ONLY_VARIANT = "estimate"
RESERVED = {
    "scenario",
    "method",
    "variant",
    "n",
    "replicate",
    "status",
    "level",
    "warning",
    "warnings",
}
ROUNDING = 1e-12


class ScoredCurve(NamedTuple):
    name: str  # that of a model's component; empty if the fit is one curve
    fit: Correction
    truth: Floats
    standard_error: Floats | None


class Scored(NamedTuple):
    row: Row
    curves: list[ScoredCurve]


def score(returned: Any, data: pd.DataFrame, case: Case) -> dict[str, Scored]:
    """By variant. The parameters belong to the whole estimate, so every variant's row has them."""
    if isinstance(returned, Parameter):
        raise TypeError("estimate() must name a parameter, as in {'slope': Parameter(...)}")
    entries = returned if isinstance(returned, Mapping) else {ONLY_VARIANT: returned}
    shared: Row = {}
    for name, entry in entries.items():
        shared |= _parameter(name, entry, case) if isinstance(entry, Parameter) else {}
    fits = {str(name): each for name, each in entries.items() if not isinstance(each, Parameter)}
    scored = {}
    for variant, fit in (fits or {ONLY_VARIANT: entries}).items():
        curves = _curves(fit, data, case) if fits else []
        row = _standard_measures(curves, case) | shared
        truths = {curve.name: curve.truth for curve in curves}
        own = fit.correction if isinstance(fit, Curve) else fit
        for module in case.measure_modules:
            measured = import_module(module).measure(
                own, truths.get("", truths), data, case.settings
            )
            row |= _numbers(measured, module)
        scored[variant] = Scored(row, curves)
    return scored


def _curves(fit: Any, data: pd.DataFrame, case: Case) -> list[ScoredCurve]:
    if isinstance(fit, InferredCorrection):
        fit = Curve(fit, fit.standard_error)
    if isinstance(fit, Curve):
        correction, errors = fit
        if (layout := correction.layout) is not None:
            errors = layout.to_grid(
                real_array(layout.align(errors, "standard_error"), "standard_error")
            )
        return [ScoredCurve("", correction, _truth(correction, data, case), np.asarray(errors))]
    parts = {"": fit} if isinstance(fit, Correction) else getattr(fit, "components", None)
    if parts is None:
        raise TypeError(
            f"estimate() returned a {type(fit).__name__}; it must return a result of monoband, a "
            "Curve, or a dict of those and of Parameters"
        )
    return [
        ScoredCurve(name, part, _truth(part, data, case), getattr(part, "standard_error", None))
        for name, part in parts.items()
    ]


def _truth(fit: Correction, data: pd.DataFrame, case: Case) -> Floats:
    axes, design = fit.grid.axes, import_module(case.design_module)
    if not hasattr(design, "truth"):
        raise TypeError(f"{case.design_module} must define truth(at, data, design) for a curve")
    points = np.meshgrid(*(axis.points.to_numpy() for axis in axes), indexing="ij", sparse=True)
    values = design.truth(dict(zip(fit.grid.names, points, strict=True)), data, case.design)
    truth = np.broadcast_to(np.asarray(values, float), fit.grid.shape)
    if not np.isfinite(truth).all():
        cell = fit.grid.describe_cell(np.isfinite(truth).argmin())
        raise ValueError(f"the truth of {case.design_module} is not finite at {cell}")
    if case.design["truth_is_monotone"] and disorder(truth, fit) > ROUNDING * max(
        np.abs(truth).max(), 1
    ):
        orders = (axis for axis in axes if axis.increasing is not None)
        stated = " and ".join(
            f"{'rise' if axis.increasing else 'fall'} with {axis.name}" for axis in orders
        )
        raise ValueError(
            f"the truth of {case.design_module} does not {stated}, as the fit takes it to. To "
            "measure the harm of that, set truth_is_monotone: false in the design"
        )
    return truth


def _standard_measures(curves: list[ScoredCurve], case: Case) -> Row:
    row: Row = {}
    for name, fit, truth, _ in curves:
        prefix = f"{name}_" if name else ""
        row |= {prefix + measure: value for measure, value in compare(fit, truth).items()}
        usable = truth if case.design["truth_is_monotone"] else None
        for guarantee, breach in breaches_of_theorem_1(fit, usable).items():
            row[guarantee] = max(breach, row.get(guarantee, -math.inf))
    return row


def _parameter(name: str, given: Parameter, case: Case) -> Row:
    design = import_module(case.design_module)
    truths = design.parameters(case.design) if hasattr(design, "parameters") else {}
    if name not in truths:
        raise TypeError(f"{case.design_module} must define parameters(design), with {name!r}")
    estimate, error, lower, upper = given
    if not math.isfinite(estimate):
        raise FitError(f"the estimate of {name} is {estimate}")
    margin = ndtri((1 + case.fit["level"]) / 2) * error
    lower = estimate - margin if lower is None else lower
    upper = estimate + margin if upper is None else upper
    row = {"estimate": estimate, "error": estimate - truths[name], "se": error}
    if not (math.isnan(lower) or math.isnan(upper)):
        row |= {"lower": lower, "upper": upper, "covered": lower <= truths[name] <= upper}
    return {f"{name}_{measure}": float(value) for measure, value in row.items()}


def _numbers(measured: Any, module: str) -> Row:
    for name, value in dict(measured).items():
        if name in RESERVED or not isinstance(name, str) or name.endswith("_mcse"):
            raise ValueError(f"{module}: a measure cannot be named {name!r}")
        if not isinstance(value, Real | np.bool_):
            raise TypeError(
                f"{module}: the measure {name!r} is a {type(value).__name__}, not a number"
            )
    return {name: float(value) for name, value in measured.items()}
