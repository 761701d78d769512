"""The steps that the distribution function and the survival curve take alike."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.estimators.adjustment.crossfitting import CrossFitting
from monoband.estimators.adjustment.flexible import Misfit, with_corrections
from monoband.estimators.adjustment.propensity import (
    Overlap,
    assess_overlap,
    fit_propensity,
    propensity_misfits,
)
from monoband.estimators.adjustment.sample import Sample, arm_levels, make_sample, position_of
from monoband.estimators.adjustment.weighting import Weighting, default_bound, weigh
from monoband.estimators.fit import Levels
from monoband.estimators.options import check_flags
from monoband.formulas.design import Columns, Design, make_design
from monoband.grids.grid import show
from monoband.inference.process import process_memory
from monoband.limits import check_memory
from monoband.tables.dtypes import as_frame
from monoband.tables.rows import Rows, take_rows


class Adjusted(NamedTuple):
    sample: Sample
    cross_fitting: CrossFitting
    weighting: Weighting
    overlap: Overlap
    notes: list[str]


@dataclass(frozen=True)
class Analysis:
    """The rows and the models' terms, known before any work so that too much can be refused."""

    rows: Rows
    levels: Levels
    designs: dict[str, Design]
    target: int | None
    splines: bool

    @classmethod
    def of(
        cls,
        data: pd.DataFrame,
        outcomes: Sequence[str],
        exposure: str | None,
        covariates: dict[str, str | Sequence[str] | None],
        *,
        sample_weight: str | None,
        cluster: str | list[str] | None,
        target: Any,
        splines: bool,
    ) -> "Analysis":
        """Read the table. `covariates` are by model, and None means the outcome model's."""
        check_flags(splines=splines)
        data = as_frame(data)
        shared = make_design(covariates["outcome"], data)
        designs = {
            model: shared if given is None or model == "outcome" else make_design(given, data)
            for model, given in covariates.items()
        }
        adjusted_for = (name for design in designs.values() for name in design.columns)
        roles = [
            *([name] for name in outcomes),
            [] if exposure is None else [exposure],
            adjusted_for,
        ]
        rows = take_rows(data, *roles, sample_weight=sample_weight, cluster=cluster)
        levels = arm_levels(rows, exposure)
        position = None if target is None else position_of(target, levels.labels, "target")
        return cls(rows, levels, designs, position, splines)

    def check_memory(
        self, points: int, draws: int, *, per_cell: float = 0, held_per_row: float = 0
    ) -> None:
        """Refuse a fit that is too large.

        For each cell, the outcome model keeps `per_cell` numbers, and `held_per_row` for each row.
        """
        rows, arms = len(self.rows), len(self.levels.labels)
        designs = {id(design): design for design in self.designs.values()}.values()
        corrected = [self.splines and isinstance(each, Columns) for each in designs]
        # The learners' features, and a basis for each corrected model, take as much again.
        terms = sum(
            design.width(self.rows) * (1 + is_corrected)
            for design, is_corrected in zip(designs, corrected, strict=True)
        )
        cells = arms * points
        per_row = 15 + 10 * arms + (4 + 3 * (arms - 1)) * terms + held_per_row * cells
        if any(corrected):  # Each fold's trees keep their own copy of the rows, as we measured.
            per_row += 80 + 10 * arms
        check_memory(
            rows * per_row
            + 6 * ((arms - 1) * terms) ** 2
            + process_memory(rows, cells, draws)
            + (25 + per_cell) * cells,
            f"{rows:,} rows, {arms} arms, {points:,} points, {terms:,} terms and {draws:,} draws",
        )

    def adjust(
        self,
        y: Floats,
        *within_ties: np.ndarray,
        misfits: Callable[[Sample], Iterable[Misfit]],
        propensity: Any,
        bound: float | None,
        folds: int,
        for_band: bool,
        rng: np.random.Generator,
    ) -> Adjusted:
        """Choose the terms, and weight the arms. `misfits` fits the outcome's own models."""
        if bound is not None and not 0 <= bound < 1 / len(self.levels.labels):
            limit = 1 / len(self.levels.labels)
            raise ValueError(f"propensity_bound must be in [0, {limit:.3g}), not {bound!r}")
        sample = make_sample(self.rows, y, self.levels, self.designs, *within_ties)
        sample.check_clusters(for_band=for_band)
        if self.splines:
            left = chain(propensity_misfits(propensity, sample), misfits(sample))
            sample = with_corrections(sample, left)
        cross_fitting = CrossFitting(sample, folds, rng)
        propensities = fit_propensity(propensity, sample, cross_fitting)
        bound = default_bound(sample) if bound is None else bound
        weighting = weigh(sample, propensities, bound, self.target)
        overlap, overlap_notes = assess_overlap(sample, propensities, bound, weighting)
        notes = [self.rows.note(), *self._target_note(), self._sizes_note(weighting)]
        if corrected := [model for model, each in sample.covariates.items() if each.is_corrected]:
            notes.append(f"Models corrected for curves or interactions: {', '.join(corrected)}")
        return Adjusted(sample, cross_fitting, weighting, overlap, notes + overlap_notes)

    def _target_note(self) -> list[str]:
        if self.target is None:
            return []
        return [
            f"Target: the units with {self.levels.name} = {show(self.levels.labels[self.target])}"
        ]

    def _sizes_note(self, weighting: Weighting) -> str:
        sizes = zip(self.levels.labels, weighting.effective_sizes, strict=True)
        listed = ", ".join(f"{show(arm)}: {size:,.0f}" for arm, size in sizes)
        heaviest = (weighting.weights / weighting.weights.sum(axis=1, keepdims=True)).max()
        return (
            f"Effective size of each arm: {listed}; heaviest row: {100 * heaviest:.2g}% of its arm"
        )
