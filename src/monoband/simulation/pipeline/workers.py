"""One set of joblib workers for a whole run, so that each loads the libraries only once.

Jobs are threads of Snakemake's process. All study code runs in the workers, one task at a time,
where its warnings and plots cannot meet another job's.
"""

import gc
import os
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from joblib import Parallel, cpu_count, delayed, parallel_config

from monoband.simulation.pipeline.code import Code, is_installed
from monoband.simulation.pipeline.studies import Project

_recorded: set[str] = set()  # in a worker, the files behind the tasks that it has been given


class TaskFailed(Exception):
    """Its arguments are the cause in a few lines, and the traceback."""


class _Outcome(NamedTuple):
    value: Any = None
    failure: TaskFailed | None = None


def in_workers(
    project: Project,
    cores: int,
    code: Code,
    action: str,
    calls: Iterable[dict[str, Any]],
    at_once: int = 1,
) -> Iterator[Any]:
    """The value of the function named `action` for each call's arguments, in order."""
    # Workers keep the memory that they free. Otherwise glibc returns it after every replicate,
    # and a tenth of the run goes to page faults.
    os.environ.setdefault("MALLOC_TOP_PAD_", str(64 << 20))
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    warnings.filterwarnings("ignore", "A worker stopped")  # joblib replaces one that has grown
    failures: list[TaskFailed] = []
    files = [str(path) for path in code.files.values()]
    tasks = (
        delayed(_call)(project, files, action, each)
        for each in takewhile(lambda _: not failures, calls)
    )
    # With one job, joblib would work in this process. One thread each keeps sums in one order.
    workers = max(min(cores, cpu_count()), 2)
    # A job that has all the workers keeps a task waiting for each.
    waiting = at_once if at_once >= workers else 0
    with parallel_config("loky", n_jobs=workers, inner_max_num_threads=1):
        parallel = Parallel(
            return_as="generator", pre_dispatch=at_once + waiting, batch_size=1, max_nbytes=None
        )
    for value, failure in parallel(tasks):
        failures += [failure] if failure else []
        if not failures:
            yield value
    if failures:
        raise failures[0]


def _call(project: Project, files: list[str], action: str, arguments: dict[str, Any]) -> _Outcome:
    """An error is handed back as a value, since joblib would stop the other jobs' tasks too."""
    project.activate()
    module, _, name = action.rpartition(".")
    _recorded.update(files)
    loaded = set(sys.modules)
    try:
        value = getattr(import_module(module), name)(**arguments)
        if new := sys.modules.keys() - loaded:
            _check_recorded(new)
            gc.freeze()  # or every full collection would go through the libraries again
        return _Outcome(value)
    except (Exception, SystemExit) as error:
        cause = "".join(traceback.format_exception_only(error)).strip()
        return _Outcome(failure=TaskFailed(cause, traceback.format_exc()))


def _check_recorded(modules: set[str]) -> None:
    """Code that was loaded in a way that its imports do not show could change unnoticed."""
    for name in modules:
        file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
        if not file or name.partition(".")[0] in ("monoband", *sys.stdlib_module_names):
            continue
        path = Path(file).resolve()
        if (
            path.is_relative_to(Path(os.__file__).resolve().parent)
            or is_installed(path)
            or not path.is_file()
        ):
            continue
        if not any(path == Path(each).resolve() for each in _recorded):
            del sys.modules[name]  # so that the next task fails too
            raise ImportError(
                f"the study loaded {path}, whose edits would not rerun it. Import it from the "
                "project's root or as `from . import NAME`, or list it under `files` in study.yaml"
            )
