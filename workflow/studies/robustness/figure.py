"""Each pair of models, under good and poor overlap."""

from matplotlib.figure import Figure

from monoband.simulation.panels import trend_panels
from monoband.simulation.results import Results

MEASURES = {
    "bias_arm0_initial": "Bias of the unexposed arm at 0.5",
    "coverage_corrected": "Coverage (%)",
    "error_over_initial": "Maximal error ÷ initial",
}


def draw(results: Results) -> Figure:
    summary = results.summary
    return trend_panels(
        summary[summary["variant"] == "d=2"], MEASURES, by="method", columns="scenario"
    )
