"""Every arm's counterfactual risk of an outcome that has two values."""

from dataclasses import dataclass

import pandas as pd

from monoband.estimators.adjustment.answers import NOT_HAPPENED, word
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.estimators.fit import Levels
from monoband.grids.grid import show
from monoband.tables.factors import listing


def higher_value(outcome: pd.Series) -> pd.Index:
    """Return that one of the outcome's two values whose risk is wanted."""
    _, labels, are_ordered = Levels.of(outcome)
    higher = labels[1:] if are_ordered else labels[~labels.map(word).isin(NOT_HAPPENED)]
    if len(higher) != 1:
        raise ValueError(
            f"the outcome {outcome.name!r} has {listing(labels)}, so it is ambiguous whose risk "
            "is wanted; code that one as 1 and the other as 0"
        )
    return higher


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualRisk(CounterfactualFit):
    """Each arm's risk of the higher value, which is the only point on the outcome's axis.

    So `difference()` and `ratio()` compare risks, and `table()` has all three.
    """

    @property
    def quantity(self) -> str:
        outcome = self.grid.axes[-1]
        return f"risk of {outcome.name} = {show(outcome.points[0])}"

    @property
    def _is_cdf(self) -> bool:
        return False

    @property
    def _outcome(self) -> str:
        return f"the {self.quantity}"

    def _finding(self) -> list[str]:
        lines = [f"The {self.quantity}, with {100 * self.level:g}% intervals that each hold alone"]
        for row in self.table().itertuples():
            name = f"{self.levels.name} = {row.arm}" + f", {row.quantity}" * (
                row.quantity != "estimate"
            )
            lines.append(f"  {name}: {row.estimate:.4g} ({row.lower:.4g} to {row.upper:.4g})")
        return lines + self._test_notes()

    def _describe_grid(self) -> str:
        return ""

    def _describe_correction(self) -> list[str]:
        return super()._describe_correction() if self.trends else []
