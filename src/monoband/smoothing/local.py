"""The normal equations of a local regression at many grid points."""

import numpy as np

from monoband.arrays import Floats

# A local design whose correlation matrix has a smaller determinant counts as singular.
SINGULAR = 1e-12


def invert_moments(moments: Floats) -> Floats:
    """Return the inverse of each grid point's moment matrix, or NaN where it is singular."""
    lengths = np.sqrt(np.einsum("pii->pi", moments))
    lengths[lengths == 0] = 1
    scales = lengths[:, :, None] * lengths[:, None]
    with np.errstate(all="ignore"):
        correlations = moments / scales
        # If every observation is at the grid point, the slopes do not matter to the intercept.
        np.einsum("pii->pi", correlations)[:, 1:] = 1
        is_singular = ~(np.linalg.det(correlations) > SINGULAR)
        correlations[is_singular] = np.eye(moments.shape[1])
        inverses = np.linalg.inv(correlations) / scales
    inverses[is_singular | ~np.isfinite(inverses).all(axis=(1, 2))] = np.nan
    return inverses
