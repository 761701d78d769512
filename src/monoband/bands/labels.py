"""The order of an axis's values. Text is never put in alphabetical order."""

import math
import re
from collections.abc import Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

_NUMBER = r"-?(?:\d+(?:\.\d+)?|\.\d+)(?:e-?\d+)?|-?inf"
_CLASS = re.compile(
    rf"(?P<side>[<≤>≥]?)=? ?(?P<before>[^\d<>]*?)(?P<low>{_NUMBER})"
    rf"(?: ?(?:-|–|to) ?(?P=before)(?P<high>{_NUMBER}))?\+?(?P<after>\D*?)\+?",
    re.IGNORECASE,
)
_INTERVAL = re.compile(rf"[(\[](?P<low>{_NUMBER}), ?(?P<high>{_NUMBER})[)\]]", re.IGNORECASE)
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d)?")
_MARGINS = {"all", "grand total", "overall", "sum", "total"}


class OrderNeeded(ValueError):
    """A refusal that the user can answer by listing a column's labels in order."""


class _Span(NamedTuple):
    low: float
    high: float
    wording: tuple[str, str]


def natural_order(values: pd.Index) -> pd.Index | None:
    """The distinct values in the order that they carry themselves, if they carry one.

    Numbers and times do, and so do categories that someone has put in order. So do labels such as
    "<40", "40-79" and "120+", if they are worded alike and their ranges do not overlap.
    """
    distinct = values.unique()
    if isinstance(distinct, pd.CategoricalIndex):
        if distinct.ordered or not distinct.categories.is_monotonic_increasing:
            return distinct.categories[distinct.categories.isin(distinct)]
        distinct = pd.Index(distinct.tolist())
    distinct = distinct.infer_objects()
    if distinct.dtype.kind in "biufmM" or not any(isinstance(label, str) for label in distinct):
        return distinct.sort_values()
    if all(_ISO_DATE.fullmatch(str(label)) for label in distinct):
        return distinct.sort_values()
    spans = {_span(str(label)): label for label in distinct}
    ordered = sorted(span for span in spans if span)
    if len(ordered) < len(distinct) or len({span.wording for span in ordered}) > 1:
        return None
    if any(earlier.high > later.low for earlier, later in pairwise(ordered)):
        return None
    return pd.Index([spans[span] for span in ordered])


def find_total(values: pd.Index) -> str | None:
    """A label such as "Total", which a table's margin would bring."""
    labels = [] if values.dtype.kind in "biufmM" else values.unique()
    return next((label for label in labels if str(label).casefold() in _MARGINS), None)


def stated_order(name: str, values: pd.Index, order: Sequence[Hashable]) -> pd.Index:
    """The distinct values in the order that the user gave."""
    points = pd.Index(order)
    if points.has_duplicates:
        raise ValueError(f"the order for {name!r} lists {points[points.duplicated()][0]!r} twice")
    if len(unlisted := values[~values.isin(points)]):
        raise ValueError(f"the order for {name!r} leaves out {unlisted.tolist()[0]!r}")
    return points[points.isin(values)]


def listed_order(name: str, lines: Iterable[Sequence[Hashable]]) -> pd.Index:
    """The one order that agrees with every line in which the labels were listed."""
    sorter: TopologicalSorter[Hashable] = TopologicalSorter()
    neighbours = set()
    for line in lines:
        sorter.add(line[0])
        for earlier, later in pairwise(line):
            sorter.add(later, earlier)
            neighbours.add((earlier, later))
    try:
        order = list(sorter.static_order())
    except CycleError:
        order = []
    if not order or not neighbours.issuperset(pairwise(order)):
        raise ValueError(
            f"the rows do not settle the order of the labels of {name!r}; set its order"
        )
    return pd.Index(order)


def _span(label: str) -> _Span | None:
    """The range that a label stands for, if it is clear."""
    label = label.strip().replace("−", "-")
    match = _INTERVAL.fullmatch(label) or _CLASS.fullmatch(label)
    # 1.000 may be a thousand, and in "a-1" the dash is no minus sign.
    if not match or re.search(r"(?<![\d.])[1-9]\d{0,2}\.\d{3}(?!\d)|^[^\d]*[^\W\d]-\d", label):
        return None
    parts = match.groupdict("")
    low, high = float(parts["low"]), float(parts["high"] or parts["low"])
    side = parts.get("side")
    low, high = -math.inf if side in ("<", "≤") else low, math.inf if side in (">", "≥") else high
    return (
        _Span(low, high, (parts.get("before", ""), parts.get("after", ""))) if low <= high else None
    )
