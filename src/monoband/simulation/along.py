"""A fit's performance along its curve.

Each axis of the grid is cut into a few equal parts. Errors are taken at the middle point of each
part, and misses anywhere in it. Replicates are matched by those points where they recur. On an
axis whose points depend on the data, they are matched by part, and reported at its mean point.
"""

import pandas as pd

from monoband.simulation.summaries import RULE_OF_THREE, cell_columns

AT, PART = "at_", "part_"  # start the names of an axis's columns: its point, and its place from 0


def summarize_profiles(profiles: pd.DataFrame) -> pd.DataFrame:
    """Return for each part the bias, the SD, the mean SE, and coverage and misses in percent."""
    keys = [*cell_columns(profiles), "curve"]
    curves = (own.dropna(axis=1, how="all") for _, own in profiles.groupby(keys, sort=False))
    return pd.concat([_summarize_curve(own, keys) for own in curves], ignore_index=True)


def _places(profiles: pd.DataFrame, axis: str) -> pd.Series:
    """Return the number by which each row is matched with those of other replicates.

    It is its point's rank if the points recur, since a level that a sample lacks shifts the parts.
    """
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
        centred = profiles[f"error_{stage}"] - errors.transform("mean")
        squares = (centred**2).groupby(parts.ngroup())
        columns[f"sd_{stage}"] = deviation = errors.std()
        columns[f"sd_{stage}_mcse"] = squares.sem().to_numpy() / (2 * deviation)
    return pd.DataFrame(columns).reset_index()


_AVERAGED = {"se": "se"} | {
    f"{measure}_{stage}": f"{figure}_{stage}"
    for measure, figure in [("error", "bias"), ("covered", "coverage"), ("missed", "missed")]
    for stage in ("initial", "corrected")
}
