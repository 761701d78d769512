"""Each correction beside the initial estimate, and beside projection on the same data."""

import pandas as pd

from monoband.simulation.summaries import Estimate, by_cell, percent, ratio_of_means
from monoband.studies.summary import standard_figures

MEASURES = ("error", "l2_error", "width", "mean_width")


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    labels = replicates["variant"].str.split(expand=True)
    table = replicates.assign(variant=labels[0], method=labels[1])
    keys = ["scenario", "variant", "n", "replicate"]
    projected = table[table["method"] == "projection"].set_index(keys).filter(like="_corrected")
    return by_cell(table.join(projected.add_suffix("_by_projection"), on=keys), _figures)


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    figures = standard_figures(cell)
    for name in MEASURES:
        own = cell[f"{name}_corrected"]
        figures[f"{name}_over_initial"] = ratio_of_means(own, cell[f"{name}_initial"])
        figures[f"{name}_over_projection"] = ratio_of_means(
            own, cell[f"{name}_corrected_by_projection"]
        )
    figures["coverage_minus_projection"] = percent(
        cell["covered_corrected"] - cell["covered_corrected_by_projection"]
    )
    return figures
