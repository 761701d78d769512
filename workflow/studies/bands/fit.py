"""Each band as a user gets it, with all other options left at their defaults."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from monoband import conditional_cdf, counterfactual_cdf
from monoband.simulation import Settings
from studies.conditional.design import true_trend
from studies.conditional.fit import determined, mesh

RIVALS: dict[str, Any] = {"paper": "studentized", "fixed width": "fixed"}


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    options = {"level": settings["level"], "draws": settings["draws"], "rng": rng}
    if settings["base"] == "gcomp":
        fit = partial(counterfactual_cdf, data, "y", "a", ["w1", "w2"], **options)
        return {"default": fit()} | {name: fit(band=band) for name, band in RIVALS.items()}
    if settings["grid"] == "paper":
        options |= {
            "thresholds": mesh(data["y"], settings),
            "at": mesh(data["a"], settings),
            "bandwidth": settings["bandwidth"],
            "smoother": "local-linear",
            "trend": true_trend(settings),
            "force_trend": True,
            "clip": False,
            "weighted": False,
            "sparse": "extrapolate",
        }
    default = determined(conditional_cdf(data, "y", "a", **options))
    options["draws"] = settings["resamples"]
    if settings["grid"] == "paper":  # spares working out the same bandwidth again
        options["bandwidth"] = default.bandwidths
    return {"default": default} | {
        name: conditional_cdf(data, "y", "a", band=band, **options) for name, band in RIVALS.items()
    }
