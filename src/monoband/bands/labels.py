"""The order of an axis's values. Text is never put in alphabetical order."""

import re
from collections.abc import Hashable, Iterable, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

import pandas as pd

# A minus sign belongs to the number unless it joins two numbers or follows a word.
_NUMBER = re.compile(r"(?:(?<![\w%])(?<![\d%] )-)?(?:\d+(?:\.\d+)?|\.\d+|\binf\b)", re.IGNORECASE)
# "1,000" and "03/04/2024" hold numbers that do not say where the label belongs.
_UNCLEAR = re.compile(r"\d,\d{3}|^[^(\[]*\d,\d|\d/\d|\d\.\d+\.\d|^\d\d?-\d+-\d")


def natural_order(values: pd.Index) -> pd.Index | None:
    """The distinct values in the order that they carry themselves, if they carry one.

    Numbers, times and ordered categoricals do. So do labels such as "<40", "40-79" and "120+",
    which differ only in their numbers and signs.
    """
    distinct = values.unique()
    if isinstance(distinct, pd.CategoricalIndex):
        if distinct.ordered:
            return distinct.categories[distinct.categories.isin(distinct)]
        distinct = pd.Index(distinct.tolist())
    distinct = distinct.infer_objects()
    if distinct.dtype.kind in "biufmM" or not any(isinstance(label, str) for label in distinct):
        return distinct.sort_values()
    labels = [str(label).replace("−", "-") for label in distinct]
    words = {"".join(filter(str.isalpha, _NUMBER.sub("", label))) for label in labels} - {""}
    keys = [_numeric_key(label) for label in labels]
    if len(words) > 1 or not all(keys) or len(set(keys)) < len(keys):
        return None
    return distinct[sorted(range(len(keys)), key=keys.__getitem__)]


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


def _numeric_key(label: str) -> tuple[float, ...]:
    numbers = [float(number) for number in _NUMBER.findall(label)]
    if not numbers or _UNCLEAR.search(label):
        return ()
    side = -1 if label.lstrip()[0] in "<≤" else 1 if label.lstrip()[0] in ">≥" else 0
    return numbers[0], side, *numbers[1:]
