"""How coverage and width are distributed over the members of each random family."""

import pandas as pd
from matplotlib.figure import Figure

from monoband.simulation.panels import MARKERS, error_bars, footnote, shared_legend
from monoband.simulation.results import Results
from monoband.simulation.summaries import mean
from monoband.simulation.tables import Table, markdown, with_error
from monoband.style import COLOURS
from studies.calibration.confounded import HIDDEN
from studies.calibration.families import Additive, member_of

COVERAGE, WIDTH = "judged_coverage", "mean_width_corrected"
COMPARISONS = {"difference_coverage": "Differences (%)", "ratio_coverage": "Ratios (%)"}
LOWEST_LISTED = 8


def table(results: Results) -> Table:
    members, rows = _members(results), []
    groups = members.groupby(["family", "n"], sort=False)
    for (family, n), own in groups:
        coverage, error = mean(own[COVERAGE])
        rows.append(
            (family, n, len(own), coverage, error, *own[COVERAGE].quantile([0, 0.1, 0.5]),
             (own[COVERAGE] < 90).sum(), *own[WIDTH].quantile([0.1, 0.5, 0.9]))
        )  # fmt: skip
    headings = {
        "family": "Family", "n": "n", "designs": "Designs", "coverage": "Mean coverage (%)",
        "coverage_mcse": "", "least": "Least", "coverage_q10": "10% point",
        "coverage_q50": "Median", "under_90": "Under 90", "width_q10": "Width, 10% point",
        "width_q50": "Median width", "width_q90": "Width, 90% point",
    }  # fmt: skip
    tidy = pd.DataFrame(rows, columns=list(headings))
    laid_out = tidy.round(3).assign(coverage=_with_errors(tidy, "coverage"))
    for name in members.columns.intersection(list(COMPARISONS)):
        tidy[[name, f"{name}_mcse"]] = [mean(own[name]) for _, own in groups]
        laid_out[COMPARISONS[name]] = _with_errors(tidy, name)
    lowest = members.nsmallest(LOWEST_LISTED, COVERAGE)
    lowest["coverage"] = _with_errors(lowest, COVERAGE)
    return Table(
        tidy,
        laid_out.drop(columns="coverage_mcse").astype(str).rename(columns=headings),
        "The mean's standard error is over the designs, and so includes the Monte Carlo error. "
        "That error alone puts the least of many designs below the truth.",
        below="The least covered:\n\n" + markdown(lowest[["name", "n", "coverage", "design"]]),
        groups=1,
    )


def findings(results: Results) -> str:
    tidy = table(results).tidy
    found = (
        f"{row.family} at n = {row.n}, {coverage}, and at least {row.least:.1f}"
        for row, coverage in zip(tidy.itertuples(), _with_errors(tidy, "coverage"), strict=True)
    )
    return f"The mean coverage (%) over the designs is: {'; '.join(found)}."


def figure(results: Results) -> Figure:
    families = (members := _members(results)).groupby("estimator", sort=False)
    figure = Figure(figsize=(7, 5), layout="constrained")
    panels = figure.subplots(2, len(families), squeeze=False, sharex="col")
    for (top, bottom), (name, own) in zip(panels.T, families, strict=True):
        order = own.groupby("name")[COVERAGE].min().rank(method="first")
        for style, (n, rows) in enumerate(own.groupby("n")):
            look = {"color": COLOURS[style], "marker": MARKERS[style], "markersize": 3, "ls": ""}
            x = rows["name"].map(order) + 0.3 * style
            errors = error_bars(rows, COVERAGE)
            top.errorbar(x, rows[COVERAGE], errors, label=f"n = {n}", elinewidth=0.5, **look)
            bottom.plot(x, rows[WIDTH], **look)
        top.axhline(100 * members["level"].iloc[0], color="0.6", linewidth=0.7, zorder=0)
        top.set(title=name, ylabel="Coverage (%)", ylim=(None, 101))
        bottom.set(xlabel="Designs, least covered first", ylabel="Mean width", ylim=(0, None))
    shared_legend(figure, panels[0, 0])
    additive = " The additive model's width is in error SDs." * ("additive" in families.groups)
    footnote(figure, f"Bars are ±2 Monte Carlo SEs.{additive}")
    return figure


def _with_errors(rows: pd.DataFrame, name: str) -> list[str]:
    return [with_error(value, error, 1) for value, error in rows[[name, f"{name}_mcse"]].to_numpy()]


def _members(results: Results) -> pd.DataFrame:
    """Return the summary with each scenario's family. What few rows can show makes its own."""
    rows, keys = [], ["scenario", *results.settings["factors"]]
    for case in results.settings["cases"]:
        estimator, member = (case["design"][name] for name in ("estimator", "member"))
        law = None if member is None else member_of(estimator, member)
        description, family = law.description if law else "", estimator
        if isinstance(law, Additive) and law.jumps_inside:
            family += ", with a jump"
        elif HIDDEN in description:
            family += ", with a hidden interaction"
        name = case["scenario"] if law is None else f"{estimator} {member}"
        labels = {"estimator": estimator, "family": family, "design": description, "name": name}
        rows.append({key: case[key] for key in keys} | labels)
    members = results.summary.merge(pd.DataFrame(rows), on=keys)
    # Only the members of a family have grid points to leave out.
    for suffix in ("", "_mcse"):
        plain = members[f"coverage_corrected{suffix}"]
        members[COVERAGE + suffix] = members.get(COVERAGE + suffix, plain).fillna(plain)
    return members.dropna(subset=COVERAGE)
