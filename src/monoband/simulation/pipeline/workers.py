"""The processes that run all study code. They last for a whole run, and so load libraries once.

Each has a channel of its own, so that one can die and the others go on. A pool of processes, such
as joblib's own, would lose every task with it, and could not say which was at fault.
"""

import atexit
import mmap
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import Pipe
from pathlib import Path
from tempfile import TemporaryFile
from threading import Semaphore
from typing import Any, NamedTuple

from monoband.simulation.pipeline.cases import Batch
from monoband.simulation.pipeline.code import Code
from monoband.simulation.pipeline.studies import Project

_THREADS = ("OMP", "OPENBLAS", "MKL", "BLIS", "NUMBA", "NUMEXPR")
# One thread each keeps sums in one order, and a fixed hash does the same for sets.
_FIXED = {f"{name}_NUM_THREADS": "1" for name in _THREADS}
_FIXED |= {"VECLIB_MAXIMUM_THREADS": "1", "PYTHONHASHSEED": "0"}
# Otherwise glibc returns memory after every replicate, and a tenth of a run goes to page faults.
_TUNED = {"MALLOC_TOP_PAD_": str(64 << 20), "MALLOC_MMAP_THRESHOLD_": str(32 << 20)}
# These come from a person or a scheduler, and say nothing about a fit.
_REQUESTS_TO_STOP = (-signal.SIGINT, -signal.SIGTERM, -signal.SIGHUP)


class Task(NamedTuple):
    action: str  # a module of this package, a dot, and one of its functions
    arguments: dict[str, Any]
    code: Code
    batches: Sequence[Batch] = ()  # if there are any, the function gets them too


class TaskFailed(Exception):
    """A task raised an error. The message is its cause, in a few lines."""

    place = 0, 0  # the position of the batch at work, and the replicate or 0


class WorkerDied(TaskFailed):
    pass


class TimedOut(WorkerDied):
    pass


class Worker:
    """One process, which is started again if it has died."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._start()

    def _start(self) -> None:
        self._channel, theirs = Pipe()
        with theirs, TemporaryFile() as shared:
            shared.truncate(16)
            self._place = memoryview(mmap.mmap(shared.fileno(), 0)).cast("q")
            handles = theirs.fileno(), shared.fileno()
            module = f"{__package__}.serving"
            # In a session of its own, it does not hear Ctrl-C, and ends with all that it started.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", module, *map(str, [*handles, os.getpid()])],
                stdin=subprocess.DEVNULL,
                env=_TUNED | os.environ | _FIXED | {"PYTHONPATH": os.pathsep.join(sys.path)},
                pass_fds=handles,
                start_new_session=True,
            )
        self._channel.send(self._project)

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def run(self, task: Task, log: Path, waiting: Callable[[int, int], None]) -> Any:
        """Return a task's value. Meanwhile `waiting` gets its batch and replicate, repeatedly."""
        if not self.is_alive:
            self._start()
        self._place[0] = self._place[1] = 0
        try:
            self._channel.send((task, log))
            while not self._channel.poll(0.2):
                if not self.is_alive:  # a process that it started holds the channel open
                    raise EOFError
                waiting(*self._place)
            outcome = self._channel.recv()
        except (EOFError, ConnectionError):
            outcome = self._cause_of_death()
        except BaseException:
            self.kill()
            raise
        if isinstance(outcome, TaskFailed):
            outcome.place = self._place[0], self._place[1]
            raise outcome
        return outcome

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def _cause_of_death(self) -> TaskFailed:
        with suppress(subprocess.TimeoutExpired):  # it may still be on its way out
            self._process.wait(5)
        self.kill()
        status = self._process.returncode
        if status >= 0:
            return WorkerDied(f"its process exited with status {status}")
        if status == -signal.SIGALRM:
            return TimedOut()
        kind = TaskFailed if status in _REQUESTS_TO_STOP else WorkerDied
        advice = ", as happens when memory runs out" * (status == -signal.SIGKILL)
        return kind(f"its process was ended by {signal.Signals(-status).name}{advice}")


class Workers:
    """Up to `most` processes, started as they are needed, and shared by all jobs."""

    def __init__(self, project: Project, most: int) -> None:
        self.most, self._project, self._free = most, project, Semaphore(most)
        self._idle: list[Worker] = []
        self._all: list[Worker] = []
        atexit.register(self.kill)

    @contextmanager
    def one(self) -> Iterator[Worker]:
        with self._free:
            try:
                worker = self._idle.pop()
            except IndexError:
                self._all.append(worker := Worker(self._project))
            try:
                yield worker
            finally:
                self._idle.append(worker)

    def kill(self) -> None:
        for worker in self._all:
            if worker.is_alive:
                worker.kill()
