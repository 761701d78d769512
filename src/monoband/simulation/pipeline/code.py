"""The source files and installed packages that a job runs, found by reading its imports.

The library counts as one whole. A study's own files count one by one, without their comments.
"""

import ast
import glob
import hashlib
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from monoband.simulation.pipeline import rscripts
from monoband.simulation.pipeline.records import file_digest, key_of, until_edited
from monoband.simulation.pipeline.studies import PACKAGE, Project
from monoband.simulation.pipeline.validation import ConfigError

_LIBRARY = Path(__file__).parents[2]
LIBRARY = _LIBRARY.name
# The packages that the library computes with, and some that a study may import but that only
# show progress, draw, or move bytes. Any other package that a study imports can change a number.
_NUMERICAL = ("formulaic", "numba", "numpy", "pandas", "scipy")
_INERT = {
    "joblib",
    "matplotlib",
    "rich",
    "seaborn",
    "tabulate",
    "tqdm",
    "typing_extensions",
    "yaml",
}

# Code that says one of these may run a file that none of its import statements names.
_RUNS_PYTHON = re.compile(r"'(import_module|__import__|runpy)'|\.py'")


class Code(NamedTuple):
    files: dict[str, Path]  # by a name that is the same in any clone or installation
    digests: dict[str, str]  # of those, and of the library
    versions: dict[str, str]

    def forget_compiled(self, study: str) -> None:
        """Delete what Python and Numba compiled from these files, if any of them has changed.

        Both go by one file's date, and so would miss an edit to a function that a kernel calls.
        """
        modules = (path for path in self.files.values() if path.suffix == ".py")
        for folder in {path.parent / "__pycache__" for path in modules}:
            note, key = folder / f"{study}.key", key_of(self.digests)
            with suppress(OSError):  # nothing is compiled into a folder that cannot be written
                if not note.is_file() or note.read_text() != key:
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
                    note.write_text(key)

    def check_unchanged(self, *, library: bool = False) -> None:
        edited = [
            str(path)
            for name, path in self.files.items()
            if not path.exists() or _digest(path) != self.digests[name]
        ]
        if library and _library_digest() != self.digests[LIBRARY]:
            edited.append(LIBRARY)
        if edited:
            raise ConfigError(f"{edited[0]} was edited during the run; start it again")


class Sources:
    """A project's code. Each file is read once, so that all jobs agree on what it held."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._digest, self._library = cache(_digest), cache(_library_digest)
        self._locate, self._modules = cache(self._find), cache(self._follow_imports)
        self._beside, self._r_versions = cache(self._other_files), cache(rscripts.versions_behind)
        self.behind, self.defines = cache(self._behind), cache(self._defines)

    def _defines(self, module: str, name: str) -> bool:
        """Return whether a module has this name at its top level."""
        if (path := self._locate(module)) is None or path.suffix != ".py":
            return False
        for node in _parse(path).body:
            if getattr(node, "name", None) == name:
                return True
            if isinstance(node, ast.ImportFrom):
                if name in (alias.asname or alias.name for alias in node.names):
                    return True
            elif isinstance(node, ast.Assign) and any(
                getattr(each, "id", None) == name
                for target in node.targets
                for each in ast.walk(target)
            ):
                return True
        return False

    def _behind(self, *modules: str, others: tuple[str, ...] = ()) -> Code:
        """Find all that these modules import, and the other files of their studies.

        `others` is all of the study's code, some of which may be run by name.
        """
        reached = self._modules(modules)
        if _RUNS_PYTHON.search(self._text(modules)):
            reached = self._modules((*modules, *others, *self._python_beside(reached)))
        files = {name: path for name, path in reached.items() if path and path.is_file()}
        studies = (name for name in reached if name.rpartition(".")[0] == PACKAGE)
        beside = {name: path for study in studies for name, path in self._beside(study).items()}
        # Those that a study lists under `files` have names of another form, and always count.
        scripts = {
            path: _program(path)
            for name, path in beside.items()
            if path.suffix in rscripts.SUFFIXES and name.startswith(f"{PACKAGE}.")
        }
        unused = set(scripts)
        if scripts:
            unused -= rscripts.scripts_used(self._text(modules), self._text(others), scripts)
        files |= {name: path for name, path in beside.items() if path not in unused}
        packages = {name for name, path in reached.items() if not path and "." not in name}
        versions = {"python": ".".join(platform.python_version_tuple()[:2])}
        for package in sorted({*packages, *_NUMERICAL} - _INERT):
            versions |= _versions(package)
        for method in (name for name in modules if "/" in name):
            own = rscripts.scripts_used(method, "".join(map(str, scripts)), scripts)
            versions |= self._r_versions(beside[method], *sorted(own - {beside[method]}))
        digests = {name: self._digest(files[name]) for name in sorted(files)}
        return Code(files, digests | {LIBRARY: self._library()}, versions)

    def _python_beside(self, reached: Iterable[str]) -> Iterator[str]:
        """Yield every module in the folders of the studies that were reached."""
        for package in reached:
            if study := self.project.studies.get(package.partition(f"{PACKAGE}.")[2]):
                for name in _matching(study.folder, "**/*.py"):
                    yield ".".join([package, *Path(name).with_suffix("").parts])

    def _text(self, modules: tuple[str, ...]) -> str:
        """Return these modules' own names and all of their Python code, to look for names in."""
        paths = (path for path in self._modules(modules).values() if path and path.suffix == ".py")
        return " ".join([*modules, *map(_program, paths)])

    def _follow_imports(self, modules: tuple[str, ...]) -> dict[str, Path | None]:
        """Return every module that these import, directly or not, with its file if it is ours."""
        pending, reached = [name for name in modules if "/" not in name], {}
        while pending:
            module = pending.pop()
            if module in reached or module.partition(".")[0] in ("", LIBRARY):
                continue
            path = reached[module] = self._locate(module)
            pending.append(module.rpartition(".")[0])
            pending += _imports(path, module) if path and path.suffix == ".py" else []
        return reached

    def _other_files(self, package: str) -> dict[str, Path]:
        """Return the files that a study lists, and those in its folder that it may read."""
        if (study := self.project.studies.get(package.partition(".")[2])) is None:
            return {}
        files = {
            f"{package}/{name}": path
            for name, path in _matching(study.folder, "**").items()
            if not re.search(r"(^|/)__|^study\.yaml$|\.(py|md)$|[~#]$", name)
        }
        scripts = (path for path in files.values() if path.suffix in rscripts.SUFFIXES)
        for path in sorted(rscripts.with_sourced(scripts)):
            files[f"{package}/{os.path.relpath(path, study.folder)}"] = path
        for pattern in study.description.get("files", []):
            if not (found := _matching(self.project.root, pattern)):
                raise ConfigError(f"{package}: no file in {self.project.root} is {pattern}")
            files |= found
        return files

    def _find(self, module: str) -> Path | None:
        """Return a module's file, or a package's folder if it has none. None if it is installed."""
        top, *inner = module.split(".")
        path: Path | None
        if top == PACKAGE and inner and inner[0] in self.project.studies:
            path = self.project.studies[inner.pop(0)].folder
            if not inner:
                return path
        elif top == LIBRARY:
            path = _LIBRARY
        elif top in sys.stdlib_module_names or (path := self._own_top_level(top)) is None:
            return None
        path = path.joinpath(*inner)
        candidates = (path / "__init__.py", path.with_name(f"{path.name}.py"), path)
        return next((each for each in candidates if each.exists()), None)

    def _own_top_level(self, name: str) -> Path | None:
        """Return where a module is, if in the project's root or an editable install."""
        spec = PathFinder.find_spec(name, [str(self.project.root)])
        if spec is None or spec.origin is None:  # a mere folder yields to an installed package
            with suppress(ValueError):  # as for __main__
                spec = find_spec(name) or spec
        if spec is None:
            return None
        path = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
        return None if is_installed(path) else path.parent / name


def is_installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"}.intersection(path.parts))


def _matching(folder: Path, pattern: str) -> dict[str, Path]:
    """Return the files that match, by their names within the folder."""
    names = glob.glob(pattern, root_dir=folder, recursive=True)  # noqa: PTH207, it follows links
    return {name: folder / name for name in names if (folder / name).is_file()}


def _imports(path: Path, module: str) -> Iterator[str]:
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    for node in ast.walk(_parse(path)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            yield (source := ".".join(filter(None, [base, node.module])))
            yield from (f"{source}.{alias.name}" for alias in node.names)


@until_edited
def _parse(path: Path) -> ast.Module:
    """Return a Python file's syntax tree, without its docstrings."""
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise ConfigError(f"{path}, line {error.lineno}: {error.msg}") from None
    for node in ast.walk(tree):
        documented = ast.Module | ast.ClassDef | ast.FunctionDef
        if isinstance(node, documented) and ast.get_docstring(node) is not None:
            del node.body[0]
    return tree


@until_edited
def _program(path: Path) -> str:
    """Return what a Python or R file says to do, whatever its comments and blank lines."""
    return ast.dump(_parse(path)) if path.suffix == ".py" else rscripts.without_comments(path)


def _digest(path: Path) -> str:
    is_code = path.suffix in (".py", *rscripts.SUFFIXES)
    return key_of(_program(path)) if is_code else file_digest(path)


def _library_digest() -> str:
    sources = sorted(path for kind in ("py", "R") for path in _LIBRARY.rglob(f"*.{kind}"))
    sources = [path for path in sources if not path.is_relative_to(_LIBRARY / "workflow")]
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:12]


@cache
def _versions(module: str) -> dict[str, str]:
    if module in sys.stdlib_module_names or module == PACKAGE:
        return {}
    try:
        return {module: metadata.version(module)}
    except metadata.PackageNotFoundError:  # it goes by another name, which is slow to look up
        return {name: metadata.version(name) for name in _by_module().get(module, [])}


_by_module = cache(metadata.packages_distributions)
