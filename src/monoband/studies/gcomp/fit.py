"""Study 1: the AIPW estimate, projected arm by arm (d=1) and over both arms (d=2)."""

import math

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.counterfactual.cdf import counterfactual_cdf
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation.plan import Row, Settings
from monoband.studies.gcomp.design import true_cdf
from monoband.studies.measures import compare


def variants(settings: Settings) -> list[str]:
    return ["d=1", "d=2"]


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, CounterfactualCDF]:
    y, (low, high) = data["y"].to_numpy(), settings["outcome_range"]
    # Every option is given, so that a change of default cannot change the study.
    separate = counterfactual_cdf(
        data,
        "y",
        "a",
        settings["outcome_covariates"],
        thresholds=y[(low <= y) & (y <= high)],
        trend=None,
        band=settings["band"],
        level=settings["level"],
        draws=settings["draws"],
        joint=False,
        clip=False,
        weighted=False,
        outcome_model="logit-normal",
        propensity="logistic",
        propensity_covariates=settings["propensity_covariates"],
        propensity_bound=0,
        rng=rng,
    )
    return {"d=1": separate, "d=2": separate.with_options(trend="down", joint=True)}


def truth(fit: CounterfactualCDF, data: pd.DataFrame, settings: Settings) -> Floats:
    return true_cdf(fit.grid.axes[-1].points.to_numpy(), settings)


def measure(fit: CounterfactualCDF, data: pd.DataFrame, settings: Settings) -> Row:
    return compare(fit, truth(fit, data, settings), math.sqrt(len(data)), arm_by_arm=not fit.joint)
