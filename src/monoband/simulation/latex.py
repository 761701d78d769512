"""Tables in LaTeX, with text that stays text."""

import re
import textwrap
import unicodedata
from typing import NamedTuple

from monoband.simulation.words import typeset, without_maths

# A longer table would not fit on a page, and so breaks across pages.
ROWS_ON_A_PAGE = 36
# In points: the text of an A4 page with usual margins, and a character in \scriptsize.
PAGE_WIDTH, CHARACTER, GAP = 450, 4.1, 6
# A longer label is wrapped in its cell.
LONGEST_LABEL = 32
_SIGNS = {sign: "\\" + sign for sign in "#$%&_{}"} | {
    "\\": r"\textbackslash{}", "^": r"\^{}", "~": r"\~{}", "[": "{[}", "*": "{*}",
}  # fmt: skip
_IN_MATHS = {
    "<": "<", ">": ">", "|": "|", "≤": r"\le", "≥": r"\ge", "−": "-", "≠": r"\ne", "≈": r"\approx",
    "∞": r"\infty", "√": r"\surd", "→": r"\to", "′": "'",
}  # fmt: skip
_FIGURE = re.compile(r"([-+]?\d[^a-df-zA-Z]*)?")
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"


def as_latex(value: object) -> str:
    return typeset(
        value, lambda text: "".join(map(_character, re.sub(r"\s+", " ", text))), "${}$".format
    )


def latex_table(
    caption: object,
    head: list[object],
    rows: list[list[object]],
    starts: list[bool],
    labels: int,
    name: str,
) -> str:
    """Return a table for booktabs, with a gap above each row that `starts` a group.

    One that is too wide for a page comes in parts, each with the first `labels` columns.
    """
    columns = [_column(title, [row[at] for row in rows]) for at, title in enumerate(head)]
    if _width(columns[:labels]) > PAGE_WIDTH / 3 and _width(columns) > PAGE_WIDTH:
        columns[:labels] = [
            _column(head[at], [row[at] for row in rows], LONGEST_LABEL // 3) for at in range(labels)
        ]
    parts = [columns[:labels]]
    for column in columns[labels:]:
        if len(parts[-1]) > labels and _width([*parts[-1], column]) > PAGE_WIDTH:
            parts.append(columns[:labels])
        parts[-1].append(column)
    is_narrow = 1.3 * _width(columns) < PAGE_WIDTH
    size = r"\small" if is_narrow else rf"\scriptsize\setlength{{\tabcolsep}}{{{GAP / 2:g}pt}}"
    label = rf"\label{{tab:{name}}}" * bool(name)
    first = _table(as_latex(caption) + label, parts[0], starts, size)
    others = (_table("Continued, with further columns.", part, starts, size) for part in parts[1:])
    return "\\addtocounter{table}{-1}\n".join([first, *others])


class _Column(NamedTuple):
    alignment: str
    heading: str
    cells: list[str]
    characters: int


def _column(title: object, values: list[object], widest: int = LONGEST_LABEL) -> _Column:
    longest = max((len(_as_seen(value)) for value in values), default=0)
    cells, alignment = list(map(as_latex, values)), "l"
    if all(_FIGURE.fullmatch(str(value)) for value in values):
        cells, alignment = [re.sub("^-", "$-$", cell) for cell in cells], "r"
    elif longest > widest:
        words = (word for value in values for word in _as_seen(value).split())
        longest = max(widest, *map(len, words))
        alignment = f"p{{{0.6 * longest:.1f}em}}"
        cells = [
            rf"\parbox[t]{{\linewidth}}{{\raggedright {cell}\strut}}" * bool(cell) for cell in cells
        ]
    heading, own = _heading(title, longest)
    return _Column(alignment, heading, cells, max(longest, own))


def _width(columns: list[_Column]) -> float:
    return sum(CHARACTER * column.characters + GAP for column in columns)


def _table(caption: str, columns: list[_Column], starts: list[bool], size: str) -> str:
    alignments = "".join(column.alignment for column in columns)
    top = [r"\toprule", " & ".join(column.heading for column in columns) + r" \\", r"\midrule"]
    body: list[str] = []
    for is_start, *cells in zip(starts, *(column.cells for column in columns), strict=True):
        if body and any(starts):  # a page breaks only between groups
            body[-1] += "\n\\addlinespace" if is_start else "*"
        body.append(" & ".join(cells) + r" \\")
    if len(starts) <= ROWS_ON_A_PAGE:
        lines = [
            r"\begin{table}", rf"\centering{size}", rf"\caption{{{caption}}}\smallskip",
            rf"\begin{{tabular}}{{{alignments}}}", *top, *body, r"\bottomrule", r"\end{tabular}",
            r"\end{table}",
        ]  # fmt: skip
    else:
        lines = [
            r"% This table needs \usepackage{booktabs,longtable}.", rf"\begingroup{size}",
            rf"\begin{{longtable}}{{{alignments}}}", rf"\caption{{{caption}}} \\", *top,
            r"\endfirsthead", *top, r"\endhead", r"\bottomrule", r"\endfoot", *body,
            r"\end{longtable}", r"\endgroup",
        ]  # fmt: skip
    return "\n".join([*lines, ""])


def _as_seen(value: object) -> str:
    """Return text as long as a value will look, with a character for each command of its maths."""
    return typeset(value, str, lambda maths: re.sub(r"\\[a-zA-Z]+", "x", maths))


def _heading(value: object, width: int) -> tuple[str, int]:
    """Return a heading, on several lines if it is much wider than its column, and its width."""
    text, formulas = without_maths(value)
    lines = textwrap.wrap(text, max(width, 8), break_long_words=False) or [""]
    stacked = re.sub("\0", lambda _: f"${formulas.pop(0)}$", r" \\ ".join(map(as_latex, lines)))
    if len(lines) > 1:
        stacked = rf"\begin{{tabular}}[b]{{@{{}}c@{{}}}}{stacked}\end{{tabular}}"
    return stacked, max(len(line) + 2 * line.count("\0") for line in lines)


def _character(character: str) -> str:
    """Return a character for pdfLaTeX, which lacks Greek, most signs and superscripts."""
    if character in _SIGNS:
        return _SIGNS[character]
    if character in _IN_MATHS:
        return f"${_IN_MATHS[character]}$"
    if character in _GREEK:
        name = unicodedata.name(character).split()[-1].lower().replace("lamda", "lambda")
        return f"$\\{name.capitalize() if character.isupper() else name}$"
    if (form := unicodedata.decomposition(character)).startswith(("<super>", "<sub>")):
        command = "superscript" if form.startswith("<super>") else "subscript"
        return rf"\text{command}{{{as_latex(unicodedata.normalize('NFKC', character))}}}"
    return character
