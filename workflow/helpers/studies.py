"""Finding a study's files, without importing any of them."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import yaml

# Where Python finds the package, so that the code declared to Snakemake is the code that runs.
PACKAGE = Path(find_spec("monoband").origin).parent
STUDIES = PACKAGE / "studies"


def available() -> list[str]:
    """The folders with a caption. The others are only bases for them."""
    names = sorted(path.parent.name for path in STUDIES.glob("*/study.yaml"))
    return [name for name in names if "caption" in description(name)]


@cache
def description(study: str) -> dict:
    return yaml.safe_load((STUDIES / study / "study.yaml").read_text(encoding="utf-8"))


def lineage(study: str) -> list[str]:
    """The study, then those that it extends, nearest first."""
    bases = description(study).get("extends", [])
    return [study, *(ancestor for base in bases for ancestor in lineage(base))]


def module(study: str, part: str) -> str:
    """The study's design, fit, summary or figure: its own, inherited, or the standard one."""
    for name in lineage(study):
        if (STUDIES / name / f"{part}.py").exists():
            return f"monoband.studies.{name}.{part}"
    if (STUDIES / f"{part}.py").exists():
        return f"monoband.studies.{part}"
    raise FileNotFoundError(f"the study {study!r} has no {part}.py and extends none that has")
