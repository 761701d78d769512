"""Joining a study's chunks into its tables, and holding every replicate to Theorem 1."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from monoband.simulation.along import summarize_profiles
from monoband.simulation.pipeline import parquet
from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.chunks import FITS, Fits, Piece, Store
from monoband.simulation.pipeline.records import Record, write_text
from monoband.simulation.standard import GUARANTEES
from monoband.simulation.storage import write_in_parts, write_table
from monoband.simulation.summaries import as_columns, cell_columns, mean, quantile
from monoband.simulation.yamlfiles import as_yaml

_EVEN_IF_EMPTY = ("variant", "warning", "se")


def collect(folder: Path, fits: Fits, settings: Record, tolerance: float) -> None:
    """Write the tables in two passes, so that only one cell or one job's worth is in memory."""
    pieces = fits.pieces()
    if not all(piece.files for each in pieces.values() for piece in each):
        raise ValueError("stored fits were lost during the run; start it again")

    def read(kind: str, store: Store, chunks: list[Chunk]) -> pa.Table:
        parts = [_rows(piece, kind) for chunk in chunks for piece in pieces[store, chunk]]
        size = {} if kind == "fits" else {"n": chunks[0].n}
        return _labelled(parquet.joined(parts), store.case.labels | size)

    fields: dict[str, pa.Field] = {}
    variants: dict[Store, dict[str, None]] = {store: {} for store in fits.stores}
    breaches: dict[str, list[tuple[int, float]]] = {name: [] for name in GUARANTEES}
    curves, times = [], []
    for store in fits.stores:
        for n in settings["sample_sizes"]:
            chunks = [chunk for chunk in fits.chunks if chunk.n == n]
            cell = _without_empty_columns(read("fits", store, chunks))
            fields |= {field.name: field for field in cell.schema}
            variants[store] |= dict.fromkeys(cell["variant"].drop_null().unique().to_pylist())
            for name in filter(cell.column_names.__contains__, GUARANTEES):
                breaches[name].append(_largest_breach(cell, name, tolerance))
            if len(profiles := read("curves", store, chunks)):
                curves.append(summarize_profiles(_without_empty_columns(profiles).to_pandas()))
            seconds = read("times", store, chunks)["seconds"].to_numpy()
            # A worker's first fit may also import and compile, which the median leaves out.
            timed = {"seconds": mean(seconds), "seconds_q50": quantile(seconds, 0.5)}
            times.append(store.case.labels | {"n": n} | as_columns(timed))
    # A replicate that failed has failed in every variant of its case, or else of the study.
    everywhere = {name: None for names in variants.values() for name in names}
    if not everywhere:
        raise ValueError(f"every replicate failed, one with {cell['status'][0]}")

    def replicates(chunk: Chunk) -> pa.Table:
        cases = [pa.schema(fields.values()).empty_table()]
        for store, own in variants.items():
            cases += _in_variants(read("fits", store, [chunk]), list(own or everywhere))
        return parquet.joined(cases).select(list(fields)).sort_by("replicate")

    write_table(_theorem_1(breaches).assign(tolerance=tolerance), folder / "theorem1.csv")
    write_in_parts(map(replicates, fits.chunks), folder / "replicates.csv")
    write_table(pd.concat(curves or [pd.DataFrame(columns=["n", "curve"])]), folder / "curves.csv")
    write_text(as_yaml(settings), folder / "settings.yaml")
    write_table(pd.DataFrame(times), folder / "times.csv")


def _largest_breach(cell: pa.Table, name: str, tolerance: float) -> tuple[int, float]:
    """Return how often a guarantee was checked and its largest breach, which must be rounding."""
    if (largest := pc.max(cell[name]).as_py()) > tolerance:
        (row,) = cell.slice(pc.index(cell[name], largest).as_py(), 1).to_pylist()
        where = {key: row[key] for key in (*cell_columns(row), "replicate")}
        raise ArithmeticError(f"Theorem 1 {GUARANTEES[name]}: off by {largest:.3g} at {where}")
    return pc.count(cell[name]).as_py(), largest


def _theorem_1(breaches: dict[str, list[tuple[int, float]]]) -> pd.DataFrame:
    """Return a row for each guarantee, from each cell's number of checks and largest breach."""
    rows = []
    for name, cells in breaches.items():
        counts, largest = zip(*cells or [(0, math.nan)], strict=True)
        rows.append((GUARANTEES[name], sum(counts), max(largest)))
    return pd.DataFrame(rows, columns=["guarantee", "checked", "largest_breach"])


def _rows(piece: Piece, kind: str) -> pa.Table:
    """Return a piece's own rows, from a file that may hold more."""
    table = parquet.read(piece.files[FITS.index(kind)])
    numbers = table["replicate"].to_numpy()
    start, stop = numbers.searchsorted([piece.chunk.first, piece.chunk.last + 1])
    return table.slice(start, stop - start)


def _labelled(table: pa.Table, labels: dict[str, Any]) -> pa.Table:
    for name, label in reversed(labels.items()):
        table = table.add_column(0, name, pa.repeat(label, len(table)))
    return table


def _without_empty_columns(table: pa.Table) -> pa.Table:
    """Drop any measure that only the replicates beyond this run's have."""
    empty = [name for name in table.column_names if table[name].null_count == len(table)]
    return table.drop_columns([name for name in empty if name not in _EVEN_IF_EMPTY])


def _in_variants(table: pa.Table, variants: list[str]) -> Iterator[pa.Table]:
    """Yield the rows that did not fail, and then those that did under each variant's name."""
    if not table["variant"].null_count:
        yield table
        return
    yield table.filter(table["variant"].is_valid())
    failed = table.filter(table["variant"].is_null()).drop_columns("variant")
    yield from (_labelled(failed, {"variant": name}) for name in variants)
