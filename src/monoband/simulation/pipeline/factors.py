"""The factors of a study, crossed."""

import json
import math
from itertools import product
from typing import Any, NamedTuple

from monoband.simulation.kit import RESERVED
from monoband.simulation.pipeline.validation import ConfigError, coerced

# Each is a column of some result table already, or a key beside the factors in a study's settings.
_TAKEN = RESERVED | {
    "reference", "measure", "difference", "mcse", "pairs", "curve", "truth", "se", "seconds",
    "parameter", "value", "index", "design", "fit", "key",
}  # fmt: skip
# These start the names of a curve's axes, and of a figure's working columns.
_PREFIXES = ("at_", "part_", "_")
MOST_CELLS = 20_000


class Level(NamedTuple):
    value: Any  # as the study's code gets it
    label: int | float | str  # as its tables have it


def levels_of(study: str, name: str, values: list[Any], schema: dict[str, Any]) -> list[Level]:
    """Return a factor's levels. Their labels are numbers if all are, and otherwise text."""
    if name in _TAKEN or name.startswith(_PREFIXES) or name.endswith("_mcse"):
        advice = "use sample_sizes" if name == "n" else "the results use that name"
        raise ConfigError(f"{study}.factors: a factor cannot be named {name!r}; {advice}")
    values = [coerced(value, schema) for value in values]
    kinds = set(map(type, values))
    labels: list[Any] = values if kinds == {int} else [_as_text(value) for value in values]
    labels = list(map(float, values)) if kinds in ({float}, {int, float}) else labels
    if len(set(labels)) < len(labels) or "" in labels:
        raise ConfigError(f"{study}.factors.{name}: the levels must be distinct, and none empty")
    return list(map(Level, values, labels))


def crossed(study: str, factors: dict[str, list[Level]]) -> list[dict[str, Level]]:
    """Return every combination of levels. The last factor changes fastest."""
    if (cells := math.prod(map(len, factors.values()))) > MOST_CELLS:
        raise ConfigError(
            f"{study}.factors: {cells:,} cells are more than the limit of {MOST_CELLS:,}"
        )
    return [dict(zip(factors, levels, strict=True)) for levels in product(*factors.values())]


def _as_text(value: Any) -> str:
    if value is None:
        return "none"  # since most programs take "null" for a missing value
    return value if isinstance(value, str) else json.dumps(value, default=str, ensure_ascii=False)
