"""Predicting each row from learners that have not seen it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.estimators.adjustment.learners import seeded_clone, weight_keyword
from monoband.estimators.adjustment.sample import Sample
from monoband.progress import batches


class CrossFitting:
    """One split into folds for all learners. It draws no random numbers until one needs it."""

    def __init__(self, sample: Sample, folds: int, rng: np.random.Generator) -> None:
        self.arm, self.units, self.folds, self.rng = sample.arm, sample.units, folds, rng
        self.weights = None if sample.rows.weights is None else sample.weights

    @cached_property
    def shuffled(self) -> Integers:
        """The rows in random order, since a learner's own folds may well not shuffle them."""
        return self.rng.permutation(len(self.arm))

    @cached_property
    def fold(self) -> Integers:
        """Each row's fold. A cluster stays whole, and each arm is spread evenly over the folds."""
        present = self.units.sums(np.eye(self.arm.max() + 1)[self.arm]) > 0
        fewest, count = present.sum(axis=0).min(), self.units.count
        if not isinstance(self.folds, int | np.integer) or not 2 <= self.folds <= fewest:
            raise ValueError(
                f"folds must be from 2 to the smallest arm's {fewest} "
                f"{'clusters' if self.units.are_clusters else 'rows'}, not {self.folds!r}"
            )
        fold = np.empty(count, int)
        fold[np.lexsort((self.rng.random(count), *present.T))] = np.arange(count) % self.folds
        return fold if self.units.codes is None else fold[self.units.codes]

    def means(
        self, learner: Any, features: pd.DataFrame, target: Floats, eligible: Flags
    ) -> Floats:
        """Predict every row from a clone of the learner fitted to eligible rows of other folds."""
        means = np.empty(len(target))
        for training, held_out in self._splits(eligible):
            if (model := self._fitted(learner, features, target, training)) is None:
                means[held_out] = self._average(target, training)
            else:
                means[held_out] = np.ravel(model.predict(features.iloc[held_out]))
        return _finite(means, learner)

    def chances(
        self, learner: Any, features: pd.DataFrame, target: Integers, classes: int, eligible: Flags
    ) -> Floats:
        """The same for a classifier: rows × classes, which are numbered from 0."""
        chances = np.zeros((len(target), classes))
        for training, held_out in self._splits(eligible):
            if (model := self._fitted(learner, features, target, training)) is None:
                chances[held_out] = self._average(np.eye(classes)[target], training)
            else:
                seen = np.ix_(held_out, np.unique(target[training]))
                chances[seen] = np.asarray(model.predict_proba(features.iloc[held_out]))
        if np.abs(_finite(chances, learner) - 0.5).max() > 0.5 + 1e-6:
            raise ValueError(f"{type(learner).__name__} predicted probabilities outside [0, 1]")
        return chances.clip(0, 1)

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
        """None for a constant target or no features, which learners refuse."""
        if target[rows].min() == target[rows].max() or features.columns.empty:
            return None
        model = seeded_clone(learner, self.rng)
        weights = {} if self.weights is None else {weight_keyword(model): self.weights[rows]}
        model.fit(features.iloc[rows], target[rows], **weights)
        return model

    def _average(self, values: Floats, rows: Integers) -> Floats:
        return np.average(values[rows], 0, None if self.weights is None else self.weights[rows])


def _finite(predictions: Floats, learner: Any) -> Floats:
    if not np.isfinite(predictions).all():
        raise FitError(f"{type(learner).__name__} predicted values that are not finite")
    return predictions
