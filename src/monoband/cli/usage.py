"""A parser whose options are declared as their usage reads, such as "--times T..."."""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

NEGATIVE = r"-(?:\.?\d|(?i:inf(?:inity)?)$)"


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: error: {message} (see --help)\n")

    def read(self, words: Sequence[str]) -> Namespace:
        """Return the options. argparse would take -1e3 for one, unless a space stands before it."""
        return self.parse_args([f" {word}" if re.match(NEGATIVE, word) else word for word in words])


def declare(group: Any, usage: str, meaning: str | None = None, **more: Any) -> None:
    """Add an option. Its last placeholder sets the type; "X..." is a list, "[X...]" maybe empty."""
    flag, *words = usage.split()
    if not words:
        group.add_argument(flag, help=meaning, action="store_true")
        return
    names = tuple(word.strip("[.]") for word in words)
    count = "*" if usage.endswith("]") else "+" if usage.endswith("...") else len(names)
    if "|" in names[0]:
        more["choices"] = names[0].split("|")
    else:
        more["metavar"] = names if len(names) > 1 else names[0]
    more["type"] = TYPES.get(names[-1], _text)
    group.add_argument(flag, nargs=None if count == 1 else count, help=meaning, **more)


def file(text: str) -> Path:
    return Path(_text(text))


def _text(text: str) -> str:
    """Return the word without the space that `Parser.read` put before it."""
    return re.sub(f"^ (?={NEGATIVE})", "", text)


def _label(text: str) -> str:
    return unicodedata.normalize("NFC", _text(text))  # as the table's labels are


def _assignment(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name.strip(), float(value)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not of the form NAME=NUMBER") from None


def _number_or(text: str, word: str) -> float | None:
    try:
        return None if text == word else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is neither a number nor {word}") from None


def _whole_number(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text.strip()!r} is not a whole number from 0 up")
    return int(text)


TYPES: dict[str, Callable[[str], Any]] = {
    "FILE": file,
    "H": lambda text: text if text == "mean-plugin" else _number_or(text, "auto"),
    "HIGH": lambda text: _number_or(text, "none"),
    "N": _whole_number,
    "NAME=VALUE": _assignment,
    **dict.fromkeys(["LABEL", "LEVEL", "VALUE"], _label),
    **dict.fromkeys(["P", "T"], float),
}
