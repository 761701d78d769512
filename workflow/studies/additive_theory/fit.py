"""The additive study's fit, with one band for all three curves."""

import numpy as np
import pandas as pd

from monoband.estimators.additive.result import AdditiveFit
from monoband.simulation import Settings
from studies.additive.fit import fit_model


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> AdditiveFit:
    return fit_model(data, rng, settings, "multiplier", joint=True)
