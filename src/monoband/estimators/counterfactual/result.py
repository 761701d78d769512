"""Both arms' counterfactual distribution functions."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.estimators.counterfactual.aipw import Aipw
from monoband.estimators.counterfactual.propensity import Overlap
from monoband.estimators.distribution import (
    PROBABILITIES,
    DistributionFit,
    Levels,
    Trend,
    precision_weights,
)
from monoband.grids.grid import Grid, show


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualCDF(DistributionFit):
    """A `Correction` on the grid exposure × outcome."""

    aipw: Aipw
    overlap: Overlap
    joint: bool
    weighted: bool
    levels: Levels

    @property
    def standard_error(self) -> Floats:
        """Of the initial estimate, from its influence function."""
        return self.aipw.process.deviation

    def with_options(self, *, trend: Trend, joint: bool | None = None) -> "CounterfactualCDF":
        """The same fit and draws under another trend or, if given, another scope of the band."""
        joint = self.joint if joint is None else joint
        grid = Grid((self.levels.axis(trend), self.grid.axes[-1]))
        weights = precision_weights(grid, self.aipw.effective_sizes) if self.weighted else None
        before = self.aipw.band(self.band, self.level, joint)
        return replace(self, grid=grid, joint=joint, weights=weights, before=before)

    def quantile_effects(self, probabilities: ArrayLike = PROBABILITIES) -> pd.DataFrame:
        """The second level's quantiles minus the first's, with intervals from the joint band.

        `grid_status` is that of `quantiles`, for the arm that fares worse.
        """
        both = self
        if not self.joint:
            both = replace(self, joint=True, before=self.aipw.band(self.band, self.level, True))
        quantiles = both.quantiles(probabilities)
        half = len(quantiles) // 2
        first, second = quantiles[:half], quantiles[half:].reset_index(drop=True)
        first_is_worse = first["estimate"].isna() | (second["grid_status"] == "ok")
        reference, level = self.grid.axes[0].points
        return pd.DataFrame({
            "contrast": f"{show(level)} vs {show(reference)}",
            "probability": first["probability"],
            "estimate": second["estimate"] - first["estimate"],
            "lower": second["lower"] - first["upper"],
            "upper": second["upper"] - first["lower"],
            "grid_status": np.where(first_is_worse, first["grid_status"], second["grid_status"]),
        })  # fmt: skip
