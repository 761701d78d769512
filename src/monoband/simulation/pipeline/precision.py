"""The Monte Carlo standard errors that a study wants, and those that it has."""

import csv
import fnmatch
import math
from collections.abc import Collection
from pathlib import Path

from monoband.simulation.pipeline.validation import ConfigError

# A summary says how many replicates these would take, unless the config has others for them.
USUAL_MCSE = {"coverage_corrected": 0.5, "*_coverage": 0.5}
# A Monte Carlo SE from fewer estimates than this may be small by chance.
FEWEST = 20


def wanted_errors(columns: Collection[str], wanted_mcse: dict[str, float]) -> dict[str, float]:
    """Return the wanted SE of each figure that a name matches. Names may have the wildcard *."""
    return {
        name: error
        for pattern, error in wanted_mcse.items()
        for name in fnmatch.filter(columns, pattern)
        if f"{name}_mcse" in columns
    }


def largest_errors(summary: Path, wanted_mcse: dict[str, float]) -> list[tuple[str, float, float]]:
    """Return each wanted figure, its largest Monte Carlo SE in any row, and the wanted SE.

    The largest is infinite while any row has too few estimates to tell.
    """
    with summary.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    wanted = wanted_errors(rows[0], wanted_mcse)
    for pattern in wanted_mcse:
        if not wanted or not (pattern in USUAL_MCSE or fnmatch.filter(wanted, pattern)):
            figures = ", ".join(wanted_errors(rows[0], {"*": 0}))
            raise ConfigError(f"wanted_mcse names {pattern!r}, but the figures are {figures}")

    def largest(column: str) -> float:
        if any(int(row["replicates"]) < FEWEST for row in rows):
            return math.inf
        return max((float(row[column]) for row in rows if row[column]), default=math.nan)

    return [(name, largest(f"{name}_mcse"), error) for name, error in wanted.items()]
