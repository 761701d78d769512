"""A fit's performance along its curve.

Each axis of the grid is cut into a few equal parts. Errors are taken at the middle point of each
part, and misses anywhere in it. Replicates are matched by those points where they recur. On an
axis whose points depend on the data, they are matched by part, and reported at its mean point.
"""

from functools import cache

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.correction.result import Correction
from monoband.simulation.measures import misses, stages
from monoband.simulation.summaries import CELL, RULE_OF_THREE

PARTS = {1: 11, 2: 5}  # by the number of long axes; 3 for more
SHORT = 3
AT, PART = "at_", "part_"  # start the names of an axis's columns: its point, and its place from 0

Profile = dict[str, np.ndarray]


def profile(fit: Correction, truth: Floats, standard_error: Floats | None) -> Profile:
    """One entry per part of the grid."""
    starts, middles = _parts(fit.grid.shape)
    columns: Profile = {}
    for axis, at, first in zip(fit.grid.axes, middles, starts, strict=True):
        columns[PART + axis.name] = np.searchsorted(first, at, "right") - 1
        points = axis.points.to_numpy()[at]
        columns[AT + axis.name] = points.astype(float if points.dtype.kind in "iuf" else str)
    columns["truth"] = truth[middles]
    columns["se"] = (
        np.full(len(middles[0]), np.nan) if standard_error is None else standard_error[middles]
    )
    for stage, band in stages(fit):
        columns[f"error_{stage}"] = band.estimate[middles] - columns["truth"]
        if band.lower is not None or band.upper is not None:
            worst = misses(band, truth)
            columns[f"covered_{stage}"] = np.heaviside(-worst[middles], 1)
            for number in reversed(range(worst.ndim)):
                worst = np.fmax.reduceat(worst, starts[number], number)
            columns[f"missed_{stage}"] = np.heaviside(worst.ravel(), 0)
    return columns


def summarize_profiles(profiles: pd.DataFrame) -> pd.DataFrame:
    """For each part: bias, true SD, mean estimated SE, and coverage and misses in percent."""
    keys = [*(name for name in CELL if name in profiles), "curve"]
    curves = (own.dropna(axis=1, how="all") for _, own in profiles.groupby(keys, sort=False))
    return pd.concat([_summarize_curve(own, keys) for own in curves], ignore_index=True)


def _places(profiles: pd.DataFrame, axis: str) -> pd.Series:
    """By point where the points recur, since a level that a sample lacks shifts the parts."""
    points, parts = profiles[AT + axis], profiles[PART + axis].astype(int)
    if points.dtype.kind != "f":
        return points.map(parts.groupby(points).mean().rank(method="first") - 1).astype(int)
    drawn = len(profiles[["replicate", PART + axis]].drop_duplicates())
    recur = points.nunique() <= min(drawn / 1.5, 3 * parts.nunique())
    return points.rank(method="dense").astype(int) - 1 if recur else parts


def _summarize_curve(profiles: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    axes = [name.removeprefix(PART) for name in profiles if name.startswith(PART)]
    profiles = profiles.assign(**{PART + axis: _places(profiles, axis) for axis in axes})
    parts = profiles.groupby([*keys, *(PART + axis for axis in axes)])
    columns = {
        name: parts[name].mean() if profiles[name].dtype.kind == "f" else parts[name].first()
        for name in profiles
        if name.startswith(AT) or name == "truth"
    }
    columns["replicates"] = parts["error_initial"].count()
    for name in profiles.columns.intersection(_AVERAGED):
        value, error = parts[name].mean(), parts[name].sem()
        if name.startswith(("covered", "missed")):
            floor = RULE_OF_THREE / parts[name].count()
            value, error = 100 * value, 100 * error.mask(error == 0, floor)
        columns |= {_AVERAGED[name]: value, f"{_AVERAGED[name]}_mcse": error}
    for stage in ("initial", "corrected"):
        errors = parts[f"error_{stage}"]
        squares = ((profiles[f"error_{stage}"] - errors.transform("mean")) ** 2).groupby(
            parts.ngroup()
        )
        deviation = errors.std()
        columns[f"sd_{stage}"] = deviation
        columns[f"sd_{stage}_mcse"] = squares.sem().to_numpy() / (2 * deviation)
    return pd.DataFrame(columns).reset_index()


_AVERAGED = {"se": "se"} | {
    f"{measure}_{stage}": f"{figure}_{stage}"
    for measure, figure in [("error", "bias"), ("covered", "coverage"), ("missed", "missed")]
    for stage in ("initial", "corrected")
}


@cache
def _parts(shape: tuple[int, ...]) -> tuple[list[Integers], tuple[Integers, ...]]:
    """Where the parts start along each axis, and the position of every part's middle."""
    most = PARTS.get(sum(length > SHORT for length in shape), SHORT)
    edges = [np.arange(min(most, length) + 1) * length // min(most, length) for length in shape]
    middles = np.meshgrid(*((each[:-1] + each[1:] - 1) // 2 for each in edges), indexing="ij")
    return [each[:-1] for each in edges], tuple(each.ravel() for each in middles)
