"""The Jacobian of a user's function by central differences, whatever the origins and units.

A step in proportion to a parameter fails where its origin is arbitrary, as a date's is. So each
step is sized by its effect: it moves g by a small share of the outcome's spread, along a stretch
on which g is nearly straight. The intercept absorbs a constant, so a move is judged less its mean.
"""

import math
from collections.abc import Callable

import numpy as np

from monoband.arrays import Floats

OfBeta = Callable[[Floats], Floats]

SHARE = 1e-4  # of the spread, and the second difference's of the first
ROUNDING = 1e-11  # a change under this share of g is too near its rounding error
COLLINEAR = 1e-3
MOST_TRIES = 25
LEAP = 1e3  # by which a step changes if nothing says how far off it is
JUMP = 0.9  # a second difference so near the first comes from a change on one side only


class Differences:
    """A function from β to the Jacobian. It starts from the steps that last served."""

    def __init__(self, g: OfBeta, start: Floats, spread: float) -> None:
        self.g, self.spread = g, spread
        self.steps: Floats = np.diag(SHARE * np.where(start == 0, 1, np.abs(start)))

    def __call__(self, beta: Floats) -> Floats:
        with np.errstate(all="ignore"):
            here = self.g(beta)
            jacobian, self.steps = self._along(self.steps, beta, here)
            lengths = np.linalg.norm(centred := _centred(jacobian), axis=0)
            if len(beta) == 1 or not 0 < lengths.min() <= lengths.max() < np.inf:
                return jacobian
            unit = centred / lengths
            squares, mixtures = np.linalg.eigh(unit.T @ unit)
            if squares[0] > COLLINEAR**2:
                return jacobian
            # Columns that nearly agree, as those of a and b in exp(a + b * year), differ by less
            # than their errors. Steps along their differences measure those afresh.
            sizes = SHARE * self.spread * np.sqrt(len(here) / np.maximum(squares, 1e-16))
            return self._along((sizes * mixtures).T / lengths, beta, here)[0]

    def _along(self, steps: Floats, beta: Floats, here: Floats) -> tuple[Floats, Floats]:
        """Return the Jacobian from a step along each row of `steps`, and the steps as taken."""
        taken, rises = map(
            np.array, zip(*(self._difference(step, beta, here) for step in steps), strict=True)
        )
        if not np.isfinite(rises).all():
            return rises.T, taken
        scale = np.abs(taken).max(axis=0)
        if np.count_nonzero(taken) == np.count_nonzero(taken.diagonal()):  # each along its axis
            return rises.T / (2 * taken.diagonal()), taken
        unmixing = np.linalg.lstsq(taken / scale, np.eye(len(taken)), 0)[0]
        return (unmixing @ rises).T / (2 * scale), taken

    def _difference(self, step: Floats, beta: Floats, here: Floats) -> tuple[Floats, Floats]:
        """Return a suitable multiple s of `step`, and g(β + s) - g(β - s).

        That difference is zero if g is level or jumps.
        """
        too_short, too_long, length = 0.0, math.inf, 1.0
        least_bend, best = JUMP, (step, np.full(len(here), np.nan))
        for _ in range(MOST_TRIES):
            taken = (beta + length * step) - beta  # as rounding leaves it
            above, below = self.g(beta + taken), self.g(beta - taken)
            rise, size = above - below, max(_rms(above), _rms(below))
            change, curve = _rms(_centred(rise)), _rms(_centred(above + below - 2 * here))
            if not math.isfinite(change + size) or curve > max(LEAP * change, ROUNDING * size):
                factor = 1 / LEAP  # the step leaves g's domain, or reaches where g levels off
            elif change <= ROUNDING * size:
                factor = LEAP
            else:
                bend = curve / change
                if bend < least_bend:
                    least_bend, best = bend, (taken, rise)
                wanted = max(SHARE * self.spread, LEAP * ROUNDING * size)
                factor = min(wanted / change, SHARE / bend if bend else math.inf)
                if 0.1 <= factor <= 10:
                    return taken, rise
            if math.isfinite(change) and np.isnan(best[1][0]):
                best = step, np.zeros(len(here))
            too_short, too_long = (length, too_long) if factor > 1 else (too_short, length)
            if too_long < 4 * too_short:
                break
            length *= factor
            if not too_short < length < too_long:
                length = math.sqrt(too_short * too_long)
        return best


def _centred(values: Floats) -> Floats:
    return values - values.sum(axis=0) / len(values)


def _rms(values: Floats) -> float:
    """Return the root mean square."""
    return math.sqrt(values @ values / len(values))
