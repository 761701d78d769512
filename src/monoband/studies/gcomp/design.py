"""Study 1: a confounded binary exposure, and the true counterfactual distribution functions."""

import math

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr

from monoband.arrays import Floats
from monoband.simulation.plan import Settings


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    w1, w2 = rng.integers(2, size=n), rng.uniform(-1, 1, n)
    a = (rng.random(n) < expit(design["confounding"] * (0.5 + w1 - 2 * w2))).astype(int)
    intercept, slope, deviation = _outcome_law(a, w1, design)
    normal = intercept - slope * w2 + deviation * rng.standard_normal(n)
    y = expit(normal) if design["outcome_law"] == "paper" else np.exp(normal)
    return pd.DataFrame({"w1": w1, "w2": w2, "a": a, "y": y})


def true_cdf(thresholds: Floats, design: Settings) -> Floats:
    """Arms × thresholds. W₂ is uniform, so the normal CDF averages in closed form."""
    cut = logit(thresholds) if design["outcome_law"] == "paper" else np.log(thresholds)
    a, w1 = np.arange(2).reshape(2, 1, 1), np.arange(2).reshape(1, 2, 1)
    intercept, slope, deviation = _outcome_law(a, w1, design)
    above, below = ((cut - intercept + sign * slope) / deviation for sign in (1, -1))
    return (deviation / (2 * slope) * (_integrated_cdf(above) - _integrated_cdf(below))).mean(
        axis=1
    )


def _outcome_law(
    a: np.ndarray, w1: np.ndarray, design: Settings
) -> tuple[Floats, float, Floats | float]:
    """The logit, or if skewed the log, of Y is normal with mean intercept - slope W₂."""
    if design["outcome_law"] == "paper":
        return 0.2 - 0.3 * a, 4.0, math.sqrt(0.3)
    return 0.4 * a + 0.5 * w1, 0.6, 0.4 + 0.2 * a + 0.3 * w1


def _integrated_cdf(z: Floats) -> Floats:
    return z * ndtr(z) + np.exp(-z * z / 2) / math.sqrt(2 * math.pi)
