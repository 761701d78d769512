"""A g that is given as an expression: its value, and its exact Jacobian by the chain rule."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from monoband.arrays import Floats
from monoband.estimators.additive.differences import OfBeta
from monoband.formulas.design import variables
from monoband.formulas.tree import Arithmetic, Name, Node, Scope
from monoband.tables.rows import Rows

# Each function's derivative in each of its arguments, given its value f and those arguments.
DERIVATIVES: dict[Any, list[Callable[..., Any]]] = {
    np.add: [lambda f, x, y: 1, lambda f, x, y: 1],
    np.subtract: [lambda f, x, y: 1, lambda f, x, y: -1],
    np.multiply: [lambda f, x, y: y, lambda f, x, y: x],
    np.divide: [lambda f, x, y: 1 / y, lambda f, x, y: -f / y],
    np.power: [lambda f, x, y: _product(y, x ** (y - 1)), lambda f, x, y: _product(f, np.log(x))],
    np.negative: [lambda f, x: -1],
    np.positive: [lambda f, x: 1],
    np.abs: [lambda f, x: np.sign(x)],
    np.arctan: [lambda f, x: 1 / (1 + x * x)],
    np.cos: [lambda f, x: -np.sin(x)],
    np.exp: [lambda f, x: f],
    expit: [lambda f, x: f * (1 - f)],
    np.log: [lambda f, x: 1 / x],
    np.log10: [lambda f, x: 1 / (x * math.log(10))],
    np.log1p: [lambda f, x: 1 / (1 + x)],
    np.log2: [lambda f, x: 1 / (x * math.log(2))],
    np.sin: [lambda f, x: np.cos(x)],
    np.sqrt: [lambda f, x: 0.5 / f],
    np.tan: [lambda f, x: 1 + f * f],
    np.tanh: [lambda f, x: 1 - f * f],
}


class Expression(NamedTuple):
    parts: list[Node]  # which add up to it
    parameters: list[str]
    columns: list[str]

    def on(self, rows: Rows) -> OfBeta:
        """Return g at these rows, as a function of β."""
        scope = dict(variables(rows, self.columns))

        def g(beta: Floats) -> Floats:
            scope.update(zip(self.parameters, beta, strict=True))
            with np.errstate(all="ignore"):  # the solver steps back from an overflow
                return sum((part.as_numbers(scope) for part in self.parts), np.zeros(len(rows)))

        return g

    def jacobian_on(self, rows: Rows) -> OfBeta:
        """Return g's derivatives at these rows, as a function of β."""
        scope = dict(variables(rows, self.columns))

        def jacobian(beta: Floats) -> Floats:
            scope.update(zip(self.parameters, beta, strict=True))
            derivatives = np.zeros((len(beta), len(rows)))
            with np.errstate(all="ignore"):
                for part in self.parts:
                    for number, term in self._differentiate(part, scope)[1]:
                        derivatives[number] += term
            return derivatives.T

        return jacobian

    def _differentiate(self, node: Node, scope: Scope) -> tuple[Any, list[tuple[int, Any]]]:
        """Return a node's value, and its derivative through each occurrence of a parameter.

        Each derivative comes with the parameter's number. A comparison counts as constant.
        """
        if not isinstance(node, Arithmetic):
            is_parameter = isinstance(node, Name) and node.name in self.parameters
            terms = [(self.parameters.index(node.names[0]), 1.0)] if is_parameter else []
            return node.as_numbers(scope), terms
        values, inner = zip(*[self._differentiate(x, scope) for x in node.operands], strict=True)
        value, terms = node.function(*values), []
        for derivative, own in zip(DERIVATIVES[node.function], inner, strict=True):
            outer = derivative(value, *values) if own else None
            terms += [(number, _product(outer, term)) for number, term in own]
        return value, terms


def _product(first: Any, second: Any) -> Any:
    """Return the product, with 0 × ∞ as 0. That is its limit in a Hill curve at a dose of zero."""
    product = first * second
    if not np.isnan(product).any():
        return product
    return np.where((first == 0) | (second == 0), 0, product)
