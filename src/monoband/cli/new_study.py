"""Writing a small project with one simulation study."""

import shutil
from pathlib import Path

from monoband.simulation.kit import WORKFLOW

TEMPLATE = WORKFLOW / "template"


def new_study(folder: Path) -> None:
    """The folder may exist, such as a new repository, but no file in it is replaced."""
    sources = [path for path in TEMPLATE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    # Under its real name, the template's .gitignore would hide files from the wheel.
    names = (str(path.relative_to(TEMPLATE)).replace("gitignore", ".gitignore") for path in sources)
    copies = {folder / name: source for name, source in zip(names, sources, strict=True)}
    for optional in ("README.md", ".gitignore"):
        if (folder / optional).exists():
            del copies[folder / optional]
    if taken := sorted(path for path in copies if path.exists() or path.is_symlink()):
        raise ValueError(f"{taken[0]} exists, and will not be overwritten")
    for path, source in copies.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, path)
    print(f"Wrote a study to {folder}. With monoband[workflow] installed, run it there:")
    print("  snakemake --cores 2")
