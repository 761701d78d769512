"""Figures for each parameter and curve, in columns named after it."""

import pandas as pd

from monoband.simulation.summaries import (
    Estimate,
    by_cell,
    mean,
    percent,
    ratio_of_means,
    standard_deviation,
)

PARAMETERS = ("beta1", "beta2")
CURVES = ("u1", "u2", "u3")


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(replicates, _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    figures = {"knots": mean(cell["knots"])}
    for name in cell.columns:
        if "_covered_" in name:
            figures[name.replace("covered", "coverage")] = percent(cell[name])
        elif name.endswith("_error") and name.startswith(PARAMETERS):
            figures[name.replace("error", "bias")] = mean(cell[name])
            figures[name.replace("error", "sd")] = standard_deviation(cell[name])
        elif name.startswith(PARAMETERS + CURVES):
            figures[name.replace("_ise_", "_mise_")] = mean(cell[name])
    for name in CURVES:
        figures[f"{name}_mise_ratio"] = ratio_of_means(
            cell[f"{name}_ise_stage2"], cell[f"{name}_ise_oracle"]
        )
    for stage in ("initial", "corrected"):
        figures[f"coverage_{stage}"] = percent(
            cell[[f"{name}_covered_{stage}" for name in CURVES]].mean(axis=1)
        )
    figures["mean_width"] = mean(
        cell[[f"{name}_mean_width_initial" for name in CURVES]].mean(axis=1)
    )
    return figures
