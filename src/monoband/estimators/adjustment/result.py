"""What a fit of every arm's counterfactual curve offers, whatever the curve."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from monoband.arrays import Floats
from monoband.estimators.adjustment.analysis import Adjusted
from monoband.estimators.adjustment.comparison import (
    Difference,
    EstimatedCurves,
    Ratio,
    pointwise_table,
)
from monoband.estimators.adjustment.methods import describe_band
from monoband.estimators.adjustment.ordering import check_ordering
from monoband.estimators.adjustment.propensity import Overlap
from monoband.estimators.adjustment.sample import position_of
from monoband.estimators.fit import Fit, Levels, Trend, precision_weights, trend_direction
from monoband.estimators.methods import paragraph
from monoband.estimators.options import check_flags, grid_points
from monoband.estimators.settings import seeded
from monoband.grids.grid import Band, Grid, show
from monoband.inference.band import KINDS
from monoband.inference.contrast import Contrast
from monoband.inference.critical import band_note, check_band
from monoband.inference.estimate import Estimate
from monoband.tables.ties import onto


class Options(NamedTuple):
    """Those of the band and its correction."""

    band: str | None
    level: float
    draws: int
    joint: bool
    clip: bool
    weighted: bool
    force_trend: bool

    def checked(self) -> "Options":
        if self.band is not None:
            check_band(self.band, KINDS, self.level, self.draws)
        check_flags(
            joint=self.joint, clip=self.clip, weighted=self.weighted, force_trend=self.force_trend
        )
        return self if self.band else self._replace(draws=0)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualFit(Fit, EstimatedCurves):
    """What the results of both counterfactual estimators add to a `Correction`.

    Attributes
    ----------
    rows : int
        How many rows were used.
    dropped : int
        How many were left out, for a missing value or a weight of zero.
    dropped_by_column : dict
        For each column with missing values, how many rows lack it.
    effective_sizes : ndarray
        For each arm, (Σw)² / Σw² of its rows' weights w: how many equally weighted rows they are
        worth.
    overlap : Overlap
        The propensities, and the rows that give trouble.
    """

    inference: Estimate
    overlap: Overlap
    joint: bool
    weighted: bool
    levels: Levels
    effective_sizes: Floats
    first_settings: Mapping[str, Any]  # those of the call, before any `with_options`
    description: str  # of the rows and the models, for `methods`

    def __post_init__(self) -> None:
        if self.grid.axes[0].increasing is not None and not self.force_trend:
            check_ordering(self.grid, self.inference)
        super().__post_init__()

    @classmethod
    def of(
        cls, grid: Grid, arms: Estimate, adjusted: Adjusted, options: Options, **own: Any
    ) -> Self:
        rows, sizes = adjusted.sample.rows, adjusted.weighting.effective_sizes
        return cls(
            grid,
            arms.band(options.level, joint=options.joint),
            weights=precision_weights(grid, sizes) if options.weighted else None,
            bounds=(0, 1) if options.clip else None,
            notes=(band_note(options.band, options.level, options.draws), *adjusted.notes),
            rows=len(rows),
            dropped=rows.dropped,
            dropped_by_column=rows.missing,
            band=options.band,
            level=options.level,
            force_trend=options.force_trend,
            inference=arms,
            overlap=adjusted.overlap,
            joint=options.joint,
            weighted=options.weighted,
            levels=adjusted.sample.levels,
            effective_sizes=sizes,
            **own,
        )

    @property
    def settings(self) -> dict[str, Any]:
        """The options with which the same call gives this fit again, as `**fit.settings`.

        Its `rng` is the seed that was given or drawn, or the state that a generator was in.
        """
        return {
            **self.first_settings,
            "propensity_bound": self.overlap.bound,
            "trend": self.trends.get(self.grid.names[0]),
            "force_trend": self.force_trend,
            "joint": self.joint,
            "band": self.band,
        }

    def methods(self) -> str:
        """Describe this fit for the methods section of a paper.

        Returns
        -------
        str
            One paragraph on the target, rows, models, band, trend and software, with citations.
        """
        return paragraph(
            self.description,
            self._describe_grid(),
            describe_band(
                self.band,
                self.level,
                self.settings["draws"],
                joint=self.joint,
                arms=len(self.levels.labels),
            ),
            *self._describe_correction(),
            seed=self.settings["rng"],
        )

    def with_options(
        self, *, trend: Trend, joint: bool | None = None, force_trend: bool | None = None
    ) -> Self:
        """Correct the same estimate and draws in another way, without fitting again.

        Parameters
        ----------
        trend : "up", "down" or None
            The order of the arms to assume.
        joint : bool, optional
            Whether the level holds for all arms together. By default, as in this fit.
        force_trend : bool, optional
            Whether to impose a trend that the data contradict. By default, as in this fit.

        Returns
        -------
        CounterfactualFit
            A new result of the same kind.
        """
        joint, outcome = self.joint if joint is None else joint, self.grid.axes[-1]
        direction = trend_direction(trend, of_cdf=self._is_cdf)
        grid = Grid((self.levels.axis(direction), outcome))
        return replace(
            self,
            grid=grid,
            joint=joint,
            weights=precision_weights(grid, self.effective_sizes) if self.weighted else None,
            before=self.inference.band(self.level, joint=joint),
            force_trend=self.force_trend if force_trend is None else force_trend,
        )

    def difference(self, reference: Hashable | None = None) -> Difference:
        """Subtract one arm's curve from each of the others.

        Parameters
        ----------
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.

        Returns
        -------
        Difference
            With a simultaneous band of its own, and a test of no difference anywhere on the grid.
        """
        return Difference.of(self, self.inference, self._reference(reference), self.level)

    def ratio(self, reference: Hashable | None = None) -> Ratio:
        """Divide each other arm's curve by one arm's.

        Parameters
        ----------
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.

        Returns
        -------
        Ratio
            With a simultaneous band, which leaves out 1 where that of `difference` leaves out 0.
        """
        return Ratio.of(self, self.inference, self._reference(reference), self.level)

    def table(
        self, thresholds: ArrayLike | None = None, /, *, reference: Hashable | None = None
    ) -> pd.DataFrame:
        """Give each arm's estimate, with the differences and ratios, at points of the grid.

        Parameters
        ----------
        thresholds : array_like, optional
            Some of the grid's. By default, all.
        reference : level of the exposure, optional
            The arm that the others are compared with. By default, the first.

        Returns
        -------
        DataFrame
            The outcome; `quantity`, which is "estimate", "difference" or "ratio"; `arm`;
            `estimate`, `lower`, `upper` and `standard_error`. Each interval holds on its own.
        """
        points = self.grid.axes[-1].points
        table = self._table(points, self.inference, self.after.estimate, reference)
        if thresholds is None:
            return table
        wanted = onto(points.to_numpy(float), grid_points(thresholds, "thresholds"))
        if len(absent := np.setdiff1d(wanted, points)):
            raise ValueError(f"{absent[0]:g} is not on the grid; fit again with it in thresholds=")
        return table[table.iloc[:, 0].isin(wanted)].reset_index(drop=True)

    def pooled_with(self, others: Sequence[Self]) -> Self:
        """Return what `pool` does, for fits that it has found to match."""
        fits, band = [self, *others], self.band and "stabilized"
        fields = self._pooled(fits)
        draws, (generator, _) = self.settings["draws"], seeded(self.settings["rng"])
        arms = fields["inference"] = fields["inference"].with_draws(band, draws, generator)
        grid, sizes = fields["grid"], np.mean([fit.effective_sizes for fit in fits], axis=0)
        return replace(
            self,
            before=arms.band(self.level, joint=self.joint),
            weights=precision_weights(grid, sizes) if self.weighted else None,
            band=band,
            effective_sizes=sizes,
            notes=(
                band_note(band, self.level, draws),
                f"Pooled over {len(fits)} imputations; the next lines are those of the first",
                *self.notes[1:],
            ),
            description=f"{self.description} That describes the first of {len(fits)} imputed data "
            "sets, whose estimates and covariances we pooled by Rubin's rules.",
            **fields,
        )

    def _pooled(self, fits: Sequence[Self]) -> dict[str, Any]:
        """Return the fields of a pooled fit that depend on its kind."""
        if not all(fit.grid.axes[-1].points.equals(self.grid.axes[-1].points) for fit in fits):
            raise ValueError("the fits have different thresholds; give each the same thresholds=")
        return {"grid": self.grid, "inference": Estimate.pooled([fit.inference for fit in fits])}

    def _table(
        self, points: pd.Index, arms: Estimate, corrected: Floats, reference: Hashable | None
    ) -> pd.DataFrame:
        names = [show(label) for label in self.levels.labels]
        parts = [
            pointwise_table(arms, corrected, self.level).assign(
                quantity="estimate", arm=np.repeat(names, len(points))
            )
        ]
        for quantity in ("difference", "ratio") if len(names) > 1 else ():
            contrast = Contrast(arms, self._reference(reference), quantity == "ratio")
            labels = np.repeat(self._contrast_names(contrast.reference), len(points))
            part = pointwise_table(contrast, contrast.between(corrected), self.level)
            parts.append(part.assign(quantity=quantity, arm=labels))
        table = pd.concat(parts)[["quantity", "arm", *Band._fields, "standard_error"]]
        table.insert(0, self.grid.names[-1], np.resize(points, len(table)), allow_duplicates=True)
        return table.iloc[np.argsort(table.iloc[:, 0], kind="stable")].reset_index(drop=True)

    def _describe_grid(self) -> str:
        points = self.grid.axes[-1].points
        grid = f"{len(points):,} points from {show(points[0])} to {show(points[-1])}"
        return f"The grid had {grid if len(points) > 1 else f'one point, {show(points[0])}'}."

    def _test_notes(self) -> list[str]:
        return list(self.difference().notes[1:]) if len(self.levels.labels) > 1 else []

    def _finding(self) -> list[str]:
        heading, values = self._headline()
        lines = [
            heading + (f", with limits from the {100 * self.level:g}% band" if self.band else "")
        ]
        for arm, estimate, lower, upper in zip(
            self.levels.labels, values.estimate, *values.limits(), strict=True
        ):
            text = f"{estimate:.4g}" + (f" ({lower:.4g} to {upper:.4g})" if self.band else "")
            lines.append(
                f"  {self.levels.name} = {show(arm)}: {'unknown' if np.isnan(estimate) else text}"
            )
        return lines + self._test_notes()

    def _headline(self) -> tuple[str, Band]:
        """Return each arm's chance of passing the grid point where that is nearest to a half."""
        outcome = self.grid.axes[-1]
        at = np.nan_to_num(np.abs(self.after.estimate.mean(axis=0) - 0.5), nan=np.inf).argmin()
        values, point = self.after.map(lambda each: each[:, at]), show(outcome.points[at])
        return f"Probability that {outcome.name} > {point}", values.complement()

    def _reference(self, level: Hashable | None) -> int:
        if len(self.levels.labels) == 1:
            raise ValueError(
                "this fit has one group, so there is nothing to compare; give an exposure"
            )
        return 0 if level is None else position_of(level, self.levels.labels, "reference")

    def _contrast_names(self, reference: int) -> list[str]:
        labels = self.levels.labels
        return [f"{show(level)} vs {show(labels[reference])}" for level in labels.delete(reference)]
