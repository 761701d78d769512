"""Writing a command's results: all of them or none, and never over the input."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import pandas as pd

from monoband.cli.formats import check_format, write_table, write_text
from monoband.writing import replacing

PLOT_FORMATS = (".png", ".pdf", ".svg")


# A further table's title in the summary, or None to leave it out; its file; and how to make it.
Extra = tuple[str | None, Path | None, Callable[[], pd.DataFrame]]


class Report(NamedTuple):
    table: pd.DataFrame
    summary: str
    plot: Callable[[], Any]  # draws on a new figure
    methods: str = ""  # which each workbook gets on a sheet of its own
    extras: Sequence[Extra] = ()


def check_destinations(source: Path, destinations: Sequence[Path], plot: Path | None) -> None:
    """Refuse a file that cannot be written before any work, so that a slip costs no time."""
    if plot and plot.suffix.lower() not in PLOT_FORMATS:
        raise ValueError(f"the plot's name must end in one of {', '.join(PLOT_FORMATS)}")
    if _is_behind(sys.stdout, source):
        raise ValueError(f"standard output goes to the input, {source}")
    for number, path in enumerate(destinations):
        if str(source) == "-":
            is_input = _is_behind(sys.stdin, path)
        else:
            is_input = path.exists() and source.exists() and path.samefile(source)
        if is_input:
            raise ValueError(f"{path} is the input, and will not be overwritten")
        if path.resolve() in [earlier.resolve() for earlier in destinations[:number]]:
            raise ValueError(f"{path} is named for two outputs")
        if path.is_dir():
            raise ValueError(f"{path} is a folder")
        if not path.parent.is_dir():
            raise ValueError(f"there is no folder {path.parent} to write {path.name} in")
        if path != plot:
            check_format(path)


def deliver(report: Report, output: Path | None, plot: Path | None) -> None:
    summary, tables = report.summary, {output: report.table}
    for title, path, make in report.extras:
        if title or path:
            tables[path] = table = make()
        if title:
            summary += f"\n\n{title}\n{table.to_string(index=False, float_format='{:.5g}'.format)}"
    with ExitStack() as finished:
        for path, table in tables.items():
            if path is not None:
                with finished.enter_context(replacing(path)).open("wb") as file:
                    write_table(table, file, path, report.methods)
        if plot:
            import matplotlib.pyplot as plt  # slow to import

            plt.switch_backend("agg")
            report.plot()
            plt.savefig(
                finished.enter_context(replacing(plot)), dpi=170, format=plot.suffix[1:].lower()
            )
            plt.close()
    print(summary, file=sys.stdout if output else sys.stderr)
    if not output:
        write_text(report.table, sys.stdout)
        sys.stdout.flush()


def _is_behind(stream: TextIO, path: Path) -> bool:
    """Return whether the shell has connected a standard stream to this file."""
    try:
        return path.is_file() and os.path.samestat(os.fstat(stream.fileno()), path.stat())
    except (AttributeError, OSError):  # the stream is closed, or is not a file
        return False
