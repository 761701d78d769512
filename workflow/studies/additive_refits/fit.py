"""A residual bootstrap that refits both stages, beside its linearised stand-in."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband import Correction, additive_model
from monoband.estimators.additive.result import AdditiveFit
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value
from monoband.simulation import Settings
from studies.additive.design import SMOOTH
from studies.additive.fit import fit_model


class Refitted(NamedTuple):
    components: dict[str, Correction]


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    fit = fit_model(data, rng, settings, "bootstrap")
    return {"linearised": fit, "refitted": _refitted(fit, data, rng, settings)}


def _refitted(
    fit: AdditiveFit, data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> Refitted:
    # These fix the knots and the bandwidths. No band is wanted, and a Gumbel band draws nothing.
    options = fit.settings
    options.update(monotone=None, band="gumbel", smoother="local-linear")
    options["start"] = options["start"] and dict(fit.params)
    first = additive_model(data, "y", SMOOTH, **options)
    mean, options = first.predict(), first.settings
    residuals = (data["y"] - mean).to_numpy()
    residuals = (residuals - residuals.mean()) * fit.sigma / residuals.std()
    refits = []
    for _ in range(settings["resamples"]):
        resample = data.assign(y=mean + rng.choice(residuals, len(mean)))
        again = additive_model(resample, "y", SMOOTH, **options)
        refits.append([each.initial for each in again.components.values()])
    components = {}
    for name, own in zip(SMOOTH, np.swapaxes(refits, 0, 1), strict=True):
        centre, deviation = first.components[name].before.estimate, own.std(axis=0, ddof=1)
        maxima = (np.abs(own - centre) / deviation).max(axis=1)
        margin = critical_value(maxima, settings["level"]) * deviation
        band = Band(centre, centre - margin, centre + margin)
        components[name] = Correction(fit.components[name].grid, band)
    return Refitted(components)
