"""What a study consists of, and which data sets a job covers."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Settings = Mapping[str, Any]
Row = dict[str, Any]


@dataclass(frozen=True)
class Chunk:
    """Replicates `first` to `last` of one study at one sample size. They count from 1."""

    seed: int
    study: str
    n: int
    first: int
    last: int

    @property
    def replicates(self) -> range:
        return range(self.first, self.last + 1)

    def stream(self, replicate: int, purpose: str) -> np.random.Generator:
        """Random numbers that depend on nothing but the seed and what they are for."""
        key = zlib.crc32(self.study.encode()), self.n, replicate, zlib.crc32(purpose.encode())
        return np.random.default_rng(np.random.SeedSequence(self.seed, spawn_key=key))


def variations(base: Settings, changes: Sequence[Settings]) -> Iterator[tuple[str | None, Row]]:
    """The name and settings of each scenario or method; the base alone if there are none."""
    for change in changes or [{"name": None}]:
        yield change["name"], {**base, **change}
