"""Logistic regression for two or more classes, which survives their separation."""

import numpy as np

from monoband.arrays import Flags, Floats
from monoband.estimators.adjustment.newton import maximize


def fitted_probabilities(basis: Floats, classes: Flags, weights: Floats) -> Floats:
    """Return the probabilities of highest likelihood, as classes × rows."""

    def newton_step(log_probabilities: Floats) -> Floats:
        probabilities = np.exp(log_probabilities)
        # A row's own class falls short by the others' probabilities, which keep their digits.
        residuals = np.where(classes, (probabilities * ~classes).sum(axis=0), -probabilities)
        inverse_root = np.linalg.pinv(_information_root(basis, probabilities, weights), 1e-13)
        score = ((weights * residuals[:-1]) @ basis).ravel() @ inverse_root
        step = np.zeros(classes.shape)
        step[:-1] = (inverse_root @ score).reshape(len(classes) - 1, -1) @ basis.T
        return step

    counted, start = classes * weights, np.full(classes.shape, -np.log(len(classes)))
    return np.exp(
        maximize(lambda at: counted * at, newton_step, start, "the logistic regression", _moved)
    )


def _moved(log_probabilities: Floats, step: Floats) -> Floats:
    """Add the step, and normalize each row's probabilities."""
    scores = log_probabilities + step
    scores -= scores.max(axis=0)
    return scores - np.log(np.exp(scores).sum(axis=0))


def _information_root(basis: Floats, probabilities: Floats, weights: Floats) -> Floats:
    """Return a root of the information by QR, which keeps the separated units' digits.

    The covariance of a row's class has a Cholesky factor in closed form, a column for each class.
    """
    free, terms = len(probabilities) - 1, basis.shape[1]
    remaining = np.cumsum(probabilities[::-1], axis=0)[::-1].clip(1e-150)
    root = np.empty((0, free * terms))
    for k in range(free):
        column = -probabilities[:-1]
        column[:k], column[k] = 0, remaining[k + 1]
        column *= np.sqrt(weights * probabilities[k] / (remaining[k] * remaining[k + 1]))
        block = (column.T[:, :, None] * basis[:, None]).reshape(len(basis), -1)
        root = np.asarray(np.linalg.qr(np.vstack([root, block]) if k else block, mode="r"))
    return root
