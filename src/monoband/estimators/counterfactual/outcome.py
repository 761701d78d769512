"""Models for P(Y ≤ t | exposure, covariates)."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.special import logit, ndtr

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.estimators.counterfactual.learners import CrossFitting, features_for, is_learner
from monoband.estimators.counterfactual.residuals import EmpiricalCDF
from monoband.estimators.counterfactual.sample import Sample

# With more nodes, interpolating is no faster than the normal distribution function itself.
MOST_NODES = 150

# One arm's predictions for some rows: rows × thresholds.
Predictions = Callable[[slice | Integers], Floats]


@dataclass(frozen=True)
class Interpolated:
    """Predictions so smooth in the threshold that a few nodes give them all, up to rounding."""

    at_nodes: Predictions
    to_thresholds: Floats  # nodes × thresholds

    def __call__(self, rows: slice | Integers) -> Floats:
        return self.at_nodes(rows) @ self.to_thresholds


def stores_predictions(model: Any) -> bool:
    """Whether the model's predictions are held for all rows and thresholds at once."""
    return isinstance(model, Mapping) or (is_learner(model) and hasattr(model, "predict_proba"))


def fit_outcome(
    model: Any, sample: Sample, thresholds: Floats, cross_fitting: CrossFitting
) -> list[Predictions]:
    """Each arm's predictions, from a named model, a learner, or the user's own values."""
    y = sample.outcome
    if isinstance(model, Mapping):
        if set(model) != set(sample.levels):
            raise ValueError(f"outcome_model needs predictions for {sample.levels.tolist()}")
        return [
            sample.probabilities(
                model[level], f"outcome_model[{level!r}]", thresholds.shape
            ).__getitem__
            for level in sample.levels
        ]
    if is_learner(model):
        predict = partial(cross_fitting.predict, model, features_for(model, sample.for_outcome))
        if hasattr(model, "predict_proba"):
            return [
                np.column_stack([predict(y <= t, arm) for t in thresholds]).__getitem__
                for arm in sample.arms
            ]
        means = [predict(y, arm) for arm in sample.arms]
    elif isinstance(model, str) and model == "linear":
        basis = sample.for_outcome.basis()
        means = [_least_squares(basis, y, arm) for arm in sample.arms]
    elif isinstance(model, str) and model == "logit-normal":
        return _logit_normal(sample, thresholds)
    else:
        raise ValueError(
            "outcome_model must be 'linear', 'logit-normal', a learner, or a dict of predictions "
            "by exposure level"
        )
    return [
        _shifted_residuals(mean, y, arm, thresholds)
        for mean, arm in zip(means, sample.arms, strict=True)
    ]


def _least_squares(basis: Floats, y: Floats, arm: Flags) -> Floats:
    origin = y[arm].mean()
    return origin + basis @ np.linalg.lstsq(basis[arm], y[arm] - origin, rcond=1e-10)[0]


def _shifted_residuals(mean: Floats, y: Floats, arm: Flags, thresholds: Floats) -> Predictions:
    """The arm's residuals, moved to each unit's predicted mean."""
    # A tie between an outcome and a threshold must survive the rounding of the means.
    cdf = EmpiricalCDF((y - mean)[arm] - 1e-9 * np.ptp(y) - 2 * np.spacing(np.abs(y).max()))
    # Shifting must not carry the distribution beyond all outcomes, as it would for a count.
    least, most = 1.0 * (thresholds >= y.max()), 1.0 * (thresholds >= y.min())
    return lambda rows: np.clip(cdf(thresholds - mean[rows, None]), least, most)


def _logit_normal(sample: Sample, thresholds: Floats) -> list[Predictions]:
    """One regression of logit Y on the exposure and the covariates, with normal errors."""
    if sample.outcome.min() <= 0 or sample.outcome.max() >= 1:
        raise FitError("the logit-normal model needs outcomes strictly between 0 and 1")
    basis = sample.for_outcome.basis()
    design, response = np.column_stack([basis, sample.exposed]), logit(sample.outcome)
    beta, _, rank, _ = np.linalg.lstsq(design, response)
    if len(response) <= rank:
        raise ValueError(f"the logit-normal model needs more than {rank} rows")
    sigma = np.sqrt(((response - design @ beta) ** 2).sum() / (len(response) - rank))
    cuts = logit(np.clip(thresholds, 0, 1)) / sigma
    baseline = basis @ beta[:-1]
    return normal_predictions(np.array([baseline, baseline + beta[-1]]) / sigma, cuts)


def normal_predictions(means: Floats, cuts: Floats) -> list[Predictions]:
    """Φ(cut - mean) in each arm, by Chebyshev interpolation where there are many cuts."""

    def at(points: Floats, mean: Floats) -> Predictions:
        return lambda rows: ndtr(points - mean[rows, None])

    # Beyond the means all predictions may be tiny, and interpolation would lose their digits.
    if all(mean.min() <= cuts[0] < cuts[-1] <= mean.max() for mean in means):
        middle, half = (cuts[-1] + cuts[0]) / 2, (cuts[-1] - cuts[0]) / 2
        degree = math.ceil(16 + 8 * half)  # enough for double precision
        if 2 * degree < len(cuts) and degree < MOST_NODES:
            nodes = chebpts1(degree + 1)
            to_series = np.linalg.inv(chebvander(nodes, degree))
            to_cuts = to_series.T @ chebvander((cuts - middle) / half, degree).T
            return [Interpolated(at(middle + half * nodes, mean), to_cuts) for mean in means]
    return [at(cuts, mean) for mean in means]
