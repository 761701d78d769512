"""Coverage and width before correction, averaged over the curves."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation import Row, Settings
from monoband.simulation.measures import misses


def measure(fit: Any, truth: Mapping[str, Floats], data: pd.DataFrame, settings: Settings) -> Row:
    bands = {name: each.before for name, each in fit.components.items()}
    return {
        "curves_covered": np.mean(
            [(misses(bands[name], truth[name]) <= 0).all() for name in bands]
        ),
        "mean_width": np.mean([band.widths() for band in bands.values()]),
    }
