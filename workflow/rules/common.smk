import sys
from pathlib import Path

from workflow.helpers import records, settings, studies
from workflow.helpers.sources import digest, sources

config.update(settings.checked(config))

STUDIES = [study for study in studies.available() if study in config]
FIGURES = {"gcomp": "figure1", "conditional": "figure2", "additive": "additive"}
CATEGORIES = {"gcomp": "Reproduction", "conditional": "Reproduction", "additive": "Additive model"}
COVERAGE_TABLES = {"1": "gcomp", "2": "conditional"}
ADDITIVE_TABLES = ["parameters", "curves", "bands"]
TABLE_FORMATS = [".csv", ".md", ".tex"]
ENVIRONMENT = "../../environment.yml"  # one for all rules; activate it instead of using --sdm
PLOTTING = ["monoband.bands.plot", "monoband.estimators.additive.plot"]  # imported only on use
CHUNK = "n{n}/{first}-{last}"
REPLAY = "results/replay/{study}/n{n}/{replicate}"

REPORTING = any(argument.startswith("--report") for argument in sys.argv)
if REPORTING:
    records.refuse_other_results(config, STUDIES, "Give the report the config of the run.")
elif not any(Path(".snakemake/metadata").glob("*")):
    advice = "Without .snakemake/ nothing would rerun, so move results/ away first."
    records.refuse_other_results(config, STUDIES, advice)


wildcard_constraints:
    study="|".join(STUDIES),
    n=r"[1-9]\d*",
    first=r"[1-9]\d*",
    last=r"[1-9]\d*",
    replicate=r"[1-9]\d*",


def code(script, *parts, also=()):
    """Inputs for a job: the source files behind its script and those parts of its study."""
    return lambda wildcards: sources(
        script, *also, *(studies.module(wildcards.study, part) for part in parts)
    )


def fingerprint(script, *parts):
    """A parameter that changes with the job's code and with the numerical packages."""
    return lambda wildcards: (digest(code(script, *parts)(wildcards)), records.versions())


def module_of(part):
    return lambda wildcards: studies.module(wildcards.study, part)


def setting(*keys):
    """Only these keys of the study's block, so that a change to another reruns nothing."""
    return lambda wildcards: {key: config[wildcards.study].get(key, []) for key in keys}


def workers(wildcards):
    """Starting workers costs seconds, which a short chunk does not win back."""
    return config["workers"] if int(wildcards.last) - int(wildcards.first) >= 49 else 1


def fitted_chunks(wildcards):
    return [
        rules.fit.output.fits.format(study=wildcards.study, n=n, first=first, last=last)
        for n, first, last in settings.chunks(config, wildcards.study)
    ]


def figure_tables(study):
    tables = {name: f"results/{study}/{name}.csv" for name in ("replicates", "summary")}
    if study == "additive":
        sizes = settings.sample_sizes(config, study)
        middle = sizes[len(sizes) // 2]
        tables["example"] = rules.replay.output.fits.format(study=study, n=middle, replicate=1)
    return tables


def reported(figures, study):
    """A figure's files, with the PNG marked for the report."""
    png, *others = figures
    category = CATEGORIES.get(study, "Extensions")
    labels = {"item": FIGURES.get(study, study).replace("figure", "Figure ")}
    shown = report(png, caption="../report/figure.rst", category=category, labels=labels)
    return [shown, *others]


def reported_table(stem, category, label):
    """A table's files, and a page of it for the report."""
    labels = {"item": label}
    page = report(f"{stem}.html", caption="../report/table.rst", category=category, labels=labels)
    return [*(stem + suffix for suffix in TABLE_FORMATS), page]


def figure_files(study):
    if study in FIGURES:
        return [f"figures/{FIGURES[study]}{suffix}" for suffix in (".png", ".pdf")]
    return [f"figures/extensions/{study}.png"]


def table_files(study):
    stems = [f"table{number}" for number, source in COVERAGE_TABLES.items() if source == study]
    if study == "additive":
        stems = [f"additive_{table}" for table in ADDITIVE_TABLES]
    if not stems:
        return [f"results/extensions/{study}.csv"]
    return expand("results/{stem}{suffix}", stem=stems, suffix=TABLE_FORMATS)


def outputs(*names):
    return [path for study in names for path in (*figure_files(study), *table_files(study))]


def default_outputs():
    paths = [*outputs(*config["studies"]), "results/provenance.yaml"]
    if {"gcomp", "conditional"} <= set(config["studies"]):
        paths.append("results/reproduction.md")
    # The report covers the default target, and should show whatever else has been run.
    if REPORTING:
        paths += [path for path in outputs(*config["extensions"]) if Path(path).exists()]
    return paths


def named_targets():
    targets = {study: outputs(study) for study in STUDIES}
    targets["extensions"] = outputs(*config["extensions"])
    for number, study in COVERAGE_TABLES.items():
        targets |= {f"figure{number}": figure_files(study), f"table{number}": table_files(study)}
    return targets
