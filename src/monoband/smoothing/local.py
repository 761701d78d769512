"""Local polynomial regression, as weights that the fit gives to each observation."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from monoband.arrays import Floats
from monoband.progress import batches

Kernel = Callable[[Floats], Floats]

# A local design whose correlation matrix has a smaller determinant counts as singular.
SINGULAR = 1e-12
# Working arrays of this many entries stay in the processor's cache.
BATCH_ENTRIES = 32_000


def gaussian(distance: Floats) -> Floats:
    """Scaled so that each point's nearest observation has weight 1, and none underflows early."""
    squared = distance * distance
    return np.exp((squared.min(axis=-1, keepdims=True) - squared) / 2)


def epanechnikov(distance: Floats) -> Floats:
    return 0.75 * np.maximum(1 - distance * distance, 0)


class LocalDesign(NamedTuple):
    """One weighted regression per grid point. The first term is the intercept."""

    kernel: Floats  # points × observations
    terms: Floats  # points × terms × observations

    def weights(self) -> Floats:
        """Points × terms × observations: each coefficient's weights, NaN if undetermined."""
        weighted = self.terms * self.kernel[:, None]
        gram = weighted @ self.terms.transpose(0, 2, 1)
        length = np.sqrt(np.einsum("pii->pi", gram))
        length[length == 0] = 1
        scale = length[:, :, None] * length[:, None]
        correlation = gram / scale
        singular = ~(np.linalg.det(correlation) > SINGULAR)
        correlation[singular] = np.eye(gram.shape[1])
        with np.errstate(over="ignore"):
            inverse = np.linalg.inv(correlation) / scale
        inverse[singular] = np.nan
        return inverse @ weighted


def polynomial_design(
    x: Floats, at: Floats, bandwidth: float, degree: int, kernel: Kernel
) -> LocalDesign:
    """Polynomials in (x - point) / bandwidth."""
    distance = (x - at[:, None]) / bandwidth
    terms = np.ones((len(at), degree + 1, len(x)))
    for power in range(1, degree + 1):
        np.multiply(terms[:, power - 1], distance, out=terms[:, power])
    return LocalDesign(kernel(distance), terms)


def smoother(x: Floats, at: Floats, bandwidth: float, degree: int, kernel: Kernel) -> Floats:
    """Points × observations: the weights of the local polynomial estimate."""
    weights = np.empty((len(at), len(x)))
    for batch in batches(len(at), BATCH_ENTRIES // len(x), "smoothing"):
        weights[batch] = polynomial_design(x, at[batch], bandwidth, degree, kernel).weights()[:, 0]
    return weights


def coefficients(
    x: Floats, y: Floats, at: Floats, bandwidth: float, degree: int, kernel: Kernel
) -> Floats:
    """Points × terms: the Taylor coefficients of the local polynomial, in the units of x."""
    fitted = np.empty((len(at), degree + 1))
    for batch in batches(len(at), BATCH_ENTRIES // len(x), "smoothing"):
        fitted[batch] = polynomial_design(x, at[batch], bandwidth, degree, kernel).weights() @ y
    return fitted / bandwidth ** np.arange(degree + 1)
