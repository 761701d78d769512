"""The parametric part g(X, β): a function, an arithmetic expression, a linear formula or none."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.columns import numbers
from monoband.estimators.expressions import Expression
from monoband.estimators.formulas import formula_columns, formula_terms
from monoband.isotonic.inputs import real_array

UserFunction = Callable[[pd.DataFrame, Floats], Any]
OfBeta = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Parametric:
    """`bind` takes rows of data, and returns g and its Jacobian there as functions of β."""

    names: list[str]
    start: Floats
    bind: Callable[[pd.DataFrame], tuple[OfBeta, OfBeta]]
    linear: bool = False


def columns_read(
    parametric: str | UserFunction | None, start: Any, data: pd.DataFrame
) -> list[str]:
    """The columns whose missing values should drop a row."""
    if parametric is None:
        return []
    if isinstance(parametric, str):
        return (
            formula_columns(parametric)
            if start is None
            else _expression(parametric, start, data)[1]
        )
    if not callable(parametric):
        raise ValueError("parametric must be a function or text, such as 'age + dose'")
    # A function does not say what it reads, so see which incomplete columns it cannot do without.
    beta = _starting_values(start)[1]
    incomplete = data.columns[data.isna().any()]
    return [name for name in incomplete if _fails(parametric, data.drop(columns=name), beta)]


def make_parametric(
    parametric: str | UserFunction | None,
    start: Any,
    jacobian: UserFunction | None,
    data: pd.DataFrame,
) -> Parametric:
    if jacobian is not None and not callable(parametric):
        raise ValueError("a jacobian goes with a parametric function")
    if parametric is None:
        if start is not None:
            raise ValueError("start is given, but there is no parametric part")
        return _linear([], lambda rows: np.empty((len(rows), 0)))
    if isinstance(parametric, str) and start is None:
        columns = formula_columns(parametric)
        terms = formula_terms(parametric, data[columns])
        return _linear(terms.names, lambda rows: terms.for_rows(rows[columns]))
    names, beta = _starting_values(start)

    def bind(rows: pd.DataFrame) -> tuple[OfBeta, OfBeta]:
        if isinstance(parametric, str):
            expression, columns = _expression(parametric, start, rows)
            values = {name: numbers(rows[name]) for name in columns}
            g = _checked(
                lambda b: expression.evaluate(values | dict(zip(names, b, strict=True))),
                "g",
                len(rows),
            )
        else:
            g = _checked(lambda b: parametric(rows, b), "g", len(rows))
        if jacobian is None:
            return g, lambda b: _central_differences(g, b, beta)
        return g, _checked(lambda b: jacobian(rows, b), "the jacobian", len(rows), len(beta))

    return Parametric(names, beta, bind)


def _linear(names: list[str], design: Callable[[pd.DataFrame], Floats]) -> Parametric:
    def bind(rows: pd.DataFrame) -> tuple[OfBeta, OfBeta]:
        matrix = design(rows)
        return matrix.dot, lambda _: matrix

    return Parametric(names, np.zeros(len(names)), bind, linear=True)


def _starting_values(start: Any) -> tuple[list[str], Floats]:
    if start is None:
        raise ValueError(
            "a parametric function needs start=, the starting values of its parameters"
        )
    named = isinstance(start, Mapping | pd.Series)
    beta = np.atleast_1d(real_array(list(dict(start).values()) if named else start, "start"))
    if beta.ndim != 1 or beta.size == 0 or not np.isfinite(beta).all():
        raise ValueError("start must hold one finite number per parameter")
    return list(map(str, dict(start))) if named else [f"beta[{j}]" for j in range(len(beta))], beta


def _expression(text: str, start: Any, data: pd.DataFrame) -> tuple[Expression, list[str]]:
    """The parsed expression and the columns in it."""
    if not isinstance(start, Mapping | pd.Series):
        raise ValueError("an expression needs start as a dict by parameter; a formula needs none")
    expression, parameters = Expression(text), _starting_values(start)[0]
    for name in parameters:
        if name in data.columns:
            raise ValueError(f"{name!r} is both a parameter and a column; rename the parameter")
        if name not in expression.names:
            raise ValueError(f"the parameter {name!r} does not occur in {text!r}")
    columns = [name for name in expression.names if name not in parameters]
    if unknown := [name for name in columns if name not in data.columns]:
        raise ValueError(
            f"{unknown[0]!r} is neither a column nor a parameter with a starting value"
        )
    if not columns:
        raise ValueError(f"{text!r} uses no column, so it cannot be told from the intercept")
    return expression, columns


def _fails(function: UserFunction, data: pd.DataFrame, beta: Floats) -> bool:
    try:
        with np.errstate(all="ignore"):
            function(data, beta.copy())
    except (LookupError, AttributeError):
        return True
    except (TypeError, ValueError):  # it met another column's missing values first
        return _fails(function, data.dropna(), beta) if data.isna().any(axis=None) else True
    return False


def _checked(function: Callable[[Floats], Any], name: str, *shape: int) -> OfBeta:
    def checked(beta: Floats) -> Floats:
        with np.errstate(all="ignore"):  # the solver steps back from an overflow
            values = np.asarray(function(beta.copy()), dtype=float)
        if values.shape != shape:
            raise ValueError(f"{name} must return an array of shape {shape}, not {values.shape}")
        return values

    return checked


def _central_differences(g: OfBeta, beta: Floats, start: Floats) -> Floats:
    """Steps are relative to each parameter, so that the units of the data do not matter."""
    steps = 6e-6 * np.maximum(np.abs(beta), 1e-3 * np.where(start == 0, 1, np.abs(start)))
    with np.errstate(invalid="ignore"):
        differences = [g(beta + move) - g(beta - move) for move in np.diag(steps)]
    return np.column_stack(differences) / (2 * steps)
