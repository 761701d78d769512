"""The standard figures, and the exponent with which the mean discrepancy falls."""

import pandas as pd

from monoband.simulation import standard
from studies.rates.slopes import with_log_slope

# The second slope leaves out the smaller samples.
LARGE_FROM = 1000


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    summary = standard.summarize(replicates)
    for name, from_n in [("slope", 0), ("late_slope", LARGE_FROM)]:
        summary = with_log_slope(summary, "discrepancy", name, from_n)
        margin = 1.96 * summary[f"{name}_mcse"]
        summary[[f"{name}_lower", f"{name}_upper"]] = pd.concat(
            [summary[name] - margin, summary[name] + margin], axis=1
        ).to_numpy()
    return summary
