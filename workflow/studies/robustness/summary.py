"""The standard figures, and the gain from projection."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import Estimate, ratio_of_means


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return standard.summarize(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    return {"error_over_initial": ratio_of_means(cell["error_corrected"], cell["error_initial"])}
