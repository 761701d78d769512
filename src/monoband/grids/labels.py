"""The order of an axis's values: their own, or else as listed. Where that is in doubt, we ask."""

import re
from collections.abc import Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import groupby, pairwise, takewhile

import numpy as np
import pandas as pd

from monoband.grids.readings import readings
from monoband.tables.dtypes import settle_labels
from monoband.tables.totals import is_total

_ROMAN = re.compile(r"[iv]*[a-c]?")  # from IX on, they do not sort
_MARK = re.compile(r"(\d{1,9}|[a-z])(?![^\W_])")


class OrderNeeded(ValueError):
    """A refusal that the user can answer by listing a column's labels in order."""


def natural_order(values: pd.Index) -> pd.Index | None:
    """Return the distinct values in the order that they carry, if they carry just one."""
    orders = _own_orders(values.unique())
    return orders[0] if len(orders) == 1 else None


def axis_order(name: str, values: pd.Index, others: Sequence[pd.Index] = ()) -> pd.Index:
    """Return the distinct values in their own order, or else as listed beside the other axes."""
    listed = values.unique()
    orders = _own_orders(listed)
    if len(orders) > 1 or (orders and _starts_over(listed, orders[0])):
        raise _doubt(name, listed, "can be put in order in more than one way")
    if orders:
        return orders[0]
    if len(listed) > 1 and (total := next(filter(is_total, listed), None)):
        raise _doubt(name, listed, f"include {total!r}, which looks like a margin")
    labels, lines = values.to_numpy(object), [np.arange(len(values))]
    if others:
        lines = list(pd.Series(labels).groupby(list(others), observed=True).indices.values())
    listed = _common_order(name, ([label for label, _ in groupby(labels[at])] for at in lines))
    texts = list(map(str, listed))
    if len(texts) > 2 and not re.search(r"\d", texts[-1]) and _own_orders(listed[:-1]):
        raise _doubt(name, listed, "have an order but for the last, which looks like a margin")
    if len(texts) > 1 and _is_sorted(texts) and not _are_enumerated(texts):
        raise _doubt(name, listed, "are in alphabetical order, as sorting would leave them")
    return listed


def stated_order(name: str, values: pd.Index, order: Sequence[Hashable]) -> pd.Index:
    """Return the distinct values in the order that the user gave."""
    points = settle_labels(order)
    if points.has_duplicates:
        raise ValueError(f"the order for {name!r} lists {points[points.duplicated()][0]!r} twice")
    if len(unlisted := values[~values.isin(points)]):
        raise ValueError(f"the order for {name!r} leaves out {unlisted.tolist()[0]!r}")
    return points[points.isin(values)]


def _own_orders(distinct: pd.Index) -> list[pd.Index]:
    """Return each different order that the distinct values could carry themselves."""
    if _is_arranged(distinct):
        return [distinct.categories[distinct.categories.isin(distinct)]]
    if isinstance(distinct, pd.CategoricalIndex):
        distinct = pd.Index(distinct.tolist())
    distinct = distinct.infer_objects()
    if distinct.dtype.kind in "biufmM" or not any(isinstance(label, str) for label in distinct):
        return [distinct.sort_values()]
    orders = set()
    for keys in readings([str(label).strip() for label in distinct]):
        # Two labels that mean the same could stand either way round.
        for positions in (range(len(keys)), reversed(range(len(keys)))):
            orders.add(tuple(sorted(positions, key=keys.__getitem__)))
    return [pd.Index(distinct[list(order)].tolist()) for order in orders]


def _is_arranged(labels: pd.Index) -> bool:
    """Return whether these are categories that someone has put in an order."""
    return isinstance(labels, pd.CategoricalIndex) and (
        labels.ordered or not labels.categories.is_monotonic_increasing
    )


def _starts_over(listed: pd.Index, ordered: pd.Index) -> bool:
    """Return whether a listing counts up and starts over, as "week 52, week 1, week 2" does.

    So does the part after the point in "R 4.9, R 4.11", which as decimals would be falling.
    """
    if _is_arranged(listed) or not re.fullmatch(r"[^\W\d]\D*[\d.]+", str(listed[0])):
        return False
    texts, steps = list(map(str, listed)), np.diff(ordered.get_indexer(listed))
    parts = [list(map(int, re.findall(r"\d+", text))) for text in texts]
    counts_up = parts == sorted(parts) or (len(texts) > 2 and (steps % len(texts) == 1).all())
    return bool(counts_up and (steps < 0).any() and not _is_sorted(texts))


def _is_sorted(texts: list[str]) -> bool:
    return texts in (sorted(texts), sorted(texts, key=str.casefold))


def _are_enumerated(texts: list[str]) -> bool:
    """Return whether labels were made to sort, as "arm a", "1_low" and "stage ii" were."""
    words = [text.casefold() for text in texts]
    stem = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*words, strict=False))))
    if all(_ROMAN.fullmatch(word, stem) for word in words):
        return True
    marks = [mark[1] for word in words if (mark := _MARK.match(word, stem))]
    places = [int(mark) if mark.isdecimal() else ord(mark) - ord("a") for mark in marks]
    return places in (list(range(len(words))), list(range(1, len(words) + 1)))


def _common_order(name: str, lines: Iterable[Sequence[Hashable]]) -> pd.Index:
    """Return the one order that agrees with every line in which the labels were listed."""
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
        raise OrderNeeded(
            f"the rows do not settle the order of the labels of {name!r}; set its order with order="
        )
    return pd.Index(order)


def _doubt(name: str, listed: pd.Index, cause: str) -> OrderNeeded:
    return OrderNeeded(
        f"the labels of {name!r}, from {listed[0]!r} to {listed[-1]!r}, {cause}; "
        "set their order with order="
    )
