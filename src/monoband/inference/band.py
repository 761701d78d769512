"""The simultaneous band that every estimator's draws lead to."""

from typing import Literal, NamedTuple, get_args

import numpy as np

from monoband.arrays import Floats
from monoband.grids.grid import Band
from monoband.inference.critical import critical_value, student
from monoband.inference.process import Process

Kind = Literal["stabilized", "studentized", "fixed"]
KINDS = get_args(Kind)


class Simultaneous(NamedTuple):
    """The band centre ± c × scale, with c from draws of the largest |error| ÷ scale."""

    scale: Floats  # groups × cells
    maxima: Floats  # groups × draws, or one row for all groups
    degrees: Floats | None = None  # of Student's t, for the noise in the standard errors

    @classmethod
    def of(
        cls, process: Process, kind: str, degrees: Floats | None = None, shift: Floats | None = None
    ) -> "Simultaneous":
        scale = scale_of(process.deviation, kind)
        return cls(scale, process.maxima(scale, shift), degrees)

    def critical_values(self, level: float, *, joint: bool) -> Floats:
        """Return multiples of the scale. With `joint`, the level holds for all groups together."""
        maxima = self.maxima.max(axis=0, keepdims=True) if joint else self.maxima
        return student(np.array([[critical_value(group, level)] for group in maxima]), self.degrees)

    def band(self, centre: Floats, level: float, *, joint: bool = True) -> Band:
        margin = self.critical_values(level, joint=joint) * self.scale
        return Band(centre, centre - margin, centre + margin)


def scale_of(deviation: Floats, kind: str) -> Floats:
    if kind == "fixed":
        return np.ones(deviation.shape)
    if kind == "studentized":
        return deviation
    # A standard error collapses where events are few, so it is padded with its group's largest.
    return np.hypot(deviation, deviation.max(axis=-1, keepdims=True))
