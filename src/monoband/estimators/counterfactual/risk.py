"""Every arm's counterfactual risk of an outcome that has two values."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from monoband.correction.result import PlotKind, Slice
from monoband.estimators.adjustment.result import CounterfactualFit
from monoband.grids.grid import show
from monoband.style import COLOURS, literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class CounterfactualRisk(CounterfactualFit):
    """Each arm's risk of the higher value, which is the only point on the outcome's axis.

    So `difference()` and `ratio()` compare risks, and `table()` has all three.
    """

    @property
    def quantity(self) -> str:
        outcome = self.grid.axes[-1]
        return f"risk of {outcome.name} = {show(outcome.points[0])}"

    def plot(
        self, ax: "Axes | None" = None, *, kind: PlotKind | None = None, at: Slice | None = None
    ) -> "Axes":
        """Draw each arm's risk as a point, with the band's limits as a bar.

        Parameters
        ----------
        ax : Axes, optional
            Where to draw. By default, in a new figure.
        kind, at
            These have no effect on risks.

        Returns
        -------
        Axes
            Matplotlib's, on which you can draw further.
        """
        import matplotlib.pyplot as plt  # slow to import

        ax = ax or plt.subplots(layout="constrained")[1]
        arms, (estimate, lower, upper) = self.grid.axes[0], self.after.map(np.ravel)
        positions = np.arange(len(estimate))
        ax.plot(positions, estimate, "o", color=COLOURS[0])
        if lower is not None and upper is not None:
            ax.vlines(positions, lower, upper, color=COLOURS[0])
            ax.set_title(f"With {100 * self.level:g}% simultaneous limits", fontsize="medium")
        ax.set_xticks(positions, [literal(show(arm)) for arm in arms.points])
        ax.set(xlabel=literal(arms.name), ylabel=literal(self.quantity))
        ax.set(xlim=(-0.5, len(estimate) - 0.5), ylim=(0, None))
        return ax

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
