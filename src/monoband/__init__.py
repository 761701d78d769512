"""Monotone estimates and confidence bands by exact isotonic projection."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from monoband.correction.correct import correct as correct
    from monoband.correction.result import Correction as Correction
    from monoband.errors import FitError as FitError
    from monoband.estimators.additive.model import additive_model as additive_model
    from monoband.estimators.adjustment.pooling import pool as pool
    from monoband.estimators.adjustment.propensity import OverlapWarning as OverlapWarning
    from monoband.estimators.conditional.cdf import conditional_cdf as conditional_cdf
    from monoband.estimators.counterfactual.cdf import counterfactual_cdf as counterfactual_cdf
    from monoband.estimators.survival.fit import (
        counterfactual_incidence as counterfactual_incidence,
    )
    from monoband.estimators.survival.fit import counterfactual_survival as counterfactual_survival
    from monoband.isotonic.projection import project as project
    from monoband.smoothing.plugin import plugin_bandwidth as plugin_bandwidth

# Loaded on first use, so that `import monoband` does not wait for SciPy, pandas and Numba.
_HOMES = {
    "Correction": "correction.result",
    "FitError": "errors",
    "OverlapWarning": "estimators.adjustment.propensity",
    "additive_model": "estimators.additive.model",
    "conditional_cdf": "estimators.conditional.cdf",
    "correct": "correction.correct",
    "counterfactual_cdf": "estimators.counterfactual.cdf",
    "counterfactual_incidence": "estimators.survival.fit",
    "counterfactual_survival": "estimators.survival.fit",
    "plugin_bandwidth": "smoothing.plugin",
    "pool": "estimators.adjustment.pooling",
    "project": "isotonic.projection",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return import_module("importlib.metadata").version("monoband")
    if name not in _HOMES:
        raise AttributeError(f"module 'monoband' has no attribute {name!r}")
    return getattr(import_module(f"monoband.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
