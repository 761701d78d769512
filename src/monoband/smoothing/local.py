"""Local regression, as the weights that the fit at each grid point gives to the observations."""

from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats

# A local design whose correlation matrix has a smaller determinant counts as singular.
SINGULAR = 1e-12


def gaussian(distance: Floats) -> Floats:
    """Scaled so that each point's nearest observation has weight 1, and none underflows early."""
    squared = distance * distance
    return np.exp((squared.min(axis=-1, keepdims=True) - squared) / 2)


def invert_moments(moments: Floats) -> Floats:
    """The inverse of each grid point's moment matrix, NaN where it is singular."""
    length = np.sqrt(np.einsum("pii->pi", moments))
    length[length == 0] = 1
    scale = length[:, :, None] * length[:, None]
    correlation = moments / scale
    # If every observation is at the grid point itself, the slopes do not matter to the intercept.
    slopes = np.arange(1, moments.shape[1])
    correlation[:, slopes, slopes] = 1
    singular = ~(np.linalg.det(correlation) > SINGULAR)
    correlation[singular] = np.eye(moments.shape[1])
    with np.errstate(over="ignore"):
        inverse = np.linalg.inv(correlation) / scale
    inverse[singular | np.isinf(inverse).any(axis=(1, 2))] = np.nan
    return inverse


class LocalDesign(NamedTuple):
    """One weighted regression per grid point. The first term is the intercept."""

    kernel: Floats  # points × observations
    terms: Floats  # points × terms × observations

    def weights(self) -> Floats:
        """Points × observations: the weights of the intercept, NaN if it is undetermined."""
        weighted = self.terms * self.kernel[:, None]
        inverse = invert_moments(weighted @ self.terms.transpose(0, 2, 1))
        return (inverse[:, :1] @ weighted)[:, 0]
