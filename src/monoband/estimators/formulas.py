"""Design matrices from a list of columns or from the right-hand side of a formula."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import formulaic
import numpy as np
import pandas as pd
from formulaic.errors import DataMismatchWarning, FormulaicError
from formulaic.parser.types import Factor

from monoband.arrays import Floats
from monoband.estimators.columns import check_factor, is_numeric, numbers
from monoband.estimators.expressions import FUNCTIONS, Expression

MAX_LEVELS = 500


@dataclass(frozen=True)
class Terms:
    """The columns of a design without its intercept, and how to build them for other rows."""

    names: list[str]
    matrix: Floats
    spec: Any

    def for_rows(self, data: pd.DataFrame) -> Floats:
        with warnings.catch_warnings():
            warnings.simplefilter("error", DataMismatchWarning)  # it would code a new level as 0
            return _build(self.spec, data).matrix


def formula_columns(formula: str) -> list[str]:
    """The columns that a formula reads. Terms that are more than arithmetic are refused."""
    try:
        parsed = formulaic.Formula(formula)
    except (FormulaicError, SyntaxError) as error:
        raise ValueError(f"cannot read the formula {formula!r}: {_first_line(error)}") from None
    if not isinstance(parsed, formulaic.SimpleFormula):
        raise ValueError(f"give only the right-hand side of the formula {formula!r}")
    names = []
    for factor in (factor for term in parsed for factor in term.factors):
        if factor.eval_method is Factor.EvalMethod.LOOKUP:
            names.append(factor.expr)
        elif factor.eval_method is Factor.EvalMethod.PYTHON:
            names += Expression(factor.expr, in_formula=True).names
    return list(dict.fromkeys(names))


def formula_terms(formula: str, data: pd.DataFrame) -> Terms:
    """Factors are always coded against an intercept, since every model here has one."""
    for _, column in data.items():
        _check_column(column)
    return _build(formulaic.Formula(f"{formula} + 1"), data)


def column_terms(names: Sequence[str], data: pd.DataFrame) -> Floats:
    """Numeric columns as they are, and others as indicators of all levels but one."""
    blocks: list[Floats] = [np.empty((len(data), 0))]
    for name in names:
        column = data[name]
        _check_column(column)
        if is_numeric(column):
            blocks.append(numbers(column)[:, None])
        else:
            blocks.append(pd.get_dummies(column, drop_first=True).to_numpy(float))
    return np.hstack(blocks)


def _build(spec: Any, data: pd.DataFrame) -> Terms:
    rows = pd.DataFrame({name: _as_variable(data[name]) for name in data}, range(len(data)))
    try:
        with np.errstate(all="ignore"):
            table = spec.get_model_matrix(rows, context=FUNCTIONS, na_action="ignore")
    except DataMismatchWarning:
        raise ValueError("a factor in the formula has a level that the fit has not seen") from None
    except FormulaicError as error:
        raise ValueError(f"cannot evaluate the formula: {_first_line(error)}") from None
    names = [name for name in table.columns if name != "Intercept"]
    matrix = table[names].to_numpy(float)
    if len(faults := np.argwhere(~np.isfinite(matrix))):
        row, term = faults[0]
        raise ValueError(f"the term {names[term]} is not finite in row {data.index[row]}")
    return Terms(names, matrix, table.model_spec)


def _check_column(column: pd.Series) -> None:
    if not is_numeric(column):
        check_factor(column, MAX_LEVELS)


def _as_variable(column: pd.Series) -> Any:
    """Floats, whose powers do not wrap around as integers do, or a factor without unused levels."""
    if is_numeric(column):
        return numbers(column)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return column.cat.remove_unused_categories().array
    return pd.Series(column.to_numpy(), dtype=object)


def _first_line(error: Exception) -> str:
    return str(error).splitlines()[0]
