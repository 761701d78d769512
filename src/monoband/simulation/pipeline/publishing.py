"""The snapshot of results that a project commits, and clearing out what no run needs."""

import csv
import shutil
import subprocess
from pathlib import Path

from monoband.simulation.pipeline.chunks import DATA, FITS
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.provenance import provenance
from monoband.simulation.pipeline.records import write_text
from monoband.simulation.pipeline.validation import ConfigError

SNAPSHOT = [Path("results/published"), Path("figures/published")]
PUBLISHED_PROVENANCE = SNAPSHOT[0] / "provenance.yaml"


def files_to_publish(plan: Plan) -> list[str]:
    """Return the snapshot's files, unless it would lose a file, a sample size or replicates."""
    studies = [*plan.top["studies"], *plan.top["extensions"]]
    outputs = plan.outputs_of(plan.with_pages(studies))
    outputs = [each for each in outputs if not each.is_diagnostic and each.kind != "findings"]
    files = [path for each in outputs for path in each.files if not path.endswith(".html")]
    files += [f"results/{study}/theorem1.csv" for study in studies]
    files += [f"results/{study}/summary.csv" for study in plan.top["studies"]]
    kept = {PUBLISHED_PROVENANCE, *map(_published, files)}
    present = (path for folder in SNAPSHOT for path in folder.rglob("*") if path.is_file())
    if lost := sorted(set(present) - kept):
        raise ConfigError(
            f"publishing with this config would delete {len(lost)} files of the snapshot, such as "
            f"{lost[0]}. If they should go, delete them first"
        )
    for study in studies:
        run = plan.runs[study]
        most = max(run.replicates, run.max_replicates or 0)
        tables = [each.files[0] for each in plan.outputs[study] if each.standard == "table"]
        for path in filter(Path.exists, map(_published, [f"results/{study}/summary.csv", *tables])):
            for row in csv.DictReader(path.read_text("utf-8").splitlines()):
                replicates = int(row["replicates"]) + int(row["failures"])
                if replicates > most or int(row["n"]) not in run.sample_sizes:
                    raise ConfigError(
                        f"{path} has {replicates} replicates at n = {row['n']}, which this config "
                        "has not. To publish a smaller run, delete the snapshot first"
                    )
    return files


def publish(root: Path, files: list[str]) -> None:
    text = provenance(only=files)
    if shutil.which("git") and (commit := _git(root, "rev-parse", "--verify", "--quiet", "HEAD")):
        changes = _git(root, "status", "--porcelain", "--", ".", ":!results", ":!figures")
        text += f"commit: '{commit}'\nuncommitted_changes: {str(bool(changes)).lower()}\n"
    for path in files:
        _published(path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, _published(path))
    write_text(text, PUBLISHED_PROVENANCE)


def tidy(plan: Plan) -> list[Path]:
    """Delete the data sets and fits of other settings or code than the plan's."""
    removed = []
    for study in plan.runs:
        stores = [each for fits in plan.stores(study) for each in (fits, fits.data) if each]
        keys = {key for store in stores for key in store.folder_keys}
        for kind in (*DATA, *FITS):
            for folder in Path("results", study, kind).glob("[0-9a-f]" * 12):
                if folder.name not in keys:
                    shutil.rmtree(folder)
                    removed.append(folder)
    return removed


def _git(root: Path, *command: str) -> str:
    ran = subprocess.run(["git", *command], cwd=root, capture_output=True, text=True)
    return ran.stdout.strip()


def _published(path: str) -> Path:
    top, *rest = Path(path).parts
    return Path(top, "published", *rest)
