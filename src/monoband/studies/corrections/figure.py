"""The three corrections, by study."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.panels import trend_panels

MEASURES = {
    "error_over_initial": "Maximal error ÷ initial",
    "l2_error_over_initial": "L2 error ÷ initial",
    "width_over_initial": "Maximal width ÷ initial",
    "coverage_corrected": "Coverage (%)",
}


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    titled = summary.assign(title=summary["scenario"] + ", " + summary["variant"])
    return trend_panels(titled, MEASURES, by="method", columns="title")
