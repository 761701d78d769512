"""What each rule does."""

import math
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

from monoband.simulation.pipeline.chunks import FITTING, GENERATING, Span, Store
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.records import file_digests, read_chunk, write_chunk
from monoband.simulation.pipeline.studies import Project
from monoband.simulation.pipeline.workers import TaskFailed, in_workers

REPLICATES_PER_TASK = 10


class JobFailed(Exception):
    pass


class Runner:
    def __init__(self, project: Project, cores: int, log: str) -> None:
        self.project, self.cores, self.log = project, cores, Path(log)

    def generate(self, store: Store, n: int, span: Span) -> None:
        with self._logged():
            call = {"case": store.case, "chunk": store.chunk(n, span)}
            (data,) = in_workers(
                self.project, self.cores, store.code, f"{GENERATING}.generate_chunk", [call]
            )
            store.code.check_unchanged()
            write_chunk(data, store.record, *store.paths(n, span))

    def fit(self, store: Store, n: int, span: Span, source: str, workers: int) -> None:
        with self._logged():
            chunk, stored = store.chunk(n, span), read_chunk(source)
            stored = stored[stored["replicate"].between(*span)]
            if stored["replicate"].unique().tolist() != list(chunk.replicates):
                raise ValueError(f"{source} does not hold {chunk}")
            size = min(REPLICATES_PER_TASK, math.ceil(len(chunk.replicates) / workers))
            tasks = stored.groupby((stored["replicate"] - chunk.first) // size)
            calls = ({"case": store.case, "chunk": chunk, "stored": data} for _, data in tasks)
            action = f"{FITTING}.fit_replicates"
            parts = in_workers(self.project, self.cores, store.code, action, calls, workers)
            progress: dict[str, Any] = {
                "desc": str(chunk),
                "delay": 5,
                "mininterval": 5,
                "unit": "task",
            }
            tables = list(
                zip(*tqdm(parts, total=tasks.ngroups, file=sys.stdout, **progress), strict=True)
            )
            store.code.check_unchanged()
            record = store.record | {"inputs": file_digests([source])}
            # The fits come last, since they mark the range as done.
            for table, path in reversed(list(zip(tables, store.paths(n, span), strict=True))):
                write_chunk(pd.concat(table, ignore_index=True), record, path)

    def run(self, job: Job) -> None:
        with self._logged():
            call = {"outputs": job.outputs, **job.arguments, **job.chunk_arguments}
            list(in_workers(self.project, self.cores, job.code, job.action, [call]))
            job.code.check_unchanged()
            job.write_record()

    @contextmanager
    def _logged(self) -> Iterator[None]:
        """The log gets the job's time or its traceback, and the console only the cause."""
        start = time.perf_counter()
        self.log.write_text(f"Started at {time.ctime()}\n", encoding="utf-8")
        try:
            yield
        except Exception as error:
            here = f"{type(error).__name__}: {error}", traceback.format_exc()
            cause, details = error.args if isinstance(error, TaskFailed) else here
            try:
                self._note(details)
            finally:  # on a full disk, the job's own error is the one to show
                raise JobFailed(f"{cause}\nThe traceback is in {self.log}") from None
        self._note(f"Finished in {time.perf_counter() - start:.2f} s\n")

    def _note(self, text: str) -> None:
        with self.log.open("a", encoding="utf-8") as log:
            log.write(text)
