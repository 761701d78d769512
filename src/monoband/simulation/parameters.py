"""How estimates of a scalar parameter perform, by the measures of Morris, White and Crowther."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation.summaries import (
    Estimate,
    as_columns,
    mean,
    percent,
    root_mean_square,
    standard_deviation,
)
from monoband.tables.dtypes import Table, as_frame

MEASURES = (
    "bias", "relative_bias", "sd", "mse", "rmse", "model_se", "model_se_error", "coverage",
    "centred_coverage", "width", "rejection", "precision_gain",
)  # fmt: skip
COUNTS = ("missing", "missing_se")


class Estimates(NamedTuple):
    """One method's results in one scenario, with NaN for whatever a replicate lacks."""

    replicate: np.ndarray
    estimate: Floats
    error: Floats  # the estimate less the truth
    se: Floats
    lower: Floats
    upper: Floats


def performance(
    table: Table,
    estimate: str,
    standard_error: str | None = None,
    *,
    truth: float | str | None = None,
    method: str | None = None,
    by: str | Sequence[str] = (),
    replicate: str | None = None,
    reference: object = None,
    level: float = 0.95,
    null: float = 0.0,
    limits: tuple[str, str] | None = None,
) -> pd.DataFrame:
    """Summarise a table of estimates from a simulation, wherever it was run.

    Parameters
    ----------
    table : DataFrame
        A row for each replicate, scenario and method, in pandas, Polars or Arrow.
    estimate : str
        The column of estimates. One that is NaN or infinite counts as missing.
    standard_error : str, optional
        That of their standard errors. Without `limits`, intervals are the normal ones.
    truth : float or str, optional
        The true value, or a column of them. Without it there is no bias, MSE or coverage.
    method : str, optional
        The column that names the method.
    by : str or list of str
        The columns that name the scenario.
    replicate : str, optional
        The column that numbers the data sets, to pair methods by. By default they are paired in
        the order of their rows.
    reference : object, optional
        The method that `precision_gain` is relative to. By default it is the first.
    level : float
        Of the intervals.
    null : float
        The value whose `rejection` is counted.
    limits : (str, str), optional
        The columns of the lower and upper limits of your own intervals.

    Returns
    -------
    DataFrame
        A row for each scenario and method. `replicates` counts its estimates, `missing` its rows
        without one, and `missing_se` its estimates without a standard error. Each measure has its
        Monte Carlo standard error in `NAME_mcse`.

    References
    ----------
    Morris, White and Crowther (2019), Using simulation studies to evaluate statistical methods,
    Statistics in Medicine 38.

    Examples
    --------
    >>> table = pd.DataFrame({"b": [0.4, 0.7, 0.4, None], "s": [0.1, 0.1, 0.2, None]})
    >>> found = performance(table, "b", "s", truth=0.4)
    >>> found[["replicates", "missing", "bias", "coverage"]].round(1)
       replicates  missing  bias  coverage
    0           3        1   0.1      66.7
    """
    frame, by = as_frame(table), [by] if isinstance(by, str) else list(by)
    keys = [*by, *([] if method is None else [method])]
    named = [estimate, standard_error, replicate, truth if isinstance(truth, str) else None]
    for name in [*keys, *named, *(limits or ())]:
        if name is not None and list(frame).count(name) != 1:
            raise ValueError(f"the table must have one column {name!r}; it has {list(frame)}")
    if taken := {*keys} & {"replicates", *COUNTS, *MEASURES}:
        raise ValueError(f"the result has a column {taken.pop()!r} of its own; rename yours")
    if frame.empty:
        raise ValueError("the table has no rows")
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}")
    if reference is not None and (method is None or not (frame[method] == reference).any()):
        raise ValueError(f"the reference {reference!r} is not among the methods")

    values = _numbers(frame, estimate)
    values = np.where(np.isfinite(values), values, np.nan)
    errors = _numbers(frame, standard_error) if standard_error else np.full(len(frame), np.nan)
    truths = _numbers(frame, truth) if isinstance(truth, str) else np.full(len(frame), truth or 0.0)
    faults = {"a negative standard error": errors < 0, "no truth": ~np.isfinite(truths)}
    for fault, is_faulty in faults.items():
        for label in frame.index[is_faulty & ~np.isnan(values)]:
            raise ValueError(f"row {label!r} has {fault}")
    margins = NormalDist().inv_cdf((1 + level) / 2) * errors
    groups = _groups(frame, keys)
    numbers = _replicate_numbers(frame, groups, replicate)
    ends = [_numbers(frame, name) for name in limits or ()] or [values - margins, values + margins]
    columns = numbers, values, values - truths, errors, *ends

    references: dict[int, np.ndarray] = {}
    if method is not None:
        wanted = frame[method].iloc[0] if reference is None else reference
        is_reference = frame[method].isin([wanted]).to_numpy()
        for rows in _groups(frame, by):
            references |= dict.fromkeys(rows.tolist(), rows[is_reference[rows]])
    found = []
    for rows in groups:
        own, rival = Estimates(*(each[rows] for each in columns)), None
        if len(others := references.get(rows[0], ())):
            if replicate is None and len(others) != len(rows):
                raise ValueError(
                    "the methods have different numbers of rows; pair them by `replicate`"
                )
            rival = Estimates(*(each[others] for each in columns))
        figures = measures_of(own, rival, null, has_truth=truth is not None)
        counts = {"replicates": np.isfinite(own.estimate).sum(), **counts_of(own, len(rows))}
        found.append(counts | as_columns(figures))
    labels = frame[keys].iloc[[rows[0] for rows in groups]].reset_index(drop=True)
    summary = pd.DataFrame(found).drop(columns=[] if standard_error else ["missing_se"])
    order = ["replicates", *COUNTS, *(name + end for name in MEASURES for end in ("", "_mcse"))]
    return pd.concat([labels, summary[[name for name in order if name in summary]]], axis=1)


def counts_of(own: Estimates, attempted: int) -> dict[str, int]:
    """Return how many replicates have no estimate, and how many have one but no standard error."""
    known = ~np.isnan(own.estimate)
    return {
        "missing": attempted - int(known.sum()),
        "missing_se": int((known & ~np.isfinite(own.se)).sum()),
    }


def measures_of(
    own: Estimates, reference: Estimates | None, null: float, *, has_truth: bool = True
) -> dict[str, Estimate]:
    """Return each measure that these estimates allow, over the replicates that it can use."""
    known = ~np.isnan(own.estimate)
    _, estimate, error, se, lower, upper = (each[known] for each in own)
    figures = {"sd": standard_deviation(error)}
    if has_truth:
        figures |= {"bias": mean(error), "mse": mean(error**2), "rmse": root_mean_square(error)}
        # A truth of zero comes back from its estimate and error as exactly zero.
        if known.any() and (truth := estimate - error).all():
            figures["relative_bias"] = mean(100 * error / truth)
    if len(se := se[np.isfinite(se)]):
        figures["model_se"] = model_se = root_mean_square(se)
        figures["model_se_error"] = _relative_error(model_se, figures["sd"].value, len(error))
    if (bounded := ~(np.isnan(lower) | np.isnan(upper))).any():
        centre, truth = error.mean(), (estimate - error)[bounded]
        lower, upper = lower[bounded], upper[bounded]
        if has_truth:
            figures["coverage"] = percent((lower <= truth) & (truth <= upper))
        figures["centred_coverage"] = percent((lower <= truth + centre) & (truth + centre <= upper))
        figures["width"] = mean(upper - lower)
        figures["rejection"] = percent((null < lower) | (upper < null))
    if reference is not None:
        figures["precision_gain"] = _precision_gain(own, reference)
    return {name: figures[name] for name in MEASURES if name in figures}


def _relative_error(model_se: Estimate, sd: float, count: int) -> Estimate:
    """Return 100 (model SE / SD − 1), with the two taken to be independent."""
    if not (sd > 0 and model_se.value > 0):
        return Estimate(math.nan, math.nan)
    ratio = model_se.value / sd
    spread = math.hypot(model_se.mcse / model_se.value, 1 / math.sqrt(2 * (count - 1)))
    return Estimate(100 * (ratio - 1), 100 * ratio * spread)


def _precision_gain(own: Estimates, reference: Estimates) -> Estimate:
    """Return 100 ((the reference's SD / SD)² − 1), over the replicates that both have."""
    _, mine, theirs = np.intersect1d(own.replicate, reference.replicate, return_indices=True)
    pairs = np.array([own.error[mine], reference.error[theirs]])
    if (pairs := pairs[:, ~np.isnan(pairs).any(axis=0)]).shape[1] < 2:
        return Estimate(math.nan, math.nan)
    (variance, covariance), (_, other) = np.cov(pairs)
    if not (variance > 0 and other > 0):
        return Estimate(math.nan, math.nan)
    ratio, unexplained = other / variance, max(1 - covariance**2 / (variance * other), 0)
    return Estimate(100 * (ratio - 1), 200 * ratio * math.sqrt(unexplained / (pairs.shape[1] - 1)))


def _numbers(frame: pd.DataFrame, name: str) -> Floats:
    try:
        return pd.to_numeric(frame[name]).to_numpy(float, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"the column {name!r} must hold numbers: {error}") from None


def _groups(frame: pd.DataFrame, keys: list[str]) -> list[np.ndarray]:
    """Return the positions of each group's rows, in order of appearance. A missing label is one."""
    codes = np.zeros(len(frame), int)
    for key in keys:
        own, levels = pd.factorize(frame[key], use_na_sentinel=False)
        codes = pd.factorize(codes * len(levels) + own)[0]
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])


def _replicate_numbers(
    frame: pd.DataFrame, groups: list[np.ndarray], name: str | None
) -> np.ndarray:
    numbers = pd.factorize(frame[name])[0] if name else np.empty(len(frame), int)
    for rows in groups:
        if name is None:
            numbers[rows] = np.arange(len(rows))
        elif len(np.unique(numbers[rows])) < len(rows):
            raise ValueError(
                f"a value of {name!r} is repeated within one scenario and method; name in `method` "
                "and `by` every column that tells those apart"
            )
    return numbers
