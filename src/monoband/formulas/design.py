"""The linear terms of a model, from a formula or a list of columns, as a matrix."""

import math
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import formulaic
import numpy as np
import pandas as pd
from formulaic.parser.types import Factor
from formulaic.parser.types import Term as FormulaicTerm

from monoband.arrays import Floats
from monoband.formulas.notation import Term, parse_formula
from monoband.formulas.transforms import MAX_LEVELS, width
from monoband.formulas.tree import Arithmetic, Comparison, Name, Node, Scope, Transform
from monoband.tables.factors import check_factor
from monoband.tables.rows import Rows, column_names

MAX_COLUMNS = 2000
_MARK = "\0"  # ends each variable's name in Formulaic, so that none is taken for its "Intercept"


class Matrix(NamedTuple):
    """A design matrix without its intercept, against which the factors are still coded."""

    names: list[str]
    values: Floats


@dataclass(frozen=True)
class Columns:
    """A list of columns: numbers as they are, and factors as indicators of the later levels."""

    columns: list[str]

    def width(self, rows: Rows) -> int:
        return _checked_width(
            sum(1 if rows.is_numeric(name) else _levels(rows, name) - 1 for name in self.columns)
        )

    def matrix(self, rows: Rows) -> Matrix:
        names: list[str] = []
        blocks: list[Any] = [np.empty((len(rows), 0))]
        for name in self.columns:
            if rows.is_numeric(name):
                names.append(str(name))
                blocks.append(rows.numbers(name)[:, None])
            else:
                factor = rows.factor(name).array
                names += [f"{name}[T.{level}]" for level in factor.categories[1:]]
                blocks.append(factor.codes[:, None] == np.arange(1, len(factor.categories)))
        return Matrix(names, np.hstack(blocks))


@dataclass(frozen=True)
class Formula:
    """A formula's terms. The first rows fix their levels and knots, so each fit has its own."""

    terms: Sequence[Term]
    text: str = ""  # as the user wrote it

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(name for node in self._variables for name in node.names))

    @property
    def _variables(self) -> list[Node]:
        return list({node.label: node for term in self.terms for node in term}.values())

    def width(self, rows: Rows) -> int:
        """Return an upper bound on the matrix's columns, without building it."""
        factors = {node.label: _factor_levels(node, rows) for node in self._variables}
        blocks = {}
        for term in self.terms:
            numeric = [node for node in term if not factors[node.label]]
            size = math.prod(width(node) if isinstance(node, Transform) else 1 for node in numeric)
            # An interaction with factors also spans what it would without some of them.
            for kept in _subsets([node.label for node in term if factors[node.label]]):
                key = frozenset([*kept, *(node.label for node in numeric)])
                blocks[key] = size * math.prod(factors[label] - 1 for label in kept)
        return _checked_width(sum(size for key, size in blocks.items() if key))

    def matrix(self, rows: Rows) -> Matrix:
        if not self.terms:
            return Matrix([], np.empty((len(rows), 0)))
        _warn_of_logical_interactions(self.terms, rows)
        scope = variables(rows, self.columns)
        with np.errstate(all="ignore"):
            values = {node.label + _MARK: _variable(node, scope, rows) for node in self._variables}
            # Formulaic codes the factors and interactions. It only looks their values up.
            terms = [
                FormulaicTerm(Factor(node.label + _MARK, eval_method="lookup") for node in term)
                for term in self.terms
            ]
            intercept = FormulaicTerm([Factor("1", eval_method="literal")])
            table = formulaic.Formula([intercept, *terms]).get_model_matrix(
                pd.DataFrame(index=range(len(rows))), context=values, na_action="ignore"
            )
        names = [name.replace(_MARK, "") for name in table.columns[1:]]
        matrix = table.to_numpy(float)[:, 1:]
        if not np.isfinite(matrix).all():
            row, term = np.argwhere(~np.isfinite(matrix))[0]
            raise ValueError(f"the term {names[term]} is not finite in row {rows.table.index[row]}")
        return Matrix(names, matrix)


Design = Columns | Formula


def make_design(given: Any, data: pd.DataFrame) -> Design:
    """Return the design for a formula, one column's name, a list of names, or None."""
    if isinstance(given, str) and given not in data.columns:
        return Formula(parse_formula(given), given)
    return Columns([] if given is None else column_names(given))


def variables(rows: Rows, names: Iterable[str]) -> Scope:
    """Return each column as numbers, times or a factor, for an expression to use."""

    def variable(name: str) -> Any:
        if rows.is_numeric(name):
            return rows.numbers(name)
        return rows.table[name] if rows.table[name].dtype.kind in "mM" else rows.factor(name)

    return {name: variable(name) for name in names}


def _variable(node: Node, scope: Scope, rows: Rows) -> Any:
    if isinstance(node, Name) and not rows.is_numeric(node.name):
        return rows.factor(node.name).reset_index(drop=True)
    return node.evaluate(scope) if isinstance(node, Transform) else node.as_numbers(scope)


def _warn_of_logical_interactions(terms: Sequence[Term], rows: Rows) -> None:
    """Warn where R's coding of a logical variable as a factor would give another model."""
    present = {frozenset(node.label for node in term) for term in terms}
    for term in terms:
        for node in term:
            rest = frozenset(other.label for other in term) - {node.label}
            if rest and rest not in present and _is_logical(node, rows):
                warnings.warn(
                    f"in {':'.join(each.label for each in term)}, {node.label} counts as 1 or 0, "
                    "but in R as a factor; put it inside C() for the factor, or inside "
                    "I(1 * (...)) for the number",
                    stacklevel=2,
                )


def _is_logical(node: Node, rows: Rows) -> bool:
    if isinstance(node, Arithmetic) and node.function is np.positive:  # as in I(x > 1)
        return _is_logical(node.operands[0], rows)
    if isinstance(node, Name):
        return rows.table[node.name].dtype.kind == "b"
    return isinstance(node, Comparison)


def _factor_levels(node: Node, rows: Rows) -> int:
    """Return how many levels a variable has, or 0 if it is no factor."""
    if isinstance(node, Name) and not rows.is_numeric(node.name):
        return _levels(rows, node.name)
    if isinstance(node, Transform) and node.name == "C":
        with np.errstate(all="ignore"):
            node.evaluate(variables(rows, node.names))
        return len(node.learned["levels"].categories)
    return 0


def _levels(rows: Rows, name: str) -> int:
    check_factor(rows.table[name], MAX_LEVELS)
    return rows.table[name].nunique()


def _subsets(labels: list[str]) -> Iterable[tuple[str, ...]]:
    return (kept for size in range(len(labels) + 1) for kept in combinations(labels, size))


def _checked_width(columns: int) -> int:
    if columns > MAX_COLUMNS:
        raise ValueError(f"the model has {columns:,} linear terms; the limit is {MAX_COLUMNS:,}")
    return columns
