"""How many fits are done, how long the rest will take, and which is taking long."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from threading import Lock

from monoband.simulation.pipeline.cases import Batch, Chunk

Cell = tuple[str, int]  # a study and a sample size, whose fits take about equally long


class Progress:
    """It calls `on_change`, from any thread, whenever there may be something new to show."""

    def __init__(self, workers: int, on_change: Callable[["Progress"], None]) -> None:
        self.wanted: Counter[Cell] = Counter()
        self.done: Counter[Cell] = Counter()
        self._seconds: dict[Cell, float] = defaultdict(float)
        self._at_work: dict[object, tuple[float, str]] = {}
        self._workers, self._on_change, self._lock = workers, on_change, Lock()

    def expect(self, chunks: Iterable[Chunk]) -> None:
        """Add these replicates to the fits that are wanted."""
        with self._lock:
            for chunk in chunks:
                self.wanted[chunk.study, chunk.n] += len(chunk)

    @contextmanager
    def watching(
        self, batches: Sequence[Batch], is_fit: bool
    ) -> Iterator[Callable[[int, int], None]]:
        """Give a function to call now and then with the batch and the replicate at work."""
        task, finished, clock = object(), 0, time.monotonic()

        def note(position: int, replicate: int) -> None:
            nonlocal finished, clock
            name, now = batches[position].describe(replicate) if replicate else "", time.monotonic()
            with self._lock:
                if self._at_work.get(task, (0, None))[1] != name:
                    self._at_work[task] = now, name
                if is_fit and (fits := replicate - batches[0].chunk.first - finished) > 0:
                    cell = batches[0].chunk.study, batches[0].chunk.n
                    self.done[cell] += fits
                    self._seconds[cell] += now - clock
                    finished, clock = finished + fits, now
                self._on_change(self)

        try:
            yield note
            note(0, batches[0].last_to_fit + 1 if is_fit else 0)
        finally:
            with self._lock:
                self._at_work.pop(task, None)

    def slowest(self) -> tuple[float, str]:
        """Return for how many seconds the oldest replicate at work has run, and its name."""
        now = time.monotonic()
        ages = ((now - since, name) for since, name in list(self._at_work.values()) if name)
        return max(ages, default=(0, ""))

    def seconds_left(self) -> float:
        """Return the time for the remaining fits, at their cell's pace so far or else the run's."""
        paces = {cell: self._seconds[cell] / fits for cell, fits in self.done.items()}
        overall, left = sum(self._seconds.values()) / self.done.total(), self.wanted - self.done
        return sum(fits * paces.get(cell, overall) for cell, fits in left.items()) / self._workers
