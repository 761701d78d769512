"""Telling Snakemake which jobs must run.

Records and checksums decide that, and dates never do. A job that is not current is forced. Any
other is given no inputs, so that Snakemake finds none that is newer.
"""

import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from typing import Any

from monoband.simulation.pipeline import frontpage
from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.chunks import Inventory, Work
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.plan import INDEX, Plan
from monoband.simulation.pipeline.records import RECORDS
from monoband.simulation.pipeline.validation import ConfigError

# What a job of `generate` or `fit` stores depends on what is there already. So its one declared
# output only marks its place in Snakemake's graph.
DONE = f"{RECORDS}/{{rule}}/{{study}}/n{{n}}/{{first}}.done"
_FLAGS = {argument.partition("=")[0] for argument in sys.argv}
# Snakemake then runs nothing, so the report is of the results as they are.
ONLY_REPORTING = bool(_FLAGS & {"--report", "--reporter"}) and "--report-after-run" not in _FLAGS


def done(rule: str, chunk: Chunk) -> str:
    return DONE.format(rule=rule, study=chunk.study, n=chunk.n, first=chunk.first)


class Schedule:
    """Its methods `for_...` return a job's inputs, and force the job if it must run."""

    def __init__(self, plan: Plan, workflow: Any) -> None:
        self.plan, self._workflow = plan, workflow
        self.noted: dict[str, tuple[str, list[str]]] = {}  # a study and its reasons, by output
        # These are as they were when the run began.
        self._reasons: dict[str, list[str]] = {}
        inventory = Inventory()
        self.planned_work = cache(lambda chunk: self.work(chunk, inventory))

    @property
    def forced(self) -> list[str]:
        """Return the rules that the user has forced, which a job on a cluster inherits."""
        names = " ".join(sorted(rule.name for rule in self._workflow.dag.forcerules))
        return os.environ.setdefault("MONOBAND_FORCED", names).split()

    def chunk(self, wildcards: Any) -> Chunk:
        return self.plan.run(wildcards.study).chunk(int(wildcards.n), int(wildcards.first))

    def work(self, chunk: Chunk, inventory: Inventory) -> Work:
        return inventory.work(self.plan.stores(chunk.study), [chunk], self.forced)

    def reasons(self, job: Job) -> list[str]:
        """Return why a job must run, or nothing if it and all before it are current."""
        if job.name not in self._reasons:
            upstream = (reason for each in job.after for reason in self.reasons(each))
            self._reasons[job.name] = list(dict.fromkeys(upstream)) or job.reasons()
        return self._reasons[job.name]

    def for_chunk(self, rule: str, wildcards: Any) -> list[str]:
        chunk = self.chunk(wildcards)
        self.noted[done("fit", chunk)] = chunk.study, []
        inputs = self._pending("generate", [chunk]) if rule == "fit" else []
        return self._inputs(done(rule, chunk), bool(self.planned_work(chunk)[rule]), inputs)

    def for_job(self, job: Job, study: str) -> list[str]:
        reasons, inputs = self.reasons(job), job.inputs
        self.noted[job.record_path] = study, reasons
        if job.needs_fits and (reasons or self._wants_whole_graph):
            chunks = self.plan.run(study).chunks
            inputs += self._pending("generate", chunks) + self._pending("fit", chunks)
        return self._inputs(job.record_path, bool(reasons), inputs)

    def for_front_page(self, wildcards: Any) -> list[str]:
        if ONLY_REPORTING:
            if not frontpage.refresh(self.plan):
                raise ConfigError("there are no results to report; run the workflow first")
            return []
        studies = self.plan.default_studies
        must_run = any(
            self.reasons(self.plan.present(each)) for each in self.plan.outputs_of(studies)
        )
        return self._inputs(INDEX, must_run, self.plan.files(studies))

    def for_target(self, paths: list[str]) -> list[str]:
        return [INDEX] if ONLY_REPORTING else paths

    @property
    def _is_only_shown(self) -> bool:
        """Return whether the graph is wanted for its own sake, as by --dag."""
        return self._workflow.executor_plugin is None

    @property
    def _wants_whole_graph(self) -> bool:
        """Return whether a current job needs its inputs too, as for a forced rule to spread."""
        return self._is_only_shown or bool(self.forced)

    def _pending(self, rule: str, chunks: list[Chunk]) -> list[str]:
        shown = self._is_only_shown
        return [done(rule, chunk) for chunk in chunks if shown or self.planned_work(chunk)[rule]]

    def _inputs(self, output: str, must_run: bool, inputs: list[str]) -> list[str]:
        if must_run:
            self._workflow.dag.forcefiles.add(output)
        return inputs if must_run or self._wants_whole_graph else []


def fatal(inputs: Callable[[Any], list[str]]) -> Callable[[Any], list[str]]:
    """Make an input function's error end the run. Snakemake would take old files for current."""

    def guarded(wildcards: Any) -> list[str]:
        try:
            return inputs(wildcards)
        except (ConfigError, OSError) as error:
            sys.exit(f"Error: {error}")
        except Exception:
            sys.exit(traceback.format_exc())

    return guarded
