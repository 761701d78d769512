"""The parametric part: a nonlinear g(X, β), linear terms, both or neither."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, real_array
from monoband.estimators.additive.differences import OfBeta
from monoband.estimators.additive.expression import Expression
from monoband.estimators.additive.user_function import Function, UserFunction
from monoband.formulas.design import Columns, Design, Formula, Matrix, make_design
from monoband.formulas.expressions import parse_expression, summands
from monoband.formulas.tree import Name, Node, Transform
from monoband.tables.dtypes import settle
from monoband.tables.factors import is_numeric
from monoband.tables.rows import Rows, check_columns


class Nonlinear(NamedTuple):
    """`g(rows)` is g at those rows as a function of β, and likewise its derivatives."""

    names: list[str]
    start: Floats
    columns: list[str]
    g: Callable[[Rows], OfBeta]
    jacobian: Callable[[Rows], OfBeta]
    differences: Callable[[Rows], OfBeta] | None = None  # to check a user's Jacobian against


class Parametric(NamedTuple):
    """β lists the parameters of g, then the coefficients of the linear terms."""

    nonlinear: Nonlinear | None
    linear: list[Design]

    @property
    def columns(self) -> list[str]:
        parts = [self.nonlinear, *self.linear] if self.nonlinear else self.linear
        return [name for part in parts for name in part.columns]

    def size(self, rows: Rows) -> int:
        """Return an upper bound on the length of β."""
        own = len(self.nonlinear.names) if self.nonlinear else 0
        return own + sum(design.width(rows) for design in self.linear)

    def terms(self, rows: Rows) -> Matrix:
        matrices = [design.matrix(rows) for design in self.linear or [Columns([])]]
        names = [name for matrix in matrices for name in matrix.names]
        return Matrix(names, np.hstack([matrix.values for matrix in matrices]))

    def value(self, rows: Rows, beta: Floats) -> Floats:
        own = len(self.nonlinear.names) if self.nonlinear else 0
        linear = self.terms(rows).values @ beta[own:]
        return linear + self.nonlinear.g(rows)(beta[:own]) if self.nonlinear else linear

    def gradient(self, rows: Rows, beta: Floats) -> Floats:
        terms = self.terms(rows).values
        if self.nonlinear is None:
            return terms
        own = self.nonlinear.jacobian(rows)(beta[: len(self.nonlinear.names)])
        return np.hstack([own, terms])


def make_parametric(
    parametric: str | Function | None,
    start: Any,
    jacobian: Function | None,
    linear: Any,
    data: pd.DataFrame,
) -> Parametric:
    if jacobian is not None and not (callable(parametric) and callable(jacobian)):
        raise ValueError("a jacobian must be a function, and goes with a parametric function")
    designs = [] if linear is None else [make_design(linear, data)]
    if callable(parametric):
        names, beta = _starting_values(start)
        g = UserFunction(parametric, beta, data.columns)
        columns = g.columns_read(data)
        if jacobian is None:
            return Parametric(Nonlinear(names, beta, columns, g.on, g.differences_on), designs)
        slope = UserFunction(jacobian, beta, data.columns, "the jacobian", beta.shape)
        columns = list(dict.fromkeys(columns + slope.columns_read(data)))
        nonlinear = Nonlinear(names, beta, columns, g.on, slope.on, g.differences_on)
        return Parametric(nonlinear, designs)
    if parametric is None:
        if start is not None:
            raise ValueError("start is given, but there is no parametric part")
        return Parametric(None, designs)
    if not isinstance(parametric, str):
        raise ValueError("parametric must be a function or text, such as 'age + dose'")
    if start is None:
        return Parametric(None, [make_design(parametric, data), *designs])
    if not isinstance(start, Mapping | pd.Series):
        raise ValueError("an expression needs start as a dict by parameter; a formula needs none")
    expression, (names, beta) = parse_expression(parametric), _starting_values(start)
    _check_names(expression, names, data)
    parts, factors = _split_factors(expression, names, data)
    columns = list(
        dict.fromkeys(name for part in parts for name in part.names if name not in names)
    )
    exact = Expression(parts, names, columns)
    nonlinear = Nonlinear(names, beta, columns, exact.on, exact.jacobian_on)
    return Parametric(nonlinear, [Formula([(factor,) for factor in factors]), *designs])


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


def _check_names(expression: Node, parameters: list[str], data: pd.DataFrame) -> None:
    for name in parameters:
        if name in data.columns:
            raise ValueError(f"{name!r} is both a parameter and a column; rename the parameter")
        if name not in expression.names:
            raise ValueError(f"the parameter {name!r} does not occur in {expression.label!r}")
    columns = [name for name in expression.names if name not in parameters]
    if unknown := [name for name in columns if name not in data.columns]:
        raise ValueError(
            f"{unknown[0]!r} is neither a column nor a parameter with a starting value"
        )
    if not columns:
        raise ValueError(
            f"{expression.label!r} uses no column, so it cannot be told from the intercept"
        )
    check_columns(data, columns)


def _split_factors(
    expression: Node, parameters: list[str], data: pd.DataFrame
) -> tuple[list[Node], list[Node]]:
    """Return the summands of g, and the factors that are added to it, as in `... + C(site)`."""

    def has_parameter(part: Node) -> bool:
        return any(name in parameters for name in part.names)

    def is_factor(part: Node) -> bool:
        if has_parameter(part):
            return False
        if isinstance(part, Name):
            return not is_numeric(settle(data[part.name]))
        return isinstance(part, Transform) and part.name == "C"

    parts = summands(expression)
    factors = list(filter(is_factor, parts))
    others = [part for part in parts if part not in factors]
    for part in others:
        if any(isinstance(node, Transform) for node in part.walk()):
            raise ValueError(f"{part.label} cannot be part of an expression; put it in linear=")
        if factors and part.names and not has_parameter(part):
            raise ValueError(
                f"{part.label} has no parameter, so it could be an offset or a linear term; "
                "put the linear terms in linear="
            )
    return others, factors
