"""The local linear surface over two exposures, projected along all three axes."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.conditional.cdf import ConditionalCDF
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional.fit import fit_surface
from monoband.studies.dimension3.design import true_cdf
from monoband.studies.measures import compare


def variants(settings: Settings) -> list[str]:
    return ["d=3"]


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, ConditionalCDF]:
    return {"d=3": fit_surface(data, ["a1", "a2"], rng, settings)}


def truth(fit: ConditionalCDF, data: pd.DataFrame, settings: Settings) -> Floats:
    a1, a2, y = np.ix_(*(axis.points.to_numpy() for axis in fit.grid.axes))
    return true_cdf(a1, a2, y, settings)


def measure(fit: ConditionalCDF, data: pd.DataFrame, settings: Settings) -> Row:
    # Smoothing over two exposures converges at the rate n^(1/3).
    row = compare(fit, truth(fit, data, settings), len(data) ** (1 / 3))
    return row | {"bandwidth": fit.bandwidths["a1"]}
