"""Combining the fits to multiply imputed tables."""

from collections.abc import Iterable
from typing import TypeVar

from monoband.estimators.adjustment.result import CounterfactualFit

Result = TypeVar("Result", bound=CounterfactualFit)

# Fits that differ in one of these do not estimate the same thing, or not in the same way.
SHARED = (
    "target", "trend", "level", "joint", "sample_weight", "cluster", "cause", "event_value",
    "censored", "entry", "start",
)  # fmt: skip


def pool(fits: Iterable[Result]) -> Result:
    """Combine the fits to multiply imputed tables into one, by Rubin's rules.

    The initial estimates are averaged and corrected again. The spread between them is added to the
    covariance over the whole grid, so the band, the differences and every table allow for it. The
    limits are those of the default band.

    Parameters
    ----------
    fits : list of results
        Two or more from `counterfactual_cdf`, `counterfactual_survival` or
        `counterfactual_incidence`: the same call on each imputed table. If the outcome was imputed,
        give each call the same `thresholds`. Twenty imputations give a narrower band than five.

    Returns
    -------
    CounterfactualFit
        Of the same kind. Its `settings`, `overlap` and counts of rows are the first fit's.

    References
    ----------
    Rubin, D. B. (1987). *Multiple Imputation for Nonresponse in Surveys*. Wiley.

    Examples
    --------
    >>> import monoband as mb
    >>> import pandas as pd
    >>> data = pd.DataFrame({"arm": [0, 1] * 4, "ill": [0, 1, 0, 1, 1, 0, 0, None]})
    >>> fits = [mb.counterfactual_cdf(data.fillna(ill), "ill", "arm", []) for ill in (0, 1)]
    >>> mb.pool(fits).estimate.round(3).tolist()
    [[0.25], [0.625]]
    """
    listed = list(fits) if isinstance(fits, Iterable) else [fits]
    if len(listed) < 2 or not all(isinstance(each, CounterfactualFit) for each in listed):
        raise ValueError(
            "pool needs a list of two or more results of counterfactual_cdf, "
            "counterfactual_survival or counterfactual_incidence"
        )
    first = _estimand(listed[0])
    for number, fit in enumerate(listed[1:], 2):
        for name, own in _estimand(fit).items():
            if own != first[name]:
                raise ValueError(
                    f"the fits must all have the same {name}, but the first has {first[name]!r} "
                    f"and number {number} has {own!r}"
                    + "; give each the same start="
                    * (name == "start")
                )
    return listed[0].pooled_with(listed[1:])


def _estimand(fit: CounterfactualFit) -> dict[str, object]:
    return {
        "kind": type(fit).__name__,
        "columns": fit.grid.names,
        "event": getattr(fit, "event", None),
        "arms": fit.levels.labels.tolist(),
        **{name: fit.settings.get(name) for name in SHARED},
    }
