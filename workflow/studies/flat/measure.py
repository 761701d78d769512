"""The discrepancy and the errors, apart on the two sides of where the truth may turn flat."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.simulation import Row, Settings


def measure(fit: ConditionalCDF, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    row = {}
    beyond = fit.grid.axes[0].points >= settings["centre"]
    for side, part in [("left", ~beyond), ("right", beyond)]:
        if not part.any():
            continue
        before, after = (band.estimate[part] - truth[part] for band in (fit.before, fit.after))
        row[f"{side}_scaled_discrepancy"] = len(data) ** (2 / 5) * np.abs(after - before).max()
        for stage, error in [("initial", before), ("corrected", after)]:
            row[f"{side}_error_{stage}"] = np.abs(error).max()
            row[f"{side}_l2_error_{stage}"] = np.sqrt((error**2).mean())
    return row
