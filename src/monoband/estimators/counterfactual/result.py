"""Both arms' counterfactual distribution functions."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.bands.grid import Grid, show
from monoband.estimators.counterfactual.aipw import Aipw
from monoband.estimators.counterfactual.propensity import Overlap
from monoband.estimators.distribution import PROBABILITIES, DistributionFit, Trend, cdf_direction


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualCDF(DistributionFit):
    """A `Correction` on the grid exposure × outcome."""

    aipw: Aipw
    overlap: Overlap
    joint: bool

    @property
    def standard_error(self) -> Floats:
        """Of the initial estimate, from its influence function."""
        return self.aipw.process.deviation

    def with_options(self, *, trend: Trend, joint: bool = True) -> "CounterfactualCDF":
        """The same fit and draws under another trend, along the levels as they stand."""
        exposure, outcome = self.grid.axes
        grid = Grid((replace(exposure, increasing=cdf_direction(trend)), outcome))
        return replace(
            self, grid=grid, joint=joint, before=self.aipw.band(self.band, self.level, joint)
        )

    def quantile_effects(self, probabilities: ArrayLike = PROBABILITIES) -> pd.DataFrame:
        """The second level's quantiles minus the first's, with intervals from the joint band.

        `status` is that of `quantiles`, for the arm that fares worse.
        """
        quantiles = self.quantiles(probabilities)
        half = len(quantiles) // 2
        first, second = quantiles[:half], quantiles[half:].reset_index(drop=True)
        first_is_worse = first["estimate"].isna() | (second["status"] == "ok")
        reference, level = self.grid.axes[0].points
        return pd.DataFrame({
            "contrast": f"{show(level)} vs {show(reference)}",
            "probability": first["probability"],
            "estimate": second["estimate"] - first["estimate"],
            "lower": second["lower"] - first["upper"],
            "upper": second["upper"] - first["lower"],
            "status": np.where(first_is_worse, first["status"], second["status"]),
        })  # fmt: skip
