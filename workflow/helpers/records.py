"""What a study's results were made with, and whether that still matches the config."""

import json
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import yaml
from snakemake.exceptions import WorkflowError

from workflow.helpers import settings

# An upgrade of one of these can change a number, so it reruns the fits.
NUMERICAL = ("numba", "numpy", "pandas", "scipy")
OTHERS = ("formulaic", "joblib", "matplotlib", "monoband", "snakemake")


@cache
def versions(packages: tuple[str, ...] = NUMERICAL) -> dict:
    return {name: version(name) for name in packages}


def all_versions() -> dict:
    return {"python": platform.python_version()} | versions() | versions(OTHERS)


def record(config: dict, study: str) -> dict:
    parts = {key: config[study].get(key, []) for key in ("design", "scenarios", "fit", "methods")}
    sizes = {
        "replicates": settings.replicates(config, study),
        "sample_sizes": settings.sample_sizes(config, study),
    }
    # Through JSON, so that blocks shared by YAML anchors are written out in full.
    return json.loads(json.dumps({"seed": config["seed"]} | sizes | parts))


def refuse_other_results(config: dict, studies: list[str], advice: str) -> None:
    """For when Snakemake itself would not notice that results came from other settings."""
    for study in studies:
        path = Path("results", study, "settings.yaml")
        if path.exists():
            stored, wanted = yaml.safe_load(path.read_text(encoding="utf-8")), record(config, study)
            if changed := [key for key in wanted if stored.get(key) != wanted[key]]:
                raise WorkflowError(
                    f"{path} differs from the config in {', '.join(changed)}. {advice}"
                )
