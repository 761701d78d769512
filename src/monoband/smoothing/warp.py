"""Changes of scale that even out a long-tailed or a bounded variable."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from monoband.arrays import Floats

# A variable is long-tailed if one side of its median reaches this many times as far as the other.
LONG_TAIL = 2.5
PILED = 0.1


class Warp(NamedTuple):
    """Linear within `width` of `origin` and logarithmic beyond; by default the identity."""

    origin: float = 0.0
    width: float = math.inf
    unit: float = 1.0

    def __bool__(self) -> bool:
        return math.isfinite(self.width)

    def forward(self, x: Floats) -> Floats:
        return self.unit * np.arcsinh((x - self.origin) / self.width) if self else x

    def slope(self, x: Floats) -> Floats:
        return self.unit / np.hypot(self.width, x - self.origin) if self else np.ones(len(x))

    def backward(self, z: Floats) -> Floats:
        return self.origin + self.width * np.sinh(z / self.unit) if self else z

    def even_grid(self, first: float, last: float, points: int) -> Floats:
        """From `first` to `last`, in equal steps on the new scale."""
        start, stop = self.forward(np.array([first, last]))
        grid = self.backward(np.linspace(start, stop, points))
        grid[[0, -1]] = first, last
        return grid


class Logit(NamedTuple):
    """For a variable that piles up against two bounds, as a percentage can."""

    low: float
    high: float

    def forward(self, x: Floats) -> Floats:
        return logit(((x - self.low) / (self.high - self.low)).clip(1e-15, 1 - 1e-15))

    def backward(self, z: Floats) -> Floats:
        return self.low + (self.high - self.low) * expit(z)


def choose_logit(x: Floats) -> Logit | None:
    """If each outer tenth is far narrower than the middle fifth. The bounds lie just beyond."""
    lowest, low, before, after, high, highest = np.quantile(x, [0, 0.1, 0.4, 0.6, 0.9, 1])
    if not max(low - lowest, highest - high) < PILED * (after - before):
        return None
    values = np.unique(x)
    return Logit(2 * values[0] - values[1], 2 * values[-1] - values[-2])


def choose_warp(x: Floats) -> Warp:
    """For a long-tailed variable, the warp that puts its 5% and 95% points level with its median.

    It has slope 1 at the median, so a bandwidth keeps its units there.
    """
    lowest, low, median, high, highest = np.quantile(x, [0.01, 0.05, 0.5, 0.95, 0.99])
    short, long = sorted([median - low, high - median])
    if not 0 < LONG_TAIL * short < long:
        return Warp()
    origin = lowest if high - median == long else highest
    # sinh 2u = 2 sinh u cosh u gives the width at which the long side is as long as the short.
    width = short / math.sqrt(((short + long) / (2 * short)) ** 2 - 1)
    return Warp(origin, width, math.hypot(width, median - origin))
