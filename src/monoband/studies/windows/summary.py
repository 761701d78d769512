"""The standard figures, the shares in the paper's remarks on Figure 2, and the map of misses."""

import pandas as pd

from monoband.simulation.summaries import Estimate, by_cell, percent
from monoband.studies.summary import standard_figures


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    remarks = {
        "errors_within_5": cell["error_ratio"] < 1.05,
        "error_ratio_over_1.25": cell["error_ratio"] >= 1.25,
        "error_halved": cell["error_ratio"] > 2,
        "width_cut_by_10": 1 / cell["width_ratio"] <= 0.9,
        "violations_both_ways": (cell["violations_a"] > 0) & (cell["violations_y"] > 0),
    }
    shares = remarks | dict(cell.filter(like="miss_a").items())
    return standard_figures(cell) | {name: percent(values) for name, values in shares.items()}
