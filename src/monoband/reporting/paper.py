"""The coverage printed in Westling, van der Laan and Carone (2020), in percent."""

import math

REPLICATES = 1000
SAMPLE_SIZES = (100, 250, 500, 750, 1000)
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


def monte_carlo_error(percentage: float) -> float:
    """The paper gives none. This is the binomial one for its number of replicates."""
    return math.sqrt(percentage * (100 - percentage) / REPLICATES)
