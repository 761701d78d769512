"""Summaries over replicates, each with its Monte Carlo standard error."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

CELL = ("scenario", "method", "variant", "n")
# If none of n replicates differs from the rest, the share that would is under 3/n at 95%.
RULE_OF_THREE = 3 / 1.96


class Estimate(NamedTuple):
    """A figure over replicates.

    Attributes
    ----------
    value : float
        The figure.
    mcse : float
        Its Monte Carlo standard error.
    """

    value: float
    mcse: float


Figures = Mapping[str, Estimate]


def mean(values: ArrayLike) -> Estimate:
    """Average over replicates.

    Parameters
    ----------
    values : array_like
        One for each replicate. Missing ones are left out.

    Returns
    -------
    Estimate
        The mean.
    """
    known = _known(values)
    if len(known) < 2:
        return Estimate(known[0] if len(known) else math.nan, math.nan)
    with np.errstate(invalid="ignore"):  # an infinite value leaves no error to estimate
        return Estimate(known.mean(), known.std(ddof=1) / math.sqrt(len(known)))


def percent(shares: ArrayLike) -> Estimate:
    """Average shares, in percent.

    Parameters
    ----------
    shares : array_like
        One for each replicate, such as 1 if its band covered.

    Returns
    -------
    Estimate
        Replicates that all agree prove no certainty, so the error is then from the rule of three.
    """
    value, error = mean(known := 100 * _known(shares))
    return Estimate(value, error or 100 * RULE_OF_THREE / len(known))


def quantile(values: ArrayLike, level: float) -> Estimate:
    """Take a quantile over replicates.

    Parameters
    ----------
    values : array_like
        One for each replicate. Missing ones are left out.
    level : float
        Its probability.

    Returns
    -------
    Estimate
        Its error is half the distance between the quantiles one binomial error to either side.
    """
    if not len(known := _known(values)):
        return Estimate(math.nan, math.nan)
    step = math.sqrt(level * (1 - level) / len(known))
    with np.errstate(invalid="ignore"):
        below, at, above = np.quantile(known, np.clip([level - step, level, level + step], 0, 1))
        return Estimate(at, (above - below) / 2)


def root_mean_square(values: ArrayLike) -> Estimate:
    """Take the root of the mean square over replicates.

    Parameters
    ----------
    values : array_like
        One for each replicate. Missing ones are left out.

    Returns
    -------
    Estimate
        Its error is by the delta method.
    """
    square, error = mean(_known(values) ** 2)
    return Estimate(math.sqrt(square), error / (2 * math.sqrt(square)) if square else 0.0)


def standard_deviation(values: ArrayLike) -> Estimate:
    """Take the standard deviation over replicates.

    Parameters
    ----------
    values : array_like
        One for each replicate. Missing ones are left out.

    Returns
    -------
    Estimate
        With n - 1 as the divisor.
    """
    if len(known := _known(values)) < 2:
        return Estimate(math.nan, math.nan)
    deviation, error = known.std(ddof=1), mean((known - known.mean()) ** 2).mcse
    return Estimate(deviation, error / (2 * deviation) if deviation else 0.0)


def ratio_of_means(numerators: pd.Series, denominators: pd.Series) -> Estimate:
    """Divide one mean by another from the same replicates.

    Parameters
    ----------
    numerators : Series
        One for each replicate.
    denominators : Series
        Paired with those.

    Returns
    -------
    Estimate
        Its error is by the delta method.
    """
    with np.errstate(all="ignore"):
        scale = np.float64(denominators.mean())
        ratio = numerators.mean() / scale
        return Estimate(ratio, (numerators - ratio * denominators).sem() / scale)


def slope(x: ArrayLike, values: ArrayLike, errors: ArrayLike) -> Estimate:
    """Fit a line to independent estimates.

    Parameters
    ----------
    x : array_like
        Where they lie.
    values : array_like
        The estimates.
    errors : array_like
        Their Monte Carlo SEs.

    Returns
    -------
    Estimate
        The least-squares slope.
    """
    if np.size(x) < 2:
        return Estimate(math.nan, math.nan)
    centred = np.asarray(x, dtype=float) - np.mean(np.asarray(x))
    weights = centred / (centred @ centred)
    return Estimate(weights @ np.asarray(values), math.hypot(*(weights * np.asarray(errors))))


def log_slope(n: ArrayLike, values: ArrayLike, errors: ArrayLike) -> Estimate:
    """Find the power of n with which estimates change.

    Parameters
    ----------
    n : array_like
        The sample sizes.
    values : array_like
        A positive estimate for each.
    errors : array_like
        Their Monte Carlo SEs.

    Returns
    -------
    Estimate
        The slope of log value on log n.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        return slope(np.log(n), np.log(values), np.divide(errors, values))


def factor_columns(names: Iterable[str]) -> list[str]:
    """Return the factors among a result table's columns. They stand before `n`."""
    names = list(names)
    before = names[: names.index("n")] if "n" in names else []
    figures = {name.removesuffix("_mcse") for name in names if name.endswith("_mcse")}
    others = {*CELL, "replicate", "index", *figures}
    return [name for name in before if name.removesuffix("_mcse") not in others]


def cell_columns(table: Collection[str]) -> list[str]:
    """Return the columns that name a cell: scenario, factors, method, variant and n."""
    return [name for name in (CELL[0], *factor_columns(table), *CELL[1:]) if name in table]


def case_columns(table: pd.DataFrame) -> list[str]:
    """Find the columns that name a row's scenario and method.

    Parameters
    ----------
    table : DataFrame
        Any table of a study's results.

    Returns
    -------
    list of str
        "scenario", each factor and "method", as far as the table has them.
    """
    return [name for name in cell_columns(table) if name not in ("variant", "n")]


def scenario_columns(table: pd.DataFrame) -> list[str]:
    return [name for name in case_columns(table) if name != "method"]


def parameters_in(table: pd.DataFrame, measure: str) -> tuple[str, ...]:
    """Return the scalar parameters: the names with columns for an estimate and this measure."""
    names = (name.removesuffix("_estimate") for name in table if name.endswith("_estimate"))
    return tuple(name for name in names if f"{name}_{measure}" in table)


def cells(replicates: pd.DataFrame) -> Iterator[tuple[dict[str, Any], np.ndarray]]:
    """Return each cell's labels and the positions of its rows, without a copy of the table."""
    keys = cell_columns(replicates)
    groups = replicates.groupby(keys, sort=False).indices.values()
    groups = sorted(groups, key=lambda positions: positions[0])
    labels = replicates[keys].take([positions[0] for positions in groups]).to_dict("records")
    return zip(labels, groups, strict=True)


def as_columns(figures: Figures) -> dict[str, float]:
    """Return each figure under its name, and its Monte Carlo SE under NAME_mcse."""
    columns: dict[str, float] = {}
    for name, (value, mcse) in figures.items():
        columns |= {name: value, f"{name}_mcse": mcse}
    return columns


def _known(values: ArrayLike) -> np.ndarray:
    numbers = np.asarray(values, dtype=float)
    return numbers[~np.isnan(numbers)]
