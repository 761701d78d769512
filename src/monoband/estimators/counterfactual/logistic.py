"""Logistic regression that survives separation, where the fitted values run to 0 or 1."""

import numpy as np
from scipy.special import expit, log_expit

from monoband.arrays import Flags, Floats
from monoband.errors import FitError

MOST_STEPS = 200
MOST_HALVINGS = 50
# Of the log-likelihood. Under separation it is about the sum of the separated units' chances.
NEGLIGIBLE_GAIN = 1e-10


def fitted_probabilities(basis: Floats, outcome: Flags) -> Floats:
    """By Newton's method, with steps that are halved until the likelihood rises."""
    sign, log_odds = np.where(outcome, 1.0, -1.0), np.zeros(len(outcome))
    for _ in range(MOST_STEPS):
        miss = expit(-sign * log_odds)  # the chance of the outcome that did not occur
        deviation = np.sqrt(miss * expit(sign * log_odds))
        # Through QR, since the information matrix itself loses the separated units to rounding.
        inverse_root = np.linalg.pinv(np.linalg.qr(basis * deviation[:, None], mode="r"), 1e-13)
        score = (sign * miss) @ basis @ inverse_root
        step = basis @ (inverse_root @ score)
        before = log_expit(sign * log_odds)
        for _ in range(MOST_HALVINGS):
            gain = (log_expit(sign * (log_odds + step)) - before).sum()
            if gain > -NEGLIGIBLE_GAIN:
                log_odds += step
                break
            step /= 2
        if gain < NEGLIGIBLE_GAIN:
            return expit(log_odds)
    raise FitError("the logistic regression did not converge; use fewer covariates")
