"""The outline of delimited text: each record's line number and how many fields it has.

pandas reports neither. It pads a short row, and lets a stray quote swallow the rows below.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise

import numpy as np
import pandas as pd

from monoband.cli.cells import TEXT

LONGEST_RECORD = 4_000_000

# What a quoted field may hold. Most programs double a quote, but R's write.table writes \".
DOUBLED = r'[^"]*(?:""[^"]*)*'
ESCAPED = r'[^"]*(?:(?<=\\)"[^"]*)*'
ESCAPED_ON_ONE_LINE = r'[^"\n]*(?:(?<=\\)"[^"\n]*)*'


def outline(blocks: Iterable[str], delimiter: str) -> Iterator[pd.DataFrame]:
    """For each block of text, the records that end in it and are not blank, by line number."""
    padding = "" if delimiter == " " else " *"
    closed = rf'(?:{ESCAPED_ON_ONE_LINE}|{DOUBLED}|{ESCAPED})"(?= *[{delimiter}\n])'
    unfinished = rf"(?:{DOUBLED}|{ESCAPED})\Z"
    lines_done, pending = 0, ""
    for block, following in pairwise(chain(blocks, [""])):
        if following:
            text, field = pending + block, f"{closed}|{unfinished}"
        else:
            text, field = f"{pending}{block}\n", closed
        quoted = re.compile(rf'([{delimiter}\n]{padding})("(?:{field}))')
        records, skeletons = _split(text[: text.rfind("\n") + 1], quoted)
        ends = np.cumsum([1 + record.count("\r") for record in records], dtype=int)
        if records:
            yield _describe(records, skeletons, lines_done + ends, delimiter)
        lines = int(ends[-1]) if records else 0
        lines_done, pending = lines_done + lines, text.split("\n", lines)[-1]
        if len(pending) > LONGEST_RECORD:
            raise ValueError(
                f"row {lines_done + 1} has a quotation mark out of place, or is longer than "
                f"{LONGEST_RECORD:,} characters"
            )


def _split(text: str, quoted: re.Pattern[str]) -> tuple[list[str], list[str]]:
    """The complete records, and the same with each quoted field reduced to one letter."""
    pieces = quoted.split(f"\n{text}") if '"' in text else [f"\n{text}"]
    fields = pieces[2::3]
    if '\\"' in text:
        fields = [_with_doubled_quotes(field) for field in fields]
    # Until the fields are parsed, \r stands for a line break within one.
    pieces[2::3] = [field.replace("\n", "\r") for field in fields]
    records = "".join(pieces).split("\n")[1:-1]
    pieces[2::3] = "q" * len(fields)
    return records, "".join(pieces).split("\n")[1:-1] if fields else records


def _with_doubled_quotes(field: str) -> str:
    inner = field[1:-1]
    is_escaped = '"' in inner.replace('""', "")
    return '"' + inner.replace('\\"', '""') + '"' if is_escaped else field


def _describe(
    records: list[str], skeletons: list[str], lines: np.ndarray, delimiter: str
) -> pd.DataFrame:
    text, skeleton = pd.Series(records, lines, TEXT), pd.Series(skeletons, lines, TEXT)
    bare = skeleton
    if delimiter == " ":  # a run of spaces lines up the columns
        bare = skeleton.str.strip(" ").str.replace(" +", " ", regex=True)
    described = {
        "text": text.str.strip(" "),
        "skeleton": skeleton,
        "fields": _count_fields(bare, delimiter),
        "filled": _count_fields(bare.str.rstrip(f"{delimiter} \t"), delimiter),
        "stray_quote": bare.str.contains(f'(?:^|[{delimiter}]) *"').astype(bool),
    }
    is_blank = text.str.fullmatch(rf'(?:[{delimiter}\s\xa0]|"\s*")*').astype(bool)
    return pd.DataFrame(described)[~is_blank]


def _count_fields(skeletons: pd.Series, delimiter: str) -> np.ndarray:
    without = skeletons.str.replace(delimiter, "", regex=False)
    return 1 + (skeletons.str.len() - without.str.len()).to_numpy(int)
