"""Coverage and width of each band, by design."""

from matplotlib.figure import Figure

from monoband.simulation.panels import trend_panels
from monoband.simulation.results import Results

MEASURES = {
    "coverage_corrected": "Coverage (%)",
    "coverage_enlarged": "Corrected coverage (%), enlarged",
    "mean_width_corrected": "Mean width after correction",
}


def draw(results: Results) -> Figure:
    summary = results.summary
    twice = summary.assign(
        coverage_enlarged=summary["coverage_corrected"],
        coverage_enlarged_mcse=summary["coverage_corrected_mcse"],
    )
    figure = trend_panels(twice, MEASURES, by="variant", columns="scenario")
    enlarged = figure.axes[summary["scenario"].nunique()]  # whose row shares its scale
    enlarged.set_ylim(100 * summary["level"].min() - 7, 100)
    return figure
