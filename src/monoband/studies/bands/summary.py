"""The standard figures, and how far the standard error had collapsed where the band missed."""

import pandas as pd

from monoband.simulation.summaries import by_cell, quantile
from monoband.studies.summary import standard_figures


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return by_cell(
        replicates,
        lambda cell: (
            standard_figures(cell)
            | {"error_share_at_miss_q50": quantile(cell["error_share_at_miss"], 0.5)}
        ),
    )
