"""Tables of text as Markdown, LaTeX and HTML."""

import math
from typing import NamedTuple

import pandas as pd
from markdown_it import MarkdownIt
from tabulate import tabulate

from monoband.simulation.storage import write_table, write_text

_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>monoband</title>
<style>
body { font: 15px/1.45 sans-serif; margin: 2em }
p, li { max-width: 50em }
table { border-collapse: collapse }
td, th { border-bottom: 1px solid #ccc; padding: 0.2em 0.7em; white-space: nowrap }
</style>
"""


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

    def save(self, csv_path: str, markdown_path: str, latex_path: str, html_path: str) -> None:
        write_table(self.tidy, csv_path)
        write_text(self.markdown(), markdown_path)
        write_text(self.latex(), latex_path)
        write_text(html(self.markdown()), html_path)


def markdown(table: pd.DataFrame) -> str:
    return _tabulate(table, "pipe")


def html(markdown_text: str) -> str:
    """A page for the report. Any HTML in the text is shown as text."""
    return _PAGE + MarkdownIt("js-default").render(markdown_text)


def with_errors(summary: pd.DataFrame) -> pd.DataFrame:
    """A summary with each `NAME_mcse` column moved into brackets behind its figure."""
    columns = {}
    for name, values in summary.items():
        if f"{name}_mcse" in summary:
            digits = 1 if values.abs().max() > 10 else 4
            columns[name] = [
                with_error(*pair, digits)
                for pair in zip(values, summary[f"{name}_mcse"], strict=True)
            ]
        elif not name.endswith("_mcse"):
            columns[name] = values
    return pd.DataFrame(columns)


def with_error(value: float, error: float, digits: int = 1) -> str:
    return "" if math.isnan(value) else f"{value:.{digits}f} ({error:.{digits}f})"


def _tabulate(table: pd.DataFrame, style: str) -> str:
    return tabulate(table.fillna(""), "keys", style, showindex=False, disable_numparse=True)
