"""A residual bootstrap that refits both stages, beside its linearised stand-in."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.correction.result import Correction
from monoband.estimators.additive.bands import fitted_curves
from monoband.estimators.additive.profiling import fit_first_stage
from monoband.estimators.additive.result import AdditiveFit
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value
from monoband.simulation import Settings
from studies.additive.fit import fit_model


class Refitted(NamedTuple):
    components: dict[str, Correction]


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    fit = fit_model(data, rng, settings, "bootstrap")
    return {"linearised": fit, "refitted": _refitted(fit, rng, settings)}


def _refitted(fit: AdditiveFit, rng: np.random.Generator, settings: Settings) -> Refitted:
    stage, u = fit.stage, np.array([curve.u for curve in fit.curves])
    mean = fit.intercept + fit.parametric.value(fit.sample, stage.beta) + fitted_curves(fit.curves)
    residuals = stage.residuals * fit.sigma / stage.residuals.std()
    curves = [replace(curve, given_bandwidth=curve.bandwidth) for curve in fit.curves]
    refits = []
    for _ in range(settings["resamples"]):
        y = mean + rng.choice(residuals, len(mean))
        again = fit_first_stage(y, u, fit.parametric, fit.sample, [fit.knots], "bic")
        refits.append([replace(curve, stage=again).local_linear.estimate for curve in curves])
    components = {}
    for curve, own in zip(curves, np.swapaxes(refits, 0, 1), strict=True):
        centre, deviation = curve.local_linear.estimate, own.std(axis=0, ddof=1)
        maxima = (np.abs(own - centre) / deviation).max(axis=1)
        margin = critical_value(maxima, settings["level"]) * deviation
        band = Band(centre, centre - margin, centre + margin)
        components[curve.name] = Correction(fit.components[curve.name].grid, band)
    return Refitted(components)
