"""The summaries that every study gets."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import pandas as pd

from monoband.simulation.kit import RESERVED
from monoband.simulation.parameters import Estimates, counts_of, measures_of
from monoband.simulation.summaries import (
    Estimate,
    Figures,
    as_columns,
    cells,
    factor_columns,
    mean,
    parameters_in,
    percent,
    quantile,
    ratio_of_means,
    scenario_columns,
)

GUARANTEES = {
    "disorder": "(premise) the result is monotone",
    "excess_error": "(i) the maximal error does not grow",
    "excess_miss": "(iv) a band that covers still covers",
    "excess_width": "(v) the maximal width does not grow",
    "mean_width_change": "(v) the mean width does not change",
}
QUANTILES = (0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
SKEWED = ("scaled_discrepancy", "error_ratio", "width_ratio")
_NOT_MEASURES = {*RESERVED, *GUARANTEES}


def summarize(
    replicates: pd.DataFrame, further: Callable[[pd.DataFrame], Figures] = lambda cell: {}
) -> pd.DataFrame:
    """Make the standard summary, for a study's own `summarize` to build on.

    Parameters
    ----------
    replicates : DataFrame
        As in replicates.csv. The workflow puts the study's `reference` and `null_values` in its
        `attrs`.
    further : function, optional
        Takes the successful rows of one scenario, method, variant and n, and returns more figures,
        as a dict of `Estimate` by name.

    Returns
    -------
    DataFrame
        A row for each scenario, method, variant and n.
    """
    names, scalars = measures(replicates), parameters_in(replicates, "error")
    nulls, references = replicates.attrs.get("null_values", {}), _references(replicates)
    places, rows, counts = [*scenario_columns(replicates), "n"], [], []
    for row, positions in cells(replicates):
        cell = replicates.take(positions)
        fitted = cell[cell["status"] == "ok"]
        row |= {"replicates": len(fitted), "failures": len(cell) - len(fitted)}
        if "warnings" in cell:  # which tables of format 1 lack
            row |= {"warnings": (cell["warnings"] > 0).sum(), "level": cell["level"].iloc[0]}
        rival = references.get(tuple(row[key] for key in places)) if len(fitted) else None
        figures = standard_figures(fitted)
        counts.append({name: int(fitted[name].count()) for name in names})
        for name in scalars:
            own = _estimates(fitted, name)
            reference = None if rival is None else _estimates(replicates, name, rival)
            for measure, figure in measures_of(own, reference, nulls.get(name, 0)).items():
                figures.setdefault(f"{name}_{measure}", figure)  # a study's own measure comes first
            counts[-1] |= {f"{name}_{key}": each for key, each in counts_of(own, len(cell)).items()}
        rows.append(row | as_columns({**figures, **further(fitted)}))
    summary, counted = pd.DataFrame(rows), pd.DataFrame(counts)
    missing, known = counted.drop(columns=names), counted[names]
    for name in scalars:
        # A method that never estimates a parameter is not missing it.
        estimated = known[f"{name}_estimate"].groupby(summary.get("method", summary["n"] * 0))
        missing[f"{name}_missing"] *= estimated.transform("any") | (summary["replicates"] == 0)
    # Where only some replicates have a measure, its figure rests on those, so say how many.
    partial = (known.gt(0) & known.lt(summary["replicates"], axis=0)).any()
    known = known.loc[:, partial].rename(columns=lambda name: name.replace("covered", "coverage"))
    return pd.concat([summary, missing, known.add_suffix("_replicates")], axis=1)


def _references(replicates: pd.DataFrame) -> dict[tuple[Any, ...], np.ndarray]:
    """Return the reference method's rows at each scenario and n, if there are several methods."""
    found: dict[tuple[Any, ...], np.ndarray] = {}
    if "method" in replicates and replicates["method"].nunique() > 1:
        wanted, places = replicates.attrs.get("reference"), [*scenario_columns(replicates), "n"]
        for labels, rows in sorted(cells(replicates), key=lambda cell: cell[0]["method"] != wanted):
            found.setdefault(tuple(labels[key] for key in places), rows)
    return found


def _estimates(table: pd.DataFrame, name: str, rows: np.ndarray | slice = slice(None)) -> Estimates:
    numbers = table["replicate"].to_numpy()[rows]
    columns = (f"{name}_{field}" for field in Estimates._fields[1:])
    absent = np.full(len(numbers), np.nan)
    values = (table[each].to_numpy()[rows] if each in table else absent for each in columns)
    return Estimates(numbers, *values)


def measures(replicates: pd.DataFrame) -> list[str]:
    """Return the columns that are averaged over replicates."""
    numeric = (name for name, dtype in replicates.dtypes.items() if dtype.kind in "iuf")
    others = {*_NOT_MEASURES, *factor_columns(replicates)}
    return [name for name in numeric if name not in others]


def is_coverage(measure: str) -> bool:
    return "covered" in measure.split("_")


def staged(names: Collection[str]) -> list[str]:
    """Return the measures taken both before and after the correction, without the stage."""
    stems = (name.removesuffix("_corrected") for name in names if name.endswith("_corrected"))
    return [stem for stem in stems if f"{stem}_initial" in names]


def standard_figures(cell: pd.DataFrame) -> dict[str, Estimate]:
    """Return each measure's mean, with coverage in percent, and what the correction did to it."""
    figures, errors = {}, {f"{name}_error" for name in parameters_in(cell, "error")}
    for name in sorted(measures(cell), key=lambda name: not is_coverage(name)):
        values = cell[name]
        if is_coverage(name):
            figures[name.replace("covered", "coverage")] = percent(values)
            if name == "covered_corrected" and "covered_initial" in cell:
                figures["coverage_gain"] = percent(values - cell["covered_initial"])
        elif name not in errors:
            figures[name] = mean(values)
        if name in SKEWED:
            for level in QUANTILES:
                figures[f"{name}_q{100 * level:02.0f}"] = quantile(values, level)
    for name in staged(cell.columns):
        if name.endswith(("error", "width")):
            pair = cell[f"{name}_corrected"], cell[f"{name}_initial"]
            figures.setdefault(f"{name}_over_initial", ratio_of_means(*pair))
    return figures
