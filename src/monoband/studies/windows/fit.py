"""Study 2, noting in which parts of the window the initial band misses."""

import numpy as np
import pandas as pd

from monoband.estimators.conditional.cdf import ConditionalCDF
from monoband.simulation.plan import Row, Settings
from monoband.studies.conditional import fit as conditional
from monoband.studies.measures import misses

PARTS = 5  # along each axis

variants, estimate, truth = conditional.variants, conditional.estimate, conditional.truth


def measure(fit: ConditionalCDF, data: pd.DataFrame, settings: Settings) -> Row:
    row = conditional.measure(fit, data, settings)
    missed = misses(fit.before, truth(fit, data, settings)) > 0
    for a, strip in enumerate(np.array_split(missed, PARTS, axis=0), start=1):
        for y, part in enumerate(np.array_split(strip, PARTS, axis=1), start=1):
            row[f"miss_a{a}_y{y}"] = float(part.any())
    return row
