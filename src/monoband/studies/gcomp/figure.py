"""Figure 1."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.distributions import distribution_panels


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    return distribution_panels(replicates, rows="variant", rate="1/2")
