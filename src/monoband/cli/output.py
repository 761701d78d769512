"""Writing a command's results: all of them or none, and never over the input."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple, TextIO

import pandas as pd

from monoband.writing import replacing

PLOT_FORMATS = (".png", ".pdf", ".svg")
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


class Report(NamedTuple):
    table: pd.DataFrame
    summary: str
    plot: Callable[[], Any]  # draws on a new figure
    extras: Mapping[Path | None, pd.DataFrame] = {}  # further tables; None if not asked for


def check_destinations(source: Path, destinations: Sequence[Path], plot: Path | None) -> None:
    """Before any work, so that a slip in a file name costs no time."""
    if plot and plot.suffix.lower() not in PLOT_FORMATS:
        raise ValueError(f"the plot's name must end in one of {', '.join(PLOT_FORMATS)}")
    for number, path in enumerate(destinations):
        if path.exists() and source.exists() and path.samefile(source):
            raise ValueError(f"{path} is the input, and will not be overwritten")
        if path.resolve() in [earlier.resolve() for earlier in destinations[:number]]:
            raise ValueError(f"{path} is named for two outputs")
        if path.is_dir():
            raise ValueError(f"{path} is a folder")
        if not path.parent.is_dir():
            raise ValueError(f"there is no folder {path.parent} to write {path.name} in")
        if path != plot and path.suffix.lower() in (".xls", ".xlsx"):
            raise ValueError(f"{path} would not be a workbook; tables are written as .csv or .tsv")


def deliver(report: Report, output: Path | None, plot: Path | None) -> None:
    with ExitStack() as finished:
        for path, table in {output: report.table, **report.extras}.items():
            if path is not None:
                with finished.enter_context(replacing(path)).open(
                    "w", encoding="utf-8", newline=""
                ) as file:
                    _write_table(table, file, "\t" if path.suffix.lower() == ".tsv" else ",")
        if plot:
            import matplotlib.pyplot as plt  # slow to import

            plt.switch_backend("agg")
            report.plot()
            plt.savefig(
                finished.enter_context(replacing(plot)), dpi=170, format=plot.suffix[1:].lower()
            )
            plt.close()
    print(report.summary, file=sys.stdout if output else sys.stderr)
    if not output:
        _write_table(report.table, sys.stdout, ",")
        sys.stdout.flush()


def _write_table(table: pd.DataFrame, file: TextIO, delimiter: str) -> None:
    safe = table.copy()
    for name in table.select_dtypes(exclude=["number", "bool"]):
        safe[name] = table[name].astype(object).map(_as_text)
    safe.rename(columns=_as_text).to_csv(file, sep=delimiter, index=False, lineterminator="\n")


def _as_text(value: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a label as a formula."""
    return f"'{value}" if isinstance(value, str) and value.startswith(FORMULA_STARTS) else value
