"""Poor overlap on real rows: LaLonde's trainees beside a survey of the whole US labour force.

The rows are those of Dehejia and Wahba (1999), from the package causaldata. Each data set resamples
them and draws the treatment from a fitted model, so it has no effect.
"""

from functools import cache

import numpy as np
import pandas as pd

from monoband import counterfactual_cdf
from monoband.arrays import Floats

COVARIATES = ["age", "educ", "black", "hisp", "marr", "nodegree", "re74", "re75"]


def generate(n: int, rng: np.random.Generator) -> pd.DataFrame:
    people = _people()
    drawn = people.iloc[rng.integers(len(people), size=n)].reset_index(drop=True)
    return drawn.assign(a=1 * (rng.random(n) < drawn.pop("propensity")))


def cdf(y: Floats) -> Floats:
    earnings = np.sort(_people()["y"])
    return np.searchsorted(earnings, y, "right") / len(earnings)


@cache
def _people() -> pd.DataFrame:
    from causaldata import cps_mixtape, nsw_mixtape  # which no other study needs

    trainees = nsw_mixtape.load_pandas().data.query("treat == 1")
    both = pd.concat([trainees, cps_mixtape.load_pandas().data], ignore_index=True)
    fit = counterfactual_cdf(
        both, "re78", "treat", COVARIATES, thresholds=[0], target=1, splines=False, band=None
    )
    people = both[COVARIATES].assign(y=both["re78"], propensity=fit.overlap.propensity)
    return people.astype(float)
