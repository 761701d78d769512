"""Fitting and measuring the replicates of one case."""

import warnings
from collections.abc import Iterator, Mapping
from copy import deepcopy
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.errors import FitError
from monoband.simulation.along import profile
from monoband.simulation.kit import Row
from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.simulation.pipeline.generating import stream
from monoband.simulation.pipeline.scoring import Scored, score

# As Python does by default. They come once a process, from imports, and say nothing of a fit.
_IGNORED = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)


class Fitted(NamedTuple):
    """One replicate. If it failed, it has one row, with the cause, and no variants."""

    replicate: int
    rows: list[Row]
    variants: Mapping[str, Scored]


def fit_replicates(
    case: Case, chunk: Chunk, stored: pd.DataFrame
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row of measures per replicate and variant, and a row per part of each of its curves."""
    rows, profiles = [], []
    for fitted in each_fitted(case, chunk, stored):
        rows += fitted.rows
        for variant, scored in fitted.variants.items():
            for curve in scored.curves:
                labels = {"replicate": fitted.replicate, "variant": variant, "curve": curve.name}
                profiles.append(labels | profile(curve.fit, curve.truth, curve.standard_error))
    return pd.DataFrame(rows), _stacked(profiles)


def each_fitted(case: Case, chunk: Chunk, stored: pd.DataFrame) -> Iterator[Fitted]:
    """A `FitError` or a singular matrix is recorded with its cause. Any other error is raised."""
    estimate = import_module(case.fit_module).estimate
    for replicate, own in stored.groupby("replicate"):
        data = own.drop(columns="replicate").reset_index(drop=True)
        variants, status, rng = {}, "ok", stream(chunk, replicate, "band")
        try:
            with warnings.catch_warnings(record=True, action="always") as caught:
                # Copies, so that the truth is found from what was drawn.
                fits = estimate(data.copy(), rng, deepcopy(case.settings))
            variants = score(fits, data, case)
        except (FitError, np.linalg.LinAlgError) as error:
            status = f"{type(error).__name__}: {error}"
        except Exception as error:
            error.add_note(
                f"In replicate {replicate} of {chunk.study} at n = {chunk.n}{_named(case)}"
            )
            raise
        noted = [each for each in caught if not issubclass(each.category, _IGNORED)]
        texts = (" ".join(f"{each.category.__name__}: {each.message}".split()) for each in noted)
        shared = {
            "status": status,
            "level": case.fit["level"],
            "warnings": len(noted),
            "warning": "\n".join(dict.fromkeys(texts)) or None,
        }
        measured: dict[Any, Row] = {name: each.row for name, each in variants.items()} or {None: {}}
        rows = [
            {"n": chunk.n, "replicate": replicate, "variant": name} | shared | row
            for name, row in measured.items()
        ]
        yield Fitted(replicate, rows, variants)


def _named(case: Case) -> str:
    return "".join(f", {key} {name!r}" for key, name in case.labels.items())


def _stacked(profiles: list[dict[str, Any]]) -> pd.DataFrame:
    lengths = [len(each["truth"]) for each in profiles]
    columns = {}
    for name in dict.fromkeys(name for each in profiles for name in each):
        values = [each.get(name, np.nan) for each in profiles]
        if all(np.ndim(value) == 0 for value in values):
            columns[name] = np.repeat(values, lengths)
        else:
            is_text = any(np.asarray(value).dtype.kind == "U" for value in values)
            parts = zip(lengths, values, strict=True)
            columns[name] = np.concatenate(
                [np.full(*part, object if is_text else None) for part in parts]
            )
    return pd.DataFrame(columns)
