"""Study 2: a continuous exposure, and the true conditional distribution function.

`model` is "paper", or one of ours: "curved", "skewed", "flat" and its twin "sloped".
"""

import numpy as np
import pandas as pd
from scipy.special import expit, gammainc, logit, ndtr

from monoband.arrays import Floats
from monoband.simulation.plan import Settings

FLAT_FROM = 0.4

# The mean of logit Y in the models that differ from the paper's in nothing else.
LOGIT_MEANS = {
    "paper": lambda a: 0.5 * (1 + (a - 1.2) ** 2),
    "sloped": lambda a: 0.8 - 3 * (a - FLAT_FROM),
    "flat": lambda a: 0.8 - 3 * np.minimum(a - FLAT_FROM, 0),
}


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    match design["model"]:
        case "curved":
            a = rng.random(n)
            y = _curved_mean(a) + 0.7 * rng.standard_normal(n)
        case "skewed":
            a = rng.gamma(3, 1 / 3, n)
            y = a + _skewed_scale(a) * rng.gamma(2, size=n)
        case model:
            a = rng.beta(2, 3, n)
            y = expit(LOGIT_MEANS[model](a) + rng.standard_normal(n))
    return pd.DataFrame({"a": a, "y": y})


def true_cdf(a: Floats, y: Floats, design: Settings) -> Floats:
    """P(Y ≤ y | A = a), broadcast over the two."""
    match design["model"]:
        case "curved":
            return ndtr((y - _curved_mean(a)) / 0.7)
        case "skewed":
            return gammainc(2, np.maximum(y - a, 0) / _skewed_scale(a))
        case model:
            return ndtr(logit(y) - LOGIT_MEANS[model](a))


def true_trend(design: Settings) -> str:
    return "up" if design["model"] == "skewed" else "down"


def _curved_mean(a: Floats) -> Floats:
    return -2 * np.tanh(4 * (a - 0.5))


def _skewed_scale(a: Floats) -> Floats:
    return 0.25 + 0.5 * a
