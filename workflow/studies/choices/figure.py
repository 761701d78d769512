"""A map of choices × claims for each study."""

import textwrap

import numpy as np
from matplotlib.figure import Figure

from monoband.simulation.panels import footnote
from monoband.simulation.results import Results
from monoband.style import literal
from studies.choices.distances import CAPTION, distances
from studies.paper.verdicts import DIFFERS

DARKEST = 8


def draw(results: Results) -> Figure:
    table = distances(results)
    table["row"] = table["method"].where(
        table["scenario"] == table.groupby("study")["scenario"].transform("first"),
        table["scenario"],
    )
    studies = table.groupby("study")
    heights = studies["row"].nunique()
    figure = Figure(
        figsize=(11, 0.3 * heights.sum() + 1.3 * len(heights) + 0.8), layout="constrained"
    )
    axes = figure.subplots(len(heights), squeeze=False, height_ratios=heights)[:, 0]
    for ax, (study, own) in zip(axes, studies, strict=True):
        rows, claims = own["row"].unique(), own.drop_duplicates("claim")
        values = own["distance"].to_numpy().reshape(len(rows), -1)
        ax.imshow(values, cmap="Oranges", vmin=0, vmax=DARKEST, aspect="auto")
        for (row, column), differs in np.ndenumerate(
            (own["verdict"] == DIFFERS).to_numpy().reshape(values.shape)
        ):
            value = values[row, column]
            text = "\N{EN DASH}" if np.isnan(value) else f"{value:.1f}" if value < 100 else ">99"
            colour = "white" if value > 0.6 * DARKEST else "black"
            ax.text(column, row, text + "*" * bool(differs), color=colour, fontsize=8,
                    ha="center", va="center")  # fmt: skip
        labels = claims["claim"] + "\n" + claims["topic"].map(lambda text: textwrap.fill(text, 11))
        ax.set_xticks(range(len(claims)), labels, fontsize=7.5)
        ax.set_yticks(range(len(rows)), map(literal, rows))
        ax.set_title(f"Study {study}", loc="left")
    marks = "A star marks the verdict “differs”, and a dash a figure with no Monte Carlo error."
    footnote(figure, textwrap.fill(f"{CAPTION} {marks}", 170))
    return figure
