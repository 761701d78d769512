import numpy as np
from scipy.stats import beta

import monoband as mb
from monoband.simulation import Curve, Parameter


def estimate(data, rng, settings):
    responses = data.groupby("dose")["y"]
    events, patients = responses.sum(), responses.size()
    risk = events / patients
    error = np.sqrt(risk * (1 - risk) / patients)

    # Clopper and Pearson's intervals, adjusted so that they hold together.
    tail = (1 - settings["level"]) / 2 / len(risk)
    lower = np.where(events > 0, beta.ppf(tail, events, patients - events + 1), 0)
    upper = np.where(events < patients, beta.isf(tail, events + 1, patients - events), 1)

    return {
        "risk": Curve(mb.correct(risk, lower, upper, method=settings["correction"]), error),
        "difference": Parameter(risk.iloc[-1] - risk.iloc[0], np.hypot(*error.iloc[[0, -1]])),
    }
