"""The first stage's residuals when whole clusters, not rows, are independent."""

import numpy as np

from monoband.arrays import Flags, Floats, Integers
from monoband.progress import batches

# A direction with less than this left to the residuals belongs to its cluster alone.
ABSORBED = 1e-8
BLOCK_ENTRIES = 1_000_000


def left_out_residuals(
    design: Floats, solver: Floats, residuals: Floats, codes: Integers
) -> tuple[Floats, Flags]:
    """Return each row's residual were its cluster left out, and flags for the coefficients.

    The residuals are (I - H)⁻¹ times the cluster's own, for its block H of the hat matrix. A
    coefficient is flagged if it cannot be fitted without some cluster.
    """
    order, sizes = np.argsort(codes, kind="stable"), np.bincount(codes)
    starts = np.cumsum(sizes) - sizes
    errors, is_lost = residuals.copy(), np.zeros(len(solver), bool)
    lengths = np.linalg.norm(solver, axis=1)
    for size in np.unique(sizes):
        alike = starts[sizes == size]
        for batch in batches(len(alike), BLOCK_ENTRIES // (size * len(solver)), "clusters"):
            rows = order[alike[batch, None] + np.arange(size)]
            # H lies in the span of the cluster's design, which is small even if the cluster is not.
            span, factor = np.linalg.qr(design[rows])
            to_coefficients = solver.T[rows].mT @ span
            leverages, directions = np.linalg.eigh(factor @ to_coefficients)
            is_absorbed = leverages > 1 - ABSORBED
            gains = np.where(is_absorbed, 0, leverages / (1 - leverages).clip(ABSORBED))
            along = directions.mT @ (span.mT @ residuals[rows, None])
            errors[rows] += (span @ (directions @ (gains[..., None] * along)))[..., 0]
            reached = np.abs(to_coefficients @ directions) * is_absorbed[:, None]
            is_lost |= reached.max(axis=(0, 2)) > 1e-6 * lengths
    return errors, is_lost
