"""The flat truth beside its sloped twin, on each side of 0.4."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.simulation.panels import trend_panels
from monoband.simulation.results import Results

MEASURES = {
    "scaled_discrepancy": "Mean scaled discrepancy",
    "error_over_initial": "Maximal error ÷ initial",
    "l2_error_over_initial": "L2 error ÷ initial",
}


def draw(results: Results) -> Figure:
    summary = results.summary
    sides = [
        summary[["scenario", "n"]]
        .join(summary.filter(like=f"{side}_"))
        .assign(side=title)
        .rename(columns=lambda name: name.removeprefix("left_").removeprefix("right_"))
        for side, title in [("left", "Before the bend"), ("right", "From the bend on")]
    ]
    return trend_panels(pd.concat(sides), MEASURES, by="scenario", columns="side")
