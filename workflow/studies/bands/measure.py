"""Where the paper's band misses most, the bootstrap's standard error as a share of the true one."""

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.conditional.result import ConditionalCDF
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation import Row, Settings
from monoband.simulation.measures import misses
from studies.conditional import measure as conditional
from studies.gcomp import measure as gcomp


def measure(
    fit: ConditionalCDF | CounterfactualCDF, truth: Floats, data: pd.DataFrame, settings: Settings
) -> Row:
    if isinstance(fit, CounterfactualCDF):
        return gcomp.measure(fit, truth, data, settings)
    row, missed = conditional.measure(fit, truth, data, settings), misses(fit.before, truth)
    cell = np.unravel_index(missed.argmax(), truth.shape)
    true_error = np.sqrt(truth[cell] * (1 - truth[cell]) / fit.effective_size[cell[0]])
    if fit.band == "studentized" and missed[cell] > 0 and true_error:
        row["error_share_at_miss"] = (
            fit.before.widths()[cell] / (2 * fit.critical_value) / true_error
        )
    return row
