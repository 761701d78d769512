"""The mean discrepancy against n on log scales, and the bandwidths behind it."""

from matplotlib.figure import Figure

from monoband.simulation.panels import draw_trend, footnote, panel_grid
from monoband.simulation.results import Results


def draw(results: Results) -> Figure:
    summary = results.summary
    # A method's name is its bandwidth rule and its mesh, with a comma between.
    names = summary["method"].str.partition(", ")
    table = summary.assign(
        panel=summary["scenario"] + ", " + names[0],
        line=names[2].where(names[2] != "", summary["variant"]),
    )
    panels = table.groupby("panel", sort=False)
    figure, (axes,) = panel_grid(1, panels.ngroups + 1)
    figure.set_size_inches(3.3 * len(axes), 4.4)
    for ax in axes[1:-1]:
        ax.sharey(axes[0])
    for number, (ax, (title, cells)) in enumerate(zip(axes, panels, strict=False)):
        for style, (line, rows) in enumerate(cells.groupby("line", sort=False)):
            first = rows.iloc[0]
            label = "{}: {slope:.2f} ({slope_lower:.2f}, {slope_upper:.2f})".format(line, **first)
            draw_trend(ax, rows, "discrepancy", label, style)
        ax.plot(
            rows["n"],
            first["scaled_discrepancy"] * rows["discrepancy"] / rows["scaled_discrepancy"],
            color="0.6",
        )
        ax.set(title=title, yscale="log", ylabel="Mean discrepancy")
        ax.legend(
            title="Slope (95% interval)",
            title_fontsize=8,
            loc="upper center",
            bbox_to_anchor=(0.5, -0.2),
        )
        if "bandwidth" in rows and rows["bandwidth"].notna().all():
            draw_trend(axes[-1], rows, "bandwidth", str(title), number)
    axes[-1].set(ylabel="Mean bandwidth")
    axes[-1].legend()
    footnote(
        figure,
        "Bars are ±2 Monte Carlo SEs. Grey: the rate of the estimator, $n^{-1/2}$ or $n^{-2/5}$.",
    )
    return figure
