"""One fit of the additive model, with each band as a variant."""

from typing import Any

import numpy as np
import pandas as pd

from monoband import additive_model
from monoband.estimators.additive.result import AdditiveFit
from monoband.simulation import Parameter, Settings
from studies.additive.design import PARAMETERS, SMOOTH


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, AdditiveFit | Parameter]:
    first, *others = settings["bands"]
    fit = fit_model(data, rng, settings, first)
    parameters = dict(zip(PARAMETERS, map(Parameter, fit.params, fit.bse), strict=True))
    return {first: fit, **{band: fit.with_band(band, rng=rng) for band in others}, **parameters}


def fit_model(
    data: pd.DataFrame,
    rng: np.random.Generator,
    settings: Settings,
    band: Any,
    joint: bool = False,
) -> AdditiveFit:
    monotone = zip(SMOOTH[1:], settings["heights"][1:], strict=True)
    return additive_model(
        data,
        "y",
        SMOOTH,
        parametric="x1 + x2" if settings["linear"] else "exp(beta1 * x1 + beta2 * x2)",
        start=None if settings["linear"] else dict.fromkeys(PARAMETERS, 0.1),
        monotone={name: "up" if height >= 0 else "down" for name, height in monotone},
        force_trend=True,  # a replicate whose band misses must still count
        band=band,
        level=settings["level"],
        joint=joint,
        draws=settings["draws"],
        smoother=settings["smoother"],
        knots=settings["knots"],
        support=dict.fromkeys(SMOOTH, (0, 1)),
        sandwich=True,
        rng=rng,
    )
