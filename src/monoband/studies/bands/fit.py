"""Each band as a user gets it, with all other options left at their defaults."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from monoband.estimators.conditional.cdf import ConditionalCDF, conditional_cdf
from monoband.estimators.counterfactual.cdf import counterfactual_cdf
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional.design import true_trend
from monoband.studies.conditional.fit import determined, mesh
from monoband.studies.either import fit as either
from monoband.studies.measures import misses

RIVALS = {"paper": "studentized", "fixed width": "fixed"}

truth = either.truth


def variants(settings: Settings) -> list[str]:
    return ["default", *RIVALS]


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    options = {"level": settings["level"], "draws": settings["draws"], "rng": rng}
    if settings["estimator"] == "gcomp":
        fit = counterfactual_cdf(data, "y", "a", ["w1", "w2"], **options)
        rivals = {
            name: replace(fit, band=band).with_options(trend=None) for name, band in RIVALS.items()
        }
        return {"default": fit} | rivals
    if settings["grid"] == "paper":
        options |= {
            "thresholds": mesh(data["y"], settings),
            "at": mesh(data["a"], settings),
            "bandwidth": settings["bandwidth"],
            "trend": true_trend(settings),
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


def measure(fit: Any, data: pd.DataFrame, settings: Settings) -> Row:
    row = either.measure(fit, data, settings) | {"error_share_at_miss": np.nan}
    if isinstance(fit, ConditionalCDF) and fit.band == "studentized" and not row["covered_initial"]:
        # Where the band misses most, the bootstrap's standard error as a share of the true one.
        target = truth(fit, data, settings)
        cell = np.unravel_index(misses(fit.before, target).argmax(), target.shape)
        estimated = fit.before.widths()[cell] / (2 * fit.critical_value)
        true = np.sqrt(target[cell] * (1 - target[cell]) / fit.effective_size[cell[0]])
        row["error_share_at_miss"] = estimated / true if true else np.nan
    return row
