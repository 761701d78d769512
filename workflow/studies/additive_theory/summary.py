"""The standard figures, and the exponent with which the splines' squared error falls."""

import pandas as pd

from monoband.simulation import standard
from studies.rates.slopes import with_log_slope


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return with_log_slope(standard.summarize(replicates), "spline_error", "spline_slope")
