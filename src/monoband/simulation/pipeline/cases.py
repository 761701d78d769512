"""One method in one scenario, and the replicates that a job covers."""

from dataclasses import dataclass
from typing import Any

from monoband.simulation.kit import Row


@dataclass(frozen=True)
class Case:
    """Its code is given by module name, so that only the workers pay to import it."""

    scenario: str | None
    method: str | None
    design: dict[str, Any]
    fit: dict[str, Any]
    design_module: str
    fit_module: str
    measure_modules: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()  # its study and the bases, any of which may hold data files

    @property
    def labels(self) -> Row:
        labels = {"scenario": self.scenario, "method": self.method}
        return {key: name for key, name in labels.items() if name is not None}

    @property
    def modules(self) -> tuple[str, ...]:
        return (self.design_module, self.fit_module, *self.measure_modules, *self.packages)

    @property
    def settings(self) -> dict[str, Any]:
        return self.design | self.fit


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

    def __str__(self) -> str:
        return f"{self.study}, n = {self.n}, replicates {self.first}-{self.last}"
