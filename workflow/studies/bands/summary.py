"""The standard figures, and how far the standard error had collapsed where the band missed."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import quantile


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    return standard.summarize(
        replicates,
        lambda cell: {
            "error_share_at_miss_q50": quantile(cell.get("error_share_at_miss", []), 0.5)
        },
    )
