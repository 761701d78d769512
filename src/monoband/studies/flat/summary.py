"""The standard figures, and the discrepancy and the gain on each side."""

import pandas as pd

from monoband.simulation.summaries import Estimate, by_cell, mean, ratio_of_means
from monoband.studies.summary import standard_figures


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    figures = standard_figures(cell)
    for side in ("left", "right"):
        figures[f"{side}_scaled_discrepancy"] = mean(cell[f"{side}_scaled_discrepancy"])
        for name in (f"{side}_error", f"{side}_l2_error"):
            figures[f"{name}_over_initial"] = ratio_of_means(
                cell[f"{name}_corrected"], cell[f"{name}_initial"]
            )
    return figures
