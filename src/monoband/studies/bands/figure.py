"""Coverage and width of each band, by design."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.panels import trend_panels

MEASURES = {
    "coverage_corrected": "Coverage (%)",
    "coverage_enlarged": "Corrected coverage (%), enlarged",
    "mean_width_corrected": "Mean width after correction",
}


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    twice = summary.assign(
        coverage_enlarged=summary["coverage_corrected"],
        coverage_enlarged_mcse=summary["coverage_corrected_mcse"],
    )
    figure = trend_panels(twice, MEASURES, by="variant", columns="scenario")
    columns = summary["scenario"].nunique()
    for ax in figure.axes[columns : 2 * columns]:
        ax.set_ylim(88, 100)
    return figure
