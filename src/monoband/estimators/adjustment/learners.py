"""scikit-learn's protocol: what a learner is given, how it is fitted, and what it must return."""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from inspect import signature
from typing import Any, Protocol

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.adjustment.sample import Covariates
from monoband.tables.factors import is_numeric

# A row's probabilities may miss a sum of 1 by this much, as rounded ones do.
SUM_TOLERANCE = 0.01


class Learner(Protocol):
    """A model in scikit-learn's style. It also has `predict`, or `predict_proba`."""

    def fit(self, features: pd.DataFrame, labels: np.ndarray, /) -> object: ...


def is_learner(model: object) -> bool:
    if isinstance(model, type):
        raise ValueError(f"give a learner such as {model.__name__}(), not its class")
    return callable(getattr(model, "fit", None))


def is_classifier(learner: Any) -> bool:
    """Tell whether a learner predicts classes. Some have `predict_proba` only once fitted."""
    # Whoever made one of scikit-learn's estimators has imported it.
    base = sys.modules.get("sklearn.base")
    is_declared = base and isinstance(learner, base.BaseEstimator) and base.is_classifier(learner)
    return bool(is_declared) or hasattr(learner, "predict_proba")


def fitted_clone(
    learner: Any,
    features: pd.DataFrame,
    target: np.ndarray,
    weights: Floats | None,
    rng: np.random.Generator,
) -> Any:
    model = _seeded_clone(learner, rng)
    if weights is None:
        model.fit(features, target)
        return model
    keyword = _weight_keyword(model)
    sklearn = sys.modules.get("sklearn")
    # Only metadata routing takes the weights to the score of every search.
    if sklearn and (
        sklearn.get_config()["enable_metadata_routing"] or any(map(_is_search, _parts(model)))
    ):
        with sklearn.config_context(enable_metadata_routing=True):
            _request_weights(model)
            try:
                model.fit(features, target, sample_weight=weights)
            except NotImplementedError as error:
                raise ValueError(f"sampling weights cannot reach the learner: {error}") from error
    else:
        model.fit(features, target, **{keyword: weights})
    return model


def predicted_means(model: Any, features: pd.DataFrame) -> Floats:
    means = _predictions(model, "predict", features)
    if means.size != len(features):
        raise ValueError(
            f"{type(model).__name__}.predict must give one value for each of {len(features):,} "
            f"rows, but gave the shape {means.shape}"
        )
    return means.ravel()


def predicted_probabilities(model: Any, features: pd.DataFrame, classes: np.ndarray) -> Floats:
    """Return rows × `classes`, which are the sorted classes that the model was fitted to."""
    name, probabilities = type(model).__name__, _predictions(model, "predict_proba", features)
    columns = np.asarray(getattr(model, "classes_", classes))
    if not np.array_equal(np.sort(columns, axis=None), classes):
        raise ValueError(
            f"{name}.classes_ is {columns}, but it was fitted to the classes {classes}"
        )
    if probabilities.shape != (shape := (len(features), len(classes))):
        raise ValueError(
            f"{name}.predict_proba must give a column for each class, in the shape {shape}, but "
            f"gave {probabilities.shape}"
        )
    if np.abs(probabilities - 0.5).max() > 0.5 + 1e-6:
        raise ValueError(f"{name} predicted probabilities outside [0, 1]")
    if np.abs(probabilities.sum(axis=1) - 1).max() > SUM_TOLERANCE:
        raise ValueError(f"{name} predicted probabilities that do not add up to 1")
    return probabilities[:, np.argsort(columns)].clip(0, 1)


def _predictions(model: Any, method: str, features: pd.DataFrame) -> Floats:
    if not hasattr(model, method):
        raise ValueError(f"{type(model).__name__} needs a {method} method")
    predictions = np.asarray(getattr(model, method)(features), float)
    if not np.isfinite(predictions).all():
        raise FitError(f"{type(model).__name__} predicted values that are not finite")
    return predictions


def _weight_keyword(learner: Any) -> str:
    """Name the argument of `fit` for sampling weights. A Pipeline gives them to its last step."""
    if steps := getattr(learner, "steps", None):
        return f"{steps[-1][0]}__{_weight_keyword(steps[-1][1])}"
    accepted = signature(learner.fit).parameters
    if "sample_weight" in accepted:
        return "sample_weight"
    if any(each.kind == each.VAR_KEYWORD for each in accepted.values()):
        inner = getattr(learner, "estimator", None)
        return "sample_weight" if inner is None else _weight_keyword(inner)
    raise ValueError(f"{type(learner).__name__} cannot be fitted with sampling weights")


def _is_search(part: Any) -> bool:
    return _has_parameters(part) and {"estimator", "scoring"} <= part.get_params(deep=False).keys()


def _request_weights(model: Any) -> None:
    """Have each part that can be fitted or scored with weights ask the router for them."""
    for part in filter(_has_parameters, _parts(model)):
        for method in ("set_fit_request", "set_score_request"):
            request = getattr(part, method, None)
            if request and "sample_weight" in signature(request).parameters:
                request(sample_weight=True)
        if _is_search(part) and part.scoring is not None:
            part.set_params(scoring=_weighted_scorer(part.scoring))


def _weighted_scorer(scoring: Any) -> Any:
    from sklearn.metrics import get_scorer

    if isinstance(scoring, Mapping):
        return {name: _weighted_scorer(each) for name, each in scoring.items()}
    if isinstance(scoring, list | tuple | set):
        return {name: _weighted_scorer(name) for name in scoring}
    if not hasattr(scorer := get_scorer(scoring), "set_score_request"):
        raise ValueError(
            "a search's own scoring function cannot be given sampling weights; use the name of a "
            "score, or make_scorer"
        )
    return scorer.set_score_request(sample_weight=True)


def features_for(learner: Any, covariates: Covariates) -> pd.DataFrame:
    """Return named columns of numbers, or the data's own if the learner codes the factors."""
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
    """Return whether a learner names a factor, or has an encoder that may be given one."""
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
    """Return an unfitted copy, in which every part that had no seed has one."""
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
    """Yield a learner and all that is in its parameters, such as the steps of a pipeline."""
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
