"""The simultaneous band that every estimator's draws lead to."""

import math
from typing import Literal, NamedTuple, get_args

import numpy as np
from scipy.special import ndtr, ndtri, stdtr, stdtrit

from monoband.arrays import Floats
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value
from monoband.inference.process import Process

Kind = Literal["stabilized", "studentized", "fixed"]
KINDS = get_args(Kind)


class Allowances(NamedTuple):
    """For what normal draws leave out. Each is None, or broadcasts to groups × cells."""

    degrees: Floats | None = None  # of Student's t, for the noise in the standard errors
    # How many rows stand behind a probability. Where none or all of them had the event, its
    # standard error is zero, and the rule of three takes over.
    sizes: Floats | None = None
    # How far the truth may lie below and above, through units that the data say nothing of.
    below: Floats | float = 0.0
    above: Floats | float = 0.0

    def multiple(self, critical: Floats | float) -> Floats:
        """A normal critical value, moved to the same quantile of Student's t."""
        if self.degrees is None:
            return np.asarray(critical)
        return -stdtrit(self.t_degrees, ndtr(-critical))

    @property
    def t_degrees(self) -> Floats | None:
        """A probability's standard error rests on its rarer outcome, and so on half of the rows."""
        if self.degrees is None or self.sizes is None:
            return self.degrees
        return np.minimum(self.degrees, self.sizes / 2).clip(1)

    def around(self, centre: Floats, margin: Floats, level: float) -> Band:
        if self.sizes is not None:
            # A margin beyond all probabilities says no more, and would drag its neighbours along.
            margin = np.clip(margin, -math.log(1 - level) / self.sizes, 1 + np.abs(centre))
        return Band(centre, centre - self.below - margin, centre + self.above + margin)

    def pointwise(self, centre: Floats, deviation: Floats, level: float) -> Band:
        return self.around(centre, self.multiple(ndtri((1 + level) / 2)) * deviation, level)


class Simultaneous(NamedTuple):
    """The band centre ± c × scale, with c from draws of the largest |error| ÷ scale."""

    scale: Floats  # groups × cells
    maxima: Floats  # groups × draws, or one row for all groups
    allowances: Allowances = Allowances()

    @classmethod
    def of(
        cls,
        process: Process,
        kind: str,
        allowances: Allowances | None = None,
        shift: Floats | None = None,
    ) -> "Simultaneous":
        scale = scale_of(process.deviation, kind)
        return cls(scale, process.maxima(scale, shift), allowances or Allowances())

    def critical_values(self, level: float, *, joint: bool) -> Floats:
        """As multiples of the scale. With `joint`, the level holds for all groups together."""
        maxima = self.maxima.max(axis=0, keepdims=True) if joint else self.maxima
        normal = np.array([[critical_value(group, level)] for group in maxima])
        return self.allowances.multiple(normal)

    def band(self, centre: Floats, level: float, *, joint: bool = True) -> Band:
        margin = self.critical_values(level, joint=joint) * self.scale
        return self.allowances.around(centre, margin, level)

    def p_value(self, centre: Floats) -> float:
        """The least 1 - level at which the joint band leaves out zero somewhere."""
        degrees, (_, sizes, below, above) = self.allowances.t_degrees, self.allowances
        gap = np.fmax(np.maximum(centre - below, -centre - above), 0)
        score = np.divide(gap, self.scale, out=np.where(gap > 0, np.inf, 0), where=self.scale > 0)
        if degrees is not None:
            score = -ndtri(stdtr(degrees, -score))
        maxima = np.sort(self.maxima.max(axis=0))
        p = (1 + len(maxima) - np.searchsorted(maxima, score)) / (1 + len(maxima))
        return float(np.min(p if sizes is None else np.maximum(p, np.exp(-sizes * gap))))


def scale_of(deviation: Floats, kind: str) -> Floats:
    if kind == "fixed":
        return np.ones(deviation.shape)
    if kind == "studentized":
        return deviation
    # A standard error collapses where events are few, so it is padded with its group's largest.
    return np.hypot(deviation, deviation.max(axis=-1, keepdims=True))
