"""Study 2 with two independent exposures, whose effects on logit Y add up."""

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtr

from monoband.arrays import Floats
from monoband.simulation.plan import Settings
from monoband.studies.conditional.design import LOGIT_MEANS

MEAN_EXPOSURE = 0.4


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    a1, a2 = rng.beta(2, 3, (2, n))
    return pd.DataFrame(
        {"a1": a1, "a2": a2, "y": expit(_mean(a1, a2, design) + rng.standard_normal(n))}
    )


def true_cdf(a1: Floats, a2: Floats, y: Floats, design: Settings) -> Floats:
    return ndtr(logit(y) - _mean(a1, a2, design))


def _mean(a1: Floats, a2: Floats, design: Settings) -> Floats:
    effect = LOGIT_MEANS[design["model"]]
    return effect(a1) + effect(a2) - effect(MEAN_EXPOSURE)
