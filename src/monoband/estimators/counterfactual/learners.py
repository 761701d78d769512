"""Cross-fitting of scikit-learn-style learners."""

import re
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers
from monoband.errors import FitError
from monoband.estimators.counterfactual.sample import Covariates
from monoband.progress import batches
from monoband.tables.factors import is_numeric


def is_learner(model: object) -> bool:
    if isinstance(model, type):
        raise ValueError(f"give a learner such as {model.__name__}(), not its class")
    return callable(getattr(model, "fit", None))


class CrossFitting:
    """One split into folds for all learners. It draws no random numbers until one needs it."""

    def __init__(self, exposed: Flags, folds: int, rng: np.random.Generator) -> None:
        self.exposed, self.folds, self.rng = exposed, folds, rng

    @cached_property
    def shuffled(self) -> Integers:
        """The rows in random order, since a learner's own folds may well not shuffle them."""
        return self.rng.permutation(len(self.exposed))

    @cached_property
    def fold(self) -> Integers:
        """Each row's fold, with each arm spread evenly over the folds."""
        smaller_arm = min(self.exposed.sum(), (~self.exposed).sum())
        if not isinstance(self.folds, int | np.integer) or not 2 <= self.folds <= smaller_arm:
            raise ValueError(
                f"folds must be from 2 to the smaller arm's {smaller_arm} rows, not {self.folds!r}"
            )
        rows = len(self.exposed)
        fold = np.empty(rows, int)
        fold[np.lexsort((self.rng.random(rows), self.exposed))] = np.arange(rows) % self.folds
        return fold

    def predict(
        self, learner: Any, features: pd.DataFrame, target: Floats | Flags, eligible: Flags
    ) -> Floats:
        """Predict every row from a clone of the learner fitted to eligible rows of other folds.

        For a true-or-false target, the prediction is the probability of true.
        """
        predictions, fold = np.empty(len(target)), self.fold[self.shuffled]
        for batch in batches(self.folds, 1, "cross-fitting"):
            held_out = self.shuffled[fold == batch.start]
            training = self.shuffled[(fold != batch.start) & eligible[self.shuffled]]
            known = target[training]
            if known.min() == known.max() or features.columns.empty:  # which learners refuse
                predictions[held_out] = known.mean()
                continue
            model = _seeded_clone(learner, self.rng)
            if target.dtype == bool:
                model.fit(features.iloc[training], known.astype(int))
                predicted = np.asarray(model.predict_proba(features.iloc[held_out]))[:, 1]
            else:
                model.fit(features.iloc[training], known)
                predicted = np.ravel(model.predict(features.iloc[held_out]))
            predictions[held_out] = predicted
        if not np.isfinite(predictions).all():
            raise FitError(f"{type(learner).__name__} predicted values that are not finite")
        if target.dtype == bool and np.abs(predictions - 0.5).max() > 0.5 + 1e-6:
            raise ValueError(f"{type(learner).__name__} predicted probabilities outside [0, 1]")
        return predictions.clip(0, 1) if target.dtype == bool else predictions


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
