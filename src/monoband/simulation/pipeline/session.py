"""One run of Snakemake, from its first line to its last."""

import gc
import logging
import math
import os
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from joblib import cpu_count
from snakemake.exceptions import WorkflowError
from snakemake.settings.enums import Quietness

from monoband.simulation.pipeline import frontpage
from monoband.simulation.pipeline.chunks import Inventory
from monoband.simulation.pipeline.console import Console, when_planned
from monoband.simulation.pipeline.extending import run_until_precise
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.plan import INDEX, Plan
from monoband.simulation.pipeline.progress import Progress
from monoband.simulation.pipeline.records import mark_outdated
from monoband.simulation.pipeline.running import JobFailed, Runner
from monoband.simulation.pipeline.scheduling import Schedule
from monoband.simulation.pipeline.validation import ConfigError
from monoband.simulation.pipeline.workers import Workers

CLUSTER_THREADS = 2
MOST_REASONS = 3


class Session:
    def __init__(self, plan: Plan, workflow: Any) -> None:
        self.plan, self.schedule, self._workflow = plan, Schedule(plan, workflow), workflow
        cores = workflow.resource_settings.cores or CLUSTER_THREADS
        is_quiet = Quietness.ALL in (workflow.output_settings.quiet or ())
        self._console = Console(is_quiet or not workflow.is_main_process)
        self._workers = Workers(plan.project, min(cores, cpu_count()))
        self._progress = Progress(self._workers.most, self._console.show)
        self._interrupted, self._has_begun, self._has_failed = threading.Event(), False, False
        self._console.filter_snakemake(self._keeps)
        when_planned(self._begin, self._finish_idle)
        with suppress(ValueError):  # if a program runs Snakemake in a thread of its own
            signal.signal(signal.SIGINT, self._interrupt)

    def threads(self, tasks: int | None = None) -> int:
        """Return how many cores a job of `generate` or `fit` asks Snakemake for.

        On one machine that is half of its workers. Then two jobs share them, and none stands idle
        while one job ends and the next starts.
        """
        threads = math.ceil(self._workers_of_a_job() / (2 if self._is_local else 1))
        return min(threads, tasks or threads)

    def _workers_of_a_job(self, threads: int = CLUSTER_THREADS) -> int:
        """Return how many workers a job uses. On a cluster a profile can set its `threads`."""
        if self._is_local:
            return min(self.plan.top["workers"] or self._workers.most, self._workers.most)
        return self.plan.top["workers"] or threads

    @property
    def _is_local(self) -> bool:
        return self._workflow.is_main_process and self._workflow.local_exec

    def simulate(self, rule: str, wildcards: Any, inputs: Any, log: Any, threads: int) -> None:
        """Make what is not yet stored, for one job of the rule `generate` or `fit`."""
        with self._running(inputs, log, threads) as runner:
            missing = self.schedule.work(self.schedule.chunk(wildcards), Inventory())[rule]
            (runner.fit if rule == "fit" else runner.generate)(missing)

    def extend(self, study: str, inputs: Any, log: Any, threads: int) -> None:
        with self._running(inputs, log, threads) as runner:
            self._console.say(run_until_precise(self.plan, study, runner))

    def run(self, job: Job, inputs: Any, log: Any) -> None:
        with self._running(inputs, log) as runner:
            runner.perform(job.task, Path(job.outputs[0]).parent)
            job.write_record()

    def refresh(self, inputs: Any = ()) -> None:
        _reset_future_dates(inputs)
        frontpage.refresh(self.plan)

    def finish(self) -> None:
        """Say what the studies of this run found, and where to read on."""
        self._console.is_over = True
        if items := frontpage.refresh(self.plan):
            asked = {str(path) for job in self._workflow.dag.jobs for path in job.output}
            asked.update(self.plan.files(self.plan.default_studies) if INDEX in asked else ())
            for headline in frontpage.headlines(items, asked):
                self._console.say(f"\n{headline}")
            self._console.say(f"\nOpen {self._as_typed(INDEX)}")

    def fail(self) -> None:
        """Bring the page up to date, and under --keep-going say what the other studies found."""
        if self._workflow.execution_settings.keep_going and not self._interrupted.is_set():
            self.finish()
        self.refresh()

    def _finish_idle(self) -> None:
        """End a run without jobs, for which Snakemake calls no handler."""
        if self._workflow.is_main_process and not self._workflow.dryrun:
            self._console.say("Nothing to be done.")
            self.finish()

    def _as_typed(self, path: str | Path) -> str:
        """Return a path as seen from where the user is, which under -d is another folder."""
        return os.path.relpath(path, self._workflow.workdir_init)

    @contextmanager
    def _running(self, inputs: Any, log: Any, threads: int = 1) -> Iterator[Runner]:
        """Give a job its runner. If it fails, the console gets the cause, and the log the rest."""
        path, start = Path(log[0]), time.perf_counter()
        try:
            _reset_future_dates(inputs)
            path.write_text(f"Started at {time.ctime()}\n", encoding="utf-8")
            workers = self._workers_of_a_job(threads)
            yield Runner(self._workers, self._progress, self._interrupted, path, workers)
        except (JobFailed, ConfigError, OSError) as error:
            self._has_failed = True
            details = f"The details are in {self._as_typed(path)}"
            self._console.say(f"Error: {error}\n{details}", is_error=True)
            raise WorkflowError(f"{JobFailed.__name__}: {error}") from None
        with path.open("a", encoding="utf-8") as file:
            file.write(f"Finished in {time.perf_counter() - start:.2f} s\n")

    def _begin(self) -> None:
        """Say in one line why each study runs, and count the fits to do."""
        if self._has_begun or not self._workflow.is_main_process:
            return
        self._has_begun = True
        gc.freeze()  # or every full collection, and the exit, would go through the libraries
        if self._is_local and self._workflow.scheduler:
            # It spares a cluster's queue. Here its timers only take time, and delay the exit.
            self._workflow.scheduler.job_rate_limiter = None
        reasons: dict[str, dict[str, None]] = {}
        for job in self._workflow.dag.needrun_jobs():
            for output in self.schedule.noted.keys() & job.output:
                study, own = self.schedule.noted[output]
                reasons.setdefault(study, {}).update(dict.fromkeys(own))
                if own and not self._workflow.dryrun:
                    mark_outdated(output)
            if job.rule.name == "fit":
                work = self.schedule.planned_work(self.schedule.chunk(job.wildcards))
                self._progress.expect(chunk for _, chunk in work["fit"])
        usual = "a rule was forced" if self.schedule.forced else "its last run was cut short"
        for study in sorted(reasons):
            listed = sorted(reasons[study]) or [usual]
            causes = "; ".join(listed[:MOST_REASONS])
            more = f"; and {len(listed) - MOST_REASONS} more" * (len(listed) > MOST_REASONS)
            fits = sum(count for cell, count in self._progress.wanted.items() if cell[0] == study)
            todo = f": {fits:,} fits to do" * bool(fits)
            self._console.say(f"{study} runs because {causes}{more}{todo}.")
            if study in self.plan.runs and not self._workflow.dryrun:
                self.plan.sources.behind(*self.plan.runs[study].modules).forget_compiled(study)

    def _keeps(self, record: logging.LogRecord) -> bool:
        """Return whether one of Snakemake's messages is worth printing."""
        workflow = self._workflow
        if self._interrupted.is_set():
            return False
        if workflow.output_settings.verbose or workflow.dryrun or not workflow.is_main_process:
            return True
        if self._console.is_over or self._has_failed:  # what remains would echo our last words
            return False
        return not (self._has_begun and self._is_local) or record.levelno > logging.INFO

    def _interrupt(self, *_: object) -> None:
        if not self._interrupted.is_set():
            self._interrupted.set()
            self._console.is_over, (age, name) = True, self._progress.slowest()
            where = f" in {name}" * (age > 1)
            self._console.say(f"Interrupted{where}. Finished work is kept.", is_error=True)
        raise SystemExit(128 + signal.SIGINT)  # on which Snakemake stops its jobs, and unlocks


def _reset_future_dates(inputs: Any) -> None:
    """Touch any input that is dated in the future, as Snakemake would refuse an older output."""
    for path in map(Path, inputs):
        if path.stat().st_mtime > time.time():
            path.touch()
