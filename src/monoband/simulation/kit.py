"""What a study's functions take and return."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

Settings = Mapping[str, Any]
Row = dict[str, Any]

# A wheel holds the workflow inside the package, and a clone beside src/.
_PACKAGE = Path(__file__).parents[1]
WORKFLOW = _PACKAGE / "workflow"
if not WORKFLOW.is_dir():
    WORKFLOW = _PACKAGE.parents[1] / "workflow"
RULES = str(WORKFLOW / "rules" / "all.smk")


class Parameter(NamedTuple):
    """A scalar estimate. Without limits, its interval is the normal one at the study's level."""

    estimate: float
    standard_error: float = float("nan")
    lower: float | None = None
    upper: float | None = None


class Curve(NamedTuple):
    """The result of `correct`, with the standard error of the estimate that went in."""

    correction: Any
    standard_error: Any
