"""The chance G(u | W) of being uncensored until u, whose inverse weights the correction."""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.survival.cox import Hazard

# A row's chance of being followed is kept above this, or a twentieth of its arm's if that is less.
CENSORING_BOUND = 0.01
RISK_GROUPS = 100


class Censoring(NamedTuple):
    """G is exp(-risk × hazard), kept above the bound."""

    risk: Floats  # by row; the others are by span
    hazard: Floats
    bound: Floats
    share: Floats  # what is left of the arm's effective size
    clipped: Floats  # the share of the population that the bound leaves to the Cox models

    def inverse(self, rows: Integers) -> Floats:
        return 1 / np.maximum(np.exp(self.risk[rows, None] * -self.hazard), self.bound)

    def represented(self, rows: Integers) -> Floats:
        """Return rows × spans: how much of each row the clipped weights make up for."""
        return np.minimum(np.exp(self.risk[rows, None] * -self.hazard) / self.bound, 1)

    @property
    def is_clipped(self) -> Flags:
        return self.risk * np.max(self.hazard / -np.log(self.bound)) > 1


def under_censoring(censoring: Hazard, moments: Integers, population: Floats) -> Censoring:
    """Return G from a Cox model. Its harmonic mean is what cuts the effective size."""
    hazard = censoring.cumulative(moments)
    bound = np.minimum(CENSORING_BOUND, censoring.share_left(moments) / 20)
    middles = (np.arange(RISK_GROUPS) + 0.5) / RISK_GROUPS
    risks = np.quantile(censoring.risk, middles, method="inverted_cdf", weights=population)
    followed = np.exp(risks[:, None] * -hazard)
    harmonic = 1 / np.mean(1 / np.maximum(followed, bound), axis=0)
    clipped = np.mean((1 - followed / bound).clip(0), axis=0)
    return Censoring(censoring.risk, hazard, bound, harmonic, clipped)
