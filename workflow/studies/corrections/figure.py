"""The corrections, by study."""

from matplotlib.figure import Figure

from monoband.simulation.panels import trend_panels
from monoband.simulation.results import Results

MEASURES = {
    "error_over_initial": "Maximal error ÷ initial",
    "l2_error_over_initial": "L2 error ÷ initial",
    "width_over_initial": "Maximal width ÷ initial",
    "scaled_discrepancy": "Scaled discrepancy",
    "coverage_corrected": "Coverage (%)",
}


def draw(results: Results) -> Figure:
    summary = results.summary
    titled = summary.assign(title=summary["scenario"] + ", " + summary["variant"])
    return trend_panels(titled, MEASURES, by="method", columns="title")
