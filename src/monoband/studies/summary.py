"""The summary of a study whose replicates were measured by `measures.compare`."""

import pandas as pd

from monoband.simulation.summaries import Estimate, by_cell, mean, percent, quantile

QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
MEANS = (
    "discrepancy",
    "error",
    "l2_error",
    "width",
    "mean_width",
    "bandwidth",
    "skipped_thresholds",
)


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(replicates, standard_figures)


def standard_figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    """Coverage in percent, each measure's mean, and quantiles of those that the paper plots."""
    figures = {}
    if "covered_initial" in cell:
        figures["coverage_initial"] = percent(cell["covered_initial"])
        figures["coverage_corrected"] = percent(cell["covered_corrected"])
        figures["coverage_gain"] = percent(cell["covered_corrected"] - cell["covered_initial"])
    for name in cell.columns.intersection(["scaled_discrepancy", "error_ratio", "width_ratio"]):
        figures[name] = mean(cell[name])
        figures |= {
            f"{name}_q{100 * level:02.0f}": quantile(cell[name], level) for level in QUANTILES
        }
    for name in cell.columns:
        if name.removesuffix("_initial").removesuffix("_corrected") in MEANS:
            figures[name] = mean(cell[name])
    return figures
