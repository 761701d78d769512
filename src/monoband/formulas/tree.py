"""What an expression can be made of, and its value."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from monoband.tables.dtypes import composed
from monoband.tables.factors import listing, numbers

# Each name's value: numbers, or a Series of labels or times.
Scope = Mapping[str, Any]

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs, "arctan": np.arctan, "cos": np.cos, "exp": np.exp, "expit": expit,
    "log": np.log, "log10": np.log10, "log1p": np.log1p, "log2": np.log2, "sin": np.sin,
    "sqrt": np.sqrt, "tan": np.tan, "tanh": np.tanh,
}  # fmt: skip
_NUMBERS = (np.ndarray, np.generic, int, float)


@dataclass(frozen=True, eq=False)
class Node:
    label: str  # the text, evenly spaced
    operands: tuple["Node", ...] = ()

    def evaluate(self, scope: Scope) -> Any:
        raise NotImplementedError

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    @property
    def names(self) -> list[str]:
        """The columns and parameters that it reads."""
        return list(dict.fromkeys(node.name for node in self.walk() if isinstance(node, Name)))

    @property
    def quantities(self) -> list[str]:
        """The names that it does arithmetic with, as opposed to comparing them or coding them."""
        computing = (
            node
            for node in self.walk()
            if isinstance(node, Arithmetic | Transform)
            and getattr(node, "name", "") != "C"
            and node.function is not np.add
        )
        return [each.name for node in computing for each in node.operands if isinstance(each, Name)]

    def as_numbers(self, scope: Scope) -> Any:
        """Return the value as floats, so that powers do not wrap around and True + True is 2."""
        value = self.evaluate(scope)
        if isinstance(value, _NUMBERS):
            return np.asarray(value, float)
        if isinstance(value, pd.Series):
            return numbers(value)
        raise ValueError(f"{self.label} is not a number")


@dataclass(frozen=True, eq=False, kw_only=True)
class Constant(Node):
    value: Any

    def evaluate(self, scope: Scope) -> Any:
        return composed(self.value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Name(Node):
    name: str

    def evaluate(self, scope: Scope) -> Any:
        return scope[self.name]


@dataclass(frozen=True, eq=False, kw_only=True)
class Arithmetic(Node):
    function: Callable[..., Any]

    def evaluate(self, scope: Scope) -> Any:
        return self.function(*[operand.as_numbers(scope) for operand in self.operands])


@dataclass(frozen=True, eq=False, kw_only=True)
class Comparison(Node):
    """True or false for each row, which arithmetic takes as 1 or 0."""

    relation: Callable[[Any, Any], Any]

    def evaluate(self, scope: Scope) -> Any:
        left, right = (operand.evaluate(scope) for operand in self.operands)
        if isinstance(left, pd.Series) or isinstance(right, pd.Series):
            return self._of_labels(left, right)
        left, right = (operand.as_numbers(scope) for operand in self.operands)
        holds, undefined = self.relation(left, right), np.isnan(left) | np.isnan(right)
        return np.where(undefined, np.nan, holds) if undefined.any() else holds

    def _of_labels(self, left: Any, right: Any) -> Any:
        sides = [left, right]
        for side, (own, other) in enumerate([(left, right), (right, left)]):
            if not isinstance(own, pd.Series) or own.dtype != "category":
                continue
            levels = own.cat.categories
            if self.relation not in (operator.eq, operator.ne):
                sides[side] = own if own.cat.ordered else _unordered(own, self.label)
            elif np.ndim(other):
                sides[side] = own.astype(object)
            elif other not in levels.tolist():  # a slip that would be false in every row
                raise ValueError(
                    f"in {self.label}, column {own.name!r} has no level {other!r}; "
                    f"its levels are {listing(levels)}"
                )
        try:
            return np.asarray(self.relation(*sides), bool)
        except (TypeError, ValueError) as error:
            raise ValueError(f"cannot compare the two sides of {self.label}: {error}") from None


@dataclass(frozen=True, eq=False, kw_only=True)
class Transform(Node):
    """A function that learns from the rows of the fit, such as `center`, and keeps to that."""

    name: str
    function: Callable[..., Any]
    options: Mapping[str, Any]
    learned: dict[str, Any] = field(default_factory=dict)

    def evaluate(self, scope: Scope) -> Any:
        return self.function(self, scope)


def _unordered(column: pd.Series, label: str) -> Any:
    if column.cat.categories.dtype.kind not in "biuf":
        raise ValueError(f"in {label}, the labels of {column.name!r} have no order")
    return numbers(column)
