"""The standard figures, those over all three curves, and each curve's error beside the oracle's."""

import pandas as pd

from monoband.simulation import standard
from monoband.simulation.summaries import Estimate, mean, percent, ratio_of_means
from studies.additive.design import SMOOTH


def summarize(replicates: pd.DataFrame) -> pd.DataFrame:
    summary = standard.summarize(replicates, _figures)
    return summary.rename(columns=lambda name: name.replace("_ise_", "_mise_"))


def _figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    def over_curves(measure: str) -> pd.Series:
        return cell[[f"{name}_{measure}" for name in SMOOTH]].mean(axis=1)

    ratios = {
        f"{name}_mise_ratio": ratio_of_means(cell[f"{name}_ise_stage2"], cell[f"{name}_ise_oracle"])
        for name in SMOOTH
    }
    return ratios | {
        "coverage_initial": percent(over_curves("covered_initial")),
        "coverage_corrected": percent(over_curves("covered_corrected")),
        "mean_width": mean(over_curves("mean_width_initial")),
    }
