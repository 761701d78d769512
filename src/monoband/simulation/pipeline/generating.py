"""Drawing a chunk of data sets."""

import zlib
from copy import deepcopy
from importlib import import_module

import numpy as np
import pandas as pd

from monoband.simulation.pipeline.cases import Case, Chunk
from monoband.tables.dtypes import as_frame


def stream(chunk: Chunk, replicate: int, purpose: str) -> np.random.Generator:
    """Random numbers that depend on nothing but the seed and what they are for.

    So a replicate's scenarios start from the same numbers, and its methods draw the same.
    """
    key = zlib.crc32(chunk.study.encode()), chunk.n, replicate, zlib.crc32(purpose.encode())
    return np.random.default_rng(np.random.SeedSequence(chunk.seed, spawn_key=key))


def generate_chunk(case: Case, chunk: Chunk) -> pd.DataFrame:
    """The data sets stacked, each with its number in `replicate`."""
    generate = import_module(case.design_module).generate
    drawn = [
        as_frame(generate(chunk.n, stream(chunk, number, "data"), deepcopy(case.design)))
        for number in chunk.replicates
    ]
    first = _layout(drawn[0])
    for number, data in zip(chunk.replicates, drawn, strict=True):
        if _layout(data) != first:
            raise ValueError(
                f"replicates {chunk.first} and {number} differ in their columns or types, so they "
                "cannot be stored together; give a factor all its levels with pd.Categorical"
            )
    table = pd.concat(drawn, ignore_index=True)
    are_named = all(isinstance(name, str) and name != "replicate" for name in table)
    if not are_named or not all(map(len, drawn)):
        raise ValueError("a data set needs a row, and text for column names, but not 'replicate'")
    table.insert(0, "replicate", np.repeat(chunk.replicates, list(map(len, drawn))))
    return table


def _layout(data: pd.DataFrame) -> tuple[list[object], list[object]]:
    return data.columns.tolist(), data.dtypes.tolist()
