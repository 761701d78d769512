"""The source files that a job runs. As its inputs, they make it rerun when they are edited."""

import ast
import os
from collections.abc import Iterator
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


@cache
def _imports(path: Path) -> list[str]:
    return list(_imported_names(ast.parse(path.read_bytes(), path)))


def _imported_names(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
