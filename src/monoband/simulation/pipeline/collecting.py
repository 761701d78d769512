"""Joining a study's chunks, holding every replicate to Theorem 1, and summarising."""

import math
from fnmatch import fnmatchcase
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd

from monoband.simulation.along import summarize_profiles
from monoband.simulation.differences import paired_differences
from monoband.simulation.pipeline.records import Record, as_yaml, write_text
from monoband.simulation.standard import GUARANTEES
from monoband.simulation.storage import read_table, write_table
from monoband.simulation.summaries import case_columns, cell_columns


def collect(
    outputs: list[str], cells: list[dict[str, Any]], settings: Record, tolerance: float
) -> None:
    """A cell is one case at one n: its `labels`, and the files of its `fits` and `curves`."""
    tables, curves = [], []
    for cell in cells:
        tables.append(_joined(cell["fits"], cell["labels"], settings["replicates"]))
        profiles = _joined(
            cell["curves"], cell["labels"] | {"n": cell["n"]}, settings["replicates"]
        )
        curves += [summarize_profiles(profiles)] if len(profiles) else []
    replicates = join_cells(tables)
    write_table(check_theorem_1(replicates, tolerance), outputs[1])
    write_table(replicates, outputs[0])
    write_table(pd.concat(curves or [pd.DataFrame(columns=["n", "curve"])]), outputs[2])
    write_text(as_yaml(settings), outputs[3])


def join_cells(tables: list[pd.DataFrame]) -> pd.DataFrame:
    """By n and replicate. A replicate that failed has failed in every variant of its case."""
    replicates = pd.concat(tables, ignore_index=True)
    if (replicates["status"] != "ok").all():
        raise ValueError(f"every replicate failed, the first with {replicates['status'].iloc[0]}")
    keys = case_columns(replicates)
    cases = []
    for _, case in replicates.groupby(keys, sort=False) if keys else [((), replicates)]:
        failed = case["status"] != "ok"
        variants = (replicates if failed.all() else case)["variant"].dropna().unique()
        cases += [case[~failed], *(case[failed].assign(variant=name) for name in variants)]
    joined = pd.concat(cases).sort_index(kind="stable")
    # As floats, so that a count is written alike whether or not any replicate failed.
    measures = [
        name
        for name in joined.select_dtypes("number")
        if name not in ("n", "replicate", "warnings")
    ]
    joined = joined.astype(dict.fromkeys(measures, float))
    return joined.sort_values(["n", "replicate"], kind="stable", ignore_index=True)


def check_theorem_1(replicates: pd.DataFrame, tolerance: float) -> pd.DataFrame:
    """The largest breach of each guarantee; an error if one is more than rounding."""
    rows = []
    for column, guarantee in GUARANTEES.items():
        breaches = replicates.get(column, pd.Series(dtype=float)).dropna()
        if breaches.max() > tolerance:
            where = replicates.loc[breaches.idxmax(), [*cell_columns(replicates), "replicate"]]
            raise ArithmeticError(
                f"Theorem 1 {guarantee}: off by {breaches.max():.3g} at {where.to_dict()}"
            )
        rows.append((guarantee, len(breaches), breaches.max(), tolerance))
    return pd.DataFrame(rows, columns=["guarantee", "checked", "largest_breach", "tolerance"])


def summarize(
    outputs: list[str],
    source: str,
    module: str,
    reference: str | None,
    wanted_mcse: dict[str, float],
) -> None:
    replicates = read_table(source)
    summary = import_module(module).summarize(replicates.copy())
    write_table(with_replicates_needed(summary, wanted_mcse), outputs[0])
    write_table(paired_differences(replicates, reference), outputs[1])
    keys = [key for key in cell_columns(replicates) if key != "variant"]
    once = replicates.drop_duplicates([*keys, "replicate"])
    each = once.assign(warning=once["warning"].str.split("\n")).explode("warning")
    warned = each.groupby([*keys, "warning"], sort=False)
    write_table(warned.size().rename("replicates").reset_index(), outputs[2])


def with_replicates_needed(summary: pd.DataFrame, wanted_mcse: dict[str, float]) -> pd.DataFrame:
    """A Monte Carlo SE falls with the root of the replicates. Names may have the wildcard *."""
    needed, run = {}, summary["replicates"] + summary["failures"]
    for pattern, wanted in wanted_mcse.items():
        for name in summary:
            if fnmatchcase(name, pattern) and f"{name}_mcse" in summary:
                replicates = run * (summary[f"{name}_mcse"] / wanted) ** 2
                needed[f"{name}_replicates_needed"] = np.ceil(replicates.replace(math.inf, np.nan))
    return pd.concat([summary, pd.DataFrame(needed, summary.index)], axis=1)


def _joined(paths: list[str], labels: dict[str, Any], replicates: int) -> pd.DataFrame:
    """Replicates 1 to `replicates` from files in order, which may overlap or go further."""
    parts, reached = [], 0
    for path in paths:
        if len(part := read_table(path)):
            parts.append(part[part["replicate"].between(reached + 1, replicates)])
            reached = part["replicate"].max()
    if not parts:
        return pd.DataFrame()
    table = pd.concat(parts, ignore_index=True)
    # A measure that only later replicates have would be an empty column.
    empty = [
        name
        for name in table
        if name not in ("variant", "warning", "se") and table[name].isna().all()
    ]
    return pd.concat([pd.DataFrame(labels, table.index), table.drop(columns=empty)], axis=1)
