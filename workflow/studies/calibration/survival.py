"""Weibull times whose log hazard follows the population's mean, under dependent censoring."""

import numpy as np
import pandas as pd
from scipy.special import log_ndtr

from monoband.arrays import Floats
from monoband.simulation import Settings
from studies.calibration import population

SHAPE = 1.3


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    data = population.draw(n, rng, design)
    a, w = data["a"].to_numpy(), data[["x1", "x2"]].to_numpy().T
    # The population's own error, so that a cluster's times agree as its outcomes would.
    error = (data["z"].to_numpy() - population.mean(a, w, design)) / population.deviation(a)
    event = (-log_ndtr(-error) / _hazard(a, w, design)) ** (1 / SHAPE)
    censoring = rng.exponential(size=n) / (design["censoring"] * np.exp(0.3 * a - 0.6 * w[0]))
    return data.assign(time=np.minimum(event, censoring), event=event <= censoring)


def curve(a: np.ndarray, time: Floats, design: Settings) -> Floats:
    hazard = _hazard(a[..., None], population.NODES, design)
    return population.over_target(np.exp(-hazard * time[..., None] ** SHAPE), design)


def _hazard(a: np.ndarray, w: Floats, design: Settings) -> Floats:
    return np.exp(-0.8 * population.mean(a, w, design))
