"""Corrections for what a regression on listed covariates leaves out.

Learners predict the regression's residuals from other folds. Ridge regressions on products of two
columns, and of three, find bends and interactions in few rows. Boosted trees find thresholds. Each
prediction that is borne out becomes a further term, so the regression itself weighs them, as in
stacking (Breiman, 1996).
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

from monoband.arrays import Flags, Floats, Integers
from monoband.estimators.adjustment.sample import Covariates, Sample, orthogonal_basis

FOLDS = 5
# A prediction is borne out if a score test finds it in the residuals, at the one-sided 5% level.
LEAST_Z = 1.645
PENALTIES = 4.0 ** np.arange(8)
# More products of one order are too many to learn from, and more entries take too much memory.
MOST_PRODUCTS, MOST_ENTRIES = 190, 15_000_000
# Trees are added until so many more have not lowered the loss.
MOST_TREES, PATIENCE = 300, 10
# These were chosen on the random families of the study `adjusted`.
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
    if not any(each.listed for each in sample.covariates.values()):
        return sample
    fold = sample.units.folds(sample.arms, FOLDS, np.random.default_rng(0))
    held_out = [fold == each for each in np.unique(fold)]
    features: dict[tuple[str, ...], _Features] = {}
    terms: dict[str, list[Floats]] = defaultdict(list)
    for misfit in misfits:
        # Rounding errors alone ask for no correction.
        if (listed := tuple(misfit.covariates.listed)) and np.abs(misfit.residuals).max() > 1e-9:
            if listed not in features:
                features[listed] = _Features.of(misfit.covariates)
            terms[misfit.covariates.model] += _borne_out(
                misfit, features[listed], sample.weights, held_out
            )
    corrected = {
        model: replace(
            each,
            basis=orthogonal_basis(np.column_stack([each.matrix.values, *terms[model]])),
            is_corrected=True,
        )
        for model, each in sample.covariates.items()
        if terms[model]
    }
    return replace(sample, covariates=sample.covariates | corrected)


class _Features(NamedTuple):
    values: Floats  # normal scores, which no outlier sways, or a factor's codes
    factors: list[int]  # their positions
    products: list[Floats]  # of two columns, and of three, less what the regression spans

    @classmethod
    def of(cls, covariates: Covariates) -> "_Features":
        columns, factors = [], []
        for position, (name, column) in enumerate(covariates.columns().items()):
            if covariates.rows.is_numeric(name):
                columns.append(ndtri(column.rank().to_numpy(float) / (len(column) + 1)))
            else:
                columns.append(pd.factorize(column)[0])
                factors.append(position)
        values, basis = np.column_stack(columns).astype(float), covariates.basis
        numeric, codes = np.delete(values, factors, 1), [columns[at] for at in factors]
        products = [
            np.hstack([numeric, numeric**2, _products(numeric, codes, 2)]),
            _products(numeric, codes, 3),
            # Trees cannot find their way into an interaction of thresholds with no main effects.
            _products(np.sign(numeric), codes, 3),
        ]
        for terms in products:
            terms -= basis @ (basis.T @ terms / len(basis))
        return cls(values, factors, products)


def _products(numeric: Floats, factors: list[Integers], order: int) -> Floats:
    """Return the products of so many columns, leaving out the widest factors if need be, or all."""
    most, columns = min(MOST_PRODUCTS, MOST_ENTRIES / len(numeric)), numeric
    for codes in sorted(factors, key=np.max):
        if math.comb(columns.shape[1] + codes.max() + 1, order) <= most:
            columns = np.column_stack([columns, np.eye(codes.max() + 1)[codes]])
    count = math.comb(columns.shape[1], order)
    products, centred = (
        np.empty((count * (count <= most), len(numeric))),
        columns.T - columns.T.mean(1, keepdims=True),
    )
    for product, chosen in zip(products, combinations(centred, order), strict=False):
        product[:] = math.prod(chosen)
    return products.T


def _borne_out(
    misfit: Misfit, features: _Features, weights: Floats, held_out: list[Flags]
) -> list[Floats]:
    """Return those of the learners' predictions that a score test finds in the residuals."""
    # As in a step of Newton's method, least squares on these stands for the model's likelihood.
    # A row with a fair coin's variance counts as one, so that the penalties bind on rare events.
    variances = misfit.variances.clip(1e-6)
    mass, target = 4 * weights * variances, misfit.residuals / variances
    target /= np.sqrt(np.average(target**2, weights=mass))
    found = [_ridge(terms, target, mass, held_out) for terms in features.products]
    found.append(_trees(features, target, mass, held_out))
    return [
        each
        for each in found
        if (scores := mass * target * each).sum() > LEAST_Z * np.linalg.norm(scores)
    ]


def _ridge(terms: Floats, target: Floats, mass: Floats, held_out: list[Flags]) -> Floats:
    """Return the out-of-fold predictions at the best penalty, or zeros."""
    squares = [terms[rows].T * mass[rows] @ terms[rows] for rows in held_out]
    total, predictions = sum(squares), np.zeros((len(target), 1 + len(PENALTIES)))
    for rows, own in zip(held_out, squares, strict=True):
        values, vectors = np.linalg.eigh(total - own)
        scores = (mass * target * ~rows) @ terms @ vectors
        slopes = vectors @ (scores[:, None] / (values[:, None] + PENALTIES))
        predictions[rows, 1:] = terms[rows] @ slopes
    losses = mass @ (target[:, None] - predictions) ** 2
    return predictions[:, losses.argmin()]


def _trees(features: _Features, target: Floats, mass: Floats, held_out: list[Flags]) -> Floats:
    """Return the out-of-fold predictions of the best number of trees, or zeros."""
    from lightgbm import Booster, Dataset  # slow to import

    values, factors, _ = features
    table: Any = Dataset(values, target, weight=mass, categorical_feature=factors, params=TREES)
    boosters = [
        Booster(TREES, table.subset(np.flatnonzero(~rows))).add_valid(
            table.subset(np.flatnonzero(rows)), "held out"
        )
        for rows in held_out
    ]
    shares, losses, best = held_out @ mass / mass.sum(), [1.0], 0
    while len(losses) <= min(MOST_TREES, best + PATIENCE):
        for booster in boosters:
            booster.update()
        losses.append(float(shares @ [booster.eval_valid()[0][2] for booster in boosters]))
        best = int(np.argmin(losses))
    predictions = np.zeros(len(target))
    for booster, rows in zip(boosters, held_out, strict=True) if best else ():
        predictions[rows] = booster.predict(values[rows], num_iteration=best, num_threads=1)
    return predictions
