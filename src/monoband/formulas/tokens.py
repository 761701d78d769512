"""Cutting a formula or an expression into names, numbers, text and symbols."""

import re
from typing import NamedTuple

MAX_LENGTH = 100_000

_LETTER = r"(?:[\w.]|[^\x00-\x7f\s])"  # a dot too, as in R's Solar.R
_TOKEN = re.compile(
    rf"""
      `(?P<quoted>[^`]+)`
    | (?P<text>'[^']*'|"[^"]*")
    | (?P<number>(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)(?!{_LETTER})
    | (?P<name>{_LETTER}+)
    | (?P<symbol>\*\*|[<>=!]=|%in%|[-+*/^:~()\[\]{{}},<>=])
    | (?P<stray>\S)
    """,
    re.VERBOSE,
)


class Token(NamedTuple):
    kind: str  # "quoted" is a name in backticks
    text: str

    def __str__(self) -> str:
        return {"quoted": f"`{self.text}`", "text": repr(self.text)}.get(self.kind, self.text)


def tokenize(source: str) -> list[Token]:
    if len(source) > MAX_LENGTH:
        raise ValueError(f"a formula or expression may have at most {MAX_LENGTH:,} characters")
    tokens = []
    for match in _TOKEN.finditer(source):
        kind = str(match.lastgroup)
        text = match[kind]
        if kind == "stray" and text in "&|":
            raise ValueError(
                f"{text!r} is not allowed in {source!r}; write 'a and b' as (a) * (b), and "
                "'a or b' as (a) + (b) > 0"
            )
        if kind == "stray":
            raise ValueError(
                f"{text!r} is not allowed at position {match.start() + 1} of {source!r}; "
                "put a column's name in backticks if it has such a character"
            )
        if kind == "text":
            text = text[1:-1]
        tokens.append(Token(kind, "**" if (kind, text) == ("symbol", "^") else text))
    return tokens
