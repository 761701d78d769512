"""Our design for the additive model: two covariates in g, and three curves."""

import math

import numpy as np
import pandas as pd
from scipy.special import ndtr

from monoband.arrays import Floats
from monoband.simulation.plan import Settings

BETA = np.array([1.0, 0.5])
SMOOTH = ["u1", "u2", "u3"]
MONOTONE = ["u2", "u3"]


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    """The column `error` is kept for the oracle alone."""
    shared, own = rng.standard_normal((1, n)), rng.standard_normal((5, n))
    uniform = ndtr(
        math.sqrt(design["correlation"]) * shared + math.sqrt(1 - design["correlation"]) * own
    )
    u, x = uniform[:3], 2 * uniform[3:] - 1
    match design["errors"]:
        case "heteroskedastic":
            error = 0.45 * np.exp(u[0] - 0.5 + 0.5 * x[0]) * rng.standard_normal(n)
        case "skewed":
            error = 0.5 * (rng.chisquare(4, n) - 4) / math.sqrt(8)
        case _:
            error = 0.5 * rng.standard_normal(n)
    g = BETA @ x if design["linear"] else np.exp(BETA @ x)
    y = (
        1
        + g
        + sum(curve(name, values, design) for name, values in zip(SMOOTH, u, strict=True))
        + error
    )
    return pd.DataFrame(np.vstack([u, x, error, y]).T, columns=[*SMOOTH, "x1", "x2", "error", "y"])


def curve(name: str, u: Floats, design: Settings) -> Floats:
    """Each has mean zero on the unit interval."""
    if name == "u2":
        return np.tanh(5 * (u - 0.4)) - 0.196865
    if name == "u3":
        return (np.exp(u) - math.e + 1) / 2
    if design["peaked"]:
        return 1.5 * np.exp(-((u - 0.5) ** 2) / (2 * 0.07**2)) - 0.2632
    return np.sin(2 * np.pi * u)
