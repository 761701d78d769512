"""Study 1, with each arm's signed error at the threshold nearest to one half."""

import numpy as np
import pandas as pd

from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation.plan import Row, Settings
from monoband.studies.gcomp import fit as gcomp

variants, estimate, truth = gcomp.variants, gcomp.estimate, gcomp.truth


def measure(fit: CounterfactualCDF, data: pd.DataFrame, settings: Settings) -> Row:
    row, target = gcomp.measure(fit, data, settings), truth(fit, data, settings)
    middle = np.abs(fit.grid.axes[-1].points.to_numpy() - 0.5).argmin()
    for stage, band in [("initial", fit.before), ("corrected", fit.after)]:
        for arm, error in enumerate((band.estimate - target)[:, middle]):
            row[f"bias_arm{arm}_{stage}"] = error
    return row
