"""The augmented inverse-probability-weighted estimate, and bands from its influence function."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, stdtrit

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.counterfactual.outcome import Predictions
from monoband.estimators.counterfactual.propensity import NO_CHANCE
from monoband.estimators.counterfactual.sample import Sample
from monoband.estimators.counterfactual.terms import Terms, mean_and_error
from monoband.grids.grid import Band
from monoband.inference.critical import Process, critical_value

BANDS = ("stabilized", "studentized", "fixed")


@dataclass(frozen=True)
class Aipw:
    """Arrays of arms × thresholds, from which any of the bands follows."""

    estimate: Floats
    process: Process  # of the estimate's error, with the arms as groups that were drawn jointly
    effective_sizes: Floats  # by arm
    # What the outcome model adds for units that could not be in the arm, and their share.
    extrapolated: Floats
    unmatched: Floats

    def band(self, kind: str | None, level: float, joint: bool) -> Band:
        if kind is None:
            return Band(self.estimate)
        error = self.process.deviation
        scale = {
            "studentized": error,
            "fixed": np.ones(error.shape),
            # The standard error collapses in the tails, so it is padded with the arm's largest.
            "stabilized": np.hypot(error, error.max(axis=1, keepdims=True)),
        }[kind]
        maxima = self.process.maxima(scale)
        if joint:
            maxima[:] = maxima.max(axis=0)
        critical = np.array([[critical_value(arm, level)] for arm in maxima])
        if kind != "stabilized":
            return Band(
                self.estimate, self.estimate - critical * scale, self.estimate + critical * scale
            )
        sizes = self.effective_sizes[:, None]
        # Student's t allows for the noise in the standard errors, and the rule of three for a
        # grid with no outcome on one side.
        margin = np.maximum(stdtrit(sizes, ndtr(critical)) * scale, -math.log(1 - level) / sizes)
        lower = self.estimate - self.extrapolated - margin
        return Band(self.estimate, lower, lower + self.unmatched[:, None] + 2 * margin)


def fit_aipw(
    sample: Sample,
    thresholds: Floats,
    propensity: Floats,
    bound: float,
    predictions: list[Predictions],
    draws: int,
    rng: np.random.Generator,
) -> Aipw:
    n = len(sample.outcome)
    chances = np.array([1 - propensity, propensity])
    clipped = np.clip(chances, bound, 1 - bound)
    if ((clipped == 0) & sample.arms).any():
        raise FitError("a unit has a propensity of 0 for its own arm; set propensity_bound above 0")
    weights = np.divide(1, clipped, out=np.zeros((2, n)), where=sample.arms)
    unmatched = chances < NO_CHANCE
    terms = Terms(sample.outcome, thresholds, weights, predictions)
    return Aipw(
        *mean_and_error(terms, draws, rng),
        weights.sum(axis=1) ** 2 / (weights**2).sum(axis=1),
        np.array([terms.total_predicted(arm, unmatched[arm]) / n for arm in range(2)]),
        unmatched.mean(axis=1),
    )
