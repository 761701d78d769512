"""Drawing a chunk of data sets."""

import zlib
from contextlib import chdir
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np
import pyarrow as pa

from monoband.simulation.pipeline import parquet, watch
from monoband.simulation.pipeline.cases import Batch, Case, Chunk, copier
from monoband.simulation.pipeline.chunks import Store
from monoband.simulation.pipeline.datasets import as_data_set, check_alike, layout_of, stack


def stream(chunk: Chunk, replicate: int, purpose: str) -> np.random.Generator:
    """Return random numbers that depend on nothing but the seed and what they are for.

    So a replicate's scenarios start from the same numbers, and its methods draw the same.
    """
    key = chunk.seed, chunk.study, chunk.n, replicate, purpose
    if (seeds := _shared_seeds(*key)).n_children_spawned:
        seeds = _seeds(*key)
    return np.random.Generator(np.random.PCG64(seeds))


class _Seeds(np.random.SeedSequence):
    """A seed sequence that works out a generator's first state only once."""

    _state: Any = None

    def generate_state(self, n_words: int, dtype: Any = np.uint32) -> Any:
        if (n_words, dtype) != (4, np.uint64):
            return super().generate_state(n_words, dtype)
        if self._state is None:
            self._state = super().generate_state(n_words, dtype)
        return self._state


def _seeds(seed: int, study: str, n: int, replicate: int, purpose: str) -> _Seeds:
    key = zlib.crc32(study.encode()), n, replicate, zlib.crc32(purpose.encode())
    return _Seeds(seed, spawn_key=key)


# Seeding takes as long as a cheap fit, and all the cases of a job have the same seeds.
_shared_seeds = lru_cache(maxsize=10_000)(_seeds)


def generate_chunk(case: Case, chunk: Chunk) -> pa.Table:
    """Return the data sets stacked, each with its number in `replicate`."""
    generate, design = import_module(case.design_module).generate, copier(case.design)

    # Each is compared with replicate 1, so that no chunk size hides a difference.
    drawn, first = [], None
    for replicate in watch.replicates(sorted({1, *chunk.replicates})):
        drawn.append(as_data_set(generate(chunk.n, stream(chunk, replicate, "data"), design())))
        layout = layout_of(drawn[-1])
        check_alike(first := first or layout, layout)
    return stack(drawn[-len(chunk) :], chunk.replicates)


def generate_file(batches: list[Batch], store: Store) -> None:
    (batch,) = batches
    with chdir("."):  # in case the design changes the working folder
        content = parquet.encode(generate_chunk(batch.case, batch.chunk))
    store.code.check_unchanged()
    store.write(batch.chunk, [content])
