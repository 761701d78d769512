"""Each arm's signed error at the threshold nearest to one half."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation import Row, Settings
from monoband.simulation.measures import stages


def measure(fit: CounterfactualCDF, truth: Floats, data: pd.DataFrame, settings: Settings) -> Row:
    row = {}
    middle = np.abs(fit.grid.axes[-1].points.to_numpy() - 0.5).argmin()
    for stage, band in stages(fit):
        for arm, error in enumerate((band.estimate - truth)[:, middle]):
            row[f"bias_arm{arm}_{stage}"] = error
    return row
