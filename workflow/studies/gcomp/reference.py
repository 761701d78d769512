"""Study 1's estimator as the paper writes it, on statsmodels. Every run holds the library to it.

The study `choices` uses it too, with one `choice` that reads the paper in another way.
"""

import numpy as np
import pandas as pd
from scipy.optimize import isotonic_regression
from scipy.special import logit
from scipy.stats import fisher_exact, norm
from statsmodels.discrete.discrete_model import Logit
from statsmodels.regression.linear_model import OLS

from monoband.arrays import Floats
from monoband.estimators.counterfactual.result import CounterfactualCDF
from monoband.simulation import FitError, Row, Settings
from studies.paper.agreement import largest_gap

DRAWS = 2000
FALSE_ALARM = 1e-7
ROUNDING = 2e-9


def aipw(
    data: pd.DataFrame, thresholds: Floats, settings: Settings, choice: str | None = None
) -> tuple[Floats, Floats]:
    """Return the estimate as arms × thresholds, and its influence as arms × rows × thresholds.

    θₐ(t) is the mean of 1(A = a) / g(a | W) × [1(Y ≤ t) − Q(t | a, W)] + Q(t | a, W).
    """
    exposed, below = propensity(data, settings), data[["y"]].to_numpy() <= thresholds
    g = np.where(data["a"], exposed, 1 - exposed)  # of each row's own arm
    estimates, influence = [], []
    for arm in (0, 1):
        q = outcome_regression(data, arm, thresholds, settings, choice)
        weights, residuals = (data[["a"]].to_numpy() == arm) / g[:, None], below - q
        if choice == "normalised":
            weights /= weights.mean()
        terms = weights * residuals + q
        estimates.append(terms.mean(axis=0))
        if choice == "normalised":  # the weights' own mean then adds no error
            terms -= weights * (weights * residuals).mean(axis=0)
        influence.append(terms - terms.mean(axis=0))
    return np.array(estimates), np.array(influence)


def propensity(data: pd.DataFrame, settings: Settings) -> Floats:
    """Return g(1 | W), by logistic regression."""
    x = _design(data, settings["propensity_covariates"])
    model = Logit(data["a"].to_numpy(), x).fit(disp=False, warn_convergence=False)
    if not model.mle_retvals["converged"]:
        raise FitError("the propensity model has no maximum")
    return model.predict()


def outcome_regression(
    data: pd.DataFrame, arm: int, thresholds: Floats, settings: Settings, choice: str | None
) -> Floats:
    """Return Q(t | a, W) as rows × thresholds, by least squares of logit Y with normal errors."""
    columns, rows = [*settings["outcome_covariates"], "a"], data
    if choice == "by arm":
        columns, rows = columns[:-1], data[data["a"] == arm]
    model = OLS(logit(rows["y"].to_numpy()), _design(rows, columns)).fit()
    errors = logit(thresholds) - model.predict(_design(data.assign(a=arm), columns))[:, None]
    if choice == "residuals":
        return np.searchsorted(np.sort(model.resid), errors, "right") / len(rows)
    return norm.cdf(errors, scale=np.sqrt(model.scale))


def check(
    fits: dict[str, CounterfactualCDF],
    data: pd.DataFrame,
    rng: np.random.Generator,
    settings: Settings,
) -> Row:
    """Compare the estimate, its standard error, its projection for d = 1, and the band's level."""
    if settings["outcome_model"] != "logit-normal":
        return {}
    fit, joint = fits["d=1"], fits["d=2"].before
    # The library takes outcomes that are a rounding error apart for one, with one threshold.
    thresholds = fit.grid.axes[1].points
    nearest = thresholds.get_indexer(data["y"], method="nearest", tolerance=ROUNDING)
    data = data.assign(y=np.where(nearest < 0, data["y"], thresholds[nearest]))
    estimate, influence = aipw(data, thresholds.to_numpy(), settings)
    standard_error = np.sqrt((influence**2).mean(axis=1) / len(data))
    found = {
        "estimate_gap": largest_gap("estimate", fit.before.estimate, estimate),
        "standard_error_gap": largest_gap("standard error", fit.standard_error, standard_error),
    }
    if settings["correction"] == "projection":
        projected = np.array([isotonic_regression(arm).x for arm in estimate])
        found["projection_gap"] = largest_gap("projection", fit.after.estimate, projected)
    if settings["band"] in ("studentized", "fixed"):
        errors = rng.standard_normal((DRAWS, len(data))) @ influence
        is_inside = np.abs(errors) <= len(data) * joint.widths()[:, None] / 2
        found["draws_inside_band"] = _checked_share(is_inside.all(axis=(0, 2)).mean(), settings)
    return found


def _checked_share(share: float, settings: Settings) -> float:
    """The band rests on other draws than ours, so the two shares differ as two samples do."""
    draws, level = settings["draws"], settings["level"]
    outside = np.array([draws - np.ceil(level * (draws + 1)) + 1, (1 - share) * DRAWS]).round()
    if fisher_exact([outside, [draws, DRAWS] - outside]).pvalue < FALSE_ALARM:
        raise ArithmeticError(
            f"the band holds {share:.1%} of the reference's draws, not {level:.0%}"
        )
    return share


def _design(data: pd.DataFrame, columns: list[str]) -> Floats:
    return np.column_stack([np.ones(len(data)), data[columns].to_numpy(float)])
