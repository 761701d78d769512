"""A worker's process, which runs the tasks that it is sent, one at a time."""

import faulthandler
import gc
import mmap
import os
import signal
import sys
import time
import traceback
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Thread
from typing import Any

from monoband.simulation.pipeline import watch
from monoband.simulation.pipeline.code import LIBRARY, Code, is_installed
from monoband.simulation.pipeline.validation import ConfigError
from monoband.simulation.pipeline.workers import Task, TaskFailed

HOME = Path.cwd()
TICK = 0.05


def serve(channel: Connection, shared: int, parent: int) -> None:
    watch.place = memoryview(mmap.mmap(shared, 0)).cast("q")
    Thread(target=_supervise, args=[parent], daemon=True).start()
    faulthandler.enable()  # so that the log shows where a fit crashed, or hung
    faulthandler.register(signal.SIGALRM, all_threads=False, chain=True)
    channel.recv().activate()
    while True:
        task, path = channel.recv()
        os.chdir(HOME)  # which a study's code may have left
        with path.open("ab") as log:
            os.dup2(log.fileno(), sys.stdout.fileno())
            os.dup2(log.fileno(), sys.stderr.fileno())
        channel.send(_outcome(task))


def _supervise(parent: int) -> None:
    """End this worker, and all that it started, once the run's process is gone."""
    while os.getppid() == parent:
        start = time.monotonic()
        time.sleep(TICK)
        watch.excuse_loading(time.monotonic() - start)
    os.killpg(0, signal.SIGKILL)


def _outcome(task: Task) -> Any:
    module, _, name = task.action.rpartition(".")
    loaded = set(sys.modules)
    try:
        arguments = task.arguments | ({"batches": task.batches} if task.batches else {})
        value = getattr(import_module(f"{__package__}.{module}"), name)(**arguments)
        if new := sys.modules.keys() - loaded:
            _check_recorded(new, task.code)
            gc.freeze()  # or every full collection would go through the libraries again
        task.code.check_unchanged(library=bool(new))
        return value
    except BaseException as error:
        traceback.print_exc()
        return TaskFailed(_cause(error, task.code))
    finally:
        sys.stdout.flush()


def _cause(error: BaseException, code: Code) -> str:
    """Return an error's message, with the last line of the study's own code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename) in code.files.values()]
    lines = [f"  {os.path.relpath(at.filename, HOME)}, line {at.lineno}: {at.line}" for at in own]
    kind = "" if isinstance(error, ConfigError) else f"{type(error).__name__}: "
    return "\n".join([f"{kind}{error}", *lines[-1:]])


def _check_recorded(modules: set[str], code: Code) -> None:
    """Refuse code that was loaded in a way that no import shows, and could change unnoticed."""
    recorded = {path.resolve() for path in code.files.values()}
    standard = Path(os.__file__).resolve().parent
    for name in modules:
        file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
        if not file or name.partition(".")[0] == LIBRARY or is_installed(Path(file)):
            continue
        path = Path(file).resolve()
        if path.is_file() and not path.is_relative_to(standard) and path not in recorded:
            del sys.modules[name]  # so that the next task fails too
            raise ImportError(
                f"the study loaded {path}, whose edits would not rerun it. Import it from the "
                "project's root or as `from . import NAME`, or list it under `files` in study.yaml"
            )


if __name__ == "__main__":
    channel, shared, parent = map(int, sys.argv[1:])
    serve(Connection(channel), shared, parent)
