"""From parsed options to the table and the arguments that the library takes."""

from argparse import Namespace
from collections.abc import Callable, Collection, Sequence
from inspect import signature
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from monoband.cli.cells import plain
from monoband.cli.reading import read_cells
from monoband.cli.values import TRUTH, interpret


def columns_in(text: str | None, parameters: Collection[str] = ()) -> tuple[list[str], list[str]]:
    """Return the columns of a formula or expression, and those of them that must be numbers."""
    if not text:
        return [], []
    from monoband.formulas.expressions import parse_expression  # slow to import
    from monoband.formulas.notation import parse_formula

    nodes = [parse_expression(text)] if parameters else chain.from_iterable(parse_formula(text))
    names, quantities = [], []
    for node in nodes:
        names += [name for name in node.names if name not in parameters]
        quantities += [name for name in node.quantities if name not in parameters]
    return names, quantities


def load(options: Namespace, numeric: Sequence[str], others: Sequence[str]) -> pd.DataFrame:
    """Return these columns of an estimator's table, and those of its sampling design."""
    weights = filter(None, [getattr(options, "sample_weight", None)])
    return read(options.table, options, [*numeric, *weights], others, options.cluster or ())


def read(
    path: Path,
    options: Namespace,
    numeric: Sequence[str],
    others: Sequence[str],
    identifiers: Sequence[str | None] = (),
) -> pd.DataFrame:
    """Return these columns of a file. Identifiers stay text, so that 1.1 and 1.10 stay apart."""
    orders = {_among(others, column, "--order"): labels for column, *labels in options.order}
    labels = [name for name in identifiers if name and name not in (*numeric, *others)]
    names = list(dict.fromkeys([*numeric, *others, *labels]))
    cells = read_cells(path, names, numeric, options.encoding, options.sheet, options.missing or ())
    return interpret(cells, numeric, orders, options.decimal, labels, options.missing)


def assign(options: Namespace, names: Sequence[str], **flags: Any) -> dict[str, Any]:
    """Return, for each column listed after one of the flags, that flag's value."""
    assigned: dict[str, Any] = {}
    for flag, value in flags.items():
        for column in getattr(options, flag):
            if assigned.setdefault(_among(names, column, f"--{flag}"), value) != value:
                raise ValueError(f"column {column!r} is under both --{' and --'.join(flags)}")
    return assigned


def _among(names: Sequence[str], column: str, flag: str) -> str:
    matches = (
        [column] if column in names else [name for name in names if plain(name) == plain(column)]
    )
    if not matches:
        raise ValueError(
            f"{flag} names {column!r}, which is not one of {', '.join(map(repr, names))}"
        )
    return matches[0]


def as_values(values: list[str], column: pd.Series, flag: str) -> Sequence[Any]:
    """Return the words after a flag in the type of the column's values."""
    if column.isna().all():
        raise ValueError(f"column {column.name!r} has no values")
    if column.dtype.kind == "b":
        truth = TRUTH | {"1": True, "0": False}
        return [truth.get(value.lower(), value) for value in values]
    kind = (column.cat.categories if column.dtype == "category" else column).dtype.kind
    if kind not in "iufM":
        return values
    try:
        if kind == "M":
            return [pd.Timestamp(value, tz=column.dt.tz) for value in values]
        return [float(value) for value in values]
    except ValueError:
        wanted = "dates" if kind == "M" else "numbers"
        raise ValueError(f"{flag} takes {wanted} for column {column.name!r}") from None


def call(function: Callable[..., Any], options: Namespace, **own: Any) -> Any:
    """Return the function's result for `own`, and for each other given option that it takes."""
    given = {name: value for name, value in vars(options).items() if value is not None}
    taken = given.keys() & signature(function).parameters.keys()
    return function(**{name: given[name] for name in taken} | own)
