"""Timing Python and R by one rule."""

import subprocess
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import yaml

from monoband.simulation.pipeline.plan import Plan

ROOT = Path(__file__).parents[1]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_text())


def study(name, **changes):
    """A main study's case, and its design and fit modules."""
    plan = Plan(ROOT, CONFIG | {name: changes})
    plan.project.activate()
    (case,) = plan.runs[name].cases
    return case, import_module(case.design_module), import_module(case.fit_module)


def timed(call):
    """The answer, and the fastest of the calls that fit in two seconds."""
    times = []
    while sum(times) < 2:
        start = time.perf_counter()
        answer = call()
        times.append(time.perf_counter() - start)
    return answer, min(times)


def timed_in_r(task, data, *arguments):
    """The same for a task in r/. Starting R and moving the data are not timed."""
    with TemporaryDirectory() as folder:
        given, answer = Path(folder, "given.csv"), Path(folder, "answer.csv")
        pd.DataFrame(data).to_csv(given, index=False)
        command = [
            "Rscript",
            ROOT / "benchmarks/r/serve.R",
            task,
            given,
            answer,
            *map(str, arguments),
        ]
        seconds = float(subprocess.check_output(command))
        return pd.read_csv(answer).to_numpy(), seconds


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
