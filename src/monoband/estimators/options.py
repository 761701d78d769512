"""Checks of the options that several estimators share."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from monoband.arrays import Floats, real_array
from monoband.tables.dtypes import widen


def check_flags(**flags: Any) -> None:
    for name, flag in flags.items():
        if not isinstance(flag, bool | np.bool_):
            raise ValueError(f"{name} must be True or False, not {flag!r}")


def grid_points(points: ArrayLike, name: str) -> Floats:
    """Return a user's grid as sorted, distinct numbers."""
    values = np.atleast_1d(real_array(points, name))
    if values.ndim != 1 or values.size == 0 or not np.isfinite(values).all():
        raise ValueError(f"{name} must be a list of one or more finite numbers")
    given = np.atleast_1d(points)
    return np.unique(widen(given) if given.dtype.kind == "f" else values)
