"""The standard figures, the bias, and the gain from projection."""

import pandas as pd

from monoband.simulation.summaries import Estimate, by_cell, mean, ratio_of_means
from monoband.studies.summary import standard_figures


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    bias = {name: mean(errors) for name, errors in cell.filter(like="bias_").items()}
    gain = ratio_of_means(cell["error_corrected"], cell["error_initial"])
    return standard_figures(cell) | bias | {"error_over_initial": gain}
