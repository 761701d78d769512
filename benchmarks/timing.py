"""Timing Python and R by one rule."""

import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
import yaml

ROOT = Path(__file__).parents[1]
CONFIG = yaml.safe_load((ROOT / "config/config.yaml").read_text())


def settings_of(study):
    return CONFIG[study]["design"] | CONFIG[study]["fit"]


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
