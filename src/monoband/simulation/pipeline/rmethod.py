"""Methods written in R. Each worker keeps an R process for each, and sends it the data sets."""

import atexit
import os
import subprocess
import warnings
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from monoband.errors import FitError
from monoband.simulation.kit import Parameter, Settings
from monoband.simulation.pipeline import watch
from monoband.simulation.pipeline.datasets import DataSet
from monoband.simulation.pipeline.rscripts import SERVER
from monoband.simulation.pipeline.rserializing import HEADER, data_frame, serialized


class RError(Exception):
    pass


class RWarning(UserWarning):
    pass


class _Session:
    """An R process for one method alone, so that no result depends on what another left."""

    def __init__(self, file: Path) -> None:
        answers, theirs = os.pipe()  # so that whatever R prints goes to the log
        command = ["Rscript", str(SERVER), "serve", f"/dev/fd/{theirs}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, pass_fds=[theirs])
        os.close(theirs)
        self._answers = os.fdopen(answers, encoding="utf-8", errors="replace")
        atexit.register(self._close)
        with warnings.catch_warnings(action="ignore"):  # only the first fit would have them
            self.ask({"file": str(file)})

    def _close(self) -> None:
        with self.process, self._answers:  # R ends when its input does
            pass

    def ask(self, request: dict[str, Any]) -> dict[str, dict[str, float]]:
        """Return R's numbers by entry and part, after raising its warnings or its error here."""
        assert self.process.stdin
        with suppress(BrokenPipeError):
            self.process.stdin.write(HEADER + serialized(request))
            self.process.stdin.flush()
        entries: dict[str, dict[str, float]] = {}
        for line in self._answers:
            match line.rstrip("\n").split("\t"):
                case ["number", name, part, value]:
                    entries.setdefault(name, {})[part] = float(value.replace("NA", "nan"))
                case ["warning", message]:
                    warnings.warn(message, RWarning, stacklevel=1)
                case ["error" | "failure" as kind, message]:
                    raise (RError if kind == "error" else FitError)(message)
                case ["done"]:
                    return entries
        raise RError(f"R ended with status {self.process.wait()}")


_sessions: dict[Path, _Session] = {}


def estimate_in_r(file: Path, data: DataSet, rng: np.random.Generator, settings: Settings) -> Any:
    session = _sessions.get(file)
    if session is None or session.process.poll() is not None:
        with watch.paused():
            session = _sessions[file] = _Session(file)
    seed = int(rng.integers(2**31 - 1))
    entries = session.ask({"data": data_frame(data), "settings": dict(settings), "seed": seed})
    return {name: _entry(name, parts) for name, parts in entries.items()}


def _entry(name: str, parts: dict[str, float]) -> Parameter | float:
    if "estimate" in parts and parts.keys() <= set(Parameter._fields):
        return Parameter(**parts)
    if len(parts) == 1:
        return next(iter(parts.values()))
    raise TypeError(
        f"{name!r} must be one number, or c(estimate = , standard_error = , lower = , upper = ) "
        f"with at least the first; it has {', '.join(parts)}"
    )
