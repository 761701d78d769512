"""Setting what a study's `estimate` returned against its design's truth."""

import math
from collections.abc import Callable, Container, Iterator, Mapping
from importlib import import_module
from numbers import Real
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from monoband.errors import FitError
from monoband.simulation.kit import RESERVED, Curve, Parameter, Row
from monoband.simulation.pipeline.cases import Case, copier
from monoband.simulation.pipeline.datasets import DataSet

ONLY_VARIANT = "estimate"
_MAPPINGS = (dict, Mapping)  # the first is far quicker to test for
_NUMBERS = (float, int, np.number, np.bool_)
_UNNAMED = (Parameter, *_NUMBERS)
_OF_A_PARAMETER = ("estimate", "error", "se", "lower", "upper", "covered")


class Scored(NamedTuple):
    row: Row
    curves: list[Any]  # each a `ScoredCurve`
    profiles: list[Row]


class Scorer:
    """It scores the replicates of one case, and looks up only once what they share."""

    def __init__(self, case: Case) -> None:
        self._case, self._settings = case, copier(case.settings)
        self._measures = {name: import_module(name).measure for name in case.measure_modules}
        self._critical = NormalDist().inv_cdf((1 + case.fit["level"]) / 2)
        design = import_module(case.design_module)
        truths = design.parameters(copier(case.design)()) if hasattr(design, "parameters") else {}
        self._parameters = {
            name: (float(truth), [f"{name}_{measure}" for measure in _OF_A_PARAMETER])
            for name, truth in dict(truths).items()
        }
        self._taken = RESERVED.union(*(names for _, names in self._parameters.values()))

    def score(self, returned: Any, draw: Callable[[], DataSet]) -> dict[str, Scored]:
        """Return each variant's measures. All share the parameters and the diagnostics."""
        if isinstance(returned, _UNNAMED):
            raise TypeError("estimate() must name what it returns, as in {'slope': Parameter(...)}")
        entries = returned if isinstance(returned, _MAPPINGS) else {ONLY_VARIANT: returned}
        shared: Row = {}
        diagnostics, fits, missing = {}, {}, None
        for name, entry in entries.items():
            if isinstance(entry, _NUMBERS):
                if name not in self._parameters:
                    diagnostics[name] = entry
                    continue
                entry = Parameter(float(entry))
            if not isinstance(entry, Parameter):
                fits[str(name)] = entry
            elif math.isfinite(entry.estimate):
                shared.update(self._parameter(name, *entry))
            else:
                missing = f"the estimate of {name} is {entry.estimate}"
        if missing and not (shared or fits):
            raise FitError(missing)
        if diagnostics:
            shared |= _numbers(diagnostics, self._case.fit_module, self._taken)
        if not fits:
            if self._measures:
                shared |= self._own_measures(entries, {}, draw())
            return {ONLY_VARIANT: Scored(shared, [], [])}
        # A study of parameters alone is spared the second that it takes to load the projection.
        from monoband.simulation.pipeline.curves import measures_of_curves, profile, scored_curves

        scored, data = {}, draw()
        for variant, fit in fits.items():
            curves = scored_curves(fit, data, self._case)
            truths = {curve.name: curve.truth for curve in curves}
            result = fit.correction if isinstance(fit, Curve) else fit
            row = measures_of_curves(curves, self._case) | shared
            row |= self._own_measures(result, truths.get("", truths), data)
            scored[variant] = Scored(row, curves, list(map(profile, curves)))
        return scored

    def _parameter(
        self, name: str, estimate: float, se: float, lower: float | None, upper: float | None
    ) -> Iterator[tuple[str, float]]:
        """Return the names and values of a parameter's measures."""
        if name not in self._parameters:
            module = self._case.design_module
            raise TypeError(f"{module} must define parameters(design), with {name!r}")
        (truth, names), estimate, se = self._parameters[name], float(estimate), float(se)
        if se < 0:
            raise ValueError(f"the standard error of {name} is negative, {se:.3g}")
        lower = estimate - self._critical * se if lower is None else float(lower)
        upper = estimate + self._critical * se if upper is None else float(upper)
        has_limits = not (math.isnan(lower) or math.isnan(upper))
        limits = (lower, upper, float(lower <= truth <= upper)) if has_limits else ()
        return zip(names, (estimate, estimate - truth, se, *limits), strict=False)

    def _own_measures(self, fit: Any, truth: Any, data: DataSet) -> Row:
        row: Row = {}
        for module, measure in self._measures.items():
            row |= _numbers(measure(fit, truth, data, self._settings()), module)
        return row


def _numbers(measured: Any, module: str, taken: Container[str] = RESERVED) -> Row:
    for name, value in dict(measured).items():
        if name in taken or not isinstance(name, str) or name.endswith("_mcse"):
            raise ValueError(f"{module}: a measure cannot be named {name!r}; the results use that")
        if not isinstance(value, Real | np.bool_):
            kind = type(value).__name__
            raise TypeError(f"{module}: the measure {name!r} is a {kind}, not a number")
    return {name: float(value) for name, value in measured.items()}
