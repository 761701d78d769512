"""Each correction beside the first method on the same data."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import Estimate, case_columns, percent, ratio_of_means
from studies.rates.slopes import with_log_slope

MEASURES = ("error", "l2_error", "width", "mean_width")


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    keys = [key for key in case_columns(replicates) if key != "method"]
    keys += ["variant", "n", "replicate"]
    projected = replicates.drop_duplicates(keys).set_index(keys).filter(like="_corrected")

    def figures(cell: pd.DataFrame) -> dict[str, Estimate]:
        rival, found = cell[keys].join(projected, on=keys), {}
        for name in (name for name in MEASURES if f"{name}_corrected" in cell):
            own = cell[f"{name}_corrected"]
            found[f"{name}_over_projection"] = ratio_of_means(own, rival[f"{name}_corrected"])
        if "covered_corrected" in cell:
            gain = cell["covered_corrected"] - rival["covered_corrected"]
            found["coverage_minus_projection"] = percent(gain)
        return found

    return with_log_slope(standard.summarize(replicates, figures), "discrepancy", "slope")
