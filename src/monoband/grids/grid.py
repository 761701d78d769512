"""A rectangular grid with named axes, and a curve or surface on it with its band."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from monoband.arrays import Floats
from monoband.isotonic.inputs import Direction
from monoband.limits import check_size

RESULT_COLUMNS = (
    "initial", "initial_lower", "initial_upper", "estimate", "lower", "upper",
    "centre", "supported", "derivative", "derivative_se", "grid_status",
)  # fmt: skip


class Band(NamedTuple):
    """An estimate and its limits, each an array of the grid's shape. NaN is a missing cell."""

    estimate: Floats
    lower: Floats | None = None
    upper: Floats | None = None

    def map(self, change: Callable[[Floats], Floats]) -> "Band":
        lower, upper = (None if limit is None else change(limit) for limit in self[1:])
        return Band(change(self.estimate), lower, upper)

    def limits(self) -> tuple[Floats, Floats]:
        """Return both limits, infinite on a side that has none."""
        shape = self.estimate.shape
        return (
            np.full(shape, -np.inf) if self.lower is None else self.lower,
            np.full(shape, np.inf) if self.upper is None else self.upper,
        )

    def complement(self) -> "Band":
        """Return one minus a band of probabilities, whose limits then change places."""
        estimate, lower, upper = self.map(lambda values: 1 - values)
        return Band(estimate, upper, lower)

    def widths(self) -> Floats:
        lower, upper = self.limits()
        return upper - lower


@dataclass(frozen=True, eq=False)
class Axis:
    """The points of one variable in their order, and how the function moves along them."""

    name: str
    points: pd.Index
    increasing: Direction = True
    steps: bool = False  # whether the function stays level between the points
    atoms: tuple[float, ...] = ()  # ends of the range beside which it may jump

    @property
    def is_continuous(self) -> bool:
        """Whether there are values between the points, as for numbers and times."""
        return self.points.dtype.kind in "iufmM" and self.points.is_monotonic_increasing

    def describe(self, direction: str | None = None) -> str:
        """Return the direction, in other words if they are given, and the points."""
        words = {True: "increasing", False: "decreasing", None: "no order"}
        direction = direction or words[self.increasing]
        if self.is_continuous and len(self.points) > 2:
            ends = " to ".join(show(point) for point in self.points[[0, -1]])
            return f"{direction} over {len(self.points)} points from {ends}"
        separator = ", " if self.increasing is None else " < "
        return f"{direction} over {separator.join(show(point) for point in self.points)}"


@dataclass(frozen=True, eq=False)
class Grid:
    """Every combination of the points of some axes."""

    axes: tuple[Axis, ...]

    def __post_init__(self) -> None:
        check_size(math.prod(self.shape))
        for name in self.names:
            if name in RESULT_COLUMNS or self.names.count(name) > 1:
                raise ValueError(f"the result would have two columns named {name!r}; rename one")

    @property
    def names(self) -> list[str]:
        return [axis.name for axis in self.axes]

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(axis.points) for axis in self.axes)

    @property
    def directions(self) -> list[Direction]:
        return [axis.increasing for axis in self.axes]

    def to_frame(self) -> pd.DataFrame:
        """Return one row per cell, the last axis varying fastest."""
        positions = np.indices(self.shape).reshape(len(self.axes), -1)
        return pd.DataFrame(
            {axis.name: axis.points[at] for axis, at in zip(self.axes, positions, strict=True)}
        )

    def describe_cell(self, flat_position: int | np.integer) -> str:
        positions = np.unravel_index(flat_position, self.shape)
        return ", ".join(
            f"{axis.name} = {show(axis.points[at])}"
            for axis, at in zip(self.axes, positions, strict=True)
        )


def by_axis(given: Mapping[Any, Any], names: Sequence[str]) -> dict[str, Any]:
    """Return an option for some of the axes, keyed by their names as text."""
    for name in given:
        if str(name) not in names:
            raise ValueError(f"there is no axis {name!r}; the axes are {', '.join(names)}")
    return {str(name): value for name, value in given.items()}


def show(point: object) -> str:
    return f"{point:.6g}" if isinstance(point, float | np.floating) else str(point)
