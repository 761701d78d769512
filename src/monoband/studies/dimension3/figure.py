"""The panels of Figure 2, for each band."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.reporting.distributions import distribution_panels


def draw(replicates: pd.DataFrame, summary: pd.DataFrame) -> Figure:
    return distribution_panels(replicates, rows="method", rate="1/3")
