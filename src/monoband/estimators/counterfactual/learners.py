"""Cross-fitting of scikit-learn-style learners."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.estimators.counterfactual.sample import Covariates, Sample
from monoband.progress import batches
from monoband.tables.factors import is_numeric


def is_learner(model: object) -> bool:
    if isinstance(model, type):
        raise ValueError(f"give a learner such as {model.__name__}(), not its class")
    return callable(getattr(model, "fit", None))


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
        model = _seeded_clone(learner, self.rng)
        weights = {} if self.weights is None else {_weight_keyword(model): self.weights[rows]}
        model.fit(features.iloc[rows], target[rows], **weights)
        return model

    def _average(self, values: Floats, rows: Integers) -> Floats:
        return np.average(values[rows], 0, None if self.weights is None else self.weights[rows])


def _finite(predictions: Floats, learner: Any) -> Floats:
    if not np.isfinite(predictions).all():
        raise FitError(f"{type(learner).__name__} predicted values that are not finite")
    return predictions


def _weight_keyword(learner: Any) -> str:
    """How its `fit` takes sampling weights. A Pipeline passes them on to its last step."""
    if steps := getattr(learner, "steps", None):
        return f"{steps[-1][0]}__{_weight_keyword(steps[-1][1])}"
    accepted = signature(learner.fit).parameters
    if "sample_weight" in accepted:
        return "sample_weight"
    if any(each.kind == each.VAR_KEYWORD for each in accepted.values()):
        inner = getattr(learner, "estimator", None)  # that of a search
        return "sample_weight" if inner is None else _weight_keyword(inner)
    raise ValueError(f"{type(learner).__name__} cannot be fitted with sampling weights")


def features_for(learner: Any, covariates: Covariates) -> pd.DataFrame:
    """Named columns of numbers; or the data's own columns, if the learner codes the factors."""
    names, values = covariates.matrix
    own = covariates.columns().rename(columns=str)
    factors = {name for name, column in own.items() if not is_numeric(column)}
    if factors and _codes_factors(learner, factors):
        return own.reset_index(drop=True)
    # XGBoost and LightGBM refuse such signs as those of site[T.b].
    plain = [name if name in own else _plain(name) for name in names]
    if len(set(plain)) < len(plain):
        plain = [name if name in own else f"{name}_{at}" for at, name in enumerate(plain)]
    return pd.DataFrame(values, columns=plain)


def _plain(term: str) -> str:
    return re.sub(r"[\[\]{}<>:,\"]", "_", re.sub(r"\[(?:T\.)?(.*?)]", r"_\1", term))


def _codes_factors(part: Any, factors: set[str]) -> bool:
    """Whether a learner names a factor, or has an encoder that may be given one."""
    match part:
        case str():
            return part in factors
        case (str(), transformer, columns) if not isinstance(columns, str) or columns in factors:
            # An entry of a ColumnTransformer, whose columns may be chosen by a function.
            return _codes_factors(transformer if callable(columns) else columns, factors)
        case (str(), step) if _has_parameters(step):  # a Pipeline's step, whose name is no column
            return _codes_factors(step, factors)
    is_encoder = _has_parameters(part) and "categories" in part.get_params(deep=False)
    return is_encoder or any(_codes_factors(each, factors) for each in _children(part))


def _seeded_clone(learner: Any, rng: np.random.Generator) -> Any:
    """An unfitted copy, in which whatever had no seed has one."""
    try:
        from sklearn.base import clone
    except ImportError:  # scikit-learn is optional
        model = deepcopy(learner)
    else:
        model = clone(learner, safe=False)
    for part in _parts(model):
        if _has_parameters(part):
            if part.get_params(deep=False).get("random_state", 0) is None:
                part.set_params(random_state=int(rng.integers(2**31)))
        elif getattr(part, "random_state", 0) is None:  # a splitter, such as KFold
            part.random_state = int(rng.integers(2**31))
    return model


def _parts(value: Any) -> Iterator[Any]:
    """A learner and all that is in its parameters: the steps of a pipeline, and so on."""
    yield value
    for child in _children(value):
        yield from _parts(child)


def _children(value: Any) -> Iterable[Any]:
    value = value.get_params(deep=False) if _has_parameters(value) else value
    if isinstance(value, Mapping):
        return value.values()
    return value if isinstance(value, list | tuple | pd.Index) else ()


def _has_parameters(value: Any) -> bool:
    return hasattr(value, "get_params") and not isinstance(value, type)
