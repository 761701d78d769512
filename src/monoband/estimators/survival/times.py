"""The default start and grid of times, and the knots at which the curves are worked out."""

from collections.abc import Callable, Sequence

import numpy as np

from monoband.arrays import Floats
from monoband.errors import FitError
from monoband.estimators.survival.followup import CENSORING, EVENT, FollowUp

MOST_DEFAULT_TIMES = 200
# Knots up to the default grid's end, and beyond it. A small sample can afford more, up to this many
# rows × knots, and so has one at every event.
EARLY_KNOTS, LATE_KNOTS, AFFORDABLE = 200, 60, 400_000
# The default grid ends where an arm has under this share of its largest risk set.
LAST_SHARE = 0.1
# A risk set with fewer rows is thin, however small the arm's largest.
THIN_COUNT = 10


def default_start(arms: Sequence[FollowUp]) -> float:
    """Return the time from which each arm has at risk the square root of its largest risk set.

    One early event then moves the curve by no more than the order of its standard error.
    """
    return _longest_stretch(arms, np.sqrt, -np.inf, np.inf)[0]


def choose_times(follow_up: FollowUp, arms: Sequence[FollowUp]) -> tuple[Floats, Floats]:
    """Return the default grid, and the knots."""
    end = _default_end(arms)
    exits, endings = follow_up.exits, follow_up.endings
    most = max(EARLY_KNOTS, AFFORDABLE // len(exits))
    wanted = _thinned(np.unique(exits[(endings == EVENT) & (exits <= end)]), most)
    default = np.union1d([follow_up.start, end], _thinned(wanted, MOST_DEFAULT_TIMES))
    times = np.unique(exits[endings != CENSORING])
    early = _thinned(times[times <= end], most)
    knots = [default, early, _thinned(times[times > end], max(LATE_KNOTS, most - len(early)))]
    if follow_up.is_delayed and len(times) > most:
        # A young risk set can grow manyfold within a few events, so knots also follow its growth.
        sizes = np.log([arm.at_risk(times).clip(1) for arm in arms])
        growth = np.append(0, np.diff(sizes).clip(0).sum(axis=0).cumsum())
        steps = np.linspace(0, growth[-1], LATE_KNOTS, endpoint=False)
        knots.append(times[growth.searchsorted(steps, "right") - 1])
    return default, np.unique(np.concatenate(knots))


def _default_end(arms: Sequence[FollowUp]) -> float:
    """Return the time up to which each arm has at risk a fair share of its largest risk set."""
    last_time = min(arm.last_time() for arm in arms)
    return _longest_stretch(arms, lambda largest: LAST_SHARE * largest, arms[0].start, last_time)[1]


def _longest_stretch(
    arms: Sequence[FollowUp], needed: Callable[[Floats], Floats], after: float, until: float
) -> tuple[float, float]:
    """Return the ends of the stretch with most entries and exits in which no risk set is thin.

    `needed` takes an arm's largest risk set to its least. Failing that, one row at risk will do.
    """
    changes = np.unique(np.concatenate([np.append(arm.entries, arm.exits) for arm in arms]))
    counts = np.array([arm.at_risk(changes[1:]) for arm in arms])
    largest = counts.max(axis=1, keepdims=True)
    is_within = (changes[1:] >= after) & (changes[1:] <= until)
    # An arm too small to keep ten at risk for long keeps half of its rows.
    for fewest in (np.minimum(np.maximum(needed(largest), THIN_COUNT), largest / 2), 1):
        is_ample = is_within & (counts >= fewest).all(axis=0)
        if len(ends := np.flatnonzero(np.diff(is_ample, prepend=False, append=False))):
            stretches = ends.reshape(-1, 2)
            first, last = changes[stretches[np.diff(stretches).argmax()]]
            return float(first), float(last)
    raise FitError("there is no time at which every arm has someone at risk")


def _thinned(times: Floats, most: int) -> Floats:
    """Return at most so many of the times, evenly through their ranks and with the last."""
    kept = min(most, len(times))
    return times[np.arange(1, kept + 1) * len(times) // max(kept, 1) - 1]
