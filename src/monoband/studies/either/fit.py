"""For studies that run both of the paper's estimators, as each scenario's `estimator` says."""

from collections.abc import Mapping, Sequence
from types import ModuleType
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional import fit as conditional
from monoband.studies.gcomp import fit as gcomp


def _study(settings: Settings) -> ModuleType:
    return gcomp if settings["estimator"] == "gcomp" else conditional


def variants(settings: Settings) -> Sequence[str]:
    return _study(settings).variants(settings)


def estimate(data: pd.DataFrame, rng: np.random.Generator, settings: Settings) -> Mapping[str, Any]:
    return _study(settings).estimate(data, rng, settings)


def truth(fit: Any, data: pd.DataFrame, settings: Settings) -> Floats:
    return _study(settings).truth(fit, data, settings)


def measure(fit: Any, data: pd.DataFrame, settings: Settings) -> Row:
    return _study(settings).measure(fit, data, settings)
