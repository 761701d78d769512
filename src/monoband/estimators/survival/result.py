"""Every arm's counterfactual survival curve, with its median and restricted mean."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats, Integers
from monoband.correction.result import PlotKind, Slice
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.options import grid_points
from monoband.estimators.survival.areas import areas_up_to
from monoband.estimators.survival.curves import Curves
from monoband.grids.grid import Band, Grid, show
from monoband.grids.interpolation import Interpolation, Outside, interpolate
from monoband.inference.estimate import Estimate, holding, less_reference
from monoband.isotonic.inputs import check_bounds
from monoband.isotonic.projection import project
from monoband.tables.ties import onto

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualSurvival(CounterfactualFit):
    """Each arm's survival curve: a `CounterfactualFit` on the grid exposure × time.

    A grid time beyond an arm's follow-up is missing. `fit(arm, time)` and `evaluate` give the
    curve itself at any time within follow-up, whatever the grid and the `method`. Off the grid, the
    upper limit is that of the grid time before, or 1, and the lower that of the one after, or 0.
    """

    curves: Curves

    def at_risk(self, times: ArrayLike | None = None) -> pd.DataFrame:
        """Count the rows that were followed for at least so long, without their weights.

        Parameters
        ----------
        times : array_like, optional
            By default, those of the grid.

        Returns
        -------
        DataFrame
            Arms × times.
        """
        arms, axis = self.grid.axes
        points = axis.points if times is None else pd.Index(grid_points(times, "times"))
        follow_up = self.curves.follow_up
        moments = onto(follow_up.times, points.to_numpy())
        followed = [follow_up.times[follow_up.moments[each.arm] // 2] for each in self.curves.arms]
        counts = [len(own) - np.searchsorted(own, moments) for own in followed]
        return pd.DataFrame(counts, arms.points.rename(arms.name), points.rename(axis.name))

    def median_survival(self) -> pd.DataFrame:
        """Find the first time at which each arm's corrected curve is at most a half, whatever the
        grid.

        The interval holds the times at which a half is plausible, for each arm on its own.

        Returns
        -------
        DataFrame
            The exposure, `estimate`, `lower` and `upper`. If the curve stays above a half the
            estimate is NaN, and a limit that is not reached is infinite.
        """
        curves, times = self.curves, self.curves.follow_up.steps
        band = curves.at_all_knots.estimate().pointwise(self.level)

        def first_at_half(values: Floats) -> Floats:
            has_fallen = values <= 0.5 + 1e-12
            return np.where(has_fallen.any(axis=1), times[has_fallen.argmax(axis=1)], np.inf)

        estimate = first_at_half(self._curve(times))
        # Uncorrected, or the wide limits of the last few rows would be spread over earlier times.
        lower, upper = (first_at_half(curves.interpolated(side, times)) for side in band.limits())
        medians = Band(
            np.where(np.isinf(estimate), np.nan, estimate),
            np.minimum.reduce([lower, estimate, curves.reach]),
            np.maximum(upper, estimate),
        )
        return self._by_arm().assign(**medians._asdict())

    def restricted_mean(self, horizon: float | None = None) -> pd.DataFrame:
        """Find the mean time survived up to a horizon: the area under each arm's corrected curve.

        Parameters
        ----------
        horizon : float, optional
            The time up to which survival counts. By default, the end of the grid.

        Returns
        -------
        DataFrame
            The exposure, `horizon`, `estimate`, `lower` and `upper`. Each interval holds on its
            own.
        """
        horizon = self._checked(horizon)
        initial, corrected = self._areas(horizon)
        shares = holding(initial.pointwise(self.level), corrected)
        band = shares.map(lambda share: horizon * share[:, 0].clip(0, 1))
        return self._by_arm().assign(horizon=horizon, **band._asdict())

    def restricted_mean_effects(
        self, horizon: float | None = None, *, reference: Hashable | None = None
    ) -> pd.DataFrame:
        """Subtract one arm's restricted mean from each of the others'.

        Parameters
        ----------
        horizon : float, optional
            As in `restricted_mean`.
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.

        Returns
        -------
        DataFrame
            `contrast`, `horizon`, `estimate`, `lower` and `upper`. Each interval holds on its own.
        """
        base, horizon = self._reference(reference), self._checked(horizon)
        initial, corrected = self._areas(horizon)
        shares = holding(initial.less(base).pointwise(self.level), less_reference(corrected, base))
        band = shares.map(lambda share: horizon * share[:, 0].clip(-1, 1))
        return pd.DataFrame(
            {"contrast": self._contrast_names(base), "horizon": horizon, **band._asdict()}
        )

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        kind: PlotKind | None = None,
        at: Slice | None = None,
        at_risk: bool = True,
    ) -> "Axes":
        """Draw each arm's survival curve with its band.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind : "curves" or "surface", optional
            By default, a curve for each arm.
        at : dict, optional
            Fixes the arm or the time.
        at_risk : bool
            Whether to write the numbers at risk below the axis.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further.
        """
        from monoband.estimators.survival.plot import add_numbers_at_risk  # slow to import

        ax = super().plot(ax, kind=kind or "curves", at=at)
        if at or kind == "surface":
            return ax
        ax.set(ylabel="survival probability", ylim=(0, 1.02))
        if at_risk:
            add_numbers_at_risk(ax, self.at_risk)
        return ax

    def _read_off(
        self, band: Band, coordinates: Sequence[ArrayLike], method: Interpolation, outside: Outside
    ) -> Band:
        """Return the curve itself, with the limits that a falling curve implies off the grid."""
        arm, times = self._followed(coordinates, method, outside)
        points = self.grid.axes[-1].points.to_numpy(float)
        before, after = points.searchsorted(times, "right"), points.searchsorted(times) + 1
        padded = band.map(self._padded)
        steps = self.curves.follow_up.steps
        values = self._curve(steps)[arm, steps.searchsorted(times, "right") - 1]
        # The grid's values were corrected on their own, and the curve must pass through them.
        return Band(
            np.clip(values, padded.estimate[arm, after], padded.estimate[arm, before]),
            None if padded.lower is None else padded.lower[arm, after],
            None if padded.upper is None else padded.upper[arm, before],
        )

    def _padded(self, values: Floats) -> Floats:
        """Put the upper bound before the grid, and the lower one after it and beyond follow-up."""
        low, high = check_bounds(self.bounds)
        known = np.where(np.isnan(values), low, values)
        return np.pad(known, [(0, 0), (1, 1)], constant_values=(high, low))

    def _followed(
        self, coordinates: Sequence[ArrayLike], method: Interpolation, outside: Outside
    ) -> tuple[Integers, Floats]:
        """Return each point's arm by its position, and its time, which must be within follow-up."""
        arms, axis = self.grid.axes
        if len(coordinates) != 2:
            raise ValueError(f"give one coordinate for each of {arms.name}, {axis.name}")
        labels, wanted = np.broadcast_arrays(*coordinates)
        positions = Band(np.arange(len(arms.points), dtype=float))
        position = interpolate(Grid((arms,)), positions, [labels], method, outside).estimate
        if (between := position % 1 > 0).any():
            raise ValueError(f"{arms.name} has no level {show(labels[between][0])!r}")
        arm = position.astype(int)
        known = np.union1d(self.curves.follow_up.times, axis.points)
        times, reach = onto(known, wanted.astype(float)), self.curves.reach[arm]
        if np.isnan(times).any():
            raise ValueError(f"a value of {axis.name} is missing")
        if outside == "raise" and (beyond := (times < 0) | (times > reach)).any():
            first = beyond.argmax()
            raise ValueError(
                f"{axis.name} = {times.flat[first]:g} is outside the follow-up of the arm "
                f"{arms.name} = {show(labels.flat[first])}, which runs from 0 to "
                f"{reach.flat[first]:g}; pass outside='clamp' for the end value"
            )
        return arm, times.clip(0, reach)

    @property
    def _is_cdf(self) -> bool:
        return False

    @property
    def _outcome(self) -> str:
        return "survival"

    def _by_arm(self) -> pd.DataFrame:
        return Grid(self.grid.axes[:1]).to_frame()

    def _curve(self, times: Floats) -> Floats:
        """Return arms × times, corrected with the fit's own order."""
        values = self.curves.interpolated(self.curves.at_all_knots.values, times)
        sizes = np.broadcast_to(self.effective_sizes[:, None], values.shape)
        return project(
            values,
            weights=None if self.weights is None else sizes,
            increasing=self.grid.directions,
            bounds=self.bounds,
            nan_policy="omit",
        )

    def _areas(self, horizon: float) -> tuple[Estimate, Floats]:
        return areas_up_to(horizon, self.curves, self._curve)

    def _checked(self, horizon: float | None) -> float:
        reach = self.curves.reach
        if horizon is None:
            horizon = float(min(self.grid.axes[-1].points[-1], reach.min()))
            if not horizon:
                raise ValueError("the times end at 0, so a restricted mean needs a horizon")
        if not isinstance(horizon, Real) or not 0 < float(horizon) < np.inf:
            raise ValueError(f"horizon must be a positive number, not {horizon!r}")
        if horizon > reach.min():
            raise ValueError(
                f"the horizon {horizon:g} is beyond the follow-up of the arm "
                f"{Grid(self.grid.axes[:1]).describe_cell(reach.argmin())}, which ends at "
                f"{reach.min():g}"
            )
        return float(horizon)
