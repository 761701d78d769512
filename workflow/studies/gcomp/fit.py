"""Study 1: the AIPW estimate, projected arm by arm (d=1) and over both arms (d=2)."""

from dataclasses import replace
from typing import Literal

import numpy as np
import pandas as pd

from monoband import counterfactual_cdf
from monoband.arrays import Floats
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.simulation import FitError, Settings


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, CounterfactualFit]:
    # Every option is given, so that a change of default cannot change the study.
    separate = counterfactual_cdf(
        data,
        "y",
        "a",
        settings["outcome_covariates"],
        thresholds=thresholds(data, settings),
        trend=None,
        force_trend=True,
        band=settings["band"],
        level=settings["level"],
        draws=settings["draws"],
        joint=False,
        clip=False,
        weighted=False,
        splines=False,
        outcome_model=settings["outcome_model"],
        propensity="logistic",
        propensity_covariates=settings["propensity_covariates"],
        propensity_bound=0,
        rng=rng,
    )
    if settings["correction"] != "projection":
        separate = replace(separate, method=settings["correction"])
    return {"d=1": separate, "d=2": separate.with_options(trend=trend(settings), joint=True)}


def thresholds(data: pd.DataFrame, settings: Settings) -> Floats:
    y, (low, high) = data["y"].to_numpy(), settings["outcome_range"]
    if not len(inside := y[(low <= y) & (y <= high)]):
        raise FitError("no outcome lies in outcome_range")
    return inside


def trend(settings: Settings) -> Literal["up", "down"]:
    if settings["trend"] == "as the truth":
        return "up" if settings["effect"] > 0 else "down"
    return settings["trend"]
