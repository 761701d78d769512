"""The additive model beside R's mgcv, on the same data sets of the linear design."""

import numpy as np
import pandas as pd
from timing import duration, study, timed, timed_in_r

from monoband.simulation.pipeline.cases import Chunk
from monoband.simulation.pipeline.generating import generate_chunk
from monoband.simulation.summaries import mean, percent
from monoband.simulation.tables import with_error

REPLICATES = 200
# The default estimate and band alone, as a user would fit it.
CASE, DESIGN, FIT = study(
    "additive", design={"linear": True}, fit={"bands": ["multiplier"], "smoother": "spline"}
)
SETTINGS = CASE.settings


def table():
    return pd.DataFrame([row for n in (250, 1000) for row in compare(n)])


def compare(n):
    print(f"Beside mgcv, n = {n}", flush=True)
    stored = generate_chunk(CASE, Chunk(1, "mgcv", n, 1, REPLICATES)).to_pandas()
    data_sets, rng = [data for _, data in stored.groupby("replicate")], np.random.default_rng(1)

    def fit_all(some):
        return [FIT.estimate(data, rng, SETTINGS)["multiplier"] for data in some]

    fit_all(data_sets[:1])  # compiles, if need be
    fits, our_time = timed(lambda: fit_all(data_sets))
    answer, their_time = timed_in_r("mgcv", stored, SETTINGS["draws"])
    truth = np.array([
        [DESIGN.truth({curve.name: curve.grid}, data, SETTINGS) for curve in fit.curves]
        for fit, data in zip(fits, data_sets, strict=True)
    ])  # fmt: skip
    # Before monotone correction, since mgcv is not told the shapes.
    ours = np.moveaxis([[each.before for each in fit.components.values()] for fit in fits], 2, 0)
    theirs = answer.T.reshape(ours.shape)
    for name, (estimate, lower, upper), seconds in [
        ("monoband", ours, our_time),
        ("mgcv", theirs, their_time),
    ]:
        covered = ((lower <= truth) & (truth <= upper)).all(axis=-1)
        yield {
            "n": n,
            "Method": name,
            "Squared error × 1000": by_curve(
                mean, 1000 * ((estimate - truth) ** 2).mean(axis=-1), 2
            ),
            "Coverage (%)": by_curve(percent, covered, 1),
            "Mean width": by_curve(mean, (upper - lower).mean(axis=-1), 3),
            "Time per data set": duration(seconds / REPLICATES),
        }


def by_curve(statistic, values, digits):
    return " / ".join(with_error(*statistic(curve), digits) for curve in values.T)
