"""Tables of text as Markdown, LaTeX and HTML."""

import math
import re
from typing import NamedTuple

import pandas as pd
from tabulate import tabulate

from monoband.simulation.latex import ROWS_ON_A_PAGE, latex_table
from monoband.simulation.markup import as_html
from monoband.simulation.words import Math, typeset

MOST_DECIMALS = 6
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
    """A table, for an output of a study to return.

    Attributes
    ----------
    tidy : DataFrame
        The figures, for the CSV file.
    laid_out : DataFrame
        The same as text, for Markdown, HTML and LaTeX.
    caption : str or Math
        Plain text, as are the cells and headings, unless they are `Math`.
    above : str
        Markdown to put above it, on the page alone.
    below : str
        And below it.
    groups : int
        How many of its first columns group the rows. Their labels are not repeated.
    """

    tidy: pd.DataFrame
    laid_out: pd.DataFrame
    caption: str | Math
    above: str = ""
    below: str = ""
    groups: int = 0

    def markdown(self) -> str:
        rows = [list(map(as_text, row)) for row in self._grouped()[0]]
        table = markdown(pd.DataFrame(rows, columns=list(map(as_text, self.laid_out.columns))))
        parts = self.above, as_text(self.caption), table, self.below
        return "\n\n".join(filter(None, parts)) + "\n"

    def latex(self, label: str = "") -> str:
        """Return a table for the package booktabs, and longtable if it is too long for a page."""
        head, (rows, starts) = list(self.laid_out.columns), self._grouped()
        return latex_table(self.caption, head, rows, starts, self.groups + 1, label)

    def _grouped(self) -> tuple[list[list[object]], list[bool]]:
        """Return the rows without their repeated labels, and whether each starts a group."""
        full = self.laid_out.astype(object).where(self.laid_out.notna(), "").to_numpy().tolist()
        rows, starts = [], []
        for row, above in zip(full, [[None] * self.groups, *full], strict=False):
            same = next((at for at in range(self.groups) if row[at] != above[at]), self.groups)
            # In a table that runs over pages, each group starts with all of its labels.
            blank = same if same == self.groups or len(full) <= ROWS_ON_A_PAGE else 0
            rows.append([""] * blank + row[blank:])
            starts.append(same < self.groups)
        return rows, starts


def as_text(value: object) -> str:
    """Escape a label for Markdown.

    Parameters
    ----------
    value : object
        The label.

    Returns
    -------
    str
        Text that Markdown shows as it is. An underscore within a word needs no backslash.
    """
    return " ".join(typeset(value, _escaped, _in_dollars).split())


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*|<\[$&~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)


def _in_dollars(maths: str) -> str:
    """Return mathematics as GitHub reads it, without the bars that would end a table's cell."""
    return "$`" + maths.replace(r"\|", r"\Vert ").replace("|", r"\vert ") + "`$"


def markdown(table: pd.DataFrame) -> str:
    """Write a table in Markdown.

    Parameters
    ----------
    table : DataFrame
        Its cells go in as they are, and its index is left out.

    Returns
    -------
    str
        A pipe table.
    """
    return tabulate(table.fillna(""), "keys", "pipe", showindex=False, disable_numparse=True)


def html(markdown_text: str) -> str:
    """Return a page of its own. Any HTML in the text is shown as text."""
    return _PAGE + as_html(markdown_text)


def with_errors(summary: pd.DataFrame) -> pd.DataFrame:
    """Put each figure's Monte Carlo SE in brackets behind it.

    Parameters
    ----------
    summary : DataFrame
        With the errors in columns `NAME_mcse`.

    Returns
    -------
    DataFrame
        With those figures as text, to two digits of their largest error.
    """
    columns = {}
    for name, values in summary.items():
        if f"{name}_mcse" in summary:
            columns[name] = _column_with_errors(name, values, summary[f"{name}_mcse"])
        elif not name.endswith("_mcse"):
            columns[name] = values
    return pd.DataFrame(columns)


def _column_with_errors(name: str, values: pd.Series, errors: pd.Series) -> list[str]:
    largest = errors.max()  # two digits of it are worth showing
    digits = max(1 - math.floor(math.log10(largest)), 0) if 0 < largest < math.inf else 3
    digits = 1 if "coverage" in name or name.endswith("_rejection") else digits
    digits, texts = min(digits, MOST_DECIMALS), []
    for value, error in zip(values, errors, strict=True):
        # In a column that spans decades, these digits would show some rows as nothing but zeros.
        is_lost = 0 < abs(value) < 10 ** (1 - digits) and 0 < error < 10**-digits
        own = -math.floor(math.log10(error)) if is_lost else digits
        is_tiny = own > MOST_DECIMALS
        texts.append(f"{value:.2e} ({error:.1e})" if is_tiny else with_error(value, error, own))
    return texts


def with_error(value: float, error: float, digits: int = 1) -> str:
    """Write a figure with its error in brackets.

    Parameters
    ----------
    value : float
        NaN gives empty text.
    error : float
        It is never shown as zero, which would claim certainty.
    digits : int
        How many decimals.

    Returns
    -------
    str
        Such as "94.8 (0.7)".
    """
    if math.isnan(value):
        return ""
    if not error > 0:
        return f"{value:z.{digits}f}"
    shown = f"{error:.{digits}f}" if round(error, digits) else f"<{10**-digits:.{digits}f}"
    return f"{value:z.{digits}f} ({shown})"
