"""The whole workflow from nothing, in a scratch folder, by number of cores and of replicates."""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from timing import ROOT

RUNS = {
    "Default, 2 cores": ["--cores", "2"],
    "Default, 1 core": ["--cores", "1"],
    "A tenth of the replicates, 2 cores": ["--cores", "2", "--config", "replicates=100"],
    "`replicates=20`, 2 cores": ["--cores", "2", "--config", "replicates=20"],
    "`replicates=2` (start-up alone), 2 cores": ["--cores", "2", "--config", "replicates=2"],
}


def table():
    rows = []
    for name, options in RUNS.items():
        print(name, flush=True)
        with TemporaryDirectory() as folder:
            Path(folder, "config").symlink_to(ROOT / "config")
            command = [
                sys.executable,
                "-m",
                "snakemake",
                "--snakefile",
                ROOT / "Snakefile",
                *options,
            ]
            start = time.perf_counter()
            run = subprocess.Popen(
                command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            )
            _, status, usage = os.wait4(run.pid, 0)
            seconds = time.perf_counter() - start
            if status:
                raise RuntimeError(f"the workflow failed with {options}")
            results = Path(folder, "results")
            stored = sum(path.stat().st_size for path in results.rglob("*"))
            rows.append({
                "Run": name,
                "Wall time": f"{seconds:.0f} s",
                "Jobs": len(list(results.rglob("*.log"))),
                "Largest process": f"{usage.ru_maxrss / 1024:.0f} MiB",
                "Results on disk": f"{stored / 2**20:.0f} MiB",
            })  # fmt: skip
    return pd.DataFrame(rows)
