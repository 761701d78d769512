"""Tables of text as Markdown, LaTeX and HTML."""

import math
import re
from typing import NamedTuple

import pandas as pd
from markdown_it import MarkdownIt
from tabulate import tabulate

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
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "[": "{[}", "*": "{*}"}
    | {"<": "$<$", ">": "$>$", "|": "$|$", "≤": r"$\le$", "≥": r"$\ge$", "−": "$-$"}
)


class Table(NamedTuple):
    """The figures for a CSV file, and the same laid out as text."""

    tidy: pd.DataFrame
    laid_out: pd.DataFrame
    caption: str
    above: str = ""  # Markdown, for the page alone
    below: str = ""

    def markdown(self) -> str:
        table = markdown(self.laid_out.fillna("").map(as_text).rename(columns=as_text))
        return (
            "\n\n".join(filter(None, [self.above, as_text(self.caption), table, self.below])) + "\n"
        )

    def latex(self) -> str:
        """A float that needs the booktabs package."""
        caption = self.caption.translate(_LATEX)
        cells = self.laid_out.fillna("").map(_as_latex).rename(columns=_as_latex)
        rows = [cells.columns, *cells.to_numpy()]
        head, *body = (" & ".join(row) + r" \\" for row in rows)
        return "\n".join([
            r"\begin{table}", r"\centering\small", rf"\caption{{{caption}}}",
            rf"\begin{{tabular}}{{{'l' * cells.shape[1]}}}",
            r"\toprule", head, r"\midrule", *body, r"\bottomrule",
            r"\end{tabular}", r"\end{table}", "",
        ])  # fmt: skip


def as_text(value: object) -> str:
    """Text that Markdown shows as it is. An underscore within a word needs no backslash."""
    return re.sub(
        r"[\\`*|<\[$&~]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", " ".join(str(value).split())
    )


def markdown(table: pd.DataFrame) -> str:
    return tabulate(table.fillna(""), "keys", "pipe", showindex=False, disable_numparse=True)


def html(markdown_text: str) -> str:
    """A page for the report. Any HTML in the text is shown as text."""
    return _PAGE + MarkdownIt("js-default").render(markdown_text)


def with_errors(summary: pd.DataFrame) -> pd.DataFrame:
    """A summary with each `NAME_mcse` column moved into brackets behind its figure."""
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
    digits = 1 if "coverage" in name else digits
    pairs = zip(values, errors, strict=True)
    if digits > MOST_DECIMALS and values.abs().max() < 1e-3:
        return [
            "" if math.isnan(value) else f"{value:z.2e} ({error:.1e})" for value, error in pairs
        ]
    return [with_error(*pair, min(digits, MOST_DECIMALS)) for pair in pairs]


def with_error(value: float, error: float, digits: int = 1) -> str:
    """An error is never shown as zero, which would claim certainty."""
    if math.isnan(value):
        return ""
    if not error > 0:
        return f"{value:z.{digits}f}"
    shown = f"{error:.{digits}f}" if round(error, digits) else f"<{10**-digits:.{digits}f}"
    return f"{value:z.{digits}f} ({shown})"


def _as_latex(value: object) -> str:
    return str(value).translate(_LATEX)
