"""The order of a study's cells in its tables and figures, and which to show if all will not fit."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TypeVar

import numpy as np
import pandas as pd

from monoband.simulation.summaries import parameters_in, scenario_columns
from monoband.simulation.words import Math, Words, joined

Item = TypeVar("Item")

MOST_FIGURES = 6
# A label in one of these columns speaks for itself.
_NAMED = ("scenario", "method", "variant", "curve", "parameter")
_OF_CURVES = ("coverage_corrected", "error_corrected", "mean_width_corrected")
_OF_PARAMETERS = ("bias", "coverage", "sd", "rmse", "model_se", "rejection")


def varying(table: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return the columns that hold more than one value. "scenario" brings the factors with it."""
    names = (scenario_columns(table) if name == "scenario" else [name] for name in columns)
    return [
        name for name in dict.fromkeys(chain(*names)) if name in table and table[name].nunique() > 1
    ]


def in_design_order(table: pd.DataFrame) -> pd.DataFrame:
    """Sort by scenario, n, method and variant, with labels in the order of their listing."""
    keys = [*scenario_columns(table), "n", *varying(table, ["method", "variant"])]
    codes = [pd.factorize(table[key])[0] for key in keys]
    return table.take(np.lexsort(codes[::-1]))


def described(
    table: pd.DataFrame, columns: Sequence[str], words: Words, factors: Sequence[str] | None = None
) -> pd.Series:
    """Return each row's labels in these columns, in words. A factor's level comes with its name."""

    def in_words(row: tuple[object, ...]) -> Iterator[Math]:
        for name, level in zip(columns, row, strict=True):
            if pd.notna(level) and level != "":
                is_named = name in _NAMED if factors is None else name not in factors
                heading = [] if is_named else [words.column(name)]
                yield joined(*heading, words.of(level, name), between=" = ")

    rows = list(zip(*(table[name].tolist() for name in columns), strict=True)) or [()] * len(table)
    texts = {row: joined(*in_words(row), between=", ") for row in set(rows)}
    return pd.Series([texts[row] for row in rows], table.index, dtype=object)


def spread_over(items: Sequence[Item], most: int) -> list[Item]:
    """Return up to `most` items, evenly spaced from the first to the last."""
    positions = np.linspace(0, len(items) - 1, min(len(items), most)).round().astype(int)
    return [items[position] for position in positions]


def shown_of(shown: int, total: int, what: str) -> str:
    return f" {shown} of {total} {what} are shown." * (shown < total)


def leading_figures(summary: pd.DataFrame, wanted: Sequence[str] = ()) -> list[str]:
    """Return the figures that a study asked to show, or else those that most studies want."""
    figures = [name for name in summary if f"{name}_mcse" in summary and summary[name].count()]
    parameters = parameters_in(summary, "bias")
    of_parameters = [f"{name}_{measure}" for measure in _OF_PARAMETERS for name in parameters]
    usual = [*_OF_CURVES, *of_parameters, "coverage_initial", "error_initial"]
    chosen = [name for name in wanted if name in figures]
    return chosen or ([name for name in usual if name in figures] or figures)[:MOST_FIGURES]


def commonest(counted: pd.DataFrame, column: str, *by: str) -> pd.Series:
    """Count the replicates with each message. Those that differ only in numbers count as one."""
    kinds = counted[column].astype(str).str.replace(r"-?\d[\d.]*(e[-+]?\d+)?", "", regex=True)
    example = counted[column].groupby(kinds).transform("first")
    counts = counted["replicates"].astype(int).groupby([*(counted[each] for each in by), example])
    return counts.sum().sort_values(ascending=False, kind="stable")
