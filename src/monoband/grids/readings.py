"""The ways in which text labels can be read as dates or as numbers, each of which orders them."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import pairwise, product
from typing import Any, NamedTuple

import pandas as pd

Reading = list[Any]  # for each label, the value by which it sorts

_NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?|-?inf"
_CLASS = re.compile(
    rf"(?P<side>[<≤>≥]?)=? ?(?P<before>[^\d<>]*?)(?P<low>{_NUMBER})"
    rf"(?: ?(?:-|–|to) ?(?P=before)(?P<high>{_NUMBER}))?\+?(?P<after>\D*?)\+?",
    re.IGNORECASE,
)
_INTERVAL = re.compile(rf"[(\[](?P<low>{_NUMBER}), ?(?P<high>{_NUMBER})[)\]]", re.IGNORECASE)
_BACKWARDS = re.compile(r"(?i)\b(before|prior|earlier|ago|b\.?ce?|vor(her)?|avant|antes)\b")
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_PERIODS = [
    re.compile(rf"{_YEAR}[- /]?(?P<unit>[A-Z])(?P<part>\d\d?)", re.IGNORECASE),
    re.compile(rf"(?P<unit>[A-Z])(?P<part>\d\d?)[- /]{_YEAR}", re.IGNORECASE),
    re.compile(rf"{_YEAR}(?P<unit>[-/])(?P<part>\d\d?)"),
    re.compile(rf"(?P<part>\d\d?)(?P<unit>[-/.]){_YEAR}"),
]
# Labels meet these formats with a space for each mark between their parts.
_DAYS = [
    *map(" ".join, product(["%d"], ["%m", "%b", "%B"], ["%Y", "%y"])),
    *map(" ".join, product(["%m", "%b", "%B"], ["%d"], ["%Y", "%y"])),
    *map(" ".join, product(["%Y", "%y"], ["%m", "%b", "%B"], ["%d"])),
    "%d%b%Y",
]
_MONTHS = ["%b %Y", "%B %Y", "%Y %b", "%Y %B"]
_TIMES = ["%H:%M", "%H:%M:%S", "%I %p", "%I%p", "%I:%M %p", "%I:%M:%S %p"]
_FORMATS = [*_DAYS, *_MONTHS, *_TIMES, *map(" ".join, product(_DAYS, _TIMES))]


class _Span(NamedTuple):
    low: float
    high: float
    wording: tuple[str, str]  # before and after the numbers
    digits: str  # of the first number, as written


def readings(labels: list[str]) -> list[Reading]:
    """Return every reading that fits all the labels."""
    return [*_as_dates(labels), *_as_periods(labels), *_as_numbers(labels)]


def _as_dates(labels: list[str]) -> Iterator[Reading]:
    if re.match(r"\d{4}-\d\d-\d\d", labels[0]):
        with suppress(ValueError):
            in_iso = [label.removesuffix("UTC").strip() for label in labels]
            yield list(pd.to_datetime(in_iso, format="ISO8601", utc=True))
            return
    spaced = [re.sub(r"[-/.,\s]+", " ", label) for label in labels]
    for layout in (each for each in _FORMATS if each.count(" ") == spaced[0].count(" ")):
        try:
            times = [datetime.strptime(label, layout) for label in spaced]
        except ValueError:
            continue
        yield times
        if layout in _TIMES:
            yield _from_widest_gap([(time - datetime.min).seconds for time in times], 24 * 3600)
        if "%y" in layout:
            yield list(
                zip(_from_widest_gap([time.year % 100 for time in times], 100), times, strict=True)
            )


def _as_periods(labels: list[str]) -> Iterator[Reading]:
    """Yield the year and its part, for labels such as "Q3 2020", "11/2020" and "2020-W05"."""
    for pattern in _PERIODS:
        periods = [match for label in labels if (match := pattern.fullmatch(label))]
        if len(periods) == len(labels) and len({each["unit"] for each in periods}) == 1:
            yield [(int(each["year"]), int(each["part"])) for each in periods]


def _as_numbers(labels: list[str]) -> Iterator[Reading]:
    """Yield the readings of labels worded alike around a number, or around disjoint ranges."""
    spans = [span for label in labels if (span := _span(label))]
    if len(spans) < len(labels) or len({span.wording for span in spans}) > 1:
        return
    gaps = [later.low - earlier.high for earlier, later in pairwise(sorted(spans))]
    if min(gaps, default=0) < 0:
        return
    yield [(span.low, span.high) for span in spans]
    if _BACKWARDS.search(" ".join(spans[0].wording)):
        yield [-span.low for span in spans]
    digits, is_named = [span.digits for span in spans], bool(spans[0].wording[0])
    # As a version, 1.10 follows 1.9.
    could_be_versions = spans[0].wording[0].strip() in ("v", "V") or any(
        re.fullmatch(r"\d+\.\d+0", each) for each in digits
    )
    if could_be_versions and all(re.fullmatch(r"\d+(\.\d+)?", each) for each in digits):
        yield [[int(part) for part in each.split(".")] for each in digits]
    # As a year, 00 follows 99.
    could_be_years = (is_named or min(digits).startswith("0")) and max(gaps, default=0) > 50
    if could_be_years and all(re.fullmatch(r"\d\d", each) for each in digits):
        yield _from_widest_gap(list(map(int, digits)), 100)


def _from_widest_gap(values: list[int], period: int) -> Reading:
    """Return values on a cycle, such as hours of the day, counted from the widest gap's end."""
    points = sorted(set(values))
    gaps = [(point - points[at - 1]) % period for at, point in enumerate(points)]
    first = points[gaps.index(max(gaps))]
    return [(value - first) % period for value in values]


def _span(label: str) -> _Span | None:
    """Return the range that a label stands for, if it is clear."""
    label = label.replace("−", "-")
    match = _INTERVAL.fullmatch(label) or _CLASS.fullmatch(label)
    # 1.000 may be a thousand, and in "a-1" the dash is no minus sign.
    if not match or re.search(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)|^[^\d]*[^\W\d]-\d", label):
        return None
    parts = match.groupdict("")
    low, high = float(parts["low"]), float(parts["high"] or parts["low"])
    side = parts.get("side")
    low, high = -math.inf if side in ("<", "≤") else low, math.inf if side in (">", "≥") else high
    wording = parts.get("before", ""), parts.get("after", "")
    return _Span(low, high, wording, parts["low"]) if low <= high else None
