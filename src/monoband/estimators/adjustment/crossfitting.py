"""Predicting each row from learners that have not seen it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.estimators.adjustment.learners import (
    fitted_clone,
    predicted_means,
    predicted_probabilities,
)
from monoband.estimators.adjustment.logistic import fitted_probabilities
from monoband.estimators.adjustment.sample import Sample
from monoband.progress import batches


class CrossFitting:
    """One split into folds for all learners. It draws no random numbers until one needs it."""

    def __init__(self, sample: Sample, folds: int, rng: np.random.Generator) -> None:
        self.arms, self.units, self.folds, self.rng = sample.arms, sample.units, folds, rng
        self.weights = None if sample.rows.weights is None else sample.weights

    @cached_property
    def shuffled(self) -> Integers:
        """The rows in random order, since a learner's own folds may well not shuffle them."""
        return self.rng.permutation(self.units.rows)

    @cached_property
    def fold(self) -> Integers:
        fewest = min(map(self.units.count_among, self.arms))
        if not isinstance(self.folds, int | np.integer) or not 2 <= self.folds <= fewest:
            raise ValueError(
                f"folds must be from 2 to the smallest arm's {fewest} {self.units.noun}, not "
                f"{self.folds!r}"
            )
        return self.units.folds(self.arms, self.folds, self.rng)

    def means(
        self, learner: Any, features: pd.DataFrame, target: Floats, eligible: Flags
    ) -> Floats:
        """Predict every row from a clone of the learner fitted to eligible rows of other folds."""
        means = np.empty(len(target))
        for training, held_out in self._splits(eligible):
            if (model := self._fitted(learner, features, target, training)) is None:
                means[held_out] = self._average(target, training)
            else:
                means[held_out] = predicted_means(model, features.iloc[held_out])
        return means

    def probabilities(
        self, learner: Any, features: pd.DataFrame, target: Integers, classes: int, eligible: Flags
    ) -> Floats:
        """Do the same with a classifier, and return rows × classes, which are numbered from 0."""
        probabilities = np.zeros((len(target), classes))
        for training, held_out in self._splits(eligible):
            if (model := self._fitted(learner, features, target, training)) is None:
                probabilities[held_out] = self._average(np.eye(classes)[target], training)
            else:
                seen = np.unique(target[training])
                predicted = predicted_probabilities(model, features.iloc[held_out], seen)
                probabilities[np.ix_(held_out, seen)] = predicted
        return probabilities

    def logistic(self, basis: Floats, classes: Flags) -> Floats:
        """Do the same with the built-in logistic regression, and return classes × rows."""
        probabilities = np.empty(classes.shape)
        weights = np.ones(len(basis)) if self.weights is None else self.weights
        for fold in range(self.folds):
            held_out = self.fold == fold
            fitted = fitted_probabilities(basis, classes, weights * ~held_out)
            probabilities[:, held_out] = fitted[:, held_out]
        return probabilities

    def _splits(self, eligible: Flags) -> Iterator[tuple[Integers, Integers]]:
        fold = self.fold[self.shuffled]
        for batch in batches(self.folds, 1, "cross-fitting"):
            training = self.shuffled[(fold != batch.start) & eligible[self.shuffled]]
            if not len(training):
                raise FitError("one fold holds all clusters of an arm; use more folds")
            yield training, self.shuffled[fold == batch.start]

    def _fitted(
        self, learner: Any, features: pd.DataFrame, target: np.ndarray, rows: Integers
    ) -> Any:
        """Return None for a constant target or no features, which learners refuse."""
        if target[rows].min() == target[rows].max() or features.columns.empty:
            return None
        weights = None if self.weights is None else self.weights[rows]
        return fitted_clone(learner, features.iloc[rows], target[rows], weights, self.rng)

    def _average(self, values: Floats, rows: Integers) -> Floats:
        return np.average(values[rows], 0, None if self.weights is None else self.weights[rows])
