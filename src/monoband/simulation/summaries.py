"""Summaries over replicates, each with its Monte Carlo standard error."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

CELL = ("scenario", "method", "variant", "n")


class Estimate(NamedTuple):
    value: float
    mcse: float


Figures = Mapping[str, Estimate]


def mean(values: ArrayLike) -> Estimate:
    """Of the values that are not missing."""
    known = pd.Series(values, dtype=float).dropna()
    return Estimate(known.mean(), known.sem())


def percent(shares: ArrayLike) -> Estimate:
    return mean(100 * np.asarray(shares, dtype=float))


def quantile(values: ArrayLike, level: float) -> Estimate:
    """Its error is half the distance between the quantiles one binomial error to either side."""
    known = pd.Series(values, dtype=float).dropna()
    step = math.sqrt(level * (1 - level) / max(len(known), 1))
    below, at, above = known.quantile(np.clip([level - step, level, level + step], 0, 1))
    return Estimate(at, (above - below) / 2)


def standard_deviation(values: ArrayLike) -> Estimate:
    known = pd.Series(values, dtype=float).dropna()
    deviation = known.std()
    return Estimate(deviation, ((known - known.mean()) ** 2).sem() / (2 * deviation))


def ratio_of_means(numerators: pd.Series, denominators: pd.Series) -> Estimate:
    """For paired values, by the delta method."""
    ratio = numerators.mean() / denominators.mean()
    return Estimate(ratio, (numerators - ratio * denominators).sem() / denominators.mean())


def slope(x: ArrayLike, values: ArrayLike, errors: ArrayLike) -> Estimate:
    """The least-squares slope of independent estimates against x."""
    if np.size(x) < 2:
        return Estimate(math.nan, math.nan)
    centred = np.asarray(x, dtype=float) - np.mean(np.asarray(x))
    weights = centred / (centred @ centred)
    return Estimate(weights @ np.asarray(values), math.hypot(*(weights * np.asarray(errors))))


def log_slope(n: ArrayLike, values: ArrayLike, errors: ArrayLike) -> Estimate:
    """The exponent of n with which the estimates change."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return slope(np.log(n), np.log(values), np.divide(errors, values))


def cell_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in CELL if name in table]


def by_cell(replicates: pd.DataFrame, figures: Callable[[pd.DataFrame], Figures]) -> pd.DataFrame:
    """For each scenario, method, variant and n: the counts, and figures of the successful rows."""
    keys, rows = cell_columns(replicates), []
    for labels, cell in replicates.groupby(keys, sort=False):
        fitted = cell[cell["status"] == "ok"]
        row = dict(zip(keys, labels, strict=True))
        row |= {"replicates": len(fitted), "failures": len(cell) - len(fitted)}
        for name, estimate in figures(fitted).items():
            row |= {name: estimate.value, f"{name}_mcse": estimate.mcse}
        rows.append(row)
    return pd.DataFrame(rows)
