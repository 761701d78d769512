"""A band for a user's own estimate, from its influence values or its resamples."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats, Integers, Seed, align, labels_of, real_array, with_levels_of
from monoband.correction.result import Correction
from monoband.errors import FitError
from monoband.grids.grid import Band
from monoband.grids.layout import Layout
from monoband.inference.band import KINDS, Simultaneous
from monoband.inference.critical import band_note, check_band
from monoband.inference.influence import Influence, degrees_of_freedom
from monoband.inference.process import Process, process_memory
from monoband.inference.units import Index, Units, inflation
from monoband.limits import check_memory
from monoband.tables.dtypes import as_pandas, settle
from monoband.tables.factors import listing


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class InferredCorrection(Correction):
    """A `Correction` whose band was built here."""

    deviation: Floats

    @property
    def standard_error(self) -> Any:
        """The standard error of the initial estimate, in that estimate's form."""
        return self._labelled(self.deviation)


class Inferred(NamedTuple):
    band: Band
    standard_error: Floats
    notes: tuple[str, ...]


def from_influence(
    given: Any,
    cluster: Any,
    layout: Layout,
    estimate: Floats,
    kind: str,
    level: float,
    draws: int,
    rng: Seed,
) -> Inferred:
    check_band(kind, KINDS, level, draws)
    given = as_pandas(given)
    stack = _Stack.of(given, "influence", layout, estimate)
    rows, cells = stack.values.shape
    units = _units(cluster, rows, labels_of(given)[:1])
    check_memory(process_memory(units.count, cells, draws), f"{cells:,} cells and {draws:,} draws")
    centre, unit = stack.values.mean(axis=0), stack.size()

    def scaled_by(factors: Floats) -> Influence:
        def at(index: Index) -> Floats:
            return ((stack.values[index] - centre) / unit * factors[index, None])[:, None]

        return Influence(at, (1, cells), units)

    shares = np.full(rows, 1 / rows)
    leverage = units.to_rows(units.sums(shares))
    process, contributions = scaled_by(shares * inflation(leverage)).simulate(
        draws, np.random.default_rng(rng)
    )
    process = process._replace(deviation=unit * process.deviation)
    note = f"From the influence values of {rows:,} rows"
    return stack.inferred(
        Simultaneous.of(process, kind, degrees_of_freedom(contributions)),
        level,
        unit * scaled_by(shares).standard_error(),
        (
            band_note(kind, level, draws),
            note + f", in {units.count:,} clusters" * units.are_clusters,
        ),
    )


def from_resamples(
    given: Any, cluster: Any, layout: Layout, estimate: Floats, kind: str, level: float
) -> Inferred:
    stack = _Stack.of(as_pandas(given), "resamples", layout, estimate)
    count, unit = len(stack.values), stack.size()
    check_band(kind, KINDS, level, count, "resamples")
    check_memory(3 * stack.values.size, f"{count:,} resamples of {stack.values.shape[1]:,} cells")
    errors = (stack.values - stack.estimate) / unit
    if np.linalg.norm(errors.mean(axis=0)) > 3 * np.linalg.norm(errors.std(axis=0)):
        raise ValueError("the resamples lie far from the estimate; they must be on its scale")
    process, degrees, notes = Process.of(errors[None]), None, []
    standard_error, deviation = unit * errors.std(axis=0, ddof=1), unit * process.deviation
    if cluster is not None:
        units = _units(cluster, np.size(cluster), ())
        # With no clusters' own errors to go by, their sizes say how unevenly they count.
        degrees = degrees_of_freedom(units.sums(np.ones((units.rows, 1))) ** 2) / 2
        deviation = deviation * units.correction**0.5
        notes.append(f"From resamples of {units.count:,} clusters")
    return stack.inferred(
        Simultaneous.of(process._replace(deviation=deviation), kind, degrees),
        level,
        standard_error,
        (band_note(kind, level, count, "resamples"), *notes),
    )


class _Stack(NamedTuple):
    """Rows of values for the entries of the estimate that are not missing."""

    name: str
    values: Floats
    estimate: Floats
    cells: np.ndarray  # where those entries lie on the flattened grid
    shape: tuple[int, ...]  # of the grid

    @classmethod
    def of(cls, given: Any, name: str, layout: Layout, estimate: Floats) -> "_Stack":
        if isinstance(given, list | tuple) and given and labels_of(as_pandas(given[0])):
            given = [np.asarray(layout.align(each, name)) for each in given]
        elif isinstance(given, pd.DataFrame) and layout.is_column:
            given = given.iloc[:, _entry_columns(given.columns, layout, name)]
        values = real_array(given, name, is_grid=False)
        shapes = [estimate.shape, estimate.shape[:1]] if layout.is_column else [estimate.shape]
        if values.shape[1:] not in shapes or len(values) < 2:
            raise ValueError(
                f"{name} must have two or more rows, each of the estimate's shape "
                f"{estimate.shape}, but has shape {values.shape}"
            )
        known = ~np.isnan(estimate.ravel())
        values, cells = values.reshape(len(values), -1), layout.cells.ravel()[known]
        values = values if known.all() else values[:, known]
        if len(faults := np.argwhere(~np.isfinite(values))):
            row, entry = faults[0]
            raise ValueError(
                f"{name} is missing or infinite in row {row}, at "
                f"{layout.grid.describe_cell(cells[entry])}"
            )
        return cls(name, values, estimate.ravel()[known], cells, layout.grid.shape)

    def size(self) -> float:
        """Return the largest range of a column, a unit in which squares cannot overflow."""
        if not (spread := float(np.ptp(self.values, axis=0).max())):
            raise FitError(f"the rows of {self.name} are all the same, so they give no band")
        return spread

    def inferred(
        self,
        simultaneous: Simultaneous,
        level: float,
        standard_error: Floats,
        notes: tuple[str, ...],
    ) -> Inferred:
        band = simultaneous.band(self.estimate, level)
        return Inferred(band.map(self._on_grid), self._on_grid(standard_error), notes)

    def _on_grid(self, values: Floats) -> Floats:
        placed = np.full(self.shape, np.nan)
        placed.ravel()[self.cells] = values.ravel()
        return placed


def _entry_columns(columns: pd.Index, layout: Layout, name: str) -> Integers:
    """Return the column for each entry of the estimate, matched by grid point or by label."""
    points = layout.grid.to_frame().iloc[layout.cells.ravel()]
    by_point = (
        pd.MultiIndex.from_frame(points) if points.shape[1] > 1 else pd.Index(points.iloc[:, 0])
    )
    # Default column numbers may be no labels at all, and neither are any beside a bare array.
    is_bare = not layout.labels and by_point.equals(pd.RangeIndex(len(points)))
    is_numbered = isinstance(columns, pd.RangeIndex) and columns.equals(pd.RangeIndex(len(columns)))
    readings = [np.arange(len(columns))] if is_numbered else []
    for labels in (by_point, *layout.labels[:1]):
        if labels.nlevels == columns.nlevels and len(labels) == len(columns) and columns.is_unique:
            positions = with_levels_of(columns, labels).get_indexer(labels)
            readings += [positions] if set(positions) == set(range(len(columns))) else []
    if not readings and is_bare:
        return np.arange(len(columns))
    if not readings or np.ptp(readings, axis=0).any():
        found = (
            "could be either the grid's points or"
            if readings
            else "are neither the grid's points nor"
        )
        raise ValueError(
            f"the columns of {name} ({listing(columns)}) {found} the estimate's rows; "
            "pass an array, with the columns in the estimate's order"
        )
    return readings[0]


def _units(cluster: Any, rows: int, labels: Any) -> Units:
    if cluster is None:
        return Units(rows)
    cluster = as_pandas(cluster)
    if np.shape(cluster) != (rows,):
        raise ValueError("cluster must hold one label for each observation")
    column = pd.Series(align(cluster, labels, "cluster and influence"))
    if (missing := (column := settle(column)).isna()).any():
        raise ValueError(f"cluster is missing in row {column.index[missing.argmax()]}")
    units = Units.of(rows, column.array)
    units.check_enough(for_band=True)
    return units
