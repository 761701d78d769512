"""The source files and installed packages that a job runs, found by reading its imports."""

import ast
import hashlib
import platform
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from monoband.simulation.pipeline.studies import PACKAGE, Project
from monoband.simulation.pipeline.validation import ConfigError

_LIBRARY = Path(__file__).parents[2]


class Code(NamedTuple):
    files: dict[str, Path]  # by a name that is the same in any clone or installation
    digests: dict[str, str]
    versions: dict[str, str]

    def check_unchanged(self) -> None:
        for name, path in self.files.items():
            if not path.exists() or _digest(path.read_bytes()) != self.digests[name]:
                raise ConfigError(f"{path} was edited during the run; start it again")


class Sources:
    """Each file is read once, so that all jobs of a run agree on what it held."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._content = cache(Path.read_bytes)
        self._imports = cache(self._read_imports)
        self._locate = cache(self._find)
        self.behind = cache(self._behind)

    def defines(self, module: str, name: str) -> bool:
        """Whether a module has this name at its top level."""
        if (path := self._locate(module)) is None or path.suffix != ".py":
            return False
        for node in self._parse(path).body:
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

    def _behind(self, *modules: str) -> Code:
        """All that these modules import, directly or not, and the data files of their studies."""
        pending, seen = list(modules), set()
        files, versions = {}, {"python": ".".join(platform.python_version_tuple()[:2])}
        while pending:
            if (module := pending.pop()) in seen or not module:
                continue
            seen.add(module)
            pending.append(module.rpartition(".")[0])
            if (path := self._locate(module)) is None:
                versions |= {} if "." in module else _versions(module)
            elif path.is_file():
                files[module] = path
                pending += self._imports(path, module) if path.suffix == ".py" else []
            elif module.startswith(f"{PACKAGE}."):
                files |= self._data_files(module)
        files = dict(sorted(files.items()))
        digests = {name: _digest(self._content(path)) for name, path in files.items()}
        return Code(files, digests, dict(sorted(versions.items())))

    def _data_files(self, package: str) -> dict[str, Path]:
        if (study := self.project.studies.get(package.partition(".")[2])) is None:
            return {}
        files: dict[str, Path] = {}
        for pattern in study.description.get("files", []):
            found = [path for path in self.project.root.glob(pattern) if path.is_file()]
            if not found:
                raise ConfigError(f"{package}: no file in {self.project.root} is {pattern}")
            files |= {path.relative_to(self.project.root).as_posix(): path for path in found}
        for path in study.folder.rglob("*"):
            inner = path.relative_to(study.folder)
            is_hidden = any(part.startswith((".", "__")) for part in inner.parts)
            is_data = path.suffix not in (".py", ".md") and path.name != "study.yaml"
            if path.is_file() and is_data and not is_hidden:
                files[f"{package}/{inner.as_posix()}"] = path
        return files

    def _find(self, module: str) -> Path | None:
        """A module's file, or a package's folder if it has none. None if it is installed."""
        top, *inner = module.split(".")
        path: Path | None
        if top == PACKAGE and inner and inner[0] in self.project.studies:
            path = self.project.studies[inner.pop(0)].folder
            if not inner:
                return path
        elif top == _LIBRARY.name:
            path = _LIBRARY
        elif top in sys.stdlib_module_names or (path := self._own_top_level(top)) is None:
            return None
        path = path.joinpath(*inner)
        candidates = (path / "__init__.py", path.with_name(f"{path.name}.py"), path)
        return next((each for each in candidates if each.exists()), None)

    def _own_top_level(self, name: str) -> Path | None:
        """In the project's root, or elsewhere on the path as an editable install is."""
        spec = PathFinder.find_spec(name, [str(self.project.root)])
        if spec is None or spec.origin is None:  # a mere folder yields to an installed package
            with suppress(ValueError):  # as for __main__
                spec = find_spec(name) or spec
        if spec is None:
            return None
        path = Path(next(iter(spec.submodule_search_locations or [str(spec.origin)])))
        return None if is_installed(path) else path.parent / name

    def _read_imports(self, path: Path, module: str) -> list[str]:
        """Within monoband, an import inside a function is one for plotting, and is not followed."""
        tree, is_library = self._parse(path), module.partition(".")[0] == _LIBRARY.name
        package = module if path.name == "__init__.py" else module.rpartition(".")[0]
        names = list(_imported(tree.body if is_library else ast.walk(tree), package))
        if not is_library and _LIBRARY.name in names:  # whose public names load when first used
            names += _imported(ast.walk(self._parse(_LIBRARY / "__init__.py")), _LIBRARY.name)
        return names

    def _parse(self, path: Path) -> ast.Module:
        try:
            return ast.parse(self._content(path), path)
        except SyntaxError as error:
            raise ConfigError(f"{path}, line {error.lineno}: {error.msg}") from None


def is_installed(path: Path) -> bool:
    return bool({"site-packages", "dist-packages"}.intersection(path.parts))


def _imported(nodes: Iterable[ast.AST], package: str) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            for alias in node.names:  # `import a.b` gives the name `a` too
                yield from (alias.name, alias.name.partition(".")[0])
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            yield (module := ".".join(filter(None, [base, node.module])))
            yield from (f"{module}.{alias.name}" for alias in node.names)


@cache
def _versions(module: str) -> dict[str, str]:
    if module in sys.stdlib_module_names or module == PACKAGE:
        return {}
    try:
        return {module: metadata.version(_DISTRIBUTIONS.get(module, module))}
    except metadata.PackageNotFoundError:
        return {name: metadata.version(name) for name in _by_module().get(module, [])}


# Looking these up among all installed packages would take a second at every start.
_DISTRIBUTIONS = {"yaml": "PyYAML", "markdown_it": "markdown-it-py", "sklearn": "scikit-learn"}
_by_module = cache(metadata.packages_distributions)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
