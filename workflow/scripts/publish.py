import shutil
import subprocess
from pathlib import Path

from monoband.simulation.logs import logged

with logged(snakemake.log[0]):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    changes = ["git", "status", "--porcelain", "--", "Snakefile", "config", "src", "workflow"]
    edited = bool(subprocess.check_output(changes))
    for folder in ("results", "figures"):
        shutil.rmtree(Path(folder, "published"), ignore_errors=True)
    for path in map(Path, snakemake.input):
        copy = Path(path.parts[0], "published", *path.parts[1:])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)
    with Path("results/published/provenance.yaml").open("a", encoding="utf-8") as provenance:
        provenance.write(f"commit: '{commit}'\nuncommitted_changes: {str(edited).lower()}\n")
