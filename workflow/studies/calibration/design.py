"""The data for each estimator, and its true curve."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import ndtr

from monoband.arrays import Floats
from monoband.simulation import Settings
from studies.calibration import charts, earnings, population, survival
from studies.calibration.families import member_of


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    if design["member"] is not None:
        return member_of(design["estimator"], design["member"]).generate(n, rng)
    if design["shape"]:
        return charts.generate(n, rng, design["shape"])
    if design["estimator"] == "survival":
        return survival.generate(n, rng, design)
    if design["outcome_law"] == "earnings":
        return earnings.generate(n, rng)
    data = population.draw(n, rng, design)
    return data.assign(y=population.outcome(data["z"].to_numpy(), design))


def truth(at: Mapping[str, Floats], data: pd.DataFrame, design: Settings) -> Floats:
    if design["member"] is not None:
        return member_of(design["estimator"], design["member"]).truth(at, data)
    match design["estimator"]:
        case "survival":
            return survival.curve(at["a"], at["time"], design)
        case "conditional" if design["shape"]:
            return charts.cdf(at, at["y"], design["shape"])
        case "conditional":
            return _given_x1(at["x1"], at["y"], design)
        case "additive":
            ((name, x),) = at.items()
            return _additive_part(name, x, design) - _additive_part(name, data[name], design).mean()
        case "influence" | "resamples":  # the distribution function of one population, with no arms
            return population.cdf(np.array(0), at["y"], design)
    if design["outcome_law"] == "earnings":
        return earnings.cdf(at["y"])
    if design["outcome_law"] == "binary":  # whose result is the risk
        return 1 - population.cdf(at["a"], 0 * at["y"], design)
    return population.cdf(at["a"], at["y"], design)


def _given_x1(x1: Floats, y: Floats, design: Settings) -> Floats:
    """With one arm, W₂ adds to the normal error."""
    arm = np.array(0)
    centre = population.mean(arm, np.array([x1, 0 * x1]), design)
    slope = population.mean(arm, np.array([1.0, 1.0]), design) - population.mean(
        arm, np.array([1.0, 0.0]), design
    )
    return ndtr(
        (population.latent(y, design) - centre) / np.hypot(population.deviation(arm), slope)
    )


def _additive_part(name: str, x: Floats, design: Settings) -> Floats:
    if design["shape"]:
        return charts.DOSE_CURVES[design["shape"]](x)
    w = [x, 0 * x] if name == "x1" else [0 * x, x]
    return population.mean(np.array(0), np.array(w), design)
