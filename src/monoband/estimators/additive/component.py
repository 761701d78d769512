"""One fitted curve, in the units of its column."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.optimize import linprog

from monoband.arrays import Floats
from monoband.correction.result import Correction
from monoband.correction.summary import admits_monotone
from monoband.estimators.additive.bands import CurveBand
from monoband.estimators.additive.scale import Scale
from monoband.estimators.additive.second_stage import Curve
from monoband.grids.grid import Band, Grid
from monoband.inference.estimate import holding
from monoband.smoothing.atom import is_apart


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Component(Correction):
    """One curve of an additive model: a `Correction` with mean zero over the sample.

    Attributes
    ----------
    critical_value : float
        The band's multiple of its standard error.
    """

    curve: Curve
    critical_value: float
    errors: Floats  # the standard deviation that the band takes each row's error to have

    @property
    def scale(self) -> Scale:
        return self.curve.scale

    @cached_property
    def standard_error(self) -> Floats:
        """The standard error of the initial estimate, with the band's error variance."""
        return self.curve.noise(self.curve.estimator, self.errors).deviation()

    @property
    def bandwidth(self) -> float | None:
        """The local line's half-width, at the median of a long-tailed column. None for a spline."""
        return None if self.curve.is_penalized else self.curve.bandwidth * self.scale.span

    @property
    def first_stage(self) -> Floats:
        """The first stage's regression spline on the grid, which the second stage improves on."""
        return self.curve.spline(self.curve.grid)

    @property
    def derivative(self) -> Floats:
        """The slope of the initial estimate; NaN at an end that is a level of its own."""
        return self.curve.slope.estimate * self._per_unit

    @cached_property
    def derivative_standard_error(self) -> Floats:
        """The standard error of the derivative. It leaves out the bias at a sharp bend."""
        return self.curve.noise(self.curve.slope, self.errors).deviation() * self._per_unit

    def to_frame(self) -> pd.DataFrame:
        """Lay the curve out as a table.

        Returns
        -------
        DataFrame
            The columns of any `Correction`, then `derivative` and `derivative_se`.
        """
        frame = super().to_frame()
        return frame.assign(
            derivative=self.derivative, derivative_se=self.derivative_standard_error
        )

    @property
    def _per_unit(self) -> Floats:
        """The factor that turns a slope on the unit interval into one in the column's units."""
        slope = self.scale.warp.slope(self.scale.grid) / self.scale.span
        return np.where(is_apart(self.curve.grid), np.nan, slope)

    def admits(self) -> dict[str, bool]:
        """Say which shapes fit inside the initial band. One that does not is rejected at its level.

        Returns
        -------
        dict
            True or False for "constant", "line", "increasing" and "decreasing".
        """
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
            grid = Grid((replace(self.scale.axis, increasing=direction),))
            shapes[shape] = admits_monotone(grid, self.before)
        return shapes

    def extended(self, values: Floats) -> Floats:
        """Return the corrected curve at any values. Beyond its grid it follows a spline."""
        curve, rising = self.curve, self.scale.axis.increasing
        apart = is_apart(curve.grid)
        spline = curve.penalized.spline if curve.is_penalized else curve.spline
        grid, estimate = curve.grid[~apart], self.after.estimate[~apart]
        left = np.append(grid[0], curve.landmarks[curve.landmarks < grid[0]][::-1])
        right = np.append(grid[-1], curve.landmarks[curve.landmarks > grid[-1]])
        drop, rise = (spline(tail) - spline(tail[:1]) for tail in (left, right))
        if rising is not None:
            down, up = (np.minimum, np.maximum)[:: 1 if rising else -1]
            drop, rise = down.accumulate(drop), up.accumulate(rise)
        knots = np.concatenate([left[:0:-1], grid, right[1:]])
        heights = np.concatenate([estimate[0] + drop[:0:-1], estimate, estimate[-1] + rise[1:]])
        extended = np.interp(self.scale.to_unit(values), knots, heights)
        for atom, level in zip(self.scale.atoms, self.after.estimate[apart], strict=True):
            if rising is not None:
                is_floor = rising == self.scale.is_below(atom)
                extended = (np.maximum if is_floor else np.minimum)(extended, level)
            share = self.scale.toward(atom, values)
            extended = np.where(share == 1, level, extended + share * (level - extended))
        return extended


def make_component(curve: Curve, band: CurveBand, holds_estimate: bool) -> Component:
    estimate, half_width = curve.estimator.estimate, band.critical_value * band.scale
    initial = Band(estimate, band.centre - half_width, band.centre + half_width)
    # An atom counts in the projection by its rows, as the other grid points do on average.
    apart = is_apart(curve.grid)
    shares = np.full(len(apart), (1 - is_apart(curve.u).mean()) / (~apart).sum())
    shares[apart] = [np.mean(curve.u == place) for place in curve.grid[apart]]
    return Component(
        Grid((curve.scale.axis,)),
        holding(initial, estimate) if holds_estimate else initial,
        weights=shares if apart.any() else None,
        centre=None if np.array_equal(band.centre, estimate) else band.centre,
        curve=curve,
        critical_value=band.critical_value,
        errors=band.errors,
    )
