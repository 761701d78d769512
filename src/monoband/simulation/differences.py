"""Each method less a reference, on the same data sets."""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.simulation.kit import Row
from monoband.simulation.standard import is_coverage, measures, staged
from monoband.simulation.summaries import (
    cell_columns,
    cells,
    mean,
    parameters_in,
    percent,
    scenario_columns,
)

INITIAL = "initial"
ROUNDING = 1e-13  # relative to a measure's largest value
COLUMNS = ["reference", "measure", "difference", "mcse", "pairs"]

Cell = tuple[Row, np.ndarray]  # its labels, and the positions of its rows


def paired_differences(replicates: pd.DataFrame, reference: str | None = None) -> pd.DataFrame:
    """Return the mean difference in each measure, over the replicates in which neither failed.

    The reference is by default the first method of each scenario. Where a scenario has only one
    method, its variants are compared instead. Bands at different levels are not compared.
    Each corrected curve is also compared with its own initial one.
    """
    everything, is_ok = list(cells(replicates)), (replicates["status"] == "ok").to_numpy()
    named = {labels.get(key) for labels, _ in everything for key in ("method", "variant")}
    if reference and reference not in named:
        raise ValueError(f"the reference {reference!r} is neither a method nor a variant")
    scenarios: dict[tuple[object, ...], list[Cell]] = {}
    places, scalars = scenario_columns(replicates), parameters_in(replicates, "error")
    for labels, rows in everything:
        place = tuple(labels[key] for key in places)
        scenarios.setdefault(place, []).append((labels, rows[is_ok[rows]]))
    numbers, levels = (replicates[name].to_numpy() for name in ("replicate", "level"))
    values = {name: replicates[name].to_numpy() for name in measures(replicates)}
    values |= {f"{name}_squared_error": values[f"{name}_error"] ** 2 for name in scalars}

    of_rivals, of_stages = [], []
    for scenario in scenarios.values():
        for name, (labels, own), other in _pairs(scenario, reference):
            if len(own) and len(other) and levels[own[0]] == levels[other[0]]:
                _, mine, theirs = np.intersect1d(numbers[own], numbers[other], return_indices=True)
                for measure, column in values.items():
                    found = _mean_difference(measure, column[own[mine]], column[other[theirs]])
                    of_rivals.append((*labels.values(), name, *found))
        for (labels, own), stem in product(scenario, staged(values)):
            after, before = (values[f"{stem}_{stage}"][own] for stage in ("corrected", INITIAL))
            of_stages.append((*labels.values(), INITIAL, *_mean_difference(stem, after, before)))
    table = pd.DataFrame(of_rivals + of_stages, columns=[*cell_columns(replicates), *COLUMNS])
    return table[table["pairs"] > 0].reset_index(drop=True)


def _pairs(scenario: list[Cell], wanted: str | None) -> Iterator[tuple[str, Cell, np.ndarray]]:
    """Yield the reference's name, a cell to compare with it, and the reference's rows."""
    rival = "method" if len({labels.get("method") for labels, _ in scenario}) > 1 else "variant"
    names = [labels[rival] for labels, _ in scenario]
    reference = wanted if wanted and wanted in names else names[0]
    base = [cell for cell, name in zip(scenario, names, strict=True) if name == reference]
    for labels, rows in scenario:
        same = {each["variant"]: rows for each, rows in base if each["n"] == labels["n"]}
        variant = labels["variant"] if len(same) > 1 else next(iter(same), None)
        if labels[rival] != reference and variant in same:
            yield reference, (labels, rows), same[variant]


def _mean_difference(name: str, first: Floats, second: Floats) -> tuple[str, float, float, int]:
    """Return the figure's name, the mean difference, its Monte Carlo SE and the number of pairs."""
    with np.errstate(invalid="ignore"):  # two infinite widths have no difference
        gaps = first - second
    size = np.abs(first).max(initial=0, where=np.isfinite(first))
    gaps = np.where(np.abs(gaps) < ROUNDING * size, 0, gaps)
    pairs = int((~np.isnan(gaps)).sum())
    if is_coverage(name):
        return name.replace("covered", "coverage"), *percent(gaps), pairs
    return name, *mean(gaps), pairs
