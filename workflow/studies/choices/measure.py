"""The measures of the two studies that the paper's claims are about."""

from typing import Any

import pandas as pd

from monoband.arrays import Floats
from monoband.simulation import Row, Settings
from monoband.simulation.measures import discrepancy
from studies.gcomp import measure as gcomp


def measure(fit: Any, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    if settings["base"] == "gcomp":
        return gcomp.measure(fit, truth, data, settings)
    return {"scaled_discrepancy": len(data) ** (2 / 5) * discrepancy(fit)}
