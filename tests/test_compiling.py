"""Numba's cache keeps what a kernel read from another file, even after that file changes."""

import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import monoband

KERNEL_DECORATORS = {"compiled", "inlined", "njit", "jit"}
# This stands for one machine instruction, and has no value that could change.
INSTRUCTIONS = {"lowest_bit"}


def names_in(*nodes):
    return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}


def is_kernel(node):
    return isinstance(node, ast.FunctionDef) and any(
        ast.unparse(getattr(each, "func", each)).split(".")[-1] in KERNEL_DECORATORS
        for each in node.decorator_list
    )


def foreign_reads(source):
    """For each kernel, the globals it reads that come, or are computed, from another file."""
    module, foreign = ast.parse(source), set()
    for node in module.body:
        if isinstance(node, ast.ImportFrom) and (node.level or node.module.startswith("monoband")):
            foreign |= {each.asname or each.name for each in node.names}
        elif isinstance(node, ast.Import):
            own = [each for each in node.names if each.name.startswith("monoband")]
            foreign |= {each.asname or "monoband" for each in own}
        elif isinstance(node, ast.Assign | ast.AnnAssign) and names_in(node.value) & foreign:
            foreign |= names_in(*getattr(node, "targets", None) or [node.target])
    kernels = list(filter(is_kernel, ast.walk(module)))
    for statement in (each for kernel in kernels for each in ast.walk(kernel)):
        if isinstance(statement, ast.AnnAssign):
            statement.annotation = ast.Constant(None)  # which is never evaluated
    return {each.name: names_in(*each.body, *each.args.defaults) & foreign for each in kernels}


def test_a_foreign_constant_is_noticed():
    source = """
from monoband.limits import LIMIT, Floats
TWICE = 2 * LIMIT
@compiled
def kernel(x: Floats):
    y: Floats = x * TWICE
    return y < LIMIT
"""
    assert foreign_reads(source) == {"kernel": {"LIMIT", "TWICE"}}


def test_no_kernel_reads_a_global_of_another_file():
    reads = {
        f"{path.name}: {kernel}": names - INSTRUCTIONS
        for path in Path(monoband.__file__).parent.rglob("*.py")
        for kernel, names in foreign_reads(path.read_text("utf-8")).items()
    }
    assert len(reads) > 20
    assert {kernel: names for kernel, names in reads.items() if names} == {}


@pytest.mark.slow
def test_an_edit_to_how_kernels_are_compiled_recompiles_them(tmp_path):
    options = Path(shutil.copy(Path(monoband.__file__).with_name("compiling.py"), tmp_path))
    kernel = "from compiling import compiled\n@compiled\ndef divide(x): return 1 / x\n"
    (tmp_path / "kernel.py").write_text(kernel)

    def run():
        command = [sys.executable, "-B", "-c", "import kernel; print(kernel.divide(0.0))"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert run().stdout == "inf\n"
    options.write_text(options.read_text().replace('"error_model": "numpy", ', ""))
    assert "ZeroDivisionError" in run().stderr
