"""Reading the follow-up times, and which of them ended in the event."""

import re
from typing import Any

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats
from monoband.grids.grid import show
from monoband.tables.dtypes import composed
from monoband.tables.factors import distinct_labels, listing
from monoband.tables.rows import Rows, column_names

YES, NO = {"1", "true", "t", "yes", "y"}, {"0", "false", "f", "no", "n"}
HAPPENED = {
    "event", "dead", "death", "died", "deceased", "failure", "failed", "relapse", "relapsed",
    "recurrence",
}  # fmt: skip
CENSORED = {"no event", "censored", "censor", "alive", "living"}
# Under such a name a yes may mean no event, as in CDISC's CNSR. By custom `cens` marks the event.
OPPOSITE_NAME = re.compile(r"cnsr|censor|alive|living|surviv(ed|or|ing)|free|^no.?event|lost")


def follow_up(rows: Rows, name: str) -> Floats:
    times = rows.numbers(name)
    if (negative := times < 0).any():
        raise ValueError(
            f"the time {name!r} is negative in row {rows.table.index[negative.argmax()]}: "
            f"{times[negative][0]:g}"
        )
    return times


def had_event(rows: Rows, name: str, event_value: Any) -> tuple[Flags, str]:
    """Which rows had it, and how the column was read."""
    column = rows.table[name]
    labels = distinct_labels(column).categories
    if event_value is None:
        chosen = _usual_reading(name, labels)
    else:
        chosen = list(map(composed, column_names(event_value)))
        for value in chosen or [event_value]:
            if value not in labels.tolist():
                raise ValueError(
                    f"the event {value!r} does not occur in column {name!r}, which has "
                    f"{listing(labels)}"
                )
    is_event = np.array([label in chosen for label in labels.tolist()])
    reading = f"{name} = {' or '.join(map(show, chosen))}" if chosen else f"none in {name}"
    return is_event[rows.factor(name).array.codes], reading


def _usual_reading(name: str, labels: pd.Index) -> list[Any]:
    """Two kinds of event may compete, and 1 and 2 mean censored and dead, or yes and no."""
    words = {label: str(label).strip().lower().removesuffix(".0") for label in labels.tolist()}
    events = set(words.values()) - NO - CENSORED
    is_turned = set(words.values()) <= YES | NO and OPPOSITE_NAME.search(str(name).lower())
    if not events <= YES | HAPPENED or len(events) > 1 or is_turned:
        hint = " (in R's survival package it is 2)" if set(words.values()) == {"1", "2"} else ""
        raise ValueError(
            f"column {name!r} has {listing(labels)}, so it is ambiguous which marks the "
            f"event{hint}; name that value with event_value="
        )
    return [label for label, word in words.items() if word in events]
