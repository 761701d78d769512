"""The flat truth beside its sloped twin, on each side of 0.4."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.panels import trend_panels

MEASURES = {
    "scaled_discrepancy": "Mean scaled discrepancy",
    "error_over_initial": "Maximal error ÷ initial",
    "l2_error_over_initial": "L2 error ÷ initial",
}


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    sides = [
        summary[["scenario", "n"]]
        .join(summary.filter(like=f"{side}_"))
        .assign(side=title)
        .rename(columns=lambda name: name.removeprefix("left_").removeprefix("right_"))
        for side, title in [("left", "Exposure under 0.4"), ("right", "Exposure from 0.4 on")]
    ]
    return trend_panels(pd.concat(sides), MEASURES, by="scenario", columns="side")
