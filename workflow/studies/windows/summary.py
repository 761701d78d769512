"""The standard figures, and the shares in the paper's remarks on Figure 2."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import Estimate, percent


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return standard.summarize(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    remarks = {
        "errors_within_5": cell["error_ratio"] < 1.05,
        "error_ratio_over_1.25": cell["error_ratio"] >= 1.25,
        "error_halved": cell["error_ratio"] > 2,
        "width_cut_by_10": 1 / cell["width_ratio"] <= 0.9,
        "violations_both_ways": (cell["violations_a"] > 0) & (cell["violations_y"] > 0),
    }
    return {name: percent(values) for name, values in remarks.items()}
