"""The panels of Figure 2, for each band."""

from matplotlib.figure import Figure

from monoband.simulation.results import Results
from studies.paper.distributions import distribution_panels


def draw(results: Results) -> Figure:
    return distribution_panels(results.replicates, rate="1/3")
