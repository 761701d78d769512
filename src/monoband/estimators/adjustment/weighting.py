"""The weights that make each arm stand for the target population."""

import math
from itertools import chain
from typing import NamedTuple

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.errors import FitError
from monoband.estimators.adjustment.sample import Sample
from monoband.grids.grid import show

# A unit with less chance than this of being in an arm has no counterpart there.
NO_CHANCE = 1e-6
# That of the test that some units have no member of an arm by more than chance.
SIGNIFICANCE = 0.01


class Weighting(NamedTuple):
    population: Floats  # each row's share of the target population
    weights: Floats  # arms × rows: the share that a row's outcome stands for; zero outside its arm
    represented: Floats  # arms × rows: how much of a row the arm's clipped weights make up for
    event_weights: Floats  # by arm, the share of the estimate that a further event is taken to have
    target: int | None

    @property
    def effective_sizes(self) -> Floats:
        return self.weights.sum(axis=1) ** 2 / (self.weights**2).sum(axis=1)


def default_bound(sample: Sample) -> float:
    """Return the bound on propensities, which must shrink if an exposure is rare."""
    return float(min(0.01, (sample.arms @ sample.weights).min() / len(sample.arm) / 20))


def weigh(sample: Sample, propensities: Floats, bound: float, target: int | None) -> Weighting:
    clipped = np.clip(propensities, bound, 1 - bound * (len(propensities) > 1))
    represented = np.minimum(propensities / (bound or NO_CHANCE), 1)
    represented[(propensities < NO_CHANCE) | _lacks_support(sample, propensities, bound)] = 0
    members, wanted = sample.weights, np.ones(len(sample.arm))
    if target is not None:  # whose own rows need no propensity
        members, wanted = sample.weights * sample.arms[target], propensities[target].copy()
        wanted[sample.arms[target]] = clipped[target] = represented[target] = 1
    if ((clipped == 0) & sample.arms).any():
        raise FitError("a unit has a propensity of 0 for its own arm; set propensity_bound above 0")
    own = sample.weights * wanted / members.sum()
    weights = np.divide(own, clipped, out=np.zeros(propensities.shape), where=sample.arms)
    if not (has_weight := weights.max(axis=1) > 1e-100).all():
        label = show(sample.levels.labels[has_weight.argmin()])
        raise FitError(f"no unit with {sample.levels.name} = {label} resembles the target")
    shares = weights / weights.sum(axis=1, keepdims=True)
    event_weights = sample.units.event_weights(shares, sample.outcome, sample.arm)
    return Weighting(members / members.sum(), weights, represented, event_weights, target)


def _lacks_support(sample: Sample, propensities: Floats, bound: float) -> Flags:
    """Return arms × rows: those beyond an arm's range of its propensity or of a term, if too many.

    A smooth model seldom fits a propensity of 0. But the data show one where the fitted one is
    surely too high, or where even one member among those units would leave it under the bound.
    """
    lacking, terms = np.zeros(propensities.shape, bool), sample.for_propensity.matrix.values.T
    # Where so many members are due, the chance of none is Bonferroni's share of the level.
    due = math.log((1 + 2 * len(terms)) / SIGNIFICANCE)
    for scores in chain([propensities], terms, map(np.negative, terms)) if bound else ():
        is_beyond = scores < np.where(sample.arms, scores, np.inf).min(axis=1, keepdims=True)
        units = is_beyond * sample.units.count / sample.units.rows
        is_too_high = np.vecdot(units, propensities) > due
        is_under_bound = units.sum(axis=1) * bound > 1
        lacking |= is_beyond & (is_too_high | is_under_bound)[:, None]
    return lacking
