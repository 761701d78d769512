"""Every arm's counterfactual distribution function, with its quantiles and their differences."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats, Integers
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.distribution import (
    FEW_VALUES,
    PROBABILITIES,
    DistributionFit,
    check_probabilities,
)
from monoband.grids.grid import Axis, Band, Grid
from monoband.inference.contrast import Contrast, studentized_maxima
from monoband.inference.critical import critical_value, pointwise_value, within_bounds

# A limit is interpolated between two thresholds only if it rises by no more than this.
COARSEST_STEP = 0.05


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualCDF(CounterfactualFit, DistributionFit):
    """Each arm's distribution function: a `CounterfactualFit` on the grid exposure × outcome."""

    outcomes: Floats  # of all arms, sorted

    def quantiles(self, probabilities: ArrayLike = PROBABILITIES) -> pd.DataFrame:
        """Read quantiles off each corrected function, with intervals that hold together.

        The estimate is the first threshold at which the function reaches the probability. The
        interval holds the outcomes at which the band does. Where the band leaves the quantile open,
        it runs to the outcome's known bound, or is infinite.

        Parameters
        ----------
        probabilities : array_like
            Between 0 and 1.

        Returns
        -------
        DataFrame
            The exposure, `probability`, `estimate`, `lower`, `upper`, `grid_status` and
            `standard_error`. The status is "ok"; "open interval" if a limit is infinite; or "below
            grid" or "above grid" if the quantile lies beyond the thresholds, and so has no
            estimate. The standard error is Woodruff's, from the length of a pointwise interval. It
            is NaN if that lies within one tie.
        """
        wanted = check_probabilities(probabilities)
        frame = Grid((self.grid.axes[0], Axis("probability", pd.Index(wanted)))).to_frame()
        limits, alone = (
            self._inverted(band, wanted)
            for band in (self.after, self.inference.pointwise(self.level))
        )
        return self._tabulated(frame, *self._quantiles(wanted), limits, alone)

    def quantile_effects(
        self, probabilities: ArrayLike = PROBABILITIES, *, reference: Hashable | None = None
    ) -> pd.DataFrame:
        """Subtract one arm's quantiles from each of the others'.

        The intervals hold together for the probabilities asked for, also after `joint=False`, and
        whether or not the outcome has ties.

        Parameters
        ----------
        probabilities : array_like
            Between 0 and 1.
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.

        Returns
        -------
        DataFrame
            `contrast`, and the other columns of `quantiles`. The `grid_status` is that of the arm
            that fares worse.
        """
        wanted, base = check_probabilities(probabilities), self._reference(reference)
        contrast = Contrast(self.inference, base)
        quantiles, statuses = map(contrast.sides, self._quantiles(wanted))
        frame = pd.DataFrame({
            "contrast": np.repeat(self._contrast_names(base), len(wanted)),
            "probability": np.tile(wanted, len(quantiles[0])),
        })  # fmt: skip
        worse = np.where(statuses[1] == "ok", *statuses)
        return self._tabulated(
            frame, np.subtract(*quantiles), worse, *self._limits(contrast, wanted)
        )

    def _pooled(self, fits: Sequence[Self]) -> dict[str, Any]:
        outcomes = np.sort(np.concatenate([fit.outcomes for fit in fits]))
        return super()._pooled(fits) | {"outcomes": outcomes}

    def _headline(self) -> tuple[str, Band]:
        """Return the medians, unless the grid is too coarse or too short to show them."""
        medians = self.quantiles([0.5])
        if self.grid.shape[-1] <= FEW_VALUES or medians["estimate"].isna().any():
            return super()._headline()
        return f"Median of {self.grid.names[-1]}", Band(*medians[list(Band._fields)].to_numpy().T)

    @property
    def _thresholds(self) -> Floats:
        return self.grid.axes[-1].points.to_numpy(float)

    def _quantiles(self, wanted: Floats) -> tuple[Floats, np.ndarray]:
        """Return the estimates as arms × probabilities, and whether each lies on the grid."""
        steps = _short_of(self.after.estimate[:, None], wanted[:, None])
        below = (steps == 0) & (self._thresholds[0] > self.outcomes[0])
        status = np.select(
            [below, steps == self.grid.shape[-1]], ["below grid", "above grid"], "ok"
        )
        return np.where(status == "ok", self._thresholds.take(steps, mode="clip"), np.nan), status

    def _inverted(self, band: Band, wanted: Floats) -> Floats:
        """Return the quantiles' lower and upper limits, each as arms × probabilities."""
        lower, upper = band.limits()
        low = [self._inverse(upper, band.estimate, p, is_lower=True) for p in wanted]
        high = [self._inverse(lower, band.estimate, p, is_lower=False) for p in wanted]
        return np.array([low, high]).mT

    def _limits(self, contrast: Contrast, wanted: Floats) -> tuple[Floats, Floats]:
        """Return the effects' limits that hold together, and those that hold alone."""
        cells = _short_of(self.after.estimate[:, None], wanted[:, None])
        cells = np.minimum(cells, self.grid.shape[-1] - 1)
        # The errors at the two quantiles are correlated about as much as at either threshold.
        own, basic = (
            np.take_along_axis(contrast.correlation, at, 1) for at in contrast.sides(cells)
        )
        correlations = (own + basic) / 2
        alone = self._extremes(contrast, wanted, correlations, pointwise_value(self.level))
        if (process := self.inference.process) is None:
            return np.multiply.outer([-np.inf, np.inf], np.ones(correlations.shape)), alone
        errors = np.subtract(*contrast.sides(np.take_along_axis(process.errors, cells[:, None], 2)))
        critical = critical_value(studentized_maxima(errors), self.level)
        critical = float(within_bounds(critical, self.level, correlations.size))
        return self._extremes(contrast, wanted, correlations, critical), alone

    def _extremes(
        self, contrast: Contrast, wanted: Floats, correlations: Floats, critical: float
    ) -> Floats:
        """Return the least and the greatest effects that the arms' plausible errors allow."""
        curves, limits = contrast.sides(self.inference.values), np.empty((2, *correlations.shape))
        for number, p in enumerate(wanted):
            # The highest curves have the lowest quantiles.
            pairs = reversed(contrast.plausible(critical, correlations[:, [number]]))
            for side, (own, basic) in enumerate(pairs):
                effects = self._inverse(own, curves[0], p, is_lower=not side)
                effects -= self._inverse(basic, curves[1], p, is_lower=bool(side))
                limits[side, :, number] = effects.max(axis=0) if side else effects.min(axis=0)
        return limits

    def _inverse(self, limits: Floats, curves: Floats, p: float, *, is_lower: bool) -> Floats:
        """Return the outcome at which each limit of the `curves` reaches p, or else its bound.

        Between thresholds a limit rises with the sample's own outcomes, so ties need no rule. Over
        a coarse step it may rise anywhere, and the outcome is rounded outward.
        """
        # Beyond all outcomes, the margin is at most what it is at the end of the grid.
        margins = limits - curves
        heights = np.sort(np.concatenate([margins[..., :1], limits, 1 + margins[..., -1:]], -1))
        counts = np.r_[0, self.outcomes.searchsorted(self._thresholds, "right"), len(self.outcomes)]
        reached = _short_of(heights, p)
        step = reached.clip(1, len(counts) - 1) - 1
        start, end = (
            np.take_along_axis(heights, at[..., None], -1)[..., 0] for at in (step, step + 1)
        )
        with np.errstate(all="ignore"):
            share = np.where(
                end - start <= COARSEST_STEP, (p - start) / (end - start), not is_lower
            )
        rows = np.ceil(np.nan_to_num(share).clip(0, 1) * np.diff(counts)[step]).astype(int)
        # A lower limit is at least the next outcome after the threshold at which it fell short.
        found = self.outcomes.take(counts[step] + rows.clip(int(is_lower)) - 1, mode="clip")
        is_open = reached == (0 if is_lower else len(counts))
        return np.where(is_open, self.outcome_bounds[0 if is_lower else 1], found)

    def _tabulated(
        self,
        frame: pd.DataFrame,
        estimate: Floats,
        status: np.ndarray,
        limits: Floats,
        alone: Floats,
    ) -> pd.DataFrame:
        """Return the table, whose limits hold the estimate although that is rounded to the grid."""
        lower, upper = np.fmin(limits[0], estimate), np.fmax(limits[1], estimate)
        lengths = np.where(alone[1] > alone[0], alone[1] - alone[0], np.nan)
        is_open = (status == "ok") & np.isinf(upper - lower)
        return frame.assign(
            estimate=estimate.ravel(),
            lower=lower.ravel(),
            upper=upper.ravel(),
            grid_status=np.where(is_open, "open interval", status).ravel(),
            standard_error=lengths.ravel() / (2 * pointwise_value(self.level)),
        )


def _short_of(curves: Floats, p: Floats | float) -> Integers:
    # The allowance keeps rounding from moving a quantile where the function is exactly p.
    return (curves < p - 1e-12).sum(axis=-1)
