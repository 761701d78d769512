"""Every correction of the same initial estimate and band."""

from dataclasses import replace
from typing import Any, get_args

import numpy as np
import pandas as pd

from monoband.bands.result import Method
from monoband.simulation.plan import Settings
from monoband.studies.either import fit as either

truth, measure = either.truth, either.measure


def variants(settings: Settings) -> list[str]:
    return [
        f"{variant} {method}"
        for variant in either.variants(settings)
        for method in get_args(Method)
    ]


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> dict[str, Any]:
    return {
        f"{variant} {method}": replace(fit, method=method)
        for variant, fit in either.estimate(data, rng, settings).items()
        for method in get_args(Method)
    }
