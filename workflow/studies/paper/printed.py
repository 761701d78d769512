"""The settings and the printed coverage (%) of Westling, van der Laan and Carone (2020)."""

import math

from monoband.simulation.summaries import percent

REPLICATES = 1000
ERROR_OF_NONE = percent([0] * REPLICATES).mcse  # of a share that the paper found to be nil
SAMPLE_SIZES = (100, 250, 500, 750, 1000)
FITTED_WINDOW = (
    "The paper does not give the window that study 2's grid spans, and ours was fitted to Table 2, "
    "so nearness to that table is not independent evidence."
)
_SHARED = {
    "level": 0.95, "band": "studentized", "correction": "projection", "trend": "as the truth",
}  # fmt: skip
# By study. The window is our choice.
SETTINGS: dict[int, dict[str, object]] = {
    1: {
        "outcome_law": "paper",
        "w1_probability": 0.5,
        "propensity": [0.5, 1, -2],
        "confounding": 1,
        "intercept": 0.2,
        "effect": -0.3,
        "w1_effect": 0,
        "w2_effect": -4,
        "variance": 0.3,
        "sd_slopes": [0, 0],
        "outcome_range": [0.1, 0.9],
        "outcome_model": "logit-normal",
        "outcome_covariates": ["w1", "w2"],
        "propensity_covariates": ["w1", "w2"],
        **_SHARED,
    },
    2: {
        "model": "paper",
        "exposure_shapes": [2, 3],
        "intercept": 0.5,
        "effect": 0.5,
        "centre": 1.2,
        "variance": 1,
        "window": [0.1, 0.9],
        "window_scale": "quantile",
        "mesh_exponent": 0.8,
        "mesh_factor": 1,
        "bandwidth": "mean-plugin",
        **_SHARED,
    },
}
TABLES: dict[int, dict[tuple[str, str], tuple[float, ...]]] = {
    1: {
        ("d=1", "initial"): (92.5, 94.1, 96.0, 94.5, 95.5),
        ("d=1", "monotone"): (92.5, 94.1, 96.0, 94.5, 95.5),
        ("d=2", "initial"): (93.9, 94.0, 95.0, 94.6, 94.9),
        ("d=2", "monotone"): (95.7, 95.9, 95.5, 95.3, 95.1),
    },
    2: {
        ("d=2", "initial"): (37.6, 64.9, 83.2, 86.3, 89.7),
        ("d=2", "monotone"): (60.8, 80.4, 90.3, 92.3, 93.9),
    },
}


def coverage(table: int, variant: str, band: str, n: int) -> float:
    """NaN at a sample size that the paper did not use."""
    return dict(zip(SAMPLE_SIZES, TABLES[table][variant, band], strict=True)).get(n, math.nan)


def gain(table: int, variant: str, n: int) -> float:
    return round(
        coverage(table, variant, "monotone", n) - coverage(table, variant, "initial", n), 1
    )


def monte_carlo_error(percentage: float) -> float:
    """The paper gives none. This is the binomial one for its number of replicates."""
    return math.sqrt(percentage * (100 - percentage) / REPLICATES)
