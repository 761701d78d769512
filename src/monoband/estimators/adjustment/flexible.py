"""Corrections for what a regression on listed covariates leaves out.

Two learners predict the regression's residuals from other folds: a ridge regression on squares and
products, which finds smooth bends in few rows, and boosted trees, which find thresholds and
interactions. Each prediction that is borne out becomes a further term, so the regression itself
weighs them, as in stacking (Breiman, 1996).
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri
from scipy.stats import rankdata

from monoband.arrays import Floats, Integers
from monoband.estimators.adjustment.sample import Covariates, Sample

FOLDS = 5
# A prediction is borne out if a score test finds it in the residuals, at the one-sided 5% level.
LEAST_Z = 1.645
PENALTIES = 4.0 ** np.arange(8)
# With more columns there are too many products to learn from, and only the squares are taken.
MOST_MULTIPLIED = 20
# Trees are added until so many more have not lowered the loss.
MOST_TREES, PATIENCE = 300, 10
# These were chosen on the random families of the study `calibration`.
TREES = {
    "num_leaves": 6,
    "max_depth": 4,
    "learning_rate": 0.2,
    "min_data_in_leaf": 10,
    "linear_tree": True,
    "linear_lambda": 20,
    "lambda_l2": 20,
    "max_bin": 63,
    "boost_from_average": False,
    # With one thread and one layout, the result does not depend on the machine's load.
    "num_threads": 1,
    "force_col_wise": True,
    "verbosity": -1,
}


class Misfit(NamedTuple):
    """What a fitted model leaves in each row: its score for a further term, and the variance."""

    covariates: Covariates
    residuals: Floats
    variances: Floats


def with_corrections(sample: Sample, misfits: Iterable[Misfit]) -> Sample:
    """Return the sample with further terms for each model, from that model's own misfits.

    The folds are fixed, so that the estimate does not depend on the user's seed.
    """
    fold = sample.units.folds(sample.arms, FOLDS, np.random.default_rng(0))
    covariates = dict(sample.covariates)
    for misfit in misfits:
        if terms := _corrections(misfit, sample.weights, fold):
            own = covariates[model := misfit.covariates.model]
            covariates[model] = replace(own, corrections=[*own.corrections, *terms])
    return replace(sample, covariates=covariates)


def _corrections(misfit: Misfit, weights: Floats, fold: Integers) -> list[Floats]:
    """Return the learners' predictions that are borne out. Rounding errors alone ask for none."""
    if not misfit.covariates.listed or np.abs(misfit.residuals).max() < 1e-9:
        return []
    # As in a step of Newton's method, least squares on these stands for the model's likelihood.
    # A row with a fair coin's variance counts as one, so that the penalties bind on rare events.
    variances = misfit.variances.clip(1e-6)
    mass, target = 4 * weights * variances, misfit.residuals / variances
    target /= np.sqrt(np.average(target**2, weights=mass))
    features, factors = _features(misfit.covariates)
    quadratic = _quadratic_terms(misfit.covariates, features, factors)
    found = _ridge(quadratic, target, mass, fold), _trees(features, factors, target, mass, fold)
    scores = [mass * target * each for each in found]
    return [
        each
        for each, own in zip(found, scores, strict=True)
        if own.sum() > LEAST_Z * np.linalg.norm(own)
    ]


def _features(covariates: Covariates) -> tuple[Floats, list[int]]:
    """Return normal scores, which no outlier sways, or a factor's codes; and which are factors."""
    features, factors = [], []
    for position, (name, column) in enumerate(covariates.columns().items()):
        if covariates.rows.is_numeric(name):
            features.append(ndtri(rankdata(column) / (len(column) + 1)))
        else:
            features.append(pd.factorize(column)[0])
            factors.append(position)
    return np.column_stack(features).astype(float), factors


def _quadratic_terms(covariates: Covariates, features: Floats, factors: list[int]) -> Floats:
    """Return the features with their squares and products, less what the regression spans."""
    numeric = np.delete(features, factors, axis=1)
    codes = features[:, factors].T.astype(int)
    if numeric.shape[1] + (codes.max(axis=1) + 1).sum() > MOST_MULTIPLIED:
        terms = np.hstack([numeric, numeric**2])
    else:
        columns = np.hstack([numeric, *(np.eye(each.max() + 1)[each] for each in codes)])
        columns -= columns.mean(axis=0)
        first, second = np.triu_indices(columns.shape[1])
        terms = np.hstack([numeric, columns[:, first] * columns[:, second]])
    terms -= covariates.basis @ (covariates.basis.T @ terms / len(terms))
    return terms


def _ridge(terms: Floats, target: Floats, mass: Floats, fold: Integers) -> Floats:
    """Return the out-of-fold predictions at the best penalty, or zeros."""
    held_out = [fold == each for each in np.unique(fold)]
    squares = [terms[rows].T * mass[rows] @ terms[rows] for rows in held_out]
    predictions = np.zeros((len(target), 1 + len(PENALTIES)))
    for rows, own in zip(held_out, squares, strict=True):
        values, vectors = np.linalg.eigh(sum(squares) - own)
        scores = (mass * target * ~rows) @ terms @ vectors
        slopes = vectors @ (scores[:, None] / (values[:, None] + PENALTIES))
        predictions[rows, 1:] = terms[rows] @ slopes
    losses = mass @ (target[:, None] - predictions) ** 2
    return predictions[:, losses.argmin()]


def _trees(
    features: Floats, factors: list[int], target: Floats, mass: Floats, fold: Integers
) -> Floats:
    """Return the out-of-fold predictions of the best number of trees, or zeros."""
    from lightgbm import Booster, Dataset  # slow to import

    table: Any = Dataset(features, target, weight=mass, categorical_feature=factors, params=TREES)
    held_out = [fold == each for each in np.unique(fold)]
    boosters = [
        Booster(TREES, table.subset(np.flatnonzero(~rows))).add_valid(
            table.subset(np.flatnonzero(rows)), "held out"
        )
        for rows in held_out
    ]
    shares, losses, best = np.bincount(fold, mass) / mass.sum(), [1.0], 0
    while len(losses) <= min(MOST_TREES, best + PATIENCE):
        for booster in boosters:
            booster.update()
        losses.append(float(shares @ [booster.eval_valid()[0][2] for booster in boosters]))
        best = int(np.argmin(losses))
    predictions = np.zeros(len(fold))
    for booster, rows in zip(boosters, held_out, strict=True) if best else ():
        predictions[rows] = booster.predict(features[rows], num_iteration=best, num_threads=1)
    return predictions
