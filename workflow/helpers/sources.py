"""The source files that a job runs. As its inputs, they make it rerun when they are edited."""

import ast
import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from workflow.helpers.studies import PACKAGE

SCRIPTS = Path(__file__).parents[1] / "scripts"


@cache
def sources(script: str, *modules: str) -> list[str]:
    """The package's files that a script and some modules import, directly or not.

    Imports inside functions are not followed. The package has those only for plotting, so an
    edit to a plot reruns no fit.
    """
    pending, found = [*_imports(SCRIPTS / script), *modules], set()
    while pending:
        path = PACKAGE.parent.joinpath(*pending.pop().split(".")).with_suffix(".py")
        if path.is_relative_to(PACKAGE) and path.exists() and path not in found:
            found.add(path)
            pending += _imports(path)
    return sorted(os.path.relpath(path) for path in found)


def digest(paths: list[str]) -> str:
    """Of the files as they are now. As a parameter, it catches an edit made while a job runs."""
    return hashlib.sha256(b"".join(map(_content, paths))).hexdigest()[:16]


@cache
def _content(path: str | Path) -> bytes:
    return Path(path).read_bytes()


@cache
def _imports(path: Path) -> list[str]:
    names = list(_imported_names(ast.parse(_content(path), path).body, path))
    if PACKAGE.name in names:  # its public names load lazily, and any of them may be used
        init = PACKAGE / "__init__.py"
        names += _imported_names(ast.walk(ast.parse(_content(init))), init)
    return names


def _imported_names(nodes: Iterable[ast.AST], path: Path) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = (
                path.parents[node.level - 1].relative_to(PACKAGE.parent).parts if node.level else ()
            )
            module = ".".join(filter(None, [*base, node.module]))
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)
