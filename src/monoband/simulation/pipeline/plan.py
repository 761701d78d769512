"""Every job that the config calls for, with the record that its results must have."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from monoband.simulation.kit import WORKFLOW
from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.chunks import Store
from monoband.simulation.pipeline.code import Sources
from monoband.simulation.pipeline.config import Config
from monoband.simulation.pipeline.jobs import Job
from monoband.simulation.pipeline.outputs import Output, declared_outputs, standard_outputs
from monoband.simulation.pipeline.records import Record
from monoband.simulation.pipeline.studies import Project
from monoband.simulation.pipeline.validation import ConfigError

COLLECTED = ("replicates.csv", "theorem1.csv", "curves.csv", "settings.yaml")
SUMMARIZED = ("summary.csv", "differences.csv", "warnings.csv")
EXAMPLE = ("data.csv", "fits.csv", "measures.csv")
REPLAYED = (*EXAMPLE, "plot.png", "plot.pdf")
RULE_NAMES = (
    "all", "generate", "fit", "collect", "summarize", "replay", "example", "provenance", "publish",
    "tidy",
)  # fmt: skip
_PIPELINE = "monoband.simulation.pipeline"


class Plan:
    def __init__(
        self, root: str | Path, config: Mapping[str, Any], workflow: str | Path = WORKFLOW
    ) -> None:
        self.project = Project.at(root, workflow)
        self.config, self.sources = Config(self.project, config), Sources(self.project)
        self.runs, self.top = self.config.runs, self.config.top
        self.outputs: dict[str, list[Output]] = {}
        for name, study in self.project.studies.items():
            if name in RULE_NAMES or name in self.top or name in ("logs", "records", "published"):
                raise ConfigError(f"{study.folder}: the name {name!r} is taken; rename the study")
            for absent in set(study.description.get("needs", [])) - set(self.runs):
                raise ConfigError(f"{study.folder}: it needs {absent!r}, which is no study")
            self.outputs[name] = declared_outputs(study, self.sources)
            if study.simulates:
                self.outputs[name] += standard_outputs(self.runs[name], self.sources)
        files = self.files(list(self.outputs))
        if twice := [path for path in files if files.count(path) > 1]:
            raise ConfigError(f"two outputs are named {twice[0]}; rename one in its study.yaml")
        # Each is worked out once, and only for the studies that a run asks for.
        self.stores, self.settings = cache(self._stores), cache(self._settings)
        self.collect, self.summarize = cache(self._collect), cache(self._summarize)

    def with_pages(self, studies: list[str]) -> list[str]:
        """These studies, and those that only present them."""
        pages = [study for study in self.project.studies.values() if not study.simulates]
        return [
            *studies,
            *(page.name for page in pages if set(page.description["needs"]) <= set(studies)),
        ]

    def files(self, studies: list[str]) -> list[str]:
        return [
            path for study in studies for output in self.outputs[study] for path in output.files
        ]

    def store(self, study: str, key: str) -> Store:
        for fits in self.stores(study):
            for store in (fits, fits.data):
                if store and store.key == key:
                    return store
        raise ConfigError(
            f"no case of {study} has the key {key}: its settings or code have changed"
        )

    def present(self, output: Output) -> Job:
        after, example = [], None
        for study in output.needs:
            after += [self.collect(study), self.summarize(study)]
        if output.example:
            after.append(self.example(output.needs[0]))
            example = after[-1].outputs[1]
        arguments = {
            "kind": output.kind,
            "source": output.source,
            "folders": [f"results/{study}" for study in output.needs],
            "example": example,
            "options": output.options,
        }
        code = self.sources.behind(f"{_PIPELINE}.presenting", output.source.rpartition(".")[0])
        runs = [self.settings(study) for study in output.needs]
        action = f"{_PIPELINE}.presenting.present"
        return Job(output.stem, action, output.files, arguments, code, runs, after)

    def replay(self, study: str, n: int, replicate: int) -> Job:
        run, folder = self.runs[study], f"results/replay/{study}/n{n}/{replicate}"
        modules = sorted({module for case in run.cases for module in case.modules})
        return Job(
            folder,
            f"{_PIPELINE}.replaying.replay",
            [f"{folder}/{name}" for name in REPLAYED],
            {"cases": run.cases, "chunk": Chunk(run.seed, study, n, replicate, replicate)},
            self.sources.behind(f"{_PIPELINE}.replaying", *modules),
            [self.settings(study) | {"replicates": 1, "sample_sizes": [n]}],
        )

    def example(self, study: str) -> Job:
        """A replay of the first replicate at the middle n, without the plot."""
        sizes, folder = self.runs[study].sample_sizes, f"results/{study}/example"
        outputs = [f"{folder}/{name}" for name in EXAMPLE]
        return replace(self.replay(study, sizes[len(sizes) // 2], 1), name=folder, outputs=outputs)

    def _stores(self, study: str) -> list[Store]:
        run = self.runs[study]
        return [Store.of_fits(run, case, self.sources) for case in run.cases]

    def _settings(self, study: str) -> Record:
        run, stores = self.runs[study], self.stores(study)
        return {
            "study": study,
            "seed": run.seed,
            "replicates": run.replicates,
            "sample_sizes": run.sample_sizes,
            "changed": run.changed,
            "design": run.layers.values("design"),
            "scenarios": run.block.get("scenarios", []),
            "fit": run.layers.values("fit"),
            "methods": run.block.get("methods", []),
            "cases": [
                store.case.labels
                | {"design": store.case.design, "fit": store.case.fit, "key": store.key}
                for store in stores
            ],
            "versions": {"monoband": version("monoband")}
            | {name: number for store in stores for name, number in store.code.versions.items()},
            "code": {
                name: digest for store in stores for name, digest in store.code.digests.items()
            },
        }

    def _collect(self, study: str) -> Job:
        cells: list[dict[str, Any]] = []
        for store in self.stores(study):
            for n in store.run.sample_sizes:
                fits, curves = zip(*(store.paths(n, span) for span in store.spans(n)), strict=True)
                cells.append({"labels": store.case.labels, "n": n, "fits": fits, "curves": curves})
        return Job(
            f"results/{study}/replicates",
            f"{_PIPELINE}.collecting.collect",
            [f"results/{study}/{name}" for name in COLLECTED],
            {"settings": self.settings(study), "tolerance": self.top["tolerance"]},
            self.sources.behind(f"{_PIPELINE}.collecting"),
            [self.settings(study)],
            chunks=[path for cell in cells for path in (*cell["fits"], *cell["curves"])],
            chunk_arguments={"cells": cells},
        )

    def _summarize(self, study: str) -> Job:
        run, collect = self.runs[study], self.collect(study)
        module = ["monoband.simulation.standard", *run.layers.modules("summary")][-1]
        return Job(
            f"results/{study}/summary",
            f"{_PIPELINE}.collecting.summarize",
            [f"results/{study}/{name}" for name in SUMMARIZED],
            {
                "source": collect.outputs[0],
                "module": module,
                "reference": run.reference,
                "wanted_mcse": self.top["wanted_mcse"],
            },
            self.sources.behind(f"{_PIPELINE}.collecting", module),
            collect.runs,
            [collect],
        )
