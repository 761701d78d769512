"""The standard figures, and the discrepancy and the gain on each side."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import Estimate, ratio_of_means


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return standard.summarize(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    figures = {}
    for side in ("left", "right"):
        for name in (f"{side}_error", f"{side}_l2_error"):
            figures[f"{name}_over_initial"] = ratio_of_means(
                cell[f"{name}_corrected"], cell[f"{name}_initial"]
            )
    return figures
