"""Each pair of models, under good and poor overlap."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.panels import trend_panels

MEASURES = {
    "bias_arm0_initial": "Bias of the unexposed arm at 0.5",
    "coverage_corrected": "Coverage (%)",
    "error_over_initial": "Maximal error ÷ initial",
}


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    return trend_panels(
        summary[summary["variant"] == "d=2"], MEASURES, by="method", columns="scenario"
    )
