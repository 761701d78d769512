"""When each row was at risk, and how its follow-up ended."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from monoband.arrays import Flags, Floats, Integers

# The ways in which follow-up can end, in the order in which they are taken at a tie.
ENDINGS = EVENT, COMPETING, CENSORING = range(3)


@dataclass(frozen=True, eq=False)
class FollowUp:
    """A row is at risk after its entry, up to and including its exit.

    Ties are broken by *moments*: an exit at the k-th distinct time has the moment 3k + its ending.
    """

    entries: Floats  # -inf without delayed entry
    exits: Floats
    endings: Integers
    start: float = 0.0  # of the curves

    def __getitem__(self, rows: Flags | Integers) -> "FollowUp":
        return FollowUp(self.entries[rows], self.exits[rows], self.endings[rows], self.start)

    def from_time(self, start: float) -> "FollowUp":
        """Return the follow-up without the events up to `start`, for a conditional curve."""
        endings = np.where(self.exits > start, self.endings, CENSORING)
        return FollowUp(self.entries, self.exits, endings, start)

    @property
    def is_delayed(self) -> bool:
        return bool(np.isfinite(self.entries[0]))

    @cached_property
    def times(self) -> Floats:
        """The distinct times of exit."""
        return np.unique(self.exits)

    @cached_property
    def moments(self) -> Integers:
        return len(ENDINGS) * np.searchsorted(self.times, self.exits) + self.endings

    @cached_property
    def entry_moments(self) -> Integers:
        return self.moment_of(self.entries)

    @cached_property
    def steps(self) -> Floats:
        """The start and the event times, between which every curve is level."""
        return np.union1d(self.start, self.exits[self.endings == EVENT])

    def moment_of(self, times: Floats) -> Integers:
        """Return the last moment that an event of any cause could have by each of these times."""
        return len(ENDINGS) * (np.searchsorted(self.times, times, "right") - 1) + COMPETING

    def spans(self, knots: Floats) -> tuple[Integers, Integers]:
        """Return for the span up to each knot the moment after which it begins, and its last."""
        ends = self.moment_of(knots)
        return np.append(-1, ends[:-1]), ends

    def at_risk(self, times: Floats) -> Integers:
        """Count the rows at risk. At the start of a delayed curve, count them just after it."""
        if self.is_delayed:
            times = np.where(times == self.start, just_after(times), times)
        return np.sort(self.entries).searchsorted(times) - np.sort(self.exits).searchsorted(times)

    def last_time(self) -> float:
        """Return the last time up to which these rows identify a curve.

        That is when the risk set first empties. If it does so by the very last row's event, the
        curve is known for ever.
        """
        rows, entries = self[np.lexsort((self.endings, self.exits))], np.sort(self.entries)
        gone = rows.moments.searchsorted(rows.moments, "right")
        # Those who enter at a time can take over from the censored, but not revive a curve at zero.
        is_censored = rows.endings == CENSORING
        entered = entries.searchsorted(np.where(is_censored, just_after(rows.exits), rows.exits))
        last = np.argmax((entered == gone) & (rows.exits >= self.start))
        return np.inf if gone[last] == len(gone) and not is_censored[last] else rows.exits[last]


def just_after(times: Floats | float) -> Floats:
    return np.nextafter(times, np.inf)
