"""Models for P(Y ≤ t | exposure, covariates)."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.special import logit, ndtr, ndtri

from monoband.arrays import Flags, Floats
from monoband.errors import FitError
from monoband.estimators.adjustment.crossfitting import CrossFitting
from monoband.estimators.adjustment.flexible import Misfit
from monoband.estimators.adjustment.learners import features_for, is_classifier, is_learner
from monoband.estimators.adjustment.leverage import residual_inflation
from monoband.estimators.adjustment.methods import describe_learner, describe_terms, in_each_arm
from monoband.estimators.adjustment.sample import Sample
from monoband.estimators.adjustment.terms import Terms
from monoband.estimators.adjustment.weighting import Weighting
from monoband.estimators.counterfactual.residuals import EmpiricalCDF
from monoband.estimators.counterfactual.tied import LogisticInScore, is_tied
from monoband.inference.influence import BLOCK_ENTRIES
from monoband.inference.units import Index
from monoband.progress import batches

NAMED = ("auto", "linear", "logit-normal")
# With more nodes, interpolating is no faster than the normal distribution function itself.
MOST_NODES = 150

# One arm's predictions for some rows: rows × thresholds.
Predictions = Callable[[Index], Floats]


@dataclass(frozen=True)
class Interpolated:
    """Predictions so smooth in the threshold that a few nodes give them all, up to rounding."""

    at_nodes: Predictions
    to_thresholds: Floats  # nodes × thresholds

    def __call__(self, rows: Index) -> Floats:
        return self.at_nodes(rows) @ self.to_thresholds


def stores_predictions(model: Any) -> bool:
    """Return whether the model's predictions are held for all rows and thresholds at once."""
    return isinstance(model, Mapping) or is_classifier(model)


def fit_outcome(
    model: Any, sample: Sample, thresholds: Floats, cross_fitting: CrossFitting
) -> list[Predictions]:
    """Return each arm's predictions, from a named model, a learner, or the user's own values."""
    y, levels = sample.outcome, sample.levels.labels
    if isinstance(model, Mapping):
        if set(model) != set(levels):
            raise ValueError(f"outcome_model needs predictions for {levels.tolist()}")
        return [
            sample.probabilities(
                model[level], f"outcome_model[{level!r}]", thresholds.shape
            ).__getitem__
            for level in levels
        ]
    if is_learner(model):
        features = features_for(model, sample.for_outcome)
        if is_classifier(model):
            classify = partial(cross_fitting.probabilities, model, features)
            return [
                np.column_stack(
                    [classify(1 * (y <= t), 2, arm)[:, 1] for t in thresholds]
                ).__getitem__
                for arm in sample.arms
            ]
        means = [cross_fitting.means(model, features, y, arm) for arm in sample.arms]
    elif not isinstance(model, str) or model not in NAMED:
        raise ValueError(
            f"outcome_model must be {', '.join(map(repr, NAMED))}, a learner, or a dict of "
            "predictions by exposure level"
        )
    elif model == "logit-normal":
        return _logit_normal(sample, thresholds)
    else:
        means = _linear_means(model, sample)
    link = LogisticInScore if _takes_logistic(model, sample) else _shifted_residuals
    if _takes_scores(model, sample):
        scores = _response(model, sample)
        # A threshold goes midway between the scores on either side of it.
        below, padded = (
            y.searchsorted(thresholds, "right"),
            np.r_[scores[0] - 1, scores, scores[-1] + 1],
        )
        y, thresholds = scores, (padded[below] + padded[below + 1]) / 2
    by_arm = zip(means, sample.arms, strict=True)
    return [link(mean, y, sample.weights, arm, thresholds) for mean, arm in by_arm]


def aipw_terms(
    sample: Sample, thresholds: Floats, weighting: Weighting, predictions: Sequence[Predictions]
) -> Terms:
    models = [partial(_with_residuals, each, sample.outcome, thresholds) for each in predictions]
    below, above = _unknown(weighting, predictions, len(thresholds))
    inflation = residual_inflation(sample, weighting)
    return Terms(weighting, sample.units, models, inflation, np.ones(below.shape), below, above)


def _with_residuals(
    predict: Predictions, y: Floats, thresholds: Floats, rows: Index
) -> tuple[Floats, Floats]:
    predicted = predict(rows)
    return predicted, (y[rows, None] <= thresholds) - predicted


def _unknown(
    weighting: Weighting, predictions: Sequence[Predictions], points: int
) -> tuple[Floats, Floats]:
    """Return how far the truth may lie below and above, for the share left to the outcome model."""
    shares = (1 - weighting.represented) * weighting.population
    below = np.zeros((len(shares), points))
    for total, share, predict in zip(below, shares, predictions, strict=True):
        rows = np.flatnonzero(share)
        for block in batches(len(rows), BLOCK_ENTRIES // points, "extrapolating"):
            total += share[rows[block]] @ predict(rows[block])
    return below, shares.sum(axis=1)[:, None] - below


def outcome_misfits(model: Any, sample: Sample) -> Iterator[Misfit]:
    if isinstance(model, str) and model in NAMED:
        response = _response(model, sample)
        residuals = response - np.choose(sample.arm, _linear_means(model, sample))
        yield Misfit(
            sample.for_outcome, residuals / (np.ptp(response) or 1), np.full(len(response), 0.25)
        )


def describe_outcome_model(model: Any, sample: Sample, folds: int) -> str:
    """Return the sentence of a methods paragraph on the model that `fit_outcome` fits."""
    if isinstance(model, Mapping):
        return "Predictions of the outcome's conditional distribution were supplied."
    terms = describe_terms(sample.for_outcome)
    if is_learner(model):
        regression = describe_learner(model, sample.for_outcome, folds)
        if is_classifier(model):
            return f"The outcome model{in_each_arm(sample)} was, at each threshold, {regression}."
    elif model == "logit-normal":
        return (
            f"The outcome model was a normal linear regression of the outcome's logit {terms}, "
            "with an intercept for each arm."
        )
    else:
        regression = (
            f"a linear regression {'of normal scores ' * _takes_scores(model, sample)}{terms}"
        )
    link = (
        "a logistic regression at each threshold on its fitted values"
        if _takes_logistic(model, sample)
        else "the empirical distribution of its residuals"
    )
    return f"The outcome model{in_each_arm(sample)} was {regression}, with {link}."


def _response(model: str, sample: Sample) -> Floats:
    """Return what the named model's regression is of."""
    y = sample.outcome
    if model == "logit-normal":
        if y.min() <= 0 or y.max() >= 1:
            raise FitError("the logit-normal model needs outcomes strictly between 0 and 1")
        return logit(y)
    if not _takes_scores(model, sample):
        return y
    _, value = np.unique(y, return_inverse=True)
    mass = np.bincount(value, sample.weights) / sample.weights.sum()
    return ndtri((np.cumsum(mass) - mass / 2).clip(max=1 - 1e-15))[value]


def _takes_logistic(model: Any, sample: Sample) -> bool:
    """Return whether the fitted values go into a logistic regression at each threshold."""
    return model != "linear" and is_tied(sample.outcome)


def _takes_scores(model: Any, sample: Sample) -> bool:
    """Return whether the regression is of normal scores, which no long tail can sway.

    A formula is taken to be written for the outcome itself, unless that is tied.
    """
    return model == "auto" and (bool(sample.for_outcome.listed) or is_tied(sample.outcome))


def _linear_means(model: str, sample: Sample) -> list[Floats]:
    """Return every row's fitted value from each arm's linear regression."""

    def fit(basis: Floats) -> list[Floats]:
        response = _response(model, sample)
        return [_least_squares(basis, response, sample.weights, arm) for arm in sample.arms]

    return sample.for_outcome.fitted("outcome", fit)


def _least_squares(basis: Floats, y: Floats, weights: Floats, arm: Flags) -> Floats:
    origin, root = y[arm].mean(), np.sqrt(weights[arm])
    weighted = basis[arm] * root[:, None]
    return origin + basis @ np.linalg.lstsq(weighted, (y[arm] - origin) * root, rcond=1e-10)[0]


def _shifted_residuals(
    mean: Floats, y: Floats, weights: Floats, arm: Flags, thresholds: Floats
) -> Predictions:
    """Return the distribution of the arm's residuals, moved to each row's predicted mean."""
    # A tie between an outcome and a threshold must survive the rounding of the means.
    rounding = 1e-9 * np.ptp(y) + 2 * np.spacing(np.abs(y).max())
    cdf = EmpiricalCDF((y - mean)[arm] - rounding, weights[arm])
    # Shifting must not carry the distribution beyond all outcomes, as it would for a count.
    least, most = 1.0 * (thresholds >= y.max()), 1.0 * (thresholds >= y.min())
    return partial(_shifted, cdf, thresholds, mean, bounds=(least, most))


def _shifted(
    cdf: Callable[[Floats], Floats],
    points: Floats,
    mean: Floats,
    rows: Index,
    bounds: tuple[Floats, Floats] | None = None,
) -> Floats:
    """Return a distribution function at the points, once it is moved to each row's mean."""
    shares = cdf(points - mean[rows, None])
    return shares if bounds is None else np.clip(shares, *bounds)


def _logit_normal(sample: Sample, thresholds: Floats) -> list[Predictions]:
    """Fit one regression of logit Y on the exposure and the covariates, with normal errors."""
    basis, root = sample.for_outcome.basis, np.sqrt(sample.weights)
    design = np.column_stack([basis, *sample.arms[1:]]) * root[:, None]
    response = _response("logit-normal", sample) * root
    beta, _, rank, _ = np.linalg.lstsq(design, response)
    if len(response) <= rank:
        raise ValueError(f"the logit-normal model needs more than {rank} rows")
    sigma = np.sqrt(((response - design @ beta) ** 2).sum() / (len(response) - rank))
    cuts = logit(np.clip(thresholds, 0, 1)) / sigma
    slopes, effects = np.split(beta, [basis.shape[1]])
    return normal_predictions((basis @ slopes + np.append(0, effects)[:, None]) / sigma, cuts)


def normal_predictions(means: Floats, cuts: Floats) -> list[Predictions]:
    """Return Φ(cut - mean) in each arm, by Chebyshev interpolation where there are many cuts."""

    def at(points: Floats, mean: Floats) -> Predictions:
        return partial(_shifted, ndtr, points, mean)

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
