"""The chance G(u | W) that a row which has had no event yet is under observation at the time u.

Both models give its inverse, which weights the correction, for each span between knots.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.survival.cox import Hazard
from monoband.estimators.survival.followup import FollowUp, just_after
from monoband.estimators.survival.hazards import Causes
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.progress import batches

# A row's chance of being followed is kept above this, or a twentieth of its arm's if that is less.
CENSORING_BOUND = 0.01
RISK_GROUPS = 100


class Observation(NamedTuple):
    """G is scale × exp(-risk × hazard), and its second factor is kept above the bound."""

    risk: Floats  # by row; the others are by span
    hazard: Floats
    bound: Floats
    inverse_scale: Floats
    share: Floats  # what is left of the arm's effective size
    clipped: Floats  # the share of the population that the bound leaves to the Cox models

    def inverse(self, rows: Integers) -> Floats:
        followed = np.exp(self.risk[rows, None] * -self.hazard)
        return self.inverse_scale / np.maximum(followed, self.bound)

    def represented(self, rows: Integers) -> Floats:
        """Return rows × spans: how much of each row the clipped weights make up for."""
        return np.minimum(np.exp(self.risk[rows, None] * -self.hazard) / self.bound, 1)

    @property
    def is_clipped(self) -> Flags:
        return self.risk * np.max(self.hazard / -np.log(self.bound)) > 1


def under_censoring(censoring: Hazard, moments: Integers, population: Floats) -> Observation:
    """Return G from a Cox model. Its harmonic mean is what cuts the effective size."""
    hazard = censoring.cumulative(moments)
    bound = np.minimum(CENSORING_BOUND, censoring.share_left(moments) / 20)
    middles = (np.arange(RISK_GROUPS) + 0.5) / RISK_GROUPS
    risks = np.quantile(censoring.risk, middles, method="inverted_cdf", weights=population)
    followed = np.exp(risks[:, None] * -hazard)
    harmonic = 1 / np.mean(1 / np.maximum(followed, bound), axis=0)
    clipped = np.mean((1 - followed / bound).clip(0), axis=0)
    return Observation(censoring.risk, hazard, bound, np.ones(len(hazard)), harmonic, clipped)


@dataclass(frozen=True, eq=False)
class RiskSets:
    """An arm's risk sets under delayed entry, at the middles of the spans.

    G is one number for all rows: that with which the weighted risk set is as large as the part of
    the population that the Cox models leave event-free.
    """

    follow_up: FollowUp
    causes: Causes
    knots: Floats
    middles: Floats
    population: Floats
    weights: Floats

    def observation(self) -> Observation:
        inverse, knots, none = self._inverse, self.knots, np.zeros(len(self.knots))
        # A further event may fall in an earlier and thinner risk set, which all later times feel.
        so_far = np.cumsum(np.diff(knots) * inverse[1:]) / (knots[1:] - knots[0])
        share = 1 / np.maximum(inverse, np.append(0, so_far))
        return Observation(0 * self.weights, none, none + CENSORING_BOUND, inverse, share, none)

    def is_at_risk(self, rows: slice) -> Flags:
        times = np.maximum(self.middles, just_after(self.follow_up.start))
        entries, exits = self.follow_up.entries[rows, None], self.follow_up.exits[rows, None]
        return (entries < times) & (times <= exits)

    def shortfall(self, rows: slice) -> Floats:
        """Return rows × spans: each row's share of the event-free, less its weight if at risk."""
        present = self.weights[rows, None] * self.is_at_risk(rows)
        return self.population[rows, None] * self._event_free(rows) - present * self._inverse

    def _event_free(self, rows: slice) -> Floats:
        before = self.follow_up.moment_of(np.nextafter(self.middles, -np.inf))
        return self.causes.onward(rows, np.array([-1]), before)[0]

    @cached_property
    def _inverse(self) -> Floats:
        expected, observed = np.zeros((2, len(self.knots)))
        for rows in batches(len(self.weights), BLOCK_ENTRIES // len(self.knots), "risk sets"):
            expected += self.population[rows] @ self._event_free(rows)
            observed += self.weights[rows] @ self.is_at_risk(rows)
        return np.divide(expected, observed, out=np.ones(len(observed)), where=observed > 0)
