"""The power of n with which a figure of the summary changes."""

import math

import pandas as pd

from monoband.simulation.summaries import case_columns, log_slope


def with_log_slope(summary: pd.DataFrame, figure: str, name: str, from_n: int = 0) -> pd.DataFrame:
    """Return the summary with that power, the same in all rows that differ only in n."""
    slopes = pd.DataFrame(math.nan, summary.index, [name, f"{name}_mcse"])
    for _, line in summary.groupby([*case_columns(summary), "variant"]):
        cells = line[line["n"] >= from_n]
        slopes.loc[line.index] = log_slope(cells["n"], cells[figure], cells[f"{figure}_mcse"])
    return pd.concat([summary, slopes], axis=1)
