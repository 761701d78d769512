"""Writing a small project with one simulation study."""

import sys
from pathlib import Path

from monoband.cli.pinning import pinned_files
from monoband.simulation.kit import WORKFLOW

TEMPLATE = WORKFLOW / "template"


def new_study(folder: Path) -> None:
    """Write the project. The folder may exist, but no file in it is replaced."""
    sources = [path for path in TEMPLATE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    files = {str(path.relative_to(TEMPLATE)): path.read_bytes() for path in sources}
    # Under its real name, the template's .gitignore would hide files from the wheel.
    files[".gitignore"] = files.pop("gitignore")
    python = "{}.{}".format(*sys.version_info)
    files["README.md"] = files["README.md"].replace(b"PYTHON_VERSION", python.encode())
    files |= pinned_files()
    if (folder / "README.md").exists():
        files["README-study.md"] = files.pop("README.md")
    if (folder / ".gitignore").exists():
        del files[".gitignore"]
    paths = {folder / name: content for name, content in files.items()}
    if taken := sorted(path for path in paths if path.exists() or path.is_symlink()):
        raise ValueError(f"{taken[0]} exists, and will not be overwritten")
    for path, content in paths.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    print(f"Wrote a study to {folder}. Run it there with:")
    print("  snakemake --cores 2")
