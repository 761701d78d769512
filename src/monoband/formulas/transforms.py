"""The functions that only a formula's terms may use: factors, splines and the like."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from formulaic import transforms
from formulaic.transforms.contrasts import SumContrasts, TreatmentContrasts

from monoband.formulas.tree import Scope, Transform
from monoband.tables.dtypes import composed
from monoband.tables.factors import as_factor, check_factor, distinct_labels, listing

MAX_LEVELS = 500
MAX_DEGREE = 25


class Contrast(NamedTuple):
    kind: str
    reference: Any = None


def factor(node: Transform, scope: Scope) -> Any:
    """Return `C(x)`, which takes any values as the levels of a factor."""
    values = pd.Series(node.operands[0].evaluate(scope), name=node.operands[0].label)
    if values.isna().any():
        raise ValueError(f"the term {node.label} is not defined in every row")
    if "levels" not in node.learned:
        values = values.astype("category")  # which says that it is meant as a factor
        check_factor(values, MAX_LEVELS)
        node.learned["levels"] = _levels(node, distinct_labels(values))
    coded = as_factor(values, node.learned["levels"]).reset_index(drop=True)
    return transforms.C(coded, _contrasts(node, node.learned["levels"].categories))


def basis(node: Transform, scope: Scope) -> Any:
    """Return `bs`, `cr`, `poly`, `center` or `scale`, as Formulaic defines them."""
    values = node.operands[0].as_numbers(scope)
    if not np.isfinite(values).all():
        raise ValueError(f"{node.operands[0].label} is not finite in every row")
    if node.name == "poly" and not node.learned and len(np.unique(values)) <= width(node):
        raise ValueError(f"{node.label} needs more distinct values than its degree")
    try:
        # `_state` is Formulaic's documented way to hand a transform its memory.
        result = transforms.TRANSFORMS[node.name](values, **node.options, _state=node.learned)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"cannot evaluate {node.label}: {error}") from None
    node.learned["fitted"] = True
    return result


def width(node: Transform) -> int:
    """Return an upper bound on the number of columns of a basis."""
    degree = node.options.get("degree", 1 if node.name == "poly" else 3)
    knots, df = node.options.get("knots") or [], node.options.get("df") or 0
    if not (isinstance(degree, int) and 0 <= degree <= MAX_DEGREE):
        raise ValueError(f"the degree in {node.label} must be a whole number up to {MAX_DEGREE}")
    if not (isinstance(df, int) and isinstance(knots, list)):
        raise ValueError(f"in {node.label}, df must be a whole number and knots a list")
    if node.name in ("bs", "cr"):
        return max(df, len(knots) + degree + 1)
    return degree if node.name == "poly" else 1


class Signature(NamedTuple):
    function: Callable[[Transform, Scope], Any]
    options: tuple[str, ...] = ()  # in the order in which they may follow the column


_BOUNDS = ("lower_bound", "upper_bound")
TRANSFORMS = {
    "C": Signature(factor, ("contrasts", "levels")),
    "bs": Signature(
        basis, ("df", "knots", "degree", "include_intercept", *_BOUNDS, "extrapolation")
    ),
    "center": Signature(basis),
    "cr": Signature(basis, ("df", "knots", *_BOUNDS, "constraints", "extrapolation")),
    "poly": Signature(basis, ("degree", "raw")),
    "scale": Signature(basis, ("center", "scale", "ddof")),
}
CONTRASTS = {"Treatment": "treatment", "contr.treatment": "treatment", "contr.sum": "sum"}


def _levels(node: Transform, found: pd.CategoricalDtype) -> pd.CategoricalDtype:
    """Return the levels that occur, in the order of the option `levels` if it is given."""
    if (stated := node.options.get("levels")) is None:
        return found
    occurring = found.categories.tolist()
    if not isinstance(stated, list) or any(label not in stated for label in occurring):
        raise ValueError(f"the levels in {node.label} must list {listing(found.categories)}")
    return pd.CategoricalDtype(list(dict.fromkeys(each for each in stated if each in occurring)))


def _contrasts(node: Transform, levels: pd.Index) -> Any:
    match node.options.get("contrasts"):
        case None | Contrast("treatment", None):
            return None
        case Contrast("sum", None):
            return SumContrasts()
        case Contrast("treatment", reference) if composed(reference) in levels.tolist():
            return TreatmentContrasts(base=composed(reference))
    raise ValueError(
        f"the contrasts in {node.label} must be contr.sum, or Treatment(level) with one of "
        f"{listing(levels)}"
    )
