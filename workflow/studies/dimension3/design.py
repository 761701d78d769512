"""Study 2 with two independent exposures, whose effects add up."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation import Settings
from studies.conditional.design import draw_exposure, draw_outcome, location, outcome_cdf

TYPICAL_EXPOSURE = np.array(0.4)


def generate(n: int, rng: np.random.Generator, design: Settings) -> pd.DataFrame:
    a1, a2 = draw_exposure((2, n), rng, design)
    y = draw_outcome(_location(a1, a2, design), (a1 + a2) / 2, rng, design)
    return pd.DataFrame({"a1": a1, "a2": a2, "y": y})


def truth(at: Mapping[str, Floats], data: pd.DataFrame, design: Settings) -> Floats:
    a1, a2 = at["a1"], at["a2"]
    return outcome_cdf(at["y"], _location(a1, a2, design), (a1 + a2) / 2, design)


def _location(a1: Floats, a2: Floats, design: Settings) -> Floats:
    return location(a1, design) + location(a2, design) - location(TYPICAL_EXPOSURE, design)
