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
ANY_COVERAGE = "coverage_corrected"
NARROW_WINDOW = "Our window is too narrow for Figure 2: [the 5–95% one](extensions.md#choices) fits"
FITTED_WINDOW = "The grid's [window](extensions.md#choices), which the paper does not give"
# A claim that comes to differ needs its own line here.
CAUSES = {
    "1.6": "Unknown: [every choice](extensions.md#choices) runs past 1.5",
    "1.8": (
        "Partly that we do not clip the limits first, or "
        "[normalise the weights](extensions.md#choices)"
    ),
    "1.12": "Unknown: [no choice](extensions.md#choices) gains as much with the paper's coverage",
    **dict.fromkeys(["2.1", "2.12"], FITTED_WINDOW),
    **dict.fromkeys(["2.5", "2.6", "2.7"], NARROW_WINDOW),
}

FAMILIES = {
    "conditional": "Conditional CDF",
    "additive": "Additive curve",
    "counterfactual": "Distribution or risk",
    "survival": "Survival",
    "incidence": "Competing risks",
    "delayed": "Delayed entry",
    "imputed": "Imputed",
}
CHARTS = {
    "growth chart, length": "Length",
    "growth chart, skewed weight": "Skewed weight",
    "growth chart, rounded height": "Rounded height",
    "two modes that draw apart": "Two modes that draw apart",
    "two exposures": "Two exposures",
    "conditional, 20 clusters": "20 clusters",
    "plateau, with a trend": "A plateau, with a trend",
}


def read(name, where=None):
    path = SNAPSHOT / f"{name}.csv"
    table = pd.read_csv(path if path.exists() else SNAPSHOT / f"extensions/{name}.csv").copy()
    return table.query(where) if where else table


def cells(table, figure, digits, factor=1):
    values = factor * table[[figure, f"{figure}_mcse"]].to_numpy()
    return [with_error(*pair, digits) for pair in values]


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


def study_links():
    names = sorted(path.parent.name for path in SNAPSHOT.glob("*/theorem1.csv"))
    links = [
        f"[`{name}`](../../results/published/extensions/{name}.md)"
        for name in names
        if (SNAPSHOT / f"extensions/{name}.md").exists()
    ]
    return ",\n".join(links) + "."


def over_designs(*names):
    """A row for each family, whose cells give each n in turn. Its hard members have their own."""
    table, rows = pd.concat(map(read, names)), []
    for key, title in FAMILIES.items():
        for family, own in table[table["family"].str.startswith(key)].groupby("family"):
            figures = {
                "Designs": own["designs"].astype(str).unique(),
                "Mean coverage (%)": cells(own, "coverage", 1),
                "Least": own["least"].map("{:.0f}".format),
                "Median width": own["width_q50"].map("{:.2f}".format),
            }
            if "difference_coverage" in own:
                figures["The differences' band (%)"] = cells(own, "difference_coverage", 1)
            label = title if family == key else f"… {family.partition(', with ')[2]}"
            rows.append({"Family": label} | {at: "; ".join(each) for at, each in figures.items()})
    return markdown(pd.DataFrame(rows))


def coverage_headline():
    table = pd.concat(map(read, ["calibration", "adjusted", "cohorts"]))
    plain, hard = (table[table["family"].isin(FAMILIES) == flag] for flag in (True, False))
    return textwrap.fill(
        "On [random designs](docs/method/coverage.md) that they were not tuned on, the 95% bands "
        f"cover {plain['coverage'].min():.1f} to {plain['coverage'].max():.1f}% on average (SE at "
        f"most {plain['coverage_mcse'].max():.1f}). Where a curve jumps, or confounding hides in "
        f"an interaction of three, that can fall to {hard['coverage'].min():.0f}% "
        f"(SE {hard['coverage_mcse'].iloc[hard['coverage'].argmin()]:.0f}).",
        110,
    )


def centile_charts():
    table = read("named_designs", "n == 2000").set_index("scenario").loc[list(CHARTS)]
    columns = {
        "Design": list(CHARTS.values()),
        "Band's coverage (%)": cells(table, ANY_COVERAGE, 1),
        "Its mean width": [f"{width:.2f}" for width in table["mean_width_corrected"]],
        "Below P3 (%)": cells(table, "below_p3", 2),
        "Above P97 (%)": cells(table, "above_p97", 2),
        "Pointwise coverage (%)": cells(table, "pointwise_coverage", 1),
    }
    return markdown(pd.DataFrame(columns))


def named_designs():
    table = read("named_designs", "below_p3.isna() and not scenario.str.startswith('additive')")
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


def over_sizes(table, figure, digits=1):
    """The mean over rows that rest on different data sets."""
    error = (table[f"{figure}_mcse"] ** 2).sum() ** 0.5 / len(table)
    return with_error(table[figure].mean(), error, digits)


def additive_bands():
    """Means over the curves and n, and the lowest coverage of any one curve at any n."""
    rows = []
    for band, own in read("additive/summary").groupby("variant", sort=False):
        lowest = own.filter(regex=r"^u\d_coverage_initial$").to_numpy().min()
        rows.append((
            band,
            over_sizes(own, "coverage_initial"),
            with_error(lowest, (lowest * (100 - lowest) / own["replicates"].min()) ** 0.5),
            over_sizes(own, "mean_width", 3),
        ))  # fmt: skip
    return markdown(pd.DataFrame(rows, columns=["", "Coverage (%)", "Lowest cell", "Mean width"]))


def additive_designs():
    columns = {}
    for (design, band), own in read("additive_designs").groupby(
        ["scenario", "variant"], sort=False
    ):
        columns.setdefault(design, {})[band] = over_sizes(own, "coverage_initial")
    return markdown(pd.DataFrame(columns).reset_index(names=""))


BLOCKS = {
    "table 1": lambda: published_table("table1"),
    "table 2": lambda: published_table("table2"),
    "verdict counts": verdict_counts,
    "differing claims": differing_claims,
    "study links": study_links,
    "coverage headline": coverage_headline,
    "smoothers": lambda: over_designs("calibration", "calibration_large/over_designs"),
    "adjusted curves": lambda: over_designs("adjusted", "cohorts"),
    "named designs": named_designs,
    "centile charts": centile_charts,
    "additive bands": additive_bands,
    "additive designs": additive_designs,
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
