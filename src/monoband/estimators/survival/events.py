"""Reading the follow-up times, and how each of them ended."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers
from monoband.errors import FitError
from monoband.estimators.adjustment.answers import HAPPENED, NO, NOT_HAPPENED, YES, word
from monoband.estimators.survival.followup import CENSORING, COMPETING, EVENT, FollowUp
from monoband.grids.grid import show
from monoband.tables.dtypes import composed
from monoband.tables.factors import FEW_LEVELS, distinct_labels, listing
from monoband.tables.rows import Rows, column_names
from monoband.tables.ties import onto

# Under such a name a yes may mean no event, as in CDISC's CNSR. By custom `cens` marks the event.
OPPOSITE_NAME = re.compile(r"cnsr|censor|alive|living|surviv(ed|or|ing)|free|^no.?event|lost")


class Coding(NamedTuple):
    """How the event's column was read."""

    name: str
    labels: pd.Index
    endings: Integers  # by label
    codes: Integers  # by row, the position of its label

    def describe(self, positions: Integers) -> str:
        """Return words such as "status = 1 or 2" for some of the labels."""
        shown = [*map(show, self.labels[positions[:FEW_LEVELS]])]
        shown += ["..."] * (len(positions) > FEW_LEVELS)
        return f"{self.name} = {' or '.join(shown)}" if shown else f"none in {self.name}"


def read_follow_up(rows: Rows, time: str, entry: str | None, coding: Coding) -> FollowUp:
    exits, entries = _times(rows, time), np.full(len(rows), -np.inf)
    if entry is not None:
        entries = onto(exits, _times(rows, entry))
        if (is_late := entries >= exits).any():
            first = is_late.argmax()
            raise ValueError(
                f"the entry {entry!r} must be before the time {time!r}, but in row "
                f"{rows.table.index[first]} they are {entries[first]:g} and {exits[first]:g} "
                f"(rows like it: {is_late.sum():,}); both are counted from the same origin"
            )
    return FollowUp(entries, exits, coding.endings[coding.codes])


def survival_coding(rows: Rows, name: str, event_value: Any, censored: Any) -> Coding:
    """Read a column with one kind of event. A third value may compete, so it must be declared."""
    labels = distinct_labels(rows.table[name]).categories
    marks = [] if censored is None else _censoring_marks(censored, name, labels)
    if event_value is not None:
        events = _named("event", event_value, name, labels)
    elif censored is None:
        events = _usual_event(name, labels)
    else:
        events = [label for label in labels.tolist() if label not in marks][:1]
    rest = [label for label in labels.tolist() if label not in events + marks]
    if censored is None and (len(rest) == 1 or {*map(word, rest)} <= NOT_HAPPENED):
        marks, rest = rest, []
    if rest:
        raise ValueError(_undeclared(name, labels))
    return _coding(rows, name, labels, events, marks)


def incidence_coding(rows: Rows, name: str, cause: Any, censored: Any) -> Coding:
    """Read a column in which all values compete but those of the cause and of censoring."""
    labels = distinct_labels(rows.table[name]).categories
    events = _named("cause", cause, name, labels)
    return _coding(rows, name, labels, events, _censoring_marks(censored, name, labels))


def _coding(rows: Rows, name: str, labels: pd.Index, events: list[Any], marks: list[Any]) -> Coding:
    if both := [label for label in events if label in marks]:
        raise ValueError(f"{both[0]!r} in column {name!r} cannot mean both the event and censoring")
    endings = [
        EVENT if label in events else CENSORING if label in marks else COMPETING
        for label in labels.tolist()
    ]
    return Coding(name, labels, np.array(endings), rows.factor(name).array.codes)


def _times(rows: Rows, name: str) -> Floats:
    times = rows.numbers(name)
    if (negative := times < 0).any():
        raise ValueError(
            f"the time {name!r} is negative in row {rows.table.index[negative.argmax()]}: "
            f"{times[negative][0]:g}"
        )
    return times


def _named(role: str, given: Any, name: str, labels: pd.Index) -> list[Any]:
    """Return the one or more values that an option names, each of which must occur."""
    values = list(map(composed, column_names(given)))
    for value in values or [given]:
        if value not in labels.tolist():
            raise FitError(
                f"the {role} {value!r} does not occur in column {name!r}, which has "
                f"{listing(labels)}"
            )
    return values


def _censoring_marks(given: Any, name: str, labels: pd.Index) -> list[Any]:
    """Return the values that mean censoring. If one is absent, another may mean it and compete."""
    values = list(map(composed, column_names(given)))
    for value in values:
        if value not in labels.tolist():
            raise FitError(
                f"the code for censoring, {value!r}, does not occur in column {name!r}, which has "
                f"{listing(labels)}; name it with censored=, or pass censored=[] if there is none"
            )
    return values


def _usual_event(name: str, labels: pd.Index) -> list[Any]:
    """Return the label that custom gives the event. Of 1 and 2, custom gives it to either."""
    events = [label for label in labels.tolist() if word(label) not in NOT_HAPPENED]
    words, of_events = {*map(word, labels.tolist())}, {*map(word, events)}
    if len(of_events) > 1 and len(words) > 2:
        raise ValueError(_undeclared(name, labels))
    is_turned = words <= YES | NO and OPPOSITE_NAME.search(str(name).lower())
    if not of_events <= HAPPENED or len(of_events) > 1 or is_turned:
        hint = " (in R's survival package it is 2)" if words == {"1", "2"} else ""
        raise ValueError(
            f"column {name!r} has {listing(labels)}, so it is ambiguous which marks the "
            f"event{hint}; name that value with event_value="
        )
    return events


def _undeclared(name: str, labels: pd.Index) -> str:
    return (
        f"column {name!r} has {listing(labels)}, so it is ambiguous which are censored. If one "
        "kind of event rules out another, as death does, use counterfactual_incidence. Otherwise "
        "declare every value, as part of the event with event_value= or as censoring with censored="
    )
