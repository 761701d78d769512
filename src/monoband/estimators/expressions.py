"""Arithmetic that users type. It is parsed and checked, and never run as arbitrary code."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.special import expit

Formula = Callable[[Mapping[str, Any]], Any]

FUNCTIONS: dict[str, Callable[..., Any]] = {"expit": expit} | {
    name: getattr(np, name)
    for name in (
        "abs", "arctan", "cos", "exp", "log", "log10", "log1p", "log2", "sin", "sqrt", "tan", "tanh"
    )
}  # fmt: skip
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide,
    ast.Pow: np.power, ast.USub: np.negative, ast.UAdd: np.positive,
}  # fmt: skip
# What a formula's terms may use beyond arithmetic.
_TRANSFORMS = {"C", "I", "Treatment", "bs", "center", "cr", "poly", "scale"}
_CONTRASTS = {"contr.treatment", "contr.sum"}
MAX_LENGTH = 2000


class Expression:
    """Numbers, names, + - * / ^ and `FUNCTIONS`. Backticks quote an awkward name."""

    def __init__(self, text: str, *, in_formula: bool = False) -> None:
        if len(text) > MAX_LENGTH:
            raise ValueError(f"an expression may have at most {MAX_LENGTH} characters")
        self.text = text
        self.names: list[str] = []
        self._in_formula = in_formula
        self._quoted: dict[str, str] = {}
        source = re.sub("`([^`]+)`", self._placeholder, text).strip()
        try:
            self._tree = ast.parse(
                source if in_formula else source.replace("^", "**"), mode="eval"
            ).body
            self._check(self._tree)
        except (SyntaxError, RecursionError):
            raise ValueError(f"cannot read the expression {text!r}") from None

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        return self._formula(values)

    @cached_property
    def _formula(self) -> Formula:
        return self._translate(self._tree)

    def _translate(self, node: ast.expr) -> Formula:
        """Turn a checked node into NumPy calls once, since a solver evaluates it many times."""
        match node:
            case ast.Constant(int() | float() as number):
                return lambda _: np.float64(number)
            case ast.BinOp(left, operator, right):
                operation, first, second = (
                    _OPERATORS[type(operator)],
                    self._translate(left),
                    self._translate(right),
                )
                return lambda values: operation(first(values), second(values))
            case ast.UnaryOp(operator, operand):
                operation, inner = _OPERATORS[type(operator)], self._translate(operand)
            case ast.Call(function, [operand]):
                operation, inner = (
                    FUNCTIONS[self._name(function).removeprefix("np.")],
                    self._translate(operand),
                )
            case _:
                return itemgetter(self._name(node))
        return lambda values: operation(inner(values))

    def _check(self, node: ast.expr) -> None:
        """Refuse whatever is not listed here, and collect the names."""
        parts: list[ast.expr] = []
        match node:
            case ast.Constant(value) if isinstance(value, int | float) or self._in_formula:
                pass
            case ast.Name() | ast.Attribute() if (
                name := self._name(node)
            ) and "__" not in ast.unparse(node):
                if name not in self.names and name not in _CONTRASTS:
                    self.names.append(name)
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                parts = [left, right]
            case ast.UnaryOp(operator, operand) if type(operator) in _OPERATORS:
                parts = [operand]
            case ast.Call(function, [argument], []) if (
                self._name(function).removeprefix("np.") in FUNCTIONS
            ):
                parts = [argument]
            case ast.Call(function, arguments, keywords) if (
                self._in_formula and self._name(function) in _TRANSFORMS | _CONTRASTS
            ):
                parts = [*arguments, *(keyword.value for keyword in keywords)]
            case ast.Compare(left, _, others) if self._in_formula:
                parts = [left, *others]
            case ast.List(items) if self._in_formula:
                parts = items
            case ast.BinOp(op=ast.BitXor()):
                raise ValueError(f"write a power as ** in a formula, not as ^ in {self.text!r}")
            case _:
                raise ValueError(
                    f"{ast.unparse(node)!r} is not allowed in {self.text!r}; use numbers, "
                    f"columns, + - * / ** and {', '.join(sorted(FUNCTIONS))}"
                )
        for part in parts:
            self._check(part)

    def _name(self, node: ast.expr) -> str:
        """A plain, quoted or dotted name such as Solar.R; empty for anything else."""
        match node:
            case ast.Name(name):
                return self._quoted.get(name, name)
            case ast.Attribute(owner, attribute) if self._name(owner):
                return f"{self._name(owner)}.{attribute}"
        return ""

    def _placeholder(self, quoted: re.Match[str]) -> str:
        name = f"_quoted_{len(self._quoted)}"
        self._quoted[name] = quoted[1]
        return name
