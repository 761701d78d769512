"""Cross-fitting of scikit-learn-style learners."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.progress import batches


def is_learner(model: object) -> bool:
    return hasattr(model, "fit")


def assign_folds(exposed: Flags, folds: int, rng: np.random.Generator) -> Integers:
    """A random fold for each row, with each arm spread evenly over the folds."""
    smaller_arm = min(exposed.sum(), (~exposed).sum())
    if not isinstance(folds, int) or not 2 <= folds <= smaller_arm:
        raise ValueError(
            f"folds must be from 2 to the smaller arm's {smaller_arm} rows, not {folds!r}"
        )
    fold = np.empty(len(exposed), int)
    fold[np.lexsort((rng.random(len(exposed)), exposed))] = np.arange(len(exposed)) % folds
    return fold


def cross_predict(
    learner: Any, covariates: Floats, target: Floats | Flags, eligible: Flags, fold: Integers
) -> Floats:
    """Predict every row from a copy of the learner fitted to the eligible rows of other folds.

    For a true-or-false target, the prediction is the probability of true.
    """
    predictions = np.empty(len(target))
    for held_out in _folds(fold):
        training = eligible & ~held_out
        if target[training].min() == target[training].max():  # classifiers refuse a single class
            predictions[held_out] = target[training][0]
            continue
        model = deepcopy(learner)
        if target.dtype == bool:
            model.fit(covariates[training], target[training].astype(int))
            predictions[held_out] = model.predict_proba(covariates[held_out])[:, 1]
        else:
            model.fit(covariates[training], target[training])
            predictions[held_out] = np.ravel(model.predict(covariates[held_out]))
    if not np.isfinite(predictions).all():
        raise ValueError(f"{type(learner).__name__} predicted values that are not finite")
    return predictions


def _folds(fold: Integers) -> Iterator[Flags]:
    for batch in batches(int(fold.max()) + 1, 1, "cross-fitting"):
        yield fold == batch.start
