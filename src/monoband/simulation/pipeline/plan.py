"""Every job that the config calls for, with the record that its results must have."""

import csv
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from monoband.simulation.kit import WORKFLOW
from monoband.simulation.pipeline.cases import Batch, Chunk
from monoband.simulation.pipeline.chunks import Fits, stores_of
from monoband.simulation.pipeline.code import Sources
from monoband.simulation.pipeline.config import Config, Run
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.outputs import Output, function_of, outputs_of
from monoband.simulation.pipeline.precision import USUAL_MCSE
from monoband.simulation.pipeline.records import Record, intact_record
from monoband.simulation.pipeline.studies import Project
from monoband.simulation.pipeline.validation import ConfigError
from monoband.simulation.pipeline.workers import Task

INDEX = "results/index.html"
COLLECTED = ("replicates.csv", "theorem1.csv", "curves.csv", "settings.yaml", "times.csv")
SUMMARIZED = ("summary.csv", "differences.csv", "warnings.csv", "failures.csv")
EXAMPLE = ("data.csv", "fits.csv", "measures.csv")
REPLAYED = (*EXAMPLE, "plot.png", "plot.pdf")
RULE_NAMES = (
    "all", "generate", "fit", "collect", "summarize", "replay", "example", "provenance", "publish",
    "tidy", "until_precise",
)  # fmt: skip


class Plan:
    def __init__(
        self, root: str | Path, config: Mapping[str, Any], workflow: str | Path = WORKFLOW
    ) -> None:
        self.project = Project.at(root, workflow)
        self.sources, configured = Sources(self.project), Config(self.project, config)
        self.runs, self.top = configured.runs, configured.top
        self.outputs: dict[str, list[Output]] = {}
        self.checks: dict[str, str] = {}
        for name, study in self.project.studies.items():
            if name in RULE_NAMES or name in self.top or name in ("logs", "records", "published"):
                raise ConfigError(f"{study.folder}: the name {name!r} is taken; rename the study")
            for absent in set(study.description.get("needs", [])) - set(self.runs):
                raise ConfigError(f"{study.folder}: it needs {absent!r}, which is no study")
            self.outputs[name] = outputs_of(study, self.runs.get(name), self.sources)
            if study.simulates and (check := study.description.get("check")):
                self.checks[name] = function_of(study, check, self.sources)
        ours = [f"results/{name}/{file}" for name in self.runs for file in COLLECTED + SUMMARIZED]
        files = Counter([INDEX, *ours, *self.files(list(self.outputs))])
        if twice := [path for path, count in files.items() if count > 1]:
            raise ConfigError(f"two outputs are named {twice[0]}; rename one in its study.yaml")
        # Each is worked out once, and only for the studies that a run asks for.
        self.stores = cache(lambda study: stores_of(self.runs[study], self.sources))
        self._settings, self.precision = cache(self._describe), cache(self._precision)

    def run(self, study: str) -> Run:
        """Return a study's run, with the replicates that it needed if it has run until precise."""
        run = self.runs[study]
        record = intact_record(self.precision(study).record_path) if run.max_replicates else None
        if not record or record["key"] != self.precision(study).key:
            return run
        looks = Path(self.precision(study).outputs[0]).read_text("utf-8").splitlines()
        return replace(run, replicates=int(list(csv.DictReader(looks))[-1]["replicates"]))

    def settings(self, study: str, replicates: int | None = None) -> Record:
        """Return all that decides a study's results, as settings.yaml has it."""
        return self._settings(study) | {"replicates": replicates or self.run(study).replicates}

    @property
    def default_studies(self) -> list[str]:
        return self.with_pages(self.top["studies"])

    def with_pages(self, studies: list[str]) -> list[str]:
        """Return these studies, and those that only present them."""
        pages = [study for study in self.project.studies.values() if not study.simulates]
        return studies + [page.name for page in pages if set(page.needs) <= set(studies)]

    def outputs_of(self, studies: list[str]) -> list[Output]:
        return [output for study in studies for output in self.outputs[study]]

    def files(self, studies: list[str]) -> list[str]:
        return [path for output in self.outputs_of(studies) for path in output.files]

    def replay(self, study: str, n: int, replicate: int, *, is_example: bool = False) -> Job:
        run = self.runs[study]
        folder = (
            f"results/{study}/example" if is_example else f"results/replay/{study}/n{n}/{replicate}"
        )
        outputs = [f"{folder}/{name}" for name in (EXAMPLE if is_example else REPLAYED)]
        batches = [
            Batch(case, Chunk(run.seed, study, n, replicate, replicate)) for case in run.cases
        ]
        code = self.sources.behind(*run.modules)
        task = Task("replaying.replay", {"has_plot": not is_example}, code, batches)
        return Job(folder, outputs, task, [self.settings(study, 1) | {"sample_sizes": [n]}])

    def example(self, study: str) -> Job:
        """Return a replay of the first replicate at the middle n, without the plot."""
        sizes = self.runs[study].sample_sizes
        return self.replay(study, sizes[len(sizes) // 2], 1, is_example=True)

    def check(self, study: str) -> Job:
        """Return the check of two replicates at the smallest n, and of one at the largest."""
        run, source, name = self.runs[study], self.checks[study], f"results/{study}/check"
        spans = {run.sample_sizes[-1]: 1, run.sample_sizes[0]: 2}
        chunks = [Chunk(run.seed, study, n, 1, last) for n, last in sorted(spans.items())]
        batches = [Batch(case, chunk) for case in run.cases for chunk in chunks]
        code = self.sources.behind(*run.modules, source.rpartition(".")[0])
        task = Task("replaying.check", {"source": source}, code, batches)
        return Job(name, [f"{name}.csv"], task, [self.settings(study, 2)])

    def _precision(self, study: str) -> Job:
        """Return the search for enough replicates. Its task serves only to tell it from others."""
        run, name, task = self.runs[study], f"results/{study}/precision", self._summarizing(study)
        arguments = task.arguments | {
            "wanted_mcse": run.wanted_mcse,
            "tolerance": self.top["tolerance"],
            "max_replicates": run.max_replicates,
            "chunk_size": run.chunk_size,
        }
        runs = [self.settings(study, run.replicates)]
        return Job(name, [f"{name}.csv"], task._replace(arguments=arguments), runs, needs_fits=True)

    def collect(self, study: str, run: Run | None = None) -> Job:
        run, folder = run or self.run(study), f"results/{study}"
        settings, fits = self.settings(study, run.replicates), Fits(self.stores(study), run.chunks)
        arguments = {"fits": fits, "settings": settings, "tolerance": self.top["tolerance"]}
        task = Task("collecting.collect", arguments, self.sources.behind())
        after = [self.check(study)] if study in self.checks else []
        after += [self.precision(study)] if run.max_replicates else []
        outputs = [f"{folder}/{name}" for name in COLLECTED]
        return Job(f"{folder}/replicates", outputs, task, [settings], after, needs_fits=True)

    def summarize(self, study: str) -> Job:
        collect, task = self.collect(study), self._summarizing(study)
        outputs = [f"results/{study}/{name}" for name in SUMMARIZED]
        return Job(f"results/{study}/summary", outputs, task, collect.runs, [collect])

    def _summarizing(self, study: str) -> Task:
        run = self.runs[study]
        own = run.layers.modules("summary")[-1:]
        arguments = {
            "module": own[0] if own else "monoband.simulation.standard",
            "reference": run.block.get("reference"),
            "null_values": run.block["null_values"],
            "wanted_mcse": USUAL_MCSE | run.wanted_mcse,
        }
        return Task("summarizing.summarize", arguments, self.sources.behind(*own))

    def present(self, output: Output) -> Job:
        needs = output.study.needs
        summaries = [self.summarize(study) for study in needs]
        after = [job for summary in summaries for job in (*summary.after, summary)]
        after += [self.example(needs[0])] if output.example else []
        studies = [each for name in needs for each in self.runs[name].layers.lineage]
        labels = (each.description.get("labels", {}) for each in [*studies, output.study])
        arguments = {
            "kind": output.kind,
            "stem": output.stem,
            "source": output.source,
            "studies": needs,
            "example": after[-1].outputs[1] if output.example else None,
            "labels": {str(name): words for each in labels for name, words in each.items()},
            "figures": output.figures,
        }
        if output.standard == "table":
            arguments["about"] = self.runs[needs[0]].about
        code = self.sources.behind(output.source.rpartition(".")[0])
        task = Task("presenting.present", arguments, code)
        return Job(output.stem, output.files, task, [each.runs[0] for each in summaries], after)

    def _describe(self, study: str) -> Record:
        run, stores = self.runs[study], self.stores(study)
        code = self.sources.behind(*run.modules)
        return {
            "study": study,
            "seed": run.seed,
            "replicates": run.replicates,
            "sample_sizes": run.sample_sizes,
            "time_limit": run.cases[0].time_limit,
            "on_error": run.cases[0].on_error,
            "changed": run.changed,
            "design": run.layers.values("design"),
            "factors": run.factors,
            "scenarios": run.block.get("scenarios", []),
            "fit": run.layers.values("fit"),
            "methods": run.block.get("methods", []),
            "cases": [
                store.case.labels
                | {"design": store.case.design, "fit": store.case.fit, "key": store.key}
                for store in stores
            ],
            "versions": {"monoband": version("monoband")} | code.versions,
            "code": code.digests,
        }
