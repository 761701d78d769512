"""The discrepancy on the paper's scale, and coverage arm by arm where each has its own band."""

import math

import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation import Row, Settings
from monoband.simulation.measures import discrepancy, misses, stages


def measure(fit: CounterfactualCDF, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    row = {"scaled_discrepancy": math.sqrt(len(data)) * discrepancy(fit)}
    if fit.band and not fit.joint:
        for stage, band in stages(fit):
            row[f"covered_{stage}"] = (misses(band, truth).max(axis=1) <= 0).mean()
    return row
