"""The projection of about a million cells on long thin grids."""

import time

import numpy as np
import pandas as pd
from timing import duration

import monoband as mb

SHAPES = [
    (2, 500_000),
    (2, 2, 250_000),
    (250_000, 2, 2),
    (3, 111_111, 3),
    (2, 5, 100_000),
    (2, 2, 2, 125_000),
    (10, 10, 10_000),
    (30, 30, 1111),
    (2, 700, 700),
]


def inputs(shape):
    """Each input's values and weights."""
    rng = np.random.default_rng(1)
    indices = np.indices(shape, sparse=True)
    position = sum((index + 0.5) / index.size for index in indices) / len(shape)
    noise = rng.normal(size=shape)
    sine = position + np.sin(20 * position)
    holes = rng.random(shape) < 0.2
    return {
        "Reversed": (-sum(indices), None),
        "Hump": (np.sin(np.pi * position), None),
        "Sawtooth": (7 * sum(indices) / sum(shape) % 1, None),
        "Noise": (noise, None),
        "Trend and noise": (position + 0.3 * noise, None),
        "Sine, weights, holes": (np.where(holes, np.nan, sine), rng.uniform(0.1, 10, shape)),
    }


def seconds(values, weights):
    start = time.perf_counter()
    mb.project(values, weights=weights, nan_policy="omit")
    return time.perf_counter() - start


def table():
    print("Thin grids", flush=True)
    for shape in [(3, 3), (3, 3, 3)]:  # loads the compiled code
        mb.project(-sum(np.indices(shape)))
    return pd.DataFrame([
        {"Grid": " × ".join(f"{length:,}" for length in shape)}
        | {name: duration(seconds(*case)) for name, case in inputs(shape).items()}
        for shape in SHAPES
    ])  # fmt: skip
