"""From the tokens of an expression to its tree. What has no node there is refused."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from monoband.formulas.tokens import Token, tokenize
from monoband.formulas.transforms import CONTRASTS, TRANSFORMS, Contrast, width
from monoband.formulas.tree import (
    FUNCTIONS,
    Arithmetic,
    Comparison,
    Constant,
    Name,
    Node,
    Transform,
)

MAX_TOKENS = 2000
MAX_DEPTH = 120

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide,
    ast.Pow: np.power, ast.USub: np.negative, ast.UAdd: np.positive,
}  # fmt: skip
_RELATIONS: dict[type, Callable[..., Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
_WORDS = {"True": True, "TRUE": True, "False": False, "FALSE": False, "None": None}
# What to write in place of the functions of R that formulas most often have.
_IN_PLACE_OF = {
    "c": "write a list in square brackets, as in knots=[1, 2]",
    "ifelse": "write ifelse(x > 0, a, b) as I((x > 0) * a + (x <= 0) * b)",
    "is.na": "rows with a missing value are dropped, so add the indicator to the data as a column, "
    "and fill in the missing values",
    "ns": "for a natural cubic spline, write cr(x, df=3, constraints='center')",
    "relevel": "write C(x, Treatment(level))",
}


def parse_expression(source: str | Sequence[Token]) -> Node:
    """Return the tree of an expression in numbers, names, operators, functions and transforms."""
    return _Reader(tokenize(source) if isinstance(source, str) else source).read()


def summands(node: Node) -> list[Node]:
    if not isinstance(node, Arithmetic) or node.function not in (np.add, np.subtract):
        return [node]
    left, right = node.operands
    if node.function is np.add:
        return [*summands(left), *summands(right)]
    return [*summands(left), Arithmetic(f"-({right.label})", (right,), function=np.negative)]


class _Reader:
    """Python's parser sorts out precedence. It sees each name or text as a mere t0, t1, ..."""

    def __init__(self, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self.source = " ".join(map(str, tokens))

    def read(self) -> Node:
        if len(self.tokens) > MAX_TOKENS:
            raise ValueError(f"an expression may have at most {MAX_TOKENS} names and symbols")
        skeleton = " ".join(
            token.text if token.kind in ("number", "symbol") else f"t{number}"
            for number, token in enumerate(self.tokens)
        )
        try:
            syntax = ast.parse(skeleton, mode="eval").body
        except (SyntaxError, RecursionError, MemoryError):  # the last two from deep nesting
            raise ValueError(f"cannot read the expression {self.source!r}") from None
        level: list[ast.AST] = [syntax]
        for _ in range(MAX_DEPTH):
            level = [child for each in level for child in ast.iter_child_nodes(each)]
        if level:
            raise ValueError(f"an expression may nest at most {MAX_DEPTH} operations")
        return self.node(syntax)

    def node(self, syntax: ast.expr) -> Node:
        label = self.label(syntax)
        match syntax:
            case ast.Constant(int() | float() as number) if abs(number) < 1e308:
                return Constant(label, value=number)
            case ast.Name(placeholder):
                return self.leaf(self.token(placeholder))
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                operands = self.node(left), self.node(right)
                return Arithmetic(label, operands, function=_OPERATORS[type(sign)])
            case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
                return Arithmetic(label, (self.node(operand),), function=_OPERATORS[type(sign)])
            case ast.Compare(left, [relation], [right]):
                operands = self.node(left), self.node(right)
                return Comparison(label, operands, relation=_RELATIONS[type(relation)])
            case ast.Compare(left, [first, second], [middle, right]):  # as in 1 < x <= 3
                halves = (
                    ast.Compare(left, [first], [middle]),
                    ast.Compare(middle, [second], [right]),
                )
                if any(isinstance(part, ast.Compare) for part in ast.walk(middle)):
                    raise self.refusal(syntax)  # each such nesting would double the tree
                return Arithmetic(label, tuple(map(self.node, halves)), function=np.multiply)
            case ast.Call(ast.Name(placeholder), [argument, *_]):
                return self.call(self.token(placeholder).text, self.node(argument), syntax)
        raise self.refusal(syntax)

    def leaf(self, token: Token) -> Node:
        if token.kind == "text":
            return Constant(str(token), value=token.text)
        if token.kind == "name" and token.text in _WORDS:
            return Constant(str(token), value=_WORDS[token.text])
        return Name(str(token), name=token.text)

    def call(self, name: str, argument: Node, syntax: ast.Call) -> Node:
        label, alone = self.label(syntax), len(syntax.args) == 1 and not syntax.keywords
        if alone and (function := (FUNCTIONS | {"I": np.positive}).get(name.removeprefix("np."))):
            return Arithmetic(label, (argument,), function=function)
        if name in _IN_PLACE_OF:
            raise ValueError(f"{label} is not allowed; {_IN_PLACE_OF[name]}")
        if name in ("factor", "as.factor"):
            if not alone:
                raise ValueError(f"in {label}, {name} takes no options; write C(x, levels=[...])")
            name = "C"
        if name not in TRANSFORMS or not argument.names:
            raise self.refusal(syntax)
        function, allowed = TRANSFORMS[name]
        given = [
            *zip(allowed, syntax.args[1:], strict=False),
            *((each.arg and self.token(each.arg).text, each.value) for each in syntax.keywords),
        ]
        options = {key: self.option(value) for key, value in given if key and key in allowed}
        if len(options) != len(syntax.args) - 1 + len(syntax.keywords):
            raise ValueError(f"in {label}, the options of {name} are: {', '.join(allowed) or None}")
        transform = Transform(label, (argument,), name=name, function=function, options=options)
        width(transform)  # which checks them
        return transform

    def option(self, syntax: ast.expr) -> Any:
        """Return an option's value: a constant, a list of them, or a choice of contrasts."""
        match syntax:
            case ast.List(items) | ast.Tuple(items):
                return [self.option(item) for item in items]
            case ast.Name(name) | ast.Call(ast.Name(name)) if self.token(name).text in CONTRASTS:
                given = getattr(syntax, "args", []) + getattr(syntax, "keywords", [])
                if len(given) > 1:
                    raise self.refusal(syntax)
                values = (each.value if isinstance(each, ast.keyword) else each for each in given)
                return Contrast(CONTRASTS[self.token(name).text], *map(self.option, values))
        node = self.node(syntax)
        if node.names:
            raise ValueError(f"the option {node.label} in {self.source!r} must be a constant")
        with np.errstate(all="ignore"):
            value = node.evaluate({})
        value = value.item() if isinstance(value, np.ndarray | np.generic) else value
        return int(value) if isinstance(value, float) and value.is_integer() else value

    def token(self, placeholder: str) -> Token:
        return self.tokens[int(placeholder[1:])]

    def label(self, syntax: ast.expr) -> str:
        return re.sub(r"\bt\d+", lambda found: str(self.token(found[0])), ast.unparse(syntax))

    def refusal(self, syntax: ast.expr) -> ValueError:
        return ValueError(
            f"{self.label(syntax)} is not allowed; use numbers, columns, + - * / ^, comparisons "
            f"and {', '.join(FUNCTIONS)}, or in a formula I, {', '.join(TRANSFORMS)}"
        )
