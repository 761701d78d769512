"""The parametric part along one of its columns, averaged over the others."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers, evenly
from monoband.estimators.additive.parametric import Parametric
from monoband.grids.grid import Axis, Band
from monoband.tables.rows import Rows

MOST_VALUES = 60
# The rows averaged over are thinned so that their gradients have at most this many entries.
MOST_ENTRIES, FEWEST_ROWS = 2_000_000, 100


class Effect(NamedTuple):
    axis: Axis
    band: Band  # with mean zero over the sample
    positions: Floats  # of the sample's rows along the axis, counted in its points


def average_effect(
    sample: Rows, name: str, parametric: Parametric, beta: Floats, covariance: Floats
) -> Effect | None:
    """Return the effect ± its standard error under `covariance`, or None if it has no value."""
    column = sample.numbers(name) if sample.is_numeric(name) else sample.factor(name)
    codes, values = pd.factorize(column, sort=True)
    chosen = evenly(len(values), MOST_VALUES)
    if sample.is_numeric(name):
        positions = np.interp(column, values[chosen], np.arange(len(chosen)))
    elif len(values) > MOST_VALUES:
        return None
    else:
        positions = codes.astype(float)
    most = max(MOST_ENTRIES // (len(chosen) * (len(beta) + 4)), FEWEST_ROWS)
    others = _in_order(sample, parametric, beta)[evenly(len(sample), most)]
    table = sample.table.iloc[np.tile(others, len(chosen))].reset_index(drop=True)
    holders = np.unique(codes, return_index=True)[1][chosen]
    table[name] = sample.table[name].array.take(holders.repeat(len(others)))
    rows = replace(sample, table=table, fitted=sample)
    try:
        both = np.column_stack([parametric.value(rows, beta), parametric.gradient(rows, beta)])
    except ValueError:  # it is undefined for such mixed rows, or a row's value needs the others
        return None
    averages = both.reshape(len(chosen), len(others), -1).mean(axis=1)
    if not np.isfinite(averages).all():
        return None
    averages -= np.average(averages, 0, np.bincount(positions.round().astype(int)))
    estimate, gradient = averages[:, 0], averages[:, 1:]
    # A parameter with no standard error matters only to the columns that it goes with.
    matters = np.abs(gradient).max(axis=0) > 1e-12 * np.abs(both[:, 1:]).max(axis=0)
    gradient, covariance = gradient[:, matters], covariance[np.ix_(matters, matters)]
    margin = np.sqrt(np.vecdot(gradient @ covariance, gradient).clip(0))
    axis = Axis(str(name), pd.Index(values[chosen]), None)
    return Effect(axis, Band(estimate, estimate - margin, estimate + margin), positions)


def _in_order(sample: Rows, parametric: Parametric, beta: Floats) -> Integers:
    """Return the rows' order by the parametric part, in which every k-th is representative."""
    columns = [
        sample.numbers(name) if sample.is_numeric(name) else sample.factor(name).array.codes
        for name in parametric.columns
    ]
    return np.lexsort([*columns, parametric.value(sample, beta)])
