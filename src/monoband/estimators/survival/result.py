"""Every arm's counterfactual survival curve or cumulative incidence, and what is read off it."""

import warnings
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats, Integers
from monoband.correction.result import PlotKind, Slice
from monoband.estimators.adjustment.comparison import pointwise_table
from monoband.estimators.adjustment.propensity import TOLERATED_SHARE, OverlapWarning
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.options import check_flags, grid_points
from monoband.estimators.survival.curves import Curves
from monoband.estimators.survival.notes import describe_loss
from monoband.grids.grid import Band, Grid, show
from monoband.grids.interpolation import Interpolation, Outside, interpolate
from monoband.inference.contrast import Contrast
from monoband.inference.critical import pointwise_value
from monoband.inference.estimate import Estimate
from monoband.isotonic.inputs import check_bounds
from monoband.isotonic.projection import project
from monoband.tables.ties import onto

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class EventCurves(CounterfactualFit):
    """Each arm's survival or incidence: a `CounterfactualFit` on the grid exposure × time.

    A grid time beyond an arm's follow-up is missing. `fit(arm, time)` and `evaluate` give the
    curve itself at any time within follow-up, whatever the grid and the `method`. Off the grid, the
    limits are the wider of those at the grid times on either side, or 0 or 1 where there is none.
    """

    imputations: Sequence[Curves]  # only one, unless the fit was pooled
    event: str  # the column's name
    is_adjusted: bool
    # By horizon. The means and their differences would otherwise each pass over all rows.
    _initial_areas: dict[float, Estimate] = field(default_factory=dict, init=False)

    @property
    def curves(self) -> Curves:
        return self.imputations[0]

    @property
    def settings(self) -> dict[str, Any]:
        """The options with which the same call gives this fit again, as `**fit.settings`."""
        follow_up = self.curves.follow_up
        return super().settings | {"start": follow_up.start if follow_up.is_delayed else None}

    @property
    def quantity(self) -> str:
        return "survival probability" if self.curves.of_survival else "cumulative incidence"

    def at_risk(self, times: ArrayLike | None = None) -> pd.DataFrame:
        """Count the rows that had entered before each time and not left before it, without weights.

        At the start of curves with delayed entry, it counts those at risk just after that time.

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
        changes = np.append(follow_up.times, follow_up.entries.clip(0))
        wanted = onto(changes, points.to_numpy(float))
        counts = [follow_up[each.arm].at_risk(wanted) for each in self.curves.arms]
        return pd.DataFrame(counts, arms.points.rename(arms.name), points.rename(axis.name))

    def table(
        self,
        times: ArrayLike | None = None,
        *,
        reference: Hashable | None = None,
        complement: bool = False,
    ) -> pd.DataFrame:
        """Give each arm's estimate at chosen times, with the differences and ratios.

        Parameters
        ----------
        times : array_like, optional
            Any times, on the grid or not. Past an arm's follow-up its rows are NaN. By default,
            those of the grid.
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.
        complement : bool
            Whether to give 1 − the curve. For survival that gives risks, and their ratios.

        Returns
        -------
        DataFrame
            The time; `quantity`, which is "estimate", "difference" or "ratio"; `arm`; `estimate`,
            `lower`, `upper` and `standard_error`. Each interval holds on its own.
        """
        check_flags(complement=complement)
        axis, start = self.grid.axes[-1], self.curves.follow_up.start
        points = axis.points.to_numpy(float) if times is None else grid_points(times, "times")
        if (points := self._onto_known(points))[0] < start:
            raise ValueError(f"times must not be before the curves' start, {start:g}")
        self._warn_if_few_were_followed(points[-1])
        arms, positions = self._estimate_at(points), np.arange(len(self.curves.arms))[:, None]
        corrected = self._band_at(Band(self.after.estimate), positions, points).estimate
        corrected = np.where(np.isnan(arms.values), np.nan, corrected)
        if complement:
            arms, corrected = arms.complement(), 1 - corrected
        return self._table(pd.Index(points), arms, corrected, reference)

    def restricted_mean(self, horizon: float | None = None) -> pd.DataFrame:
        """Find the area under each arm's corrected curve, from its start up to a horizon.

        For survival that is the mean time survived, and for an incidence the mean time lost to the
        cause. With delayed entry, neither includes the time before the start.

        Parameters
        ----------
        horizon : float, optional
            The time up to which the area counts. By default, the end of the grid.

        Returns
        -------
        DataFrame
            The exposure, any delayed `start`, `horizon`, `estimate`, `lower`, `upper` and
            `standard_error`. Each interval holds on its own.
        """
        horizon = self._checked(horizon)
        return self._in_time(self._by_arm(), *self._areas(horizon), horizon)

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
            `contrast`, and the other columns of `restricted_mean`. Each interval holds on its own.
        """
        base, horizon = self._reference(reference), self._checked(horizon)
        initial, corrected = self._areas(horizon)
        contrast, names = (
            Contrast(initial, base),
            pd.DataFrame({"contrast": self._contrast_names(base)}),
        )
        return self._in_time(names, contrast, contrast.between(corrected), horizon)

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        kind: PlotKind | None = None,
        at: Slice | None = None,
        at_risk: bool = True,
        censoring: bool = True,
        complement: bool = False,
        p_value: bool = True,
    ) -> "Axes":
        """Draw each arm's curve with its band.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind : "curves" or "surface", optional
            By default, a curve for each arm.
        at : dict, optional
            Fixes the arm or the time, and leaves out the numbers at risk, marks and p-value.
        at_risk : bool
            Whether to write the numbers at risk below the axis.
        censoring : bool
            Whether to mark the times of censoring. Marks that would run together are drawn as one.
        complement : bool
            Whether to draw 1 − the curve, such as the risk of death in place of survival.
        p_value : bool
            Whether the legend gives `difference().p_value`, for no difference at any time.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further.
        """
        from monoband.correction.plot import plot_correction  # Matplotlib is slow to import
        from monoband.estimators.survival import plot

        arms = len(self.curves.arms)
        is_whole = not at and kind != "surface" and self.grid.shape[-1] > 1
        before, after = (
            band.complement() if complement else band for band in (self.before, self.after)
        )
        if self.grid.axes[-1].steps and is_whole and self.band:
            after = plot.widened_first_step(after)
        other = "cumulative incidence" if self.curves.of_survival else "1 − cumulative incidence"
        label = "adjusted " * self.is_adjusted + (other if complement else self.quantity)
        caption = self._caption(with_test=p_value and is_whole and arms > 1)
        ax = plot.axes_for(ax, arms, with_table=at_risk and is_whole)
        plot_correction(self.grid, before, after, ax, kind or "curves", at or {}, label, caption)
        if is_whole:
            if self.curves.of_survival == complement:  # a rising curve may stay small
                ax.set_ylim(bottom=0)
            else:
                ax.set_ylim(0, 1.02)
            if censoring:
                plot.mark_censoring(ax, self.grid.axes[-1], after.estimate, self.curves)
            if at_risk:
                plot.add_numbers_at_risk(ax, self.at_risk, self.curves.follow_up.start)
        return ax

    def _caption(self, *, with_test: bool) -> str | None:
        """Return the lines that head a plot's legend."""
        if self.band is None:
            return None
        lines = [f"{100 * self.level:g}% simultaneous band" + " per arm" * (not self.joint)]
        if with_test and not np.isnan(p_value := self.difference().p_value):
            relation = "≤" if p_value <= 1 / (self.settings["draws"] + 1) else "="
            lines.append(f"No difference: p {relation} {p_value:.2g}")
        return "\n".join(lines)

    def _read_off(
        self, band: Band, coordinates: Sequence[ArrayLike], method: Interpolation, outside: Outside
    ) -> Band:
        return self._band_at(band, *self._followed(coordinates, method, outside))

    def _band_at(self, band: Band, arm: Integers, times: Floats) -> Band:
        """Return the curve itself, with the limits that a monotone curve implies off the grid."""
        points = self.grid.axes[-1].points.to_numpy(float)
        before, after = points.searchsorted(times, "right"), points.searchsorted(times) + 1
        padded = band.map(self._padded)
        lower, upper = (after, before) if self.curves.of_survival else (before, after)
        steps = self._steps
        values = self._curve(steps)[arm, steps.searchsorted(times, "right") - 1]
        # The grid's values were corrected on their own, and the curve must pass through them.
        return Band(
            np.clip(values, padded.estimate[arm, lower], padded.estimate[arm, upper]),
            None if padded.lower is None else padded.lower[arm, lower],
            None if padded.upper is None else padded.upper[arm, upper],
        )

    def _padded(self, values: Floats) -> Floats:
        """Put the curve's first bound before the grid, and its last after it and past follow-up."""
        low, high = check_bounds(self.bounds)
        first, last = (high, low) if self.curves.of_survival else (low, high)
        known = np.where(np.isnan(values), last, values)
        return np.pad(known, [(0, 0), (1, 1)], constant_values=(first, last))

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
        start = self.curves.follow_up.start
        times, last_time = self._onto_known(wanted.astype(float)), self._last_time[arm]
        if np.isnan(times).any():
            raise ValueError(f"a value of {axis.name} is missing")
        if outside == "raise" and (beyond := (times < start) | (times > last_time)).any():
            first = beyond.argmax()
            raise ValueError(
                f"{axis.name} = {times.flat[first]:g} is outside the follow-up of the arm "
                f"{arms.name} = {show(labels.flat[first])}, which runs from {start:g} to "
                f"{last_time.flat[first]:g}; pass outside='clamp' for the end value"
            )
        return arm, times.clip(start, last_time)

    def _warn_if_few_were_followed(self, time: float) -> None:
        """Warn for a time after the grid, as the fit has for those on it."""
        lost = self.curves.lost_to_censoring[:, self.curves.knots.searchsorted(time, "right") - 1]
        if time > self.grid.axes[-1].points[-1] and lost.max() > TOLERATED_SHARE:
            warnings.warn(
                describe_loss(lost.max(), f"{self.grid.names[-1]} = {time:g}"),
                OverlapWarning,
                stacklevel=3,
            )

    def _onto_known(self, times: Floats) -> Floats:
        """Return the times, moved onto those of the data or the grid where they nearly agree."""
        follow_up = self.curves.follow_up
        return onto(np.r_[follow_up.start, follow_up.times, self.grid.axes[-1].points], times)

    @property
    def _steps(self) -> Floats:
        return np.unique(np.concatenate([each.follow_up.steps for each in self.imputations]))

    @property
    def _last_time(self) -> Floats:
        return np.min([each.last_time for each in self.imputations], axis=0)

    def _estimate_at(self, times: Floats) -> Estimate:
        return Estimate.pooled([each.estimate_at(times) for each in self.imputations])

    def _pooled(self, fits: Sequence[Self]) -> dict[str, Any]:
        """Return the fields of a pooled fit. Default grids may differ, and the shortest serves."""
        axis = min((fit.grid.axes[-1] for fit in fits), key=lambda axis: axis.points[-1])
        imputations = [each for fit in fits for each in fit.imputations]
        estimates = [each.estimate_at(axis.points.to_numpy(float)) for each in imputations]
        grid = Grid((self.grid.axes[0], axis))
        return {"grid": grid, "inference": Estimate.pooled(estimates), "imputations": imputations}

    def _by_arm(self) -> pd.DataFrame:
        return Grid(self.grid.axes[:1]).to_frame()

    def _curve(self, times: Floats) -> Floats:
        """Return arms × times, corrected with the fit's own order."""
        values = np.mean(
            [each.interpolated(each.at_all_knots, times) for each in self.imputations],
            axis=0,
        )
        sizes = np.broadcast_to(self.effective_sizes[:, None], values.shape)
        return project(
            values,
            weights=None if self.weights is None else sizes,
            increasing=self.grid.directions,
            bounds=self.bounds,
            nan_policy="omit",
        )

    def _areas(self, horizon: float) -> tuple[Estimate, Floats]:
        """Return the areas under the initial and the corrected curves, as shares of their span."""
        self._warn_if_few_were_followed(horizon)
        steps = self._steps[self._steps < horizon]
        lengths = np.diff(steps, append=horizon) / (horizon - steps[0])
        if horizon not in self._initial_areas:
            averages = [each.average(steps, lengths) for each in self.imputations]
            self._initial_areas[horizon] = Estimate.pooled(averages)
        return self._initial_areas[horizon], self._curve(steps) @ lengths[:, None]

    def _in_time(
        self, names: pd.DataFrame, initial: Estimate | Contrast, corrected: Floats, horizon: float
    ) -> pd.DataFrame:
        """Return the table of such areas, in units of time."""
        follow_up = self.curves.follow_up
        table = (horizon - follow_up.start) * pointwise_table(initial, corrected, self.level)
        start = {"start": follow_up.start} if follow_up.is_delayed else {}
        return names.assign(**start, horizon=horizon, **table)

    def _headline(self) -> tuple[str, Band]:
        """Return the curves at the last grid time at which they are nearest to a half."""
        axis, follow_up = self.grid.axes[-1], self.curves.follow_up
        distances = np.nan_to_num(np.abs(self.after.estimate.mean(axis=0) - 0.5), nan=np.inf)
        at = np.flatnonzero(distances == distances.min())[-1]
        what = (
            "Probability of survival beyond"
            if self.curves.of_survival
            else "Cumulative incidence by"
        )
        given = f", given no event by {follow_up.start:g}" if follow_up.is_delayed else ""
        heading = f"{what} {axis.name} = {show(axis.points[at])}{given}"
        return heading, self.after.map(lambda each: each[:, at])

    @property
    def _is_cdf(self) -> bool:
        return False

    @property
    def _outcome(self) -> str:
        return "survival" if self.curves.of_survival else "incidence"

    def _checked(self, horizon: float | None) -> float:
        start, last_time = self.curves.follow_up.start, self._last_time
        if horizon is None:
            horizon = float(min(self.grid.axes[-1].points[-1], last_time.min()))
            if horizon == start:
                raise ValueError(
                    f"the times end at {start:g}, so a restricted mean needs a horizon"
                )
        if not isinstance(horizon, Real) or not 0 < float(horizon) < np.inf:
            raise ValueError(f"horizon must be a positive number, not {horizon!r}")
        if horizon <= start:
            raise ValueError(f"the horizon {horizon:g} must be after the curves' start, {start:g}")
        if horizon > last_time.min():
            raise ValueError(
                f"the horizon {horizon:g} is beyond the follow-up of the arm "
                f"{Grid(self.grid.axes[:1]).describe_cell(last_time.argmin())}, which ends at "
                f"{last_time.min():g}"
            )
        return float(horizon)


class CounterfactualIncidence(EventCurves):
    """Each arm's cumulative incidence of one cause: `EventCurves` that rise from 0.

    Its `restricted_mean` is the restricted mean time lost to the cause.
    """


class CounterfactualSurvival(EventCurves):
    """Each arm's survival curve: `EventCurves` that fall from 1, and so may have a median."""

    def median_survival(self) -> pd.DataFrame:
        """Find the first time at which each arm's corrected curve is at most a half, whatever the
        grid.

        The interval holds the times at which a half is plausible, for each arm on its own.

        Returns
        -------
        DataFrame
            The exposure, `estimate`, `lower`, `upper` and `standard_error`, which comes from the
            interval's length. If the curve stays above a half the estimate is NaN, and a limit that
            is not reached is infinite.
        """
        curves, times = self.curves, self._steps
        band = self._estimate_at(curves.knots).pointwise(self.level)

        def first_at_half(values: Floats) -> Floats:
            has_fallen = values <= 0.5 + 1e-12
            return np.where(has_fallen.any(axis=1), times[has_fallen.argmax(axis=1)], np.inf)

        estimate = first_at_half(self._curve(times))
        # Uncorrected, or the wide limits of the last few rows would be spread over earlier times.
        lower, upper = (first_at_half(curves.interpolated(side, times)) for side in band.limits())
        medians = Band(
            np.where(np.isinf(estimate), np.nan, estimate),
            np.minimum.reduce([lower, estimate, self._last_time]),
            np.maximum(upper, estimate),
        )
        error = medians.widths() / (2 * pointwise_value(self.level))
        return self._by_arm().assign(**medians._asdict(), standard_error=error)
