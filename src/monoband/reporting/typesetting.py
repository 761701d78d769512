"""Tables of text as Markdown and as LaTeX."""

import math
from typing import NamedTuple

import pandas as pd
from tabulate import tabulate

from monoband.simulation.storage import write_table, write_text


class Table(NamedTuple):
    """The figures for a CSV file, and the same laid out as text."""

    tidy: pd.DataFrame
    laid_out: pd.DataFrame
    caption: str

    def markdown(self) -> str:
        return f"{self.caption}\n\n{markdown(self.laid_out)}\n"

    def latex(self) -> str:
        """A float that needs the booktabs package."""
        caption = self.caption.replace("%", r"\%")
        body = _tabulate(self.laid_out, "latex_booktabs")
        opening = [r"\begin{table}", r"\centering\small", rf"\caption{{{caption}}}"]
        return "\n".join([*opening, body, r"\end{table}", ""])

    def save(self, csv_path: str, markdown_path: str, latex_path: str) -> None:
        write_table(self.tidy, csv_path)
        write_text(self.markdown(), markdown_path)
        write_text(self.latex(), latex_path)


def markdown(table: pd.DataFrame) -> str:
    return _tabulate(table, "pipe")


def with_error(value: float, error: float, digits: int = 1) -> str:
    return "" if math.isnan(value) else f"{value:.{digits}f} ({error:.{digits}f})"


def _tabulate(table: pd.DataFrame, style: str) -> str:
    return tabulate(table.fillna(""), "keys", style, showindex=False, disable_numparse=True)
