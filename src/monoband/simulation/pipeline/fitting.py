"""Fitting and measuring the replicates of one case."""

import time
import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from monoband.errors import FitError
from monoband.simulation.kit import Row
from monoband.simulation.pipeline import parquet, watch
from monoband.simulation.pipeline.cases import Batch, Case, copier
from monoband.simulation.pipeline.datasets import Stacked
from monoband.simulation.pipeline.generating import stream
from monoband.simulation.pipeline.rmethod import estimate_in_r
from monoband.simulation.pipeline.scoring import Scored, Scorer

# As Python does by default. They come once a process, from imports, and say nothing of a fit.
_IGNORED = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
NO_ESTIMATE = (FitError, np.linalg.LinAlgError)
# Every other column of a row is a measure, and a float.
_LABELS = {
    "n": pa.int64(),
    "replicate": pa.int64(),
    "variant": pa.string(),
    "status": pa.string(),
    "level": pa.float64(),
    "warnings": pa.int64(),
    "warning": pa.string(),
}


class Fitted(NamedTuple):
    """One replicate. If it failed, its status is the cause, and it has no variants."""

    replicate: int
    status: str
    is_error: bool  # whether it would have stopped the run, but for `on_error: record`
    returned: Any = None
    variants: Mapping[str, Scored] = {}
    warnings: Sequence[str] = ()
    seconds: float | None = None


def fit_stored(batches: list[Batch], source: Path) -> tuple[list[pa.Table], bool]:
    """Return what `tabulate` does, for data in a file."""
    (batch,) = batches
    batch = replace(batch, chunk=batch.chunk.part(1, batch.last_to_fit))
    return tabulate(batch, each_fitted(batch, _stored(source)))


@lru_cache(maxsize=2)  # as many as there are jobs at work
def _stored(source: Path) -> Stacked:
    return Stacked(parquet.read(source))


def each_fitted(batch: Batch, stored: Stacked) -> Iterator[Fitted]:
    """Yield each replicate fitted and measured, or as failed if it has ended a worker before."""
    case, chunk = batch.case, batch.chunk
    estimate, scorer = _method_of(case), Scorer(case)
    settings, limit = copier(case.settings), case.time_limit
    recorded = (Exception, SystemExit) if case.on_error == "record" else NO_ESTIMATE
    places = zip(watch.replicates(chunk.replicates), stored.rows(chunk.replicates), strict=True)
    logged: set[type] = set()  # one traceback of each kind is enough
    with _recording_warnings() as (caught, reset):
        for replicate, rows in places:
            if replicate in batch.lost:
                yield Fitted(replicate, batch.lost[replicate], is_error=True)
                continue
            arguments = stored.take(rows), stream(chunk, replicate, "band"), settings()
            status, is_error, returned, variants = "ok", False, None, {}
            reset()
            if limit:
                watch.set_alarm(limit)
            start = time.perf_counter()
            try:
                returned = estimate(*arguments)
            except recorded as error:
                status, is_error = _one_line(error), not isinstance(error, NO_ESTIMATE)
                if type(error) not in logged:
                    logged.add(type(error))
                    print(f"In {batch.describe(replicate)}:\n{traceback.format_exc()}")
            finally:
                seconds = time.perf_counter() - start
                if limit:
                    watch.set_alarm(0)
            noted = [_one_line(w.message) for w in caught if not issubclass(w.category, _IGNORED)]
            if status == "ok":
                try:  # on a fresh copy of the data, since the method may have changed its own
                    variants = scorer.score(returned, partial(stored.take, rows))
                except NO_ESTIMATE as error:
                    status = _one_line(error)
            yield Fitted(replicate, status, is_error, returned, variants, noted, seconds)


@contextmanager
def _recording_warnings() -> Iterator[tuple[list[warnings.WarningMessage], Callable[[], None]]]:
    """Give the list that warnings go to, and a function that empties it and undoes any new filter.

    That is several times as quick as to start recording anew for each fit.
    """
    with warnings.catch_warnings(record=True, action="always") as caught:
        filters = list(warnings.filters)

        def reset() -> None:
            caught.clear()
            if warnings.filters != filters:
                warnings.resetwarnings()
                warnings.filters = list(filters)

        yield caught, reset


def tabulate(batch: Batch, replicates: Iterable[Fitted]) -> tuple[list[pa.Table], bool]:
    """Return three tables, and whether any replicate had an error.

    They hold the measures of each replicate and variant, those along each curve, and the times.
    """
    labels, rows, profiles, times, has_errors = [], [], [], [], False
    n, level = batch.chunk.n, batch.case.fit["level"]
    for replicate, status, is_error, _, variants, noted, seconds in replicates:
        times.append(seconds)
        has_errors |= is_error
        warning = "\n".join(dict.fromkeys(noted)) if noted else None
        for variant, (row, _, along) in variants.items() or [(None, Scored({}, [], []))]:
            labels.append((n, replicate, variant, status, level, len(noted), warning))
            rows.append(row)
            for each in along:
                profiles.append({"replicate": replicate, "variant": variant} | each)
    by_column = zip(_LABELS.items(), zip(*labels, strict=True), strict=True)
    columns = {name: pa.array(values, kind) for (name, kind), values in by_column}
    for name in _names(rows):
        if name in batch.case.factors:
            raise ValueError(f"a measure cannot be named {name!r}, as a factor is")
        columns[name] = pa.array([row.get(name) for row in rows], pa.float64(), from_pandas=True)
    timed = {"replicate": list(batch.chunk.replicates), "seconds": pa.array(times, pa.float64())}
    return [pa.table(columns), _stacked(profiles), pa.table(timed)], has_errors


def _method_of(case: Case) -> Callable[..., Any]:
    if not case.is_in_r:
        return import_module(case.fit_module).estimate
    package, _, file = case.fit_module.partition("/")
    return partial(estimate_in_r, Path(import_module(package).__path__[0], file))


def _one_line(raised: Any) -> str:
    return " ".join(f"{type(raised).__name__}: {raised}".split())


def _names(rows: list[Row]) -> list[str]:
    """Return all keys, in the order in which they first appear."""
    return list(dict.fromkeys(name for names in dict.fromkeys(map(tuple, rows)) for name in names))


def _stacked(profiles: list[Row]) -> pa.Table:
    """Return the profiles end to end, with a single value repeated along its profile."""
    lengths = [len(each["truth"]) for each in profiles]
    columns = {"replicate": pa.array([], pa.int64())}
    for name in _names(profiles):
        values = [each.get(name, np.nan) for each in profiles]
        is_text = any(np.asarray(value).dtype.kind == "U" for value in values)
        parts = list(map(partial(np.full, dtype=object if is_text else None), lengths, values))
        columns[name] = pa.array(np.concatenate(parts), from_pandas=True)
    return pa.table(columns)
