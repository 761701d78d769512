"""The local linear surface over two exposures, projected along all three axes."""

import numpy as np
import pandas as pd

from monoband.estimators.conditional.result import ConditionalCDF
from monoband.simulation import Settings
from studies.conditional.fit import fit_surface


def estimate(
    data: pd.DataFrame, rng: np.random.Generator, settings: Settings
) -> dict[str, ConditionalCDF]:
    return {"d=3": fit_surface(data, ["a1", "a2"], rng, settings)}
