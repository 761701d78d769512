"""The paper's three panels: empirical distributions over the replicates, one curve per n."""

import math
import textwrap

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from monoband.simulation.panels import footnote, panel_grid, shared_legend, titles
from monoband.simulation.results import Results
from monoband.style import literal
from studies.paper.departures import departures

DASHES = ("-", (0, (5, 1.5)), (0, (4, 1.2, 1, 1.2)), (0, (2, 1.2)), (0, (1, 1)))
# The axis ends here in the longest-tailed curve, so that a few replicates do not squash the rest.
SHOWN = 0.99


def figure1(results: Results) -> Figure:
    return distribution_panels(results.replicates, rate="1/2", note=departures(1, results))


def figure2(results: Results) -> Figure:
    return distribution_panels(results.replicates, rate="2/5", note=departures(2, results))


def distribution_panels(replicates: pd.DataFrame, *, rate: str, note: str = "") -> Figure:
    """A row of panels for each case and variant. The discrepancy was scaled by n to the `rate`."""
    labels = {
        "scaled_discrepancy": rf"Scaled discrepancy $n^{{{rate}}}\,\max|\theta_n - \theta_n^*|$",
        "error_ratio": "Maximal error, initial ÷ projected",
        "width_ratio": "Maximal band width, initial ÷ projected",
    }
    fitted = replicates[replicates["status"] == "ok"]
    fitted = fitted.assign(row=titles(fitted, "scenario", "method", "variant"))
    groups = fitted.groupby("row", sort=False)
    figure, axes = panel_grid(groups.ngroups, len(labels), sharey="all")
    for panels, (title, group) in zip(axes, groups, strict=True):
        for ax, (measure, label) in zip(panels, labels.items(), strict=True):
            if measure in group and group[measure].notna().any():
                _draw_distributions(
                    ax, group, measure, fitted.groupby(["row", "n"])[measure].quantile(SHOWN).max()
                )
            ax.set_xlabel(label)
        prefix = f"{literal(str(title)).replace('d=', 'd = ')}\n" if groups.ngroups > 1 else ""
        panels[0].set_ylabel(f"{prefix}Share of replicates at or below")
    shared_legend(figure, axes[0, 0])
    fewest = fitted.groupby(["row", "n"]).size().min()
    footnote(
        figure,
        f"At least {fewest} replicates per curve, so a height's Monte Carlo SE is at most "
        f"{0.5 / math.sqrt(fewest):.3f}. "
        f"Axes end at the {100 * SHOWN:.0f}th percentile of the longest tail."
        + literal(f"\n{textwrap.fill(note, 150)}" if note else ""),
    )
    return figure


def _draw_distributions(ax: Axes, replicates: pd.DataFrame, measure: str, end: float) -> None:
    by_size = replicates.dropna(subset=measure).groupby("n")[measure]
    start = 0 if measure == "scaled_discrepancy" else 1
    span = max(end - start, 0.01)
    colours = colormaps["viridis"](np.linspace(0, 0.8, by_size.ngroups))
    for number, (n, values) in enumerate(by_size):
        x = np.r_[np.sort(values), start + 2 * span + values.max()]
        heights = np.r_[np.arange(1, len(values) + 1) / len(values), 1]
        ax.step(np.r_[x[0], x], np.r_[0, heights], where="post", color=colours[number],
                linestyle=DASHES[number % len(DASHES)], label=f"$n$ = {n}")  # fmt: skip
    ax.set(xlim=(start - 0.02 * span, start + span), ylim=(0, 1.02))
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 2.5, 5, 10]))
    ax.grid(color="0.92", linewidth=0.6)
    ax.text(0.98, 0.03, f"largest: {replicates[measure].max():.2f}", transform=ax.transAxes,
            ha="right", fontsize=7.5, color="0.3")  # fmt: skip
