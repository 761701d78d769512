"""Study 2: a continuous exposure, and the true conditional distribution function.

`model` is "paper", or one of ours: "curved", "skewed", "flat" and its twin "sloped".
"""

import math
from collections.abc import Mapping
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import expit, gammainc, logit, ndtr

from monoband.arrays import Floats
from monoband.simulation import Settings


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    a = draw_exposure(n, rng, design)
    return pd.DataFrame({"a": a, "y": draw_outcome(location(a, design), a, rng, design)})


def truth(at: Mapping[str, Floats], data: pd.DataFrame, design: Settings) -> Floats:
    return outcome_cdf(at["y"], location(at["a"], design), at["a"], design)


def true_trend(design: Settings) -> Literal["up", "down"]:
    """Whether Y rises or falls with A, if it does either."""
    low, high = location(np.array([0.0, 1.0]), design)
    return "up" if high > low else "down"


def draw_exposure(
    size: int | tuple[int, int], rng: np.random.Generator, design: Settings
) -> Floats:
    first, second = design["exposure_shapes"]
    if design["model"] == "skewed":
        return rng.gamma(first, 1 / second, size)
    return rng.random(size) if first == second == 1 else rng.beta(first, second, size)


def location(a: Floats, design: Settings) -> Floats:
    offset = a - design["centre"]
    match design["model"]:
        case "paper":
            shape = offset**2
        case "flat":
            shape = np.minimum(offset, 0)
        case "curved":
            shape = np.tanh(design["steepness"] * offset)
        case _:
            shape = offset
    return design["intercept"] + design["effect"] * shape


def draw_outcome(centre: Floats, a: Floats, rng: np.random.Generator, design: Settings) -> Floats:
    if design["model"] == "skewed":
        return centre + _gamma_scale(a, design) * rng.gamma(design["error_shape"], size=len(a))
    normal = centre + math.sqrt(design["variance"]) * rng.standard_normal(len(a))
    return normal if design["model"] == "curved" else expit(normal)


def outcome_cdf(y: Floats, centre: Floats, a: Floats, design: Settings) -> Floats:
    if design["model"] == "skewed":
        return gammainc(design["error_shape"], np.maximum(y - centre, 0) / _gamma_scale(a, design))
    cut = y if design["model"] == "curved" else logit(y)
    return ndtr((cut - centre) / math.sqrt(design["variance"]))


def _gamma_scale(a: Floats, design: Settings) -> Floats:
    """The error has the given variance at A = 0, and spreads out from there."""
    return math.sqrt(design["variance"] / design["error_shape"]) * (1 + design["steepness"] * a)
