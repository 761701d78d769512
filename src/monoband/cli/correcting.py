"""The command `correct`, with its optional second table of influence values or resamples."""

from argparse import Namespace
from typing import Any

import numpy as np
import pandas as pd

import monoband as mb
from monoband.cli.formats import check_format
from monoband.cli.options import assign, call, read
from monoband.cli.output import Report
from monoband.grids.grid import show


def correct(options: Namespace) -> Report:
    roles = [options.estimate, options.lower, options.upper, options.weights]
    measured = [name for name in roles if name]
    if twice := set(measured) & set(options.axes):
        raise ValueError(f"column {twice.pop()!r} is used in more than one role")
    data = _complete(read(options.table, options, measured, options.axes), options.axes)
    if options.output:
        check_format(options.output, len(data))
    directions = assign(options, options.axes, decreasing=False, unordered=None)
    own = {"grid": options.axes, "increasing": directions, "nan_policy": "omit", "order": None}
    result = call(mb.correct, options, data=data, **own, **_errors(options, data))
    return Report(result.to_frame(), str(result.summary()), result.plot)


def _complete(table: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Return the rows that are not empty, each of which must have a value in every key."""
    table = table.dropna(how="all")
    for name in keys:
        if len(gaps := table.index[table[name].isna()]):
            raise ValueError(f"column {name!r} is empty in row {gaps[0]}; every row needs it")
    return table


def _errors(options: Namespace, data: pd.DataFrame) -> dict[str, Any]:
    """Return the arguments from which a band is built, read from the second table if any."""
    path = options.influence or options.resamples
    if path is None:
        if options.by or options.values or options.cluster:
            raise ValueError("--by, --values and --cluster go with --influence or --resamples")
        return {}
    if not options.by:
        raise ValueError(
            f"--by must name the column of {path} that tells its observations or resamples apart"
        )
    values = options.values or options.estimate
    if options.by in (values, *options.axes):
        raise ValueError(f"column {options.by!r} is used in more than one role")
    if options.cluster and options.resamples:
        raise ValueError("--cluster goes with --influence, whose rows are the observations")
    keys, grouping = [options.by, *options.axes], options.cluster or []
    try:
        long = read(path, options, [values], options.axes, [options.by, *grouping])
        long = _complete(long, keys + grouping)
    except ValueError as error:
        raise ValueError(
            f"in {path}, whose values are in {values!r} (see --values): {error}"
        ) from None
    if len(repeats := long.index[long.duplicated(keys)]):
        raise ValueError(f"row {repeats[0]} of {path} repeats an earlier one's {', '.join(keys)}")
    # `correct` refuses a grid that repeats a point.
    grid, points = (pd.MultiIndex.from_frame(each[options.axes]) for each in (data, long))
    cells = np.append(np.flatnonzero(~grid.duplicated()), -1)[grid.unique().get_indexer(points)]
    if (cells < 0).any():
        raise ValueError(f"row {long.index[cells.argmin()]} of {path} is at no point of the grid")
    rows, labels = pd.factorize(long[options.by], sort=True)
    stack = np.full((len(labels), len(data)), np.nan)
    stack[rows, cells] = long[values]
    if len(gaps := np.argwhere(np.isnan(stack) & data[options.estimate].notna().to_numpy())):
        row, cell = gaps[0]
        point = ", ".join(f"{name} = {show(data[name].iloc[cell])}" for name in options.axes)
        raise ValueError(f"{path} has no value for {options.by} = {labels[row]} at {point}")
    errors = {"influence" if options.influence else "resamples": stack}
    if grouping:
        clusters = long.groupby(grouping, observed=True).ngroup().groupby(rows)
        if (is_split := clusters.nunique() > 1).any():
            raise ValueError(
                f"{options.by} = {labels[is_split.argmax()]} is in more than one cluster"
            )
        errors["cluster"] = clusters.first().to_numpy()
    return errors
