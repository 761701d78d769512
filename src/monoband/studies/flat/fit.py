"""Study 2's estimator, measured apart on the two sides of where the truth may turn flat."""

import numpy as np
import pandas as pd

from monoband.estimators.conditional.cdf import ConditionalCDF
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional import fit as conditional
from monoband.studies.conditional.design import FLAT_FROM

variants, estimate, truth = conditional.variants, conditional.estimate, conditional.truth


def measure(fit: ConditionalCDF, data: pd.DataFrame, settings: Settings) -> Row:
    row, target = conditional.measure(fit, data, settings), truth(fit, data, settings)
    beyond = fit.grid.axes[0].points >= FLAT_FROM
    for side, part in [("left", ~beyond), ("right", beyond)]:
        before, after = (band.estimate[part] - target[part] for band in (fit.before, fit.after))
        row[f"{side}_scaled_discrepancy"] = len(data) ** (2 / 5) * np.abs(after - before).max()
        for stage, error in [("initial", before), ("corrected", after)]:
            row[f"{side}_error_{stage}"] = np.abs(error).max()
            row[f"{side}_l2_error_{stage}"] = np.sqrt((error**2).mean())
    return row
