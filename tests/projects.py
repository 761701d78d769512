"""Running the workflow, by Snakemake in a folder or in this process."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from pkgutil import resolve_name

import pandas as pd
import pytest
import yaml
from snakemake.utils import update_config

from monoband.simulation.pipeline import parquet
from monoband.simulation.pipeline.cases import Batch
from monoband.simulation.pipeline.datasets import Stacked
from monoband.simulation.pipeline.fitting import each_fitted, tabulate
from monoband.simulation.pipeline.generating import generate_chunk
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.results import Results

ROOT = Path(__file__).parents[1]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux signals and /proc")


def needs(program):
    """Skip a test where the program is not installed, but never in CI."""
    is_absent = not shutil.which(program) and not os.environ.get("CI")
    return pytest.mark.skipif(is_absent, reason=f"needs {program}")


def plan(root=ROOT, **changes):
    config = yaml.safe_load((root / "config/config.yaml").read_text())
    update_config(config, changes)
    return Plan(root, config)


def fit_here(case, chunk, edit=lambda table: table):
    batch, stored = Batch(case, chunk), Stacked(edit(generate_chunk(case, chunk)))
    return tabulate(batch, each_fitted(batch, stored))[0]


def run_here(plan, study, edit=lambda table: table):
    """Every job of a study, in the current folder and without Snakemake or workers."""
    for store in plan.stores(study):
        for chunk in plan.runs[study].chunks:
            store.write(chunk, list(map(parquet.encode, fit_here(store.case, chunk, edit))))
    for job in (plan.collect(study), plan.summarize(study)):
        action = resolve_name(f"monoband.simulation.pipeline.{job.task.action}")
        action(Path("results", study), **job.task.arguments)
    return Results(f"results/{study}")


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
        self.output, _ = process.communicate(timeout=300)
        assert (process.returncode == 0) == succeeds, self.output
        return self.output

    def planned(self, *arguments, **config):
        """How many jobs of each rule would run."""
        output = self.run(*arguments, "--dry-run", **config)
        counts = re.findall(r"^(\w+) +(\d+)$", output, re.MULTILINE)
        return Counter({rule: int(count) for rule, count in counts})

    def read(self, path):
        return (self.folder / path).read_text(encoding="utf-8")

    def stored(self, kind):
        """When each file of data sets or fits was written."""
        paths = self.folder.glob(f"results/*/{kind}/*/*/*.parquet")
        return {path: path.stat().st_mtime_ns for path in paths}

    def table(self, path):
        return pd.read_csv(self.folder / path)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new))


def project_with(folder, study, files, **config):
    """A project of one study, without the template's own files."""
    for name in ("Snakefile", "profiles/default/config.yaml"):
        Project(folder).write(name, (ROOT / "workflow/template" / name).read_text())
    project = Project(folder, studies=[study], **config)
    for name, text in files.items():
        project.write(f"studies/{study}/{name}", text)
    return project


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return found
