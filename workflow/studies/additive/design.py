"""Our design for the additive model: two covariates in g, and three curves."""

import math
from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy.special import ndtr

from monoband.arrays import Floats
from monoband.simulation import Settings

PARAMETERS = ["beta1", "beta2"]
SMOOTH = ["u1", "u2", "u3"]


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    """The column `error` is kept for the oracle alone."""
    shared, own = rng.standard_normal((1, n)), rng.standard_normal((5, n))
    correlation = design["correlation"]
    uniform = ndtr(math.sqrt(correlation) * shared + math.sqrt(1 - correlation) * own)
    u, x = uniform[:3], 2 * uniform[3:] - 1
    match design["errors"]:
        case "heteroskedastic":
            error = np.exp(u[0] - 0.5 + 0.5 * x[0]) * rng.standard_normal(n)
        case "skewed":
            df = design["error_df"]
            error = (rng.chisquare(df, n) - df) / math.sqrt(2 * df)
        case _:
            error = rng.standard_normal(n)
    error *= math.sqrt(design["variance"])
    g = design["beta"] @ x if design["linear"] else np.exp(design["beta"] @ x)
    curves = sum(curve(name, values, design) for name, values in zip(SMOOTH, u, strict=True))
    columns = np.vstack([u, x, error, g + curves + error])
    return pd.DataFrame(columns.T, columns=[*SMOOTH, "x1", "x2", "error", "y"])


def truth(at: Mapping[str, Floats], data: pd.DataFrame, design: Settings) -> Floats:
    """A curve less its mean over the sample."""
    ((name, u),) = at.items()
    return curve(name, u, design) - curve(name, data[name].to_numpy(), design).mean()


def parameters(design: Settings) -> dict[str, float]:
    return dict(zip(PARAMETERS, design["beta"], strict=True))


def curve(name: str, u: Floats, design: Settings) -> Floats:
    if name == "u2":
        shape = np.tanh(design["steepness"] * (u - 0.4))
    elif name == "u3":
        shape = np.exp(u) / 2
    elif design["peaked"]:
        shape = 1.5 * np.exp(-((u - 0.5) ** 2) / (2 * design["peak_width"] ** 2))
    else:
        shape = np.sin(2 * np.pi * design["periods"] * u)
    return design["heights"][SMOOTH.index(name)] * shape
