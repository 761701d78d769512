"""One replicate's curves and bands, and the error of each curve against n."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from monoband.simulation.panels import draw_trend, footnote, panel_grid
from monoband.simulation.results import Results
from monoband.style import COLOURS, literal

ESTIMATES = {"stage1": "stage one", "stage2": "stage two", "oracle": "oracle"}


def draw(results: Results) -> Figure:
    """Of the first scenario and method, if there are several."""
    summary, example = results.summary, results.example
    case = summary.iloc[0].filter(["scenario", "method"])
    summary = summary[(summary[case.index] == case).all(axis=1)]
    if len(example):
        example = example[(example[case.index] == case).all(axis=1)]
    figure, axes = panel_grid(2, 3, sharey="row")
    errors = summary.drop_duplicates("n")  # the same for every band
    for number, (top, bottom) in enumerate(axes.T, start=1):
        name = f"u{number}"
        if len(example):
            _draw_example(top, example[example["component"] == name])
        top.set(xlabel=f"$u_{number}$", ylabel=rf"$\alpha_{number}(u_{number})$")
        for style, (kind, label) in enumerate(ESTIMATES.items()):
            draw_trend(bottom, errors, f"{name}_mise_{kind}", label, style)
        bottom.set(yscale="log", ylabel=rf"Mean squared error of $\alpha_{number}$")
    for ax in axes[0 if len(example) else 1 :, 2]:
        ax.legend()
    footnote(
        figure,
        literal("".join(f"{key.capitalize()}: {name}. " for key, name in case.items()))
        + f"Top: replicate 1 at the middle sample size, with {100 * summary['level'].iloc[0]:g}% "
        "bands. Bottom: bars are ±2 Monte Carlo SEs.",
    )
    return figure


def _draw_example(ax: Axes, curves: pd.DataFrame) -> None:
    for style, (band, fit) in enumerate(curves.groupby("variant", sort=False)):
        colour, label = COLOURS[style], f"{band} band"
        if style == 0:
            ax.fill_between(
                fit["x"],
                fit["lower"],
                fit["upper"],
                alpha=0.2,
                linewidth=0,
                color=colour,
                label=label,
            )
            ax.plot(fit["x"], fit["estimate"], color=COLOURS[0], label="estimate")
            ax.plot(fit["x"], fit["truth"], color="black", linewidth=1, label="truth")
        else:
            dashes = "--" if style % 2 else ":"
            ax.plot(fit["x"], fit["lower"], dashes, linewidth=1, color=colour, label=label)
            ax.plot(fit["x"], fit["upper"], dashes, linewidth=1, color=colour)
