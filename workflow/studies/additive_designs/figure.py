"""Each band's coverage and width, by design."""

from matplotlib.figure import Figure

from monoband.simulation.panels import trend_panels
from monoband.simulation.results import Results

MEASURES = {
    "coverage_initial": "Mean coverage of the curves (%)",
    "u1_coverage_initial": "Coverage of the first curve (%)",
    "mean_width": "Mean width",
}


def draw(results: Results) -> Figure:
    return trend_panels(results.summary, MEASURES, by="variant", columns="scenario")
