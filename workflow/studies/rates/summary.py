"""The standard figures, and the exponent with which the mean discrepancy falls."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import cell_columns, log_slope

# The second slope leaves out the smaller samples.
LARGE_FROM = 1000


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    summary = standard.summarize(replicates)
    for _, line in summary.groupby(cell_columns(summary)[:-1]):
        for name, cells in [("slope", line), ("late_slope", line[line["n"] >= LARGE_FROM])]:
            value, error = log_slope(cells["n"], cells["discrepancy"], cells["discrepancy_mcse"])
            columns = [name, f"{name}_mcse", f"{name}_lower", f"{name}_upper"]
            summary.loc[line.index, columns] = (
                value,
                error,
                value - 1.96 * error,
                value + 1.96 * error,
            )
    return summary
