"""Write the snapshot's figures into the README and the manual: python docs/tools/quote.py

Each goes between the comments <!-- NAME --> and <!-- end -->. The tests check that all are current.
"""

import re
import textwrap
from collections import Counter
from pathlib import Path

import pandas as pd
import yaml

from monoband.simulation.summaries import RULE_OF_THREE
from monoband.simulation.tables import markdown, with_error

ROOT = Path(__file__).resolve().parents[2]
SNAPSHOT = ROOT / "results/published"
VERDICTS = ROOT / "workflow/studies/paper/published.csv"
PAGES = [ROOT / "README.md", ROOT / "docs/method/coverage.md", *ROOT.glob("docs/reproduce/*.md")]
COVERAGE = {"Initial": ("coverage_initial", 1), "Corrected": ("coverage_corrected", 1)}
ANY_COVERAGE = "coverage_corrected"
NARROW_WINDOW = "Our window is too narrow for Figure 2: [the 5–95% one](extensions.md#choices) fits"
FITTED_WINDOW = "The grid's [window](extensions.md#choices), which the paper does not give"
# A claim that comes to differ needs its own line here.
CAUSES = {
    "1.6": "Unknown: [every choice](extensions.md#choices) runs past 1.5",
    "1.8": "We do not clip the limits first, or [normalise the weights](extensions.md#choices)",
    "1.12": "Unknown: [no choice](extensions.md#choices) gains as much with the paper's coverage",
    **dict.fromkeys(["2.1", "2.12"], FITTED_WINDOW),
    **dict.fromkeys(["2.5", "2.6", "2.7"], NARROW_WINDOW),
}


def read(name, where=None):
    path = SNAPSHOT / f"{name}.csv"
    table = pd.read_csv(path if path.exists() else SNAPSHOT / f"extensions/{name}.csv").copy()
    return table.query(where) if where else table


def cells(table, figure, digits, factor=1):
    values = factor * table[[figure, f"{figure}_mcse"]].to_numpy()
    return [with_error(*pair, digits) for pair in values]


def labels(table, keys):
    return table[keys].astype(str).agg(", ".join, axis=1)


def by_n(table, keys, *figure):
    """One figure, with a column for each sample size."""
    long = table.assign(row=labels(table, keys), cell=cells(table, *figure))
    wide = long.pivot(index="row", columns="n", values="cell").loc[long["row"].unique()]
    return markdown(wide.rename(columns="n = {}".format).reset_index(names=""))


def by_figure(table, keys, figures):
    """A column for each figure, given as a heading and its name, digits and any factor."""
    columns = {heading: cells(table, *figure) for heading, figure in figures.items()}
    return markdown(pd.DataFrame({"": labels(table, keys).to_list(), **columns}))


def span(table, figure):
    known = table.dropna(subset=figure)
    error = max(known[f"{figure}_mcse"].max(), 100 * RULE_OF_THREE / known["replicates"].max())
    return f"{known[figure].min():.1f} to {known[figure].max():.1f}% (SE at most {error:.1f})"


def published_table(name):
    return "\n".join(re.findall(r"^\|.*", (SNAPSHOT / f"{name}.md").read_text("utf-8"), re.M))


def claims():
    """Each one's number, statement and verdict, and whether that is close."""
    page = (SNAPSHOT / "reproduction.md").read_text("utf-8")
    return re.findall(r"^\| (\d\.\d+) +\| (.*?) +\| \**(\w+)\**( \(close\))?", page, re.M)


def published_verdicts():
    """Each claim's verdict and the figures behind it, for a run to compare its own with."""
    page, rows = (SNAPSHOT / "reproduction.md").read_text("utf-8"), []
    sections = dict(re.findall(r"^### (\S+) (.*?)(?=^#|\Z)", page, re.M | re.S))
    runs = yaml.safe_load((SNAPSHOT / "provenance.yaml").read_bytes())["runs"]
    sizes = {run["study"]: run["replicates"] for run in runs}
    for number, _, verdict, is_close in claims():
        replicates = sizes["gcomp" if number.startswith("1") else "conditional"]
        evidence = re.search(r"(^\|.*\n)+", sections[number], re.M)[0].splitlines()[2:]
        for _, label, figure, *_, own, _ in (map(str.strip, row.split("|")) for row in evidence):
            rows.append(
                (number, verdict, bool(is_close), replicates, label, figure, own.strip("*"))
            )
    columns = ["claim", "verdict", "is_close", "replicates", "label", "figure", "own_verdict"]
    return pd.DataFrame(rows, columns=columns).to_csv(index=False, lineterminator="\n")


def verdict_counts():
    counts = Counter(verdict for _, _, verdict, _ in claims())
    runs = yaml.safe_load((SNAPSHOT / "provenance.yaml").read_bytes())["runs"]
    replicates = next(run["replicates"] for run in runs if run["study"] == "gcomp")
    return textwrap.fill(
        f"Of the paper's {counts.total()} numerical claims, {counts['confirmed']} are confirmed, "
        f"{counts['checked']} held in every replicate, and {counts['consistent']} are consistent "
        f"with our results. We differ on {counts['differs']}. That is in our published run, with "
        f"{replicates} replicates at each n; the default run has fewer, and may count otherwise.",
        110,
    )


def differing_claims():
    """Each with the first of our figures that differs, its direction and a likely cause."""
    page, rows = (SNAPSHOT / "reproduction.md").read_text("utf-8"), []
    sections = dict(re.findall(r"^### (\S+) (.*?)(?=^#|\Z)", page, re.M | re.S))
    for number, statement, verdict, is_close in claims():
        if verdict == "differs":
            row = re.search(r"^\|.*\*\*differs\*\*", sections[number], re.M)[0]
            _, label, ours, claimed, *_ = map(str.strip, row.split("|"))
            is_higher = float(ours.split()[0]) > float(re.findall(r"[\d.]+", claimed)[0])
            anchor = re.sub(r"[^\w -]", "", f"{number} {statement}").lower().replace(" ", "-")
            rows.append((
                f"[{number}](../../results/published/reproduction.md#{anchor}) {statement}",
                f"{label}: {ours}, against {claimed}",
                ("Higher" if is_higher else "Lower") + ", narrowly" * bool(is_close),
                CAUSES[number],
            ))  # fmt: skip
    lines = [
        markdown(pd.DataFrame(rows, columns=["Claim", "Our figure (%)", "Ours is", "Likely cause"]))
    ]
    for _, statement, verdict, is_close in claims():
        if statement.startswith("Table") and verdict != "differs":
            closeness = ", though that verdict is close" * bool(is_close)
            lines += ["", f"The verdict on {statement[:-1]} itself is *{verdict}*{closeness}."]
    return "\n".join(lines)


def study_sizes():
    rows = []
    for path in sorted(SNAPSHOT.glob("*/theorem1.csv")):
        if (SNAPSHOT / f"extensions/{(name := path.parent.name)}.csv").exists():
            table = read(name)
            runs = table["replicates"] + table["failures"]
            once = table.drop_duplicates(
                [key for key in ("scenario", "method", "n") if key in table]
            )
            sizes = ", ".join(map(str, sorted(table["n"].unique())))
            link = f"[`{name}`](../../results/published/extensions/{name}.md)"
            rows.append((link, sizes, runs.max(), once["failures"].sum()))
    return markdown(pd.DataFrame(rows, columns=["Study", "n", "Replicates of each", "Failed fits"]))


def calibration_ranges():
    table = read("calibration", "below_p3.isna() and not scenario.str.startswith('additive')")
    names = {
        ANY_COVERAGE: "The band",
        "difference_coverage": "The band for the arms' difference",
        "effects_coverage": "Quantile effects at the quartiles, together",
        "median_coverage": "Median survival",
        "mean_coverage": "Restricted mean survival",
        "mean_effect_coverage": "Its difference between the arms",
    }
    rows = [(label, span(table, figure)) for figure, label in names.items()]
    return markdown(pd.DataFrame(rows, columns=["Nominal 95%", "Coverage over the designs and n"]))


def additive_bands(table, keys):
    """Means over the curves and n, and the lowest coverage of any one curve at any n."""
    rows = []
    for label, own in table.groupby(labels(table, keys), sort=False):
        lowest = own.filter(regex=r"^u\d_coverage_initial$").to_numpy().min()
        error = (own["coverage_initial_mcse"] ** 2).sum() ** 0.5 / len(own)
        width_error = (own["mean_width_mcse"] ** 2).sum() ** 0.5 / len(own)
        rows.append((
            label,
            with_error(own["coverage_initial"].mean(), error),
            with_error(lowest, (lowest * (100 - lowest) / own["replicates"].min()) ** 0.5),
            with_error(own["mean_width"].mean(), width_error, 3),
        ))  # fmt: skip
    return markdown(pd.DataFrame(rows, columns=["", "Coverage (%)", "Lowest cell", "Mean width"]))


def ends(table):
    return table[table["n"].isin([table["n"].min(), table["n"].max()])]


BLOCKS = {
    "table 1": lambda: published_table("table1"),
    "table 2": lambda: published_table("table2"),
    "verdict counts": verdict_counts,
    "differing claims": differing_claims,
    "study sizes": study_sizes,
    "choices": lambda: published_table("extensions/choices_distances"),
    "theorems": lambda: by_figure(
        ends(read("theorems")),
        ["scenario", "variant", "n"],
        {
            **COVERAGE,
            "Recentred": ("recentred_coverage", 1),
            "Added error": ("off_grid_excess", 4),
            "Its bound": ("off_grid_bound", 4),
            "Added in L2": ("off_grid_l2_excess", 4),
            "κ": ("longest_violation", 3),
            "Share of Lemma 3's bound": ("lemma_3_share", 3),
        },
    ),
    "corrections": lambda: by_figure(
        ends(read("corrections", "variant == 'd=2'")).sort_values(["scenario", "n"], kind="stable"),
        ["scenario", "n", "method"],
        {
            "Maximal error ÷ initial": ("error_over_initial", 3),
            "Mean width ÷ initial": ("mean_width_over_initial", 3),
            "Coverage less projection's": ("coverage_minus_projection", 1),
            "Scaled discrepancy": ("scaled_discrepancy", 3),
            "Exponent of the discrepancy": ("slope", 2),
        },
    ),
    "dimension3": lambda: by_figure(
        ends(read("dimension3")).sort_values("method", kind="stable"),
        ["method", "n"],
        COVERAGE
        | {
            "Median error ratio": ("error_ratio_q50", 2),
            "Scaled discrepancy": ("scaled_discrepancy", 2),
        },
    ),
    "flat": lambda: by_figure(
        ends(read("flat")).sort_values("scenario", kind="stable"),
        ["scenario", "n"],
        {
            "Scaled discrepancy": ("right_scaled_discrepancy", 3),
            "Maximal error ÷ initial": ("right_error_over_initial", 3),
            "L2 error ÷ initial": ("right_l2_error_over_initial", 3),
        },
    ),
    "rates": lambda: by_figure(
        read("rates", "n == 10000"),
        ["scenario", "method", "variant"],
        {
            "Exponent": ("slope", 2),
            "From n = 1000 on": ("late_slope", 2),
            "Bandwidth at n = 10,000": ("bandwidth", 3),
        },
    ),
    "robustness": lambda: by_figure(
        read("robustness", "variant == 'd=2' and n == 1000"),
        ["scenario", "method"],
        COVERAGE
        | {
            "Bias in arm 1": ("bias_arm1_initial", 3),
            "Maximal error ÷ initial": ("error_over_initial", 3),
        },
    ),
    "bands": lambda: by_n(read("bands"), ["scenario", "variant"], "coverage_initial", 1),
    "other bands": lambda: by_n(read("other_bands"), ["scenario", "method"], ANY_COVERAGE, 1),
    "calibration": calibration_ranges,
    "additive parameters": lambda: by_figure(
        read("additive_parameters"),
        ["target", "n"],
        {"Bias": ("bias", 4), "SD": ("sd", 4), "Coverage (%)": ("coverage_sandwich", 1)},
    ),
    "additive oracle": lambda: by_n(read("additive_curves"), ["target"], "mise_ratio", 2),
    "additive bands": lambda: additive_bands(read("additive/summary"), ["variant"]),
    "additive designs": lambda: additive_bands(read("additive_designs"), ["scenario", "variant"]),
    "additive theory": lambda: by_figure(
        read("additive_theory"),
        ["n"],
        {
            "Splines' squared error × 1000": ("spline_error", 3, 1000),
            "Its exponent": ("spline_slope", 3),
            "Value: mean z²": ("value_z_square", 2),
            "Value: coverage": ("value_limit_coverage", 1),
            "Slope: mean z²": ("slope_z_square", 2),
            "Slope: coverage": ("slope_limit_coverage", 1),
        },
    ),
    "additive intervals": lambda: by_figure(
        read("additive_theory"),
        ["n"],
        {
            "Derivative ± 1.96 SE": ("derivative_coverage", 1),
            "`predict` intervals": ("mean_coverage", 1),
            "Joint band": ("joint_coverage", 1),
        },
    ),
    "additive refits": lambda: by_figure(
        read("additive_refits"),
        ["n", "variant"],
        {"Coverage (%)": ("curves_coverage", 1), "Mean width": ("mean_width", 3)},
    ),
}


def refreshed(text):
    def block(match):
        return f"<!-- {match[1]} -->\n\n{BLOCKS[match[1]]()}\n\n<!-- end -->"

    # A block holds no comment, so one that lacks its end cannot swallow the text after it.
    return re.sub(r"<!-- ([^\n]+) -->\n(?:(?!<!--).)*<!-- end -->", block, text, flags=re.S)


if __name__ == "__main__":
    VERDICTS.write_text(published_verdicts(), "utf-8")
    for page in PAGES:
        page.write_text(refreshed(page.read_text("utf-8")), "utf-8")
