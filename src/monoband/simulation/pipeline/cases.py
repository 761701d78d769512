"""One method in one scenario, and the replicates that a task covers."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from monoband.simulation.kit import Row


@dataclass(frozen=True)
class Case:
    """A method in a scenario. Its code goes by name, so that only the workers pay to import it."""

    scenario: str | None
    method: str | None
    design: dict[str, Any]
    fit: dict[str, Any]
    design_module: str
    fit_module: str
    measure_modules: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()  # its study and the bases, any of which may hold data files
    time_limit: float | None = None
    on_error: str = "stop"
    factors: dict[str, Any] = field(default_factory=dict)  # the label of each one's level

    @property
    def labels(self) -> Row:
        labels = {"scenario": self.scenario, **self.factors, "method": self.method}
        return {key: name for key, name in labels.items() if name is not None}

    @property
    def design_modules(self) -> tuple[str, ...]:
        return (self.design_module, *self.packages)

    @property
    def modules(self) -> tuple[str, ...]:
        return (*self.design_modules, self.fit_module, *self.measure_modules)

    @property
    def settings(self) -> dict[str, Any]:
        return self.design | self.fit

    @property
    def is_in_r(self) -> bool:
        """Return whether `fit_module` names an R file, behind its study's package and a slash."""
        return "/" in self.fit_module

    def without_method(self) -> "Case":
        return replace(self, method=None, time_limit=None, on_error="stop")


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

    def __len__(self) -> int:
        return len(self.replicates)

    def part(self, first: int, last: int) -> "Chunk":
        """Return those of its replicates that lie from `first` to `last`."""
        return replace(self, first=max(first, self.first), last=min(last, self.last))

    def in_parts(self, size: int) -> list["Chunk"]:
        return [self.part(first, first + size - 1) for first in self.replicates[::size]]


@dataclass(frozen=True)
class Batch:
    """Replicates of one case, for a worker to draw or fit."""

    case: Case
    chunk: Chunk
    # These ended a worker, each from this cause. They are no part of a job's key.
    lost: dict[int, str] = field(default_factory=dict, repr=False)

    @property
    def last_to_fit(self) -> int:
        """Return the last replicate to fit: a lost one if any, so that little is done twice."""
        return max(self.lost, default=self.chunk.last)

    def describe(self, replicate: int) -> str:
        labels = "".join(f", {key} {name!r}" for key, name in self.case.labels.items())
        return f"study {self.chunk.study}{labels}, n = {self.chunk.n}, replicate {replicate}"


def copier(settings: dict[str, Any]) -> Callable[[], dict[str, Any]]:
    """Return a quick way to make deep copies, so that no replicate can change the next one's."""
    return partial(pickle.loads, pickle.dumps(settings))
