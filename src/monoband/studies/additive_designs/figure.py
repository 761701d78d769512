"""Each band's coverage and width, by design."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.panels import trend_panels

MEASURES = {
    "coverage_initial": "Mean coverage of the curves (%)",
    "u1_coverage_initial": "Coverage of the first curve (%)",
    "mean_width": "Mean width",
}


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    return trend_panels(summary, MEASURES, by="variant", columns="scenario")
