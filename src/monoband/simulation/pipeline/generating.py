"""Drawing a chunk of data sets."""

import zlib
from copy import deepcopy
from importlib import import_module

import numpy as np
import pandas as pd

from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.tables.dtypes import as_frame
from monoband.tables.factors import listing


def stream(chunk: Chunk, replicate: int, purpose: str) -> np.random.Generator:
    """Random numbers that depend on nothing but the seed and what they are for.

    So a replicate's scenarios start from the same numbers, and its methods draw the same.
    """
    key = zlib.crc32(chunk.study.encode()), chunk.n, replicate, zlib.crc32(purpose.encode())
    return np.random.default_rng(np.random.SeedSequence(chunk.seed, spawn_key=key))


def generate_chunk(case: Case, chunk: Chunk) -> pd.DataFrame:
    """The data sets stacked, each with its number in `replicate`."""
    generate = import_module(case.design_module).generate

    def draw(number: int) -> pd.DataFrame:
        return as_frame(generate(chunk.n, stream(chunk, number, "data"), deepcopy(case.design)))

    drawn = list(map(draw, chunk.replicates))
    first = drawn[0] if chunk.first == 1 else draw(1)  # so that no chunk size hides a difference
    for number, data in zip(chunk.replicates, drawn, strict=True):
        _check_alike(first, data, f"replicates 1 and {number}")
    table = pd.concat(drawn, ignore_index=True)
    are_named = all(isinstance(name, str) and name != "replicate" for name in table)
    if not are_named or not all(map(len, drawn)):
        raise ValueError("a data set needs a row, and text for column names, but not 'replicate'")
    table.insert(0, "replicate", np.repeat(chunk.replicates, list(map(len, drawn))))
    return table


def _check_alike(first: pd.DataFrame, other: pd.DataFrame, which: str) -> None:
    """Data sets are stored in one table, which would fill in or convert what differs."""
    if not first.columns.equals(other.columns):
        raise ValueError(
            f"{which} have different columns, {listing(first.columns)} and {listing(other.columns)}"
        )
    for name, own, others in zip(first.columns, first.dtypes, other.dtypes, strict=True):
        if own == "category" and own != others:
            raise ValueError(
                f"{which} have different levels in column {name!r}; list them all, with "
                "pd.Categorical(values, categories=...)"
            )
        if own != others:
            raise ValueError(f"{which} have different types in column {name!r}, {own} and {others}")
