"""The data of whichever estimator a scenario names."""

import numpy as np
import pandas as pd

from monoband.simulation.plan import Settings
from monoband.studies.conditional import design as conditional
from monoband.studies.gcomp import design as gcomp


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    study = gcomp if design["estimator"] == "gcomp" else conditional
    return study.generate(n, rng, design)
