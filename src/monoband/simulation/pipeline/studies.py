"""Finding the studies of a project and those that come with monoband, without importing any."""

import sys
from dataclasses import dataclass
from functools import cached_property
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import Any

from monoband.simulation.kit import WORKFLOW
from monoband.simulation.pipeline.validation import ConfigError, check, read_yaml

PACKAGE = "studies"


@dataclass(frozen=True)
class Study:
    name: str
    folder: Path
    description: dict[str, Any]  # its study.yaml

    def module(self, part: str) -> str | None:
        """Return the name to import one of its files by, if it has that file."""
        return f"{PACKAGE}.{self.name}.{part}" if part in self._parts else None

    @cached_property
    def _parts(self) -> set[str]:
        return {path.stem for path in self.folder.glob("*.py")}

    @property
    def simulates(self) -> bool:
        return "needs" not in self.description

    @property
    def needs(self) -> list[str]:
        """Return the studies whose results it presents."""
        return self.description.get("needs", [self.name])


@dataclass(frozen=True)
class Project:
    root: Path
    studies: dict[str, Study]

    @classmethod
    def at(cls, root: str | Path, workflow: str | Path = WORKFLOW) -> "Project":
        """Return a project with its own studies, which hide monoband's of the same name."""
        root, studies = Path(root).resolve(), {}
        for parent in (Path(workflow).resolve(), root):
            for path in sorted((parent / PACKAGE).glob("*/study.yaml")):
                name, description = path.parent.name, read_yaml(path)
                if not name.isidentifier() or not name.isascii():
                    raise ConfigError(f"{path.parent}: name a study with letters, digits and _")
                check(description, "study", str(path))
                studies[name] = Study(name, path.parent, description)
        return cls(root, studies)

    def activate(self) -> None:
        """Make the project's own modules importable, and each study as `studies.NAME`."""
        if str(self.root) not in sys.path:
            sys.path.insert(0, str(self.root))
        folders = {f"{PACKAGE}.{name}": study.folder for name, study in self.studies.items()}
        for name, folder in ({PACKAGE: self.root / PACKAGE} | folders).items():
            if name not in sys.modules:
                spec = ModuleSpec(name, None, is_package=True)
                spec.submodule_search_locations = [str(folder)]
                sys.modules[name] = module_from_spec(spec)
                if name != PACKAGE:
                    setattr(sys.modules[PACKAGE], folder.name, sys.modules[name])
