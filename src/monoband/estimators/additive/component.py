"""One fitted curve, in the units of its column."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.correction.summary import admits_monotone
from monoband.estimators.additive.bands import CurveBand
from monoband.estimators.additive.first_stage import FirstStage
from monoband.estimators.additive.second_stage import Curve
from monoband.grids.grid import Axis, Band, Grid
from monoband.isotonic.inputs import Direction
from monoband.smoothing.warp import Warp


class Scale(NamedTuple):
    """How a smooth column maps to the unit interval, where its grid lies, and its direction."""

    low: float
    high: float
    grid: Floats
    increasing: Direction
    warp: Warp

    @property
    def span(self) -> float:
        return float(np.ptp(self.warp.forward(np.array([self.low, self.high]))))

    def to_unit(self, values: Floats) -> Floats:
        return (self.warp.forward(values) - self.warp.forward(np.array([self.low]))) / self.span

    def from_unit(self, values: Floats) -> Floats:
        return self.warp.backward(self.warp.forward(np.array([self.low])) + values * self.span)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Component(Correction):
    """A curve with mean zero over the sample, and its band."""

    curve: Curve
    scale: Scale
    critical_value: float
    stage: FirstStage
    errors: Floats  # the standard deviation that the band takes each row's error to have

    @cached_property
    def standard_error(self) -> Floats:
        """Of the initial estimate, through both stages and with the band's error variance."""
        influence = self.stage.influence(self.curve.local_linear, self.curve.number)
        return influence.deviation(self.errors)

    @property
    def bandwidth(self) -> float:
        """The half-width of the Epanechnikov kernel; for a long-tailed column, at its median."""
        return self.curve.bandwidth * self.scale.span

    @property
    def derivative(self) -> Floats:
        """The local slope of the initial estimate."""
        return (
            self.curve.local_linear.coefficients[:, 1]
            * self.scale.warp.slope(self.scale.grid)
            / self.scale.span
        )

    def to_frame(self) -> pd.DataFrame:
        return super().to_frame().assign(derivative=self.derivative)

    def admits(self) -> dict[str, bool]:
        """Which shapes fit inside the initial band. One that does not is rejected at its level."""
        lower, upper = self.before.limits()
        line = np.column_stack(
            [np.ones(len(lower)), (self.scale.grid - self.scale.grid[0]) / np.ptp(self.scale.grid)]
        )
        limits = np.concatenate([upper, -lower]) / (upper - lower).mean()
        shapes = {
            "constant": bool(lower.max() <= upper.min()),
            "line": linprog([0, 0], np.vstack([line, -line]), limits, bounds=(None, None)).success,
        }
        for shape, direction in [("increasing", True), ("decreasing", False)]:
            grid = Grid((Axis(str(self.curve.name), self.grid.axes[0].points, direction),))
            shapes[shape] = admits_monotone(grid, self.before)
        return shapes

    def extended(self, values: Floats) -> Floats:
        """The corrected curve, carried on from the ends of its grid in parallel with the spline."""
        grid, estimate = self.curve.grid, self.after.estimate
        left, right = np.linspace(grid[0], 0, 20), np.linspace(grid[-1], 1, 20)
        drop, rise = (
            self.curve.spline(tail) - self.curve.spline(tail[0]) for tail in (left, right)
        )
        if self.scale.increasing is not None:
            down, up = (np.minimum, np.maximum)[:: 1 if self.scale.increasing else -1]
            drop, rise = down.accumulate(drop), up.accumulate(rise)
        knots = np.concatenate([left[:0:-1], grid, right[1:]])
        heights = np.concatenate([estimate[0] + drop[:0:-1], estimate, estimate[-1] + rise[1:]])
        return np.interp(self.scale.to_unit(values), knots, heights)


def make_component(stage: FirstStage, curve: Curve, scale: Scale, band: CurveBand) -> Component:
    estimate, half_width = curve.local_linear.estimate, band.critical_value * band.scale
    return Component(
        Grid((Axis(str(curve.name), pd.Index(scale.grid), scale.increasing),)),
        Band(estimate, band.centre - half_width, band.centre + half_width),
        centre=None if np.array_equal(band.centre, estimate) else band.centre,
        curve=curve,
        scale=scale,
        critical_value=band.critical_value,
        stage=stage,
        errors=band.errors,
    )
