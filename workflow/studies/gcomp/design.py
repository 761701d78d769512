"""Study 1: a confounded binary exposure, and the true counterfactual distribution functions."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr

from monoband.arrays import Floats
from monoband.simulation import Settings


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    share = design["w1_probability"]
    w1 = rng.integers(2, size=n) if share == 0.5 else rng.binomial(1, share, n)
    w2 = rng.uniform(-1, 1, n)
    log_odds = design["confounding"] * (design["propensity"] @ np.array([np.ones(n), w1, w2]))
    a = (rng.random(n) < expit(log_odds)).astype(int)
    mean, deviation = _law(a, w1, design)
    normal = mean + design["w2_effect"] * w2 + deviation * rng.standard_normal(n)
    y = expit(normal) if design["outcome_law"] == "paper" else np.exp(normal)
    return pd.DataFrame({"w1": w1, "w2": w2, "a": a, "y": y})


def truth(at: Mapping[str, Floats], data: pd.DataFrame, design: Settings) -> Floats:
    """W₂ is uniform, so the normal CDF averages over it in closed form."""
    cut = logit(at["y"]) if design["outcome_law"] == "paper" else np.log(at["y"])

    def given(w1: int) -> Floats:
        mean, deviation = _law(at["a"], w1, design)
        z, reach = (cut - mean) / deviation, design["w2_effect"] / deviation
        if np.abs(reach).max() < 1e-5:
            return ndtr(z)
        return (_integrated_cdf(z + reach) - _integrated_cdf(z - reach)) / (2 * reach)

    return (1 - design["w1_probability"]) * given(0) + design["w1_probability"] * given(1)


def _law(a: np.ndarray, w1: np.ndarray | int, design: Settings) -> tuple[Floats, Floats]:
    """The mean at W₂ = 0 and the SD of logit Y, or of log Y if it is skewed."""
    mean = design["intercept"] + design["effect"] * a + design["w1_effect"] * w1
    by_exposure, by_w1 = design["sd_slopes"]
    return mean, math.sqrt(design["variance"]) + by_exposure * a + by_w1 * w1


def _integrated_cdf(z: Floats) -> Floats:
    return z * ndtr(z) + np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
