"""The complete rows of a study with a few arms, in an order of their own."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from monoband.arrays import Flags, Floats, Integers, align, real_array
from monoband.errors import FitError
from monoband.estimators.fit import Levels
from monoband.formulas.design import Columns, Design, Matrix
from monoband.grids.grid import show
from monoband.inference.units import Units
from monoband.tables.dtypes import settle_labels
from monoband.tables.factors import listing
from monoband.tables.rows import Rows

MOST_ARMS = 20

Model = TypeVar("Model")


@dataclass(frozen=True)
class Covariates:
    """What one of the models adjusts for."""

    model: str
    matrix: Matrix
    rows: Rows
    design: Design
    order: Integers
    basis: Floats  # which spans the intercept, the terms and any corrections
    is_corrected: bool = False
    fits: dict[Hashable, Any] = field(default_factory=dict, init=False)

    @property
    def listed(self) -> list[str]:
        """The columns, if they were given as a list."""
        return self.design.columns if isinstance(self.design, Columns) else []

    def fitted(self, name: Hashable, fit: Callable[[Floats], Model]) -> Model:
        """Return `fit(basis)`, which is kept in case its residuals ask for no correction."""
        if name not in self.fits:
            self.fits[name] = fit(self.basis)
        return self.fits[name]

    def columns(self) -> pd.DataFrame:
        """Return the listed columns as they were in the data."""
        return self.rows.table[self.listed].iloc[self.order]


def orthogonal_basis(values: Floats) -> Floats:
    """Return orthogonal columns of unit mean square that span an intercept and these terms."""
    spans = np.ptp(values, axis=0)
    design = np.ones((len(values), 1 + np.count_nonzero(spans)))
    standard = design[:, 1:]
    standard[:] = values[:, spans > 0]
    standard -= standard.mean(axis=0)
    standard /= spans[spans > 0]  # first, so that the squares below cannot overflow
    standard /= standard.std(axis=0)
    directions, lengths, _ = np.linalg.svd(design, full_matrices=False)
    return directions[:, lengths > 1e-10 * lengths[0]] * np.sqrt(len(design))


@dataclass(frozen=True)
class Sample:
    """Rows are sorted by outcome, so that their order in the data does not affect the draws."""

    outcome: Floats
    arm: Integers  # the position of each row's exposure among the levels
    levels: Levels
    weights: Floats  # from the sampling design, with mean 1
    units: Units
    covariates: dict[str, Covariates]  # by model
    rows: Rows
    order: Integers  # takes those rows to these

    @property
    def for_outcome(self) -> Covariates:
        return self.covariates["outcome"]

    @property
    def for_propensity(self) -> Covariates:
        return self.covariates["propensity"]

    @property
    def for_censoring(self) -> Covariates:
        return self.covariates["censoring"]

    @cached_property
    def arms(self) -> Flags:
        """Arms × rows."""
        return self.arm == np.arange(len(self.levels.labels))[:, None]

    @property
    def positions(self) -> Integers:
        """Of these rows in the data."""
        return self.rows.positions[self.order]

    def check_clusters(self, *, for_band: bool) -> None:
        for label, arm in zip(self.levels.labels, self.arms, strict=True):
            who = f"the arm {self.levels.name} = {show(label)}"
            self.units.check_enough(for_band=for_band, among=arm, who=who)

    def probabilities(self, given: Any, name: str, columns: tuple[int, ...] = ()) -> Floats:
        """Return these rows of a user's predictions for the whole table, once checked."""
        labels = self.rows.labels
        values = real_array(align(given, [labels], f"{name} and the data"), name)
        shape = (len(labels), *columns)
        if values.shape not in (shape, columns):
            raise ValueError(f"{name} must have shape {shape}, not {values.shape}")
        values = np.broadcast_to(values, shape)[self.positions]
        if len(faults := np.argwhere(~((values >= 0) & (values <= 1)))):
            row = labels[self.positions[faults[0, 0]]]
            raise ValueError(f"{name} is not a probability in row {row}")
        return values


def arm_levels(rows: Rows, exposure: str | None) -> Levels:
    if exposure is None:
        return Levels("group", pd.Index(["all"]), False)
    column = rows.table[exposure]
    if (count := column.nunique()) > MOST_ARMS:
        raise ValueError(
            f"the exposure {exposure!r} must take from two values to {MOST_ARMS}, but takes "
            f"{count:,}; group them into arms"
        )
    levels = Levels.of(column)
    if count < 2:
        raise FitError(
            f"the exposure {exposure!r} must take two values or more, but takes only "
            f"{listing(levels.labels)}"
        )
    return levels


def position_of(level: Any, labels: pd.Index, role: str) -> int:
    """Return the position of the level that an option names."""
    named = settle_labels([level], among=labels).tolist() if pd.api.types.is_scalar(level) else []
    if not named or pd.isna(level) or named[0] not in labels.tolist():
        raise ValueError(
            f"{role} must be a level of the exposure, one of {listing(labels)}, not {level!r}"
        )
    return labels.tolist().index(named[0])


def arms_of(rows: Rows, levels: Levels) -> Integers:
    """Return the position of each row's exposure among the levels."""
    if len(levels.labels) == 1:
        return np.zeros(len(rows), int)
    return levels.labels.get_indexer(rows.table[levels.name])


def make_sample(
    rows: Rows, y: Floats, levels: Levels, designs: dict[str, Design], *within_ties: np.ndarray
) -> Sample:
    arm = arms_of(rows, levels)
    # Models that share their covariates share these arrays too.
    distinct = {id(design): design for design in designs.values()}
    matrices = {key: design.matrix(rows) for key, design in distinct.items()}
    order = np.argsort(y)
    if not np.diff(y[order]).all():  # only ties need the slower sort
        terms = (term for matrix in reversed(matrices.values()) for term in matrix.values.T)
        order = np.lexsort((*rows.tie_breakers, *terms, arm, *within_ties, y))
    matrices = {key: each._replace(values=each.values[order]) for key, each in matrices.items()}
    bases = {key: orthogonal_basis(each.values) for key, each in matrices.items()}
    covariates = {
        model: Covariates(model, matrices[id(design)], rows, design, order, bases[id(design)])
        for model, design in designs.items()
    }
    return Sample(
        y[order],
        arm[order],
        levels,
        np.ones(len(y)) if rows.weights is None else rows.weights[order],
        Units.of(len(y), None if rows.clusters is None else rows.clusters[order]),
        covariates,
        rows,
        order,
    )
