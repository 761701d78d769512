"""What a correction found and did."""

import math
from dataclasses import dataclass, field

import numpy as np

from monoband.grids.grid import Band, Grid
from monoband.isotonic.inputs import Bounds, check_bounds
from monoband.isotonic.order import count_violations, running_maximum

NOTHING_FITS = "No monotone function fits inside the initial band"


@dataclass(frozen=True, repr=False)
class Summary:
    """The figures of a correction. Those of the band are None without one.

    Attributes
    ----------
    finding : tuple of str
        The lines with which an estimator's summary opens.
    missing : int
        How many cells are holes.
    violations : dict
        For each ordered axis, how many neighbouring pairs were out of order.
    moved : int
        How many values of the estimate changed.
    largest_move : float
        The largest absolute change.
    mean_move : float
        The mean absolute change, over all cells.
    max_width : (float, float)
        The band's largest width, before and after.
    mean_width : (float, float)
        Its mean width, before and after.
    admits_monotone : bool
        Whether any monotone function lies inside the initial band.
    """

    grid: Grid
    method: str
    missing: int
    violations: dict[str, int]
    moved: int
    largest_move: float
    mean_move: float
    initial_range: float
    max_width: tuple[float, float] | None
    mean_width: tuple[float, float] | None
    admits_monotone: bool | None
    notes: tuple[str, ...]
    finding: tuple[str, ...] = ()
    assumptions: dict[str, str] = field(default_factory=dict)  # by axis, in the user's terms

    def __repr__(self) -> str:
        cells = math.prod(self.grid.shape) - self.missing
        holes = f", {self.missing:,} missing" if self.missing else ""
        name = "Block estimate" if self.method == "block" else self.method.capitalize()
        lines = [*self.finding, f"{name} of {cells:,} grid points{holes}"]
        for axis in self.grid.axes:
            count = self.violations.get(axis.name)
            found = "" if count is None else f"; violations: {count:,}"
            order = axis.describe(self.assumptions.get(axis.name))
            lines.append(f"  {axis.name}: {order}{found}")
        lines.append(
            f"Values moved: {self.moved:,}, by at most {self.largest_move:.3g} and on average "
            f"{self.mean_move:.3g} (the initial values span {self.initial_range:.3g})"
        )
        if self.max_width and self.mean_width:
            lines.append("Largest band width: {:.4g} before, {:.4g} after".format(*self.max_width))
            lines.append("Mean band width: {:.4g} before, {:.4g} after".format(*self.mean_width))
        if self.admits_monotone and self.violations:
            lines.append("A monotone function fits inside the initial band.")
        elif self.admits_monotone is False:
            lines.append(
                f"{NOTHING_FITS}: the band or the stated order is wrong, and the corrected band "
                "should not be trusted."
            )
        return "\n".join([*lines, *self.notes])


def admits_monotone(grid: Grid, band: Band, bounds: Bounds = None) -> bool:
    """Return whether a monotone function fits in the band, by trying the lowest one."""
    (lower, upper), (low, high) = band.limits(), check_bounds(bounds)
    lowest = np.fmax(running_maximum(lower, grid.directions), low)
    return not (lowest > np.fmin(upper, high)).any()


def summarize(
    grid: Grid, before: Band, after: Band, bounds: Bounds, method: str, notes: tuple[str, ...]
) -> Summary:
    moves = np.abs(after.estimate - before.estimate)
    limits = (before.lower is not None) + (before.upper is not None)
    old, new = before.widths(), after.widths()
    return Summary(
        grid=grid,
        method=method,
        missing=int(np.isnan(before.estimate).sum()),
        violations={
            axis.name: count_violations(before.estimate, number, axis.increasing)
            for number, axis in enumerate(grid.axes)
            if axis.increasing is not None
        },
        moved=int((moves > 0).sum()),
        largest_move=float(np.nanmax(moves)),
        mean_move=float(np.nanmean(moves)),
        initial_range=float(np.nanmax(before.estimate) - np.nanmin(before.estimate)),
        max_width=(float(np.nanmax(old)), float(np.nanmax(new))) if limits == 2 else None,
        mean_width=(float(np.nanmean(old)), float(np.nanmean(new))) if limits == 2 else None,
        admits_monotone=admits_monotone(grid, before, bounds) if limits else None,
        notes=notes,
    )
