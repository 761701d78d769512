"""Running the workflow, by Snakemake in a folder or in this process."""

import os
import re
import subprocess
import sys
import time
from collections import Counter
from importlib import import_module
from pathlib import Path

import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.collecting import join_cells
from monoband.simulation.pipeline.fitting import fit_replicates
from monoband.simulation.pipeline.generating import generate_chunk
from monoband.simulation.pipeline.plan import Plan

ROOT = Path(__file__).parents[1]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and /proc")


def plan(root=ROOT, **changes):
    config = yaml.safe_load((root / "config/config.yaml").read_text())
    update_config(config, changes)
    return Plan(root, config)


def fitted(run, n=100, replicates=3, edit=lambda data: data):
    chunk, tables = Chunk(1, run.study.name, n, 1, replicates), []
    for case in run.cases:
        rows, _ = fit_replicates(case, chunk, edit(generate_chunk(case, chunk)))
        tables.append(rows.assign(**case.labels))
    return join_cells(tables)


def run_here(plan, study):
    """Every job of a study, in the current folder and without Snakemake or workers."""
    for store in plan.stores(study):
        for n in store.run.sample_sizes:
            (span,) = store.spans(n)
            chunk = store.chunk(n, span)
            tables = fit_replicates(store.case, chunk, generate_chunk(store.case, chunk))
            for table, path in zip(tables, map(Path, store.paths(n, span)), strict=True):
                path.parent.mkdir(parents=True, exist_ok=True)
                table.to_parquet(path)
    for job in (plan.collect(study), plan.summarize(study)):
        module, _, name = job.action.rpartition(".")
        getattr(import_module(module), name)(job.outputs, **job.arguments, **job.chunk_arguments)


class Project:
    def __init__(self, folder, *arguments, **config):
        self.folder, self.arguments, self.config = folder, arguments, config

    def start(self, *arguments, cores=2, **config):
        settings = [f"{key}={value}" for key, value in (self.config | config).items()]
        command = [sys.executable, "-m", "snakemake", *arguments, *self.arguments]
        command += ["--cores", str(cores), *(["--config", *settings] if settings else [])]
        return subprocess.Popen(
            command, cwd=self.folder, text=True, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, start_new_session=True,
        )  # fmt: skip

    def run(self, *arguments, succeeds=True, **options):
        process = self.start(*arguments, **options)
        output, _ = process.communicate()
        assert (process.returncode == 0) == succeeds, output
        return output

    def planned(self, *arguments, **config):
        """How many jobs of each rule would run."""
        output = self.run(*arguments, "--dry-run", **config)
        counts = re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)
        return Counter({rule: int(count) for rule, count in counts})

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def table(self, path):
        return pd.read_csv(self.folder / path)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found
