"""A fitted conditional distribution function, and its centiles."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import ndtr, ndtri

from monoband.arrays import Flags, Floats
from monoband.correction.result import Slice
from monoband.estimators.conditional import lookup
from monoband.estimators.conditional.exposures import Exposure
from monoband.estimators.conditional.methods import describe_fit, headline
from monoband.estimators.conditional.quantiles import estimate_quantiles, with_intervals
from monoband.estimators.conditional.sample import Sample
from monoband.estimators.conditional.tuning import DEGREES, Tuning
from monoband.estimators.distribution import PROBABILITIES, DistributionFit, check_probabilities
from monoband.estimators.methods import describe_rows, paragraph
from monoband.estimators.options import check_flags
from monoband.grids.grid import Axis, Band, Grid, show
from monoband.isotonic.inputs import Direction
from monoband.isotonic.order import running_maximum, running_minimum
from monoband.isotonic.projection import project
from monoband.limits import check_size
from monoband.smoothing.kernel import centres_of
from monoband.tables.dtypes import Table
from monoband.tables.rows import Rows

if TYPE_CHECKING:
    from matplotlib.axes import Axes

CENTILES = (0.03, 0.1, 0.5, 0.9, 0.97)
# A quantile needs this many effective rows beyond it, which is about one row in its window.
FEWEST_BEYOND = 0.5


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ConditionalCDF(DistributionFit):
    """A `Correction` on the grid exposures × outcome. Unsupported grid points are missing.

    Attributes
    ----------
    rows : int
        How many rows were used.
    dropped : int
        How many were left out, for a missing value or a weight of zero.
    dropped_by_column : dict
        For each column with missing values, how many rows lack it.
    effective_size : ndarray
        At each grid point of the exposures, how many observations the fit is worth. NaN where it is
        unsupported.
    critical_value : float
        How many standard errors the band allows at each grid point.
    degenerate_resamples : int
        How often a bootstrap resample was left out at a grid point where it had no fit.
    """

    effective_size: Floats
    critical_value: float
    degenerate_resamples: int
    deviation: Floats | None  # of the bootstrap's resamples
    table: Rows  # whose columns are the outcome, then the exposures
    exposures: list[Exposure]
    tuning: Tuning
    options: Mapping[str, Any]  # of the call, with the smoother that it came to

    @property
    def bandwidths(self) -> dict[str, Any]:
        """The kernel's standard deviation for each continuous exposure.

        It is one number, or an array over the exposures' grid if it was chosen at each point.
        """
        names, widths = self.table.table.columns[1:], self.tuning.windows.bandwidths.T
        return {
            name: own.reshape(self.supported.shape).copy()
            if self.tuning.is_local
            else float(own[0])
            for name, exposure, own in zip(names, self.exposures, widths, strict=True)
            if exposure.is_continuous
        }

    @property
    def skipped_thresholds(self) -> int:
        """At how many thresholds the paper's plug-in rule gave no bandwidth."""
        return self.tuning.skipped_thresholds

    @property
    def settings(self) -> dict[str, Any]:
        """The options with which the same call gives this fit again, as `**fit.settings`.

        They include the grid and the bandwidths that it chose.
        """
        *across, outcome = (axis.points.tolist() for axis in self.grid.axes)
        at = dict(zip(self.table.table.columns[1:], across, strict=True))
        return {**self.options, "thresholds": outcome, "at": at, "bandwidth": self.bandwidths}

    @cached_property
    def standard_error(self) -> Floats:
        """The standard error of the initial estimate p.

        It is the bootstrap's under a bootstrap band, a sandwich with weights or clusters, and
        otherwise √(p(1 − p) / `effective_size`).
        """
        sample, p = self._sample, self.before.estimate
        if self.deviation is not None:
            return self.deviation.reshape(p.shape)
        if not sample.has_design:
            return np.sqrt(p.clip(0, 1) * (1 - p.clip(0, 1)) / self.effective_size[..., None])
        weights = sample.smoother.weights(self.tuning.windows, DEGREES[self.options["smoother"]])
        events = sample.at_or_below(self.grid.axes[-1].points.to_numpy())
        influence = sample.influence(weights, p.reshape(len(weights), -1), events)
        return influence.standard_error().reshape(p.shape)

    @property
    def supported(self) -> Flags:
        """Which grid points of the exposures have enough data nearby."""
        return ~np.isnan(self.effective_size)

    def methods(self) -> str:
        """Describe this fit for the methods section of a paper.

        Returns
        -------
        str
            One paragraph on the rows, smoother, bandwidths, band, trend and software.
        """
        options = self.options
        first, *rest = describe_fit(
            [*self.table.table], self.exposures, self.bandwidths, options, self._cut is None
        )
        return paragraph(
            first,
            describe_rows(self.table, options["sample_weight"], options["cluster"]),
            *rest,
            *self._describe_correction(),
            "The band was cut down to the monotone functions inside it." * self.is_tightened,
            seed=options["rng"],
        )

    def to_frame(self) -> pd.DataFrame:
        """Lay the result out as a long table.

        Returns
        -------
        DataFrame
            The columns of any `Correction`, and `supported`.
        """
        return super().to_frame().assign(supported=self.supported.repeat(self.grid.shape[-1]))

    def quantiles(
        self, probabilities: ArrayLike = PROBABILITIES, *, simultaneous: bool = True
    ) -> pd.DataFrame:
        """Estimate the outcome's quantiles at each grid point of the exposures, with intervals.

        Parameters
        ----------
        probabilities : array_like
            Between 0 and 1. The estimates do not depend on the fit's thresholds.
        simultaneous : bool
            Whether all intervals in the table hold together. Otherwise each holds on its own, and
            is narrower, most of all in the tails.

        Returns
        -------
        DataFrame
            The exposures, `probability`, `estimate`, `lower`, `upper` and `grid_status`. That is
            "ok"; "open interval" if a limit is infinite; or "unsupported" if there is no estimate,
            for lack of data at the exposure or so far out in its tail.
        """
        check_flags(simultaneous=simultaneous)
        wanted = check_probabilities(probabilities)
        grid = Grid((*self.grid.axes[:-1], Axis("probability", pd.Index(wanted))))
        centiles, centres = self.tuning.centiles, centres_of([e.points for e in self.exposures])
        found, sizes = with_intervals(centiles, centres, wanted, self.level, simultaneous)
        projected = found.map(lambda each: self._projected(each, sizes))
        estimate, (lower, upper) = projected.estimate, projected.limits()
        if simultaneous and self.is_tightened:
            lower, upper = found.limits()
            lower, upper = running_maximum(lower, self._trend), running_minimum(upper, self._trend)
        is_beyond = np.minimum(wanted, 1 - wanted) * sizes[..., None] < FEWEST_BEYOND
        band = Band(
            np.where(is_beyond, np.nan, estimate),
            np.minimum(lower, estimate),
            np.maximum(upper, estimate),
        ).map(lambda values: centiles.nearest_observed(values.ravel()).clip(*self.outcome_bounds))
        status = np.select(
            [np.isnan(band.estimate), np.isinf(band.widths())],
            ["unsupported", "open interval"],
            "ok",
        )
        return grid.to_frame().assign(**band._asdict(), grid_status=status)

    def centile(self, data: Table) -> pd.Series:
        """Find the centile that each row's outcome lies on, given its exposures.

        Parameters
        ----------
        data : DataFrame
            With the outcome and the exposures, which may lie anywhere in the range of the fitted
            data, whatever the fit's grid.

        Returns
        -------
        Series
            The percentage of outcomes at or below each row's. It is NaN for a row with a missing
            value, or with too little data near its exposures.
        """
        top_of_step = self.tuning.centiles.top_of_step
        return (100 * ndtr(self._read_chart(self.table.read_alike(data), top_of_step))).rename(
            "centile"
        )

    def z_score(self, data: Table) -> pd.Series:
        """Give each row's centile as a normal deviate, so that P97 is 1.88.

        Parameters
        ----------
        data : DataFrame
            As in `centile`.

        Returns
        -------
        Series
            NaN where the centile is. A tied value gets the score of the middle of its tie. Beyond
            the last outcomes near its exposures, a score goes on in a straight line, and is then
            only a rough guide.
        """
        rows = self.table.read_alike(data)
        top = self._read_chart(rows, lambda y: y)
        bottom = self._read_chart(rows, lambda y: np.nextafter(y, -np.inf))
        middle = ndtri((ndtr(bottom) + ndtr(top)) / 2).clip(bottom, top)
        return middle.rename("z_score")

    def observed_shares(self, probabilities: ArrayLike = CENTILES) -> pd.DataFrame:
        """Check the chart against the rows that it was fitted to.

        Parameters
        ----------
        probabilities : array_like
            The centiles: by default P3, P10, P50, P90 and P97.

        Returns
        -------
        DataFrame
            `probability`, and the shares of the rows `below` and `above` that centile, with any
            sampling weights. Rows on a centile, as rounded values often are, count in neither.
        """
        wanted, sample = check_probabilities(probabilities), self._sample
        quantiles = lookup.read_quantiles(*self._chart, sample.smoother.exposures, wanted)
        quantiles = self.tuning.centiles.nearest_observed(quantiles)
        weights = sample.smoother.sample_weights * ~np.isnan(quantiles[0])
        below, above = (
            side @ weights / weights.sum()
            for side in (sample.outcomes < quantiles, sample.outcomes > quantiles)
        )
        return pd.DataFrame({"probability": wanted, "below": below, "above": above})

    def plot(
        self,
        ax: "Axes | None" = None,
        *,
        kind: Literal["centiles", "risk", "curves", "surface"] | None = None,
        at: Slice | None = None,
        probabilities: ArrayLike = CENTILES,
        simultaneous: bool = False,
    ) -> "Axes":
        """Draw a centile chart, a risk curve, or the distribution functions.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind : "centiles", "risk", "curves" or "surface", optional
            A centile chart over the data; a binary outcome's risk; or the distribution functions,
            as curves or a surface. The default is the risk for a binary outcome, and otherwise the
            chart if there is one continuous exposure.
        at : dict, optional
            Fixes axes at the nearest grid point. A chart has a panel for each level of a factor
            that is not fixed. Otherwise, of too many axes, the first is fixed at its middle.
        probabilities : array_like
            The chart's centiles: by default P3, P10, P50, P90 and P97. The legend gives the share
            of all rows that lie beyond each.
        simultaneous : bool
            Whether the chart's intervals hold together, or each on its own.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further. Of several panels it is the first.
        """
        from monoband.correction.plot import plot_correction  # Matplotlib is slow to import
        from monoband.estimators.conditional import plot

        kind = kind or plot.default_kind(self.grid, self.exposures, at or {}, self._cut is not None)
        if kind == "centiles":
            table = self.quantiles(probabilities, simultaneous=simultaneous)
            scope = f"{100 * self.level:g}% {'simultaneous' if simultaneous else 'pointwise'}"
            shares = self.observed_shares(probabilities)
            chart = plot.Chart(self.grid, self.exposures, self._sample, table, shares, scope)
            return chart.draw(ax, at or {})
        if kind == "risk":
            return plot_correction(*self._risks(), ax, None, at or {}, self._risk_label)
        if kind not in (None, "curves", "surface"):
            raise ValueError(
                f"kind must be 'centiles', 'risk', 'curves' or 'surface', not {kind!r}"
            )
        return super().plot(ax, kind=kind, at=at)

    def _finding(self) -> list[str]:
        level, outcome = f"{100 * self.level:g}%", self.grid.names[-1]
        if self._cut is None:
            heading = f"Median of {outcome}, with {level} pointwise intervals"
            return headline(heading, self.quantiles([0.5], simultaneous=False), self.exposures)
        grid, _, risks = self._risks()
        columns = {
            name: np.nan if own is None else own.ravel() for name, own in risks._asdict().items()
        }
        heading = self._risk_label + f", with limits from the {level} band" * bool(self.band)
        return headline(heading, grid.to_frame().assign(**columns), self.exposures)

    @property
    def _cut(self) -> int | None:
        """Which threshold parts the two values of a binary outcome."""
        values, thresholds = self._sample.values, self.grid.axes[-1].points
        between = np.flatnonzero((values[0] <= thresholds) & (thresholds < values[-1]))
        return int(between[0]) if len(values) == 2 and len(between) else None

    @property
    def _risk_label(self) -> str:
        return f"P({self.grid.names[-1]} = {show(self._sample.values[-1])})"

    def _risks(self) -> tuple[Grid, Band, Band]:
        """Return the exposures, with a continuous one last, and the initial and final risks."""
        if (cut := self._cut) is None:
            raise ValueError(
                "a risk needs an outcome with two values, and a threshold between them"
            )
        order = np.argsort([each.is_continuous for each in self.exposures], kind="stable")

        def risk(band: Band) -> Band:
            estimate, upper, lower = band.map(lambda values: 1 - values[..., cut].transpose(order))
            return Band(estimate, lower, upper)

        return Grid(tuple(self.grid.axes[k] for k in order)), risk(self.before), risk(self.after)

    @property
    def _sample(self) -> Sample:
        return self.tuning.centiles.sample

    @property
    def _trend(self) -> list[Direction]:
        """The directions of the quantiles, which rise where the distribution function falls."""
        return [*(None if way is None else not way for way in self.grid.directions[:-1]), None]

    @cached_property
    def _chart(self) -> tuple[Floats, list[Floats]]:
        """The quantiles at many z-scores on a fine grid over the data, and that grid's axes."""
        centres = centres_of(axes := lookup.chart_axes(self._sample.smoother))
        shape, centres = centres.shape[:-1], centres.reshape(-1, len(axes))
        check_size(len(centres) * len(lookup.PROBABILITIES))
        quantiles, sizes = estimate_quantiles(self.tuning.centiles, centres, lookup.PROBABILITIES)
        chart = lookup.extend_tails(quantiles, sizes).reshape(*shape, -1)
        return self._projected(chart, sizes.reshape(shape)), axes

    def _read_chart(self, rows: Rows, at: Callable[[Floats], Floats]) -> pd.Series:
        """Return each row's z-score, once `at` has moved its outcome within any tie."""
        if not len(rows):
            return rows.among_all(np.empty(0))
        outcome, *names = self.table.table.columns
        columns = [each.read(rows, name) for name, each in zip(names, self.exposures, strict=True)]
        y = at(rows.numbers(outcome))
        return rows.among_all(lookup.read_z_scores(*self._chart, columns, y))

    def _projected(self, quantiles: Floats, sizes: Floats) -> Floats:
        """Return each probability's quantiles projected onto the trend. Infinite ones stay."""
        finite = np.where(np.isfinite(quantiles), quantiles, np.nan)
        if all(way is None for way in self._trend) or np.isnan(finite).all():
            return quantiles
        weights = None if self.weights is None else np.broadcast_to(sizes[..., None], finite.shape)
        projected = project(finite, weights=weights, increasing=self._trend, nan_policy="omit")
        return np.where(np.isnan(finite), quantiles, projected)
