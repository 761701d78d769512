"""Wall times as a share of those of release 0.2.0, taken in turns.

    uv run --group benchmark benchmarks/against_release.py FOLDER

FOLDER is a clone at commit cc03102, in which `uv sync` has been run. Run nothing else meanwhile.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import ROOT


def seconds(project, arguments, folder, **environment):
    start = time.perf_counter()
    subprocess.run(
        [project / ".venv/bin/python", *arguments],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        check=True,
    )
    return time.perf_counter() - start


def workflow(project, replicates):
    arguments = ["-m", "snakemake", "--snakefile", project / "Snakefile", "--cores", "2"]
    with TemporaryDirectory() as folder:
        return seconds(project, [*arguments, "--config", f"replicates={replicates}"], folder)


def first_call(project):
    """Time the project's own README example, with no kernel compiled yet."""
    example = re.search(r"```python\n(.*?)```", (project / "README.md").read_text("utf-8"), re.S)[1]
    with TemporaryDirectory() as cache:
        return seconds(project, ["-c", example], project, NUMBA_CACHE_DIR=cache)


# Each with the greatest share that we accept, and the number of turns.
TASKS = {
    "The README's example, cold": (first_call, 0.3, 3),
    "replicates=20": (lambda project: workflow(project, 20), 0.7, 3),
    "The default run": (lambda project: workflow(project, 1000), 0.55, 1),
}

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    projects = ROOT, Path(sys.argv[1]).resolve()
    for project in projects:
        workflow(project, 20)  # compiles the kernels
    for name, (task, most, turns) in TASKS.items():
        times = [[task(project) for project in projects] for _ in range(turns)]
        ours, theirs = map(statistics.median, zip(*times, strict=True))
        verdict = "met" if ours <= most * theirs else "missed"
        print(f"{name}: {ours:.1f} s ÷ {theirs:.1f} s = {ours / theirs:.2f}; {most} is {verdict}")
