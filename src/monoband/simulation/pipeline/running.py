"""What each rule does: it cuts its work into tasks, and joblib hands those to the workers."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from threading import Event
from typing import Any

from joblib import Parallel, delayed

from monoband.simulation.pipeline import parquet
from monoband.simulation.pipeline.cases import Batch, Chunk
from monoband.simulation.pipeline.chunks import Inventory, Store
from monoband.simulation.pipeline.progress import Progress
from monoband.simulation.pipeline.workers import Task, TaskFailed, TimedOut, WorkerDied, Workers

# A file of data sets holds about this many rows at most, which bounds a worker's memory.
MOST_ROWS = 1_000_000
# A task has at least this part of a worker's share of its job, since each has a cost of its own,
# and at most so many fits, since they are lost if the run is killed.
SMALLEST_TASK, LARGEST_TASK = 1 / 32, 1000
MOST_UNSAVED_SECONDS = 60


class JobFailed(Exception):
    pass


class Stopped(Exception):
    """The run was interrupted, or another task of the job has failed."""


@dataclass(frozen=True)
class Runner:
    """One job at work."""

    workers: Workers
    progress: Progress
    interrupted: Event
    log: Path
    threads: int = 1
    _over: Event = field(default_factory=Event)

    def generate(self, missing: list[tuple[Store, Chunk]]) -> None:
        batches = (
            (store, [Batch(store.case, part)])
            for store, chunk in missing
            for part in chunk.in_parts(max(MOST_ROWS // chunk.n, 1))
        )
        action = "generating.generate_file"
        calls = [[Task(action, {"store": store}, store.code, own)] for store, own in batches]
        list(self._in_parallel(self._call, calls))

    def fit(self, missing: list[tuple[Store, Chunk]]) -> None:
        """Fit these replicates, and store them as each case is done, or sooner if it is slow."""
        inventory, wanted = Inventory(), []
        for store, chunk in missing:
            assert store.data
            for piece in inventory.pieces(store.data, chunk):
                if not piece.files:
                    raise JobFailed("stored data were lost during the run; start it again")
                wanted.append((store, piece.chunk, piece.files[0]))
        tasks = list(guided_schedule([chunk for _, chunk, _ in wanted], self.threads))
        calls = [(wanted[number][0], part, wanted[number][2]) for number, part in tasks]
        results = zip(tasks, self._in_parallel(self._fit_part, calls), strict=True)
        parts, stored = [], time.monotonic()
        for (number, part), fitted in results:
            store, chunk, _ = wanted[number]
            parts += [(part.first, *each) for each in fitted]
            if part.last == chunk.last or time.monotonic() > stored + MOST_UNSAVED_SECONDS:
                (first, *_), tables, errors = zip(*parts, strict=True)
                kinds = (parquet.joined(list(each)) for each in zip(*tables, strict=True))
                contents = list(map(parquet.encode, kinds))
                store.write(chunk.part(first, part.last), contents, has_errors=any(errors))
                parts, stored = [], time.monotonic()

    def perform(self, task: Task, folder: Path) -> None:
        """Run a job's task, with a path that holds even if a study changes the working folder."""
        self._call(task._replace(arguments=task.arguments | {"folder": folder.absolute()}))

    def _fit_part(self, store: Store, chunk: Chunk, source: Path) -> list[Any]:
        """Return the results of these replicates, in one part more for each that ends a worker."""
        parts = []
        while len(chunk):
            batch = Batch(store.case, chunk)
            task = Task("fitting.fit_stored", {"source": source}, store.code, [batch])
            parts.append(self._call(task, is_fit=True))
            chunk = chunk.part(batch.last_to_fit + 1, chunk.last)
        return parts

    def _in_parallel(self, function: Callable[..., Any], calls: Iterable[Any]) -> Iterator[Any]:
        """Yield the values in order. Each of joblib's threads waits on one worker."""
        parallel = Parallel(self.threads, "threading", return_as="generator", pre_dispatch="all")
        try:
            yield from parallel(delayed(function)(*each) for each in calls)
        except BaseException:
            self._over.set()
            raise

    def _call(self, task: Task, *, is_fit: bool = False) -> Any:
        """Run a task. If a replicate may fail and it ends the worker, run the task without it."""
        with self.workers.one() as worker, self.progress.watching(task.batches, is_fit) as note:

            def waiting(position: int, replicate: int) -> None:
                if self.interrupted.is_set() or self._over.is_set():
                    raise Stopped
                note(position, replicate)

            while True:
                waiting(0, 0)
                try:
                    return worker.run(task, self.log, waiting)
                except TaskFailed as failure:
                    waiting(0, 0)
                    self._record_or_raise(task, failure, is_fit)

    def _record_or_raise(self, task: Task, failure: TaskFailed, is_fit: bool) -> None:
        position, replicate = failure.place
        if not replicate:
            raise JobFailed(str(failure)) from None
        batch, cause = task.batches[position], str(failure)
        if isinstance(failure, TimedOut):
            cause = f"it ran past the time limit of {batch.case.time_limit:g} s"
        if isinstance(failure, WorkerDied):
            cause = f"{type(failure).__name__}: {cause}"
            # A replicate that ends a worker although it was left out did so outside its fit.
            if batch.case.on_error == "record" and replicate not in batch.lost:
                batch.lost[replicate] = cause
                return
        replay = f"results/replay/{batch.chunk.study}/n{batch.chunk.n}/{replicate}/plot.png"
        advice = f"\nTo see its data, repeat the command with the target {replay}" * is_fit
        raise JobFailed(f"in {batch.describe(replicate)}:\n{cause}{advice}") from None


def guided_schedule(chunks: list[Chunk], workers: int) -> Iterator[tuple[int, Chunk]]:
    """Yield each chunk's position and its parts, which shrink so that workers finish together.

    This is the guided self-scheduling of Polychronopoulos and Kuck (1987), at half their size.
    """
    left = total = sum(map(len, chunks))
    for number, chunk in enumerate(chunks):
        while len(chunk):
            size = min(math.ceil(max(left / 2, total * SMALLEST_TASK) / workers), LARGEST_TASK)
            yield number, (part := chunk.part(chunk.first, chunk.first + size - 1))
            chunk, left = chunk.part(part.last + 1, chunk.last), left - len(part)
