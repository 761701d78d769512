"""Peak memory at the largest input that is accepted. Each case runs in a process of its own."""

import re
import resource
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd

import monoband as mb
from monoband.limits import MAX_CELLS, MAX_WORKING_BYTES

U = [f"u{number}" for number in range(1, 6)]
FEW_DRAWS = {"draws": 99}  # where more would take time and no memory
SAMPLED = {"sample_weight": "u5", "cluster": "site"}


class Constant:
    """A classifier that costs nothing, so that only the stored predictions count."""

    def fit(self, features, target):
        self.share = target.mean()

    def predict_proba(self, features):
        return np.tile([1 - self.share, self.share], (len(features), 1))


def at_limit(name, *arguments, **options):
    """Fewer rows are tried, in proportion to the memory that the refusal names, until it fits."""

    def run():
        rows = 20_000_000
        while True:
            try:
                getattr(mb, name)(table_of(rows), "y", *arguments, **options).to_frame()
                return f"{rows:,} rows"
            except ValueError as refusal:
                needed = float(re.search(r"([\d,.]+) GB of", str(refusal))[1].replace(",", ""))
                rows = int(rows * min(MAX_WORKING_BYTES / 1e9 / needed, 0.99))

    return run


def table_of(rows):
    rng = np.random.default_rng(1)
    data = pd.DataFrame({name: rng.random(rows, np.float32) for name in U}, copy=False)
    y = np.exp(data["u2"]) + np.sin(5 * data["u1"]) + rng.normal(size=rows)
    site = rng.integers(400, size=rows, dtype="i2")
    data = data.assign(y=np.abs(y), a=rng.random(rows) < 0.5, site=site)
    return data.assign(ten=(site % 10).astype("i1"), event=rng.random(rows) < 0.7)


def correction(*shape):
    def run():
        values = np.random.default_rng(1).normal(size=shape)
        values += np.linspace(0, 20, values.size).reshape(shape)
        values.flat[7] = np.nan
        weights = np.broadcast_to(2.0, shape)
        mb.correct(values, values - 1, values + 1, weights=weights, nan_policy="omit").to_frame()
        return f"{values.size:,} cells"

    return run


CASES = {
    # Its rows are taken in blocks, so the default thresholds would add time and a few megabytes.
    "`counterfactual_cdf`": at_limit("counterfactual_cdf", "a", U, thresholds=[1, 2, 3]),
    "… with one covariate and one threshold": at_limit(
        "counterfactual_cdf", "a", ["u1"], thresholds=[2]
    ),
    "… with a factor of 400 levels": at_limit("counterfactual_cdf", "a", "u1 + C(site)"),
    "… with a classifier": at_limit(
        "counterfactual_cdf", "a", ["u1"], outcome_model=Constant(), folds=2
    ),
    "… with 20,000 thresholds": at_limit(
        "counterfactual_cdf", "a", U, thresholds=np.linspace(0, 4, 20_000), **FEW_DRAWS
    ),
    "… with 5,000 thresholds and 100,000 draws": at_limit(
        "counterfactual_cdf", "a", U, thresholds=np.linspace(0, 4, 5000), draws=100_000
    ),
    "… with ten arms, weights and clusters": at_limit(
        "counterfactual_cdf", "ten", U[:2], thresholds=[1, 2, 3], **SAMPLED
    ),
    "`counterfactual_survival`, with weights and clusters": at_limit(
        "counterfactual_survival", "event", "a", U, times=[1, 2], **SAMPLED
    ),
    "`conditional_cdf`": at_limit("conditional_cdf", "u1", **FEW_DRAWS),
    "… with one grid point": at_limit(
        "conditional_cdf", "u1", at=[0.5], thresholds=[2], **FEW_DRAWS
    ),
    "… with two exposures": at_limit("conditional_cdf", U[:2], **FEW_DRAWS),
    "… with the bootstrap": at_limit("conditional_cdf", "u1", band="studentized"),
    "… with weights and clusters": at_limit("conditional_cdf", "u1", **SAMPLED, **FEW_DRAWS),
    "`additive_model`": at_limit("additive_model", "u1"),
    # The reckoning is for the most knots that could be chosen, so these cases take that many.
    "… with 44 knots": at_limit("additive_model", "u1", knots=44),
    "… with five curves of 33 knots, jointly": at_limit("additive_model", U, knots=33, joint=True),
    "… with a nonlinear term and that factor": at_limit(
        "additive_model", "u1", parametric="exp(b * u2) + C(site)", start={"b": 0.5}, knots=5
    ),
    "… with 40 knots and clusters": at_limit("additive_model", "u1", knots=40, cluster="site"),
    "`correct`, with a band, weights and a hole": correction(MAX_CELLS),
    "… in three dimensions": correction(500, 200, 200),
}


def measure(work):
    size = CASES[work]()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9
    print(work, size, peak, flush=True)
    return {"Work": work, "Largest input": size, "Peak memory": f"{peak:.1f} GB"}


def table():
    with ProcessPoolExecutor(1, get_context("forkserver"), max_tasks_per_child=1) as pool:
        return pd.DataFrame(pool.map(measure, CASES))
