"""Each band as a user gets it, with all other options left at their defaults."""

from typing import Any

import numpy as np
import pandas as pd

from monoband.estimators.conditional.cdf import ConditionalCDF, conditional_cdf
from monoband.estimators.counterfactual.cdf import counterfactual_cdf
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional.fit import fit_surface
from monoband.studies.either import fit as either
from monoband.studies.measures import misses

truth = either.truth


def variants(settings: Settings) -> list[str]:
    return ["d=2" if settings["grid"] == "paper" else "d=1"]


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    if settings["grid"] == "paper":
        band = "score" if settings["band"] == "default" else settings["band"]
        return {"d=2": fit_surface(data, ["a"], rng, {**settings, "band": band})}
    options = {"level": settings["level"], "draws": settings["draws"], "rng": rng}
    if settings["band"] != "default":
        options["band"] = settings["band"]
    if settings["estimator"] == "gcomp":
        return {"d=1": counterfactual_cdf(data, "y", "a", ["w1", "w2"], **options)}
    return {"d=1": conditional_cdf(data, "y", "a", **options)}


def measure(fit: Any, data: pd.DataFrame, settings: Settings) -> Row:
    row = either.measure(fit, data, settings) | {"error_share_at_miss": np.nan}
    if (
        isinstance(fit, ConditionalCDF)
        and settings["band"] == "studentized"
        and not row["covered_initial"]
    ):
        # Where the band misses most, the bootstrap's standard error as a share of the true one.
        target = truth(fit, data, settings)
        cell = np.unravel_index(misses(fit.before, target).argmax(), target.shape)
        estimated = fit.before.widths()[cell] / (2 * fit.critical_value)
        true = np.sqrt(target[cell] * (1 - target[cell]) / fit.effective_size[cell[0]])
        row["error_share_at_miss"] = estimated / true if true else np.nan
    return row
