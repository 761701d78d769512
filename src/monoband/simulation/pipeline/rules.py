"""What the rules ask of the plan, in Snakemake's terms.

Snakemake reruns a job that has an input newer than its outputs. So a job whose record is out of
date gets a file that was written just now as a further input. An input that is newer, but has the
content that the record names, is marked as ancient.
"""

import os
import re
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from snakemake.io import ancient

from monoband.simulation.overview import describe_run
from monoband.simulation.pipeline import provenance
from monoband.simulation.pipeline.chunks import Span, Store
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.outputs import Output
from monoband.simulation.pipeline.plan import RULE_NAMES, Plan
from monoband.simulation.pipeline.records import file_digests, intact_record, read_record, record_of
from monoband.simulation.pipeline.validation import ConfigError

_FLAGS = {argument.partition("=")[0] for argument in sys.argv}
# Snakemake then runs nothing, so the report is of the results as they are.
ONLY_REPORTING = bool(_FLAGS & {"--report", "--reporter"}) and "--report-after-run" not in _FLAGS


def place(plan: Plan, wildcards: Any) -> tuple[Store, int, Span]:
    span = int(wildcards.first), int(wildcards.last)
    return plan.store(wildcards.study, wildcards.key), int(wildcards.n), span


def data_for_fit(plan: Plan, wildcards: Any) -> list[str]:
    store, n, span = place(plan, wildcards)
    assert store.data
    sources = store.data.paths(n, store.data.span_with(n, span[0]))
    outputs = store.paths(n, span)
    if (record := read_record(outputs[0])) is None:
        return [*sources, *_outdate(outputs)] if Path(outputs[0]).exists() else sources
    return _unless_changed(sources, record["inputs"], outputs)


def inputs_for(make_job: Callable[[], Job]) -> list[str]:
    if ONLY_REPORTING:
        return []
    job = make_job()
    outputs = [*job.outputs, job.record_path]
    if (record := job.current_record()) is None:
        return [*job.inputs, *_outdate(outputs)]
    return _unless_changed(job.inputs, record["inputs"], outputs)


def default_files(plan: Plan) -> list[str]:
    if not ONLY_REPORTING:
        return plan.files(plan.with_pages(plan.top["studies"]))
    outputs = [output for each in plan.outputs.values() for output in each]
    if not (files := [each.reported for each in outputs if intact_record(record_path(each))]):
        raise ConfigError("there are no results to report; run the workflow first")
    provenance.refresh()
    return files


def inputs_for_provenance(plan: Plan) -> list[str]:
    if ONLY_REPORTING:
        return []
    if not provenance.is_current():
        return [*default_files(plan), *_outdate([provenance.PROVENANCE])]
    return _unless_changed(default_files(plan), {}, [provenance.PROVENANCE])


def record_path(output: Output) -> str:
    return record_of(output.stem)


def caption(plan: Plan, output: Output) -> str:
    """For the report, in reStructuredText. The settings are those of the file's own record."""
    if not ONLY_REPORTING:
        runs = [plan.settings(study) for study in output.needs]
    elif record := intact_record(record_path(output)):
        runs = record["runs"]
    else:
        raise ConfigError(
            f"{output.reported} has no record of what made it; run the workflow first"
        )
    settings = [f"{run['study']}: {describe_run(run)}" for run in runs]
    for run in runs if ONLY_REPORTING else ():
        latest = intact_record(record_of(f"results/{run['study']}/replicates"))
        if latest and latest["runs"] != [run]:
            settings.insert(
                0, f"Out of date: {run['study']} has since been run with other settings or code."
            )
    paragraphs = filter(None, [output.caption, *settings])
    return "\n\n".join(
        re.sub(r"[^\w\s]|_", r"\\\g<0>", " ".join(each.split())) for each in paragraphs
    )


def rule_names(plan: Plan) -> dict[str, Output]:
    """A study's first figure is drawn by draw_STUDY. Other rules are named after their files."""
    names: dict[str, Output] = {}
    for study, outputs in plan.outputs.items():
        for output in outputs:
            name = re.sub(r"\W", "_", output.stem.partition("/")[2])
            if output.kind != "figure":
                names[f"tabulate_{name}"] = output
            else:
                names[f"draw_{name if f'draw_{study}' in names else study}"] = output
    return names


def targets(plan: Plan) -> dict[str, list[str]]:
    """Each study, the extensions, and each declared output whose name no other has."""
    declared = [
        output
        for outputs in plan.outputs.values()
        for output in outputs
        if not output.source.startswith("monoband.")
    ]
    names = [output.name for output in declared]
    items = {
        each.name: each.files
        for each in declared
        if names.count(each.name) == 1 and each.name.isidentifier() and each.name not in RULE_NAMES
    }
    studies = {study: plan.files([study]) for study in plan.outputs}
    return items | studies | {"extensions": plan.files(plan.top["extensions"])}


def _unless_changed(inputs: list[str], recorded: dict[str, str], outputs: list[str]) -> list[str]:
    made = min((Path(path).stat().st_mtime for path in outputs if Path(path).exists()), default=0)

    def marked(path: str) -> str:
        if not Path(path).exists():
            return ancient(path)
        if Path(path).stat().st_mtime <= made:
            return path
        is_same = path not in recorded or file_digests([path])[path] == recorded[path]
        return ancient(path) if is_same else path

    return list(map(marked, inputs))


def _outdate(outputs: list[str]) -> list[str]:
    """An input that is newer than the outputs, even if they came from a clock that runs fast."""
    if not (present := list(filter(Path.exists, map(Path, outputs)))):
        return []
    marker = _marker()
    earlier = marker.stat().st_mtime - 2
    for path in present:
        if path.stat().st_mtime > earlier:
            os.utime(path, (earlier, earlier))
    return [str(marker)]


@cache
def _marker() -> Path:
    marker = Path(".snakemake/out-of-date")
    marker.parent.mkdir(exist_ok=True)
    marker.write_text(
        f"{time.time_ns()}"
    )  # Snakemake passes over a newer file with the same content
    return marker
