"""The simultaneous band that every estimator's draws lead to."""

from bisect import bisect_left
from typing import Literal, NamedTuple, get_args

import numpy as np

from monoband.arrays import Floats
from monoband.grids.grid import Band
from monoband.inference.allowances import Allowances
from monoband.inference.critical import critical_value
from monoband.inference.process import Process

Kind = Literal["stabilized", "studentized", "fixed"]
KINDS = get_args(Kind)


class Simultaneous(NamedTuple):
    """The band centre ± c × scale, with c from draws of the largest |error| ÷ scale."""

    deviation: Floats  # groups × cells
    scale: Floats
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
        return cls(
            process.deviation, scale, process.maxima(scale, shift), allowances or Allowances()
        )

    def critical_values(self, level: float, *, joint: bool) -> Floats:
        """As multiples of the scale. With `joint`, the level holds for all groups together."""
        maxima = self.maxima.max(axis=0, keepdims=True) if joint else self.maxima
        normal = np.array([[critical_value(group, level)] for group in maxima])
        return self.allowances.multiple(normal)

    def band(self, centre: Floats, level: float, *, joint: bool = True) -> Band:
        margin = self.critical_values(level, joint=joint) * self.scale
        groups = len(self.scale) if joint else 1
        return self.allowances.around(centre, margin, self.deviation, level, groups)

    def p_value(self, centre: Floats) -> float:
        """The least 1 - level at which the joint band leaves out zero somewhere."""
        steps = self.maxima.shape[1] + 1

        def leaves_out_zero(rank: int) -> bool:
            lower, upper = self.band(centre, 1 - rank / steps).limits()
            return bool(((lower > 0) | (upper < 0)).any())

        return bisect_left(range(steps), True, lo=1, key=leaves_out_zero) / steps


def scale_of(deviation: Floats, kind: str) -> Floats:
    if kind == "fixed":
        return np.ones(deviation.shape)
    if kind == "studentized":
        return deviation
    # A standard error collapses where events are few, so it is padded with its group's largest.
    return np.hypot(deviation, deviation.max(axis=-1, keepdims=True))
