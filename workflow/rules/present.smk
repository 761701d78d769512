# Figures, tables and pages, made from the result tables alone.

for study in STUDIES:

    rule:
        name:
            f"draw_{study}"
        input:
            **figure_tables(study),
            code=sources("draw.py", studies.module(study, "figure")),
        output:
            reported(figure_files(study), study),
        log:
            f"results/logs/{study}/draw.log",
        localrule: True
        conda:
            ENVIRONMENT
        params:
            module=studies.module(study, "figure"),
            caption=studies.description(study)["caption"],
        script:
            "../scripts/draw.py"


rule coverage_table:
    input:
        summary=lambda wildcards: f"results/{COVERAGE_TABLES[wildcards.number]}/summary.csv",
        code=sources("tabulate_coverage.py"),
    output:
        reported_table("results/table{number}", "Reproduction", "Table {number}"),
    log:
        "results/logs/table{number}.log",
    wildcard_constraints:
        number="|".join(COVERAGE_TABLES),
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/tabulate_coverage.py"


rule additive_table:
    input:
        summary="results/additive/summary.csv",
        code=sources("tabulate_additive.py"),
    output:
        reported_table("results/additive_{table}", "Additive model", "Table of {table}"),
    log:
        "results/logs/additive/{table}.log",
    wildcard_constraints:
        table="|".join(ADDITIVE_TABLES),
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/tabulate_additive.py"


rule extension_table:
    input:
        summary=rules.summarize.output.summary,
        code=sources("tabulate_extension.py"),
    output:
        table="results/extensions/{study}.csv",
        page=report(
            "results/extensions/{study}.html",
            caption="../report/summary.rst",
            category="Extensions",
            labels={"item": "{study}, table"},
        ),
    log:
        "results/logs/{study}/table.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/tabulate_extension.py"


rule reproduction:
    input:
        gcomp="results/gcomp/replicates.csv",
        conditional="results/conditional/replicates.csv",
        records=expand(rules.collect.output.record, study=["gcomp", "conditional"]),
        code=sources("judge_claims.py"),
    output:
        text="results/reproduction.md",
        page=report(
            "results/reproduction.html",
            caption="../report/reproduction.rst",
            category="Reproduction",
            labels={"item": "Verdicts"},
        ),
    log:
        "results/logs/reproduction.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/judge_claims.py"


rule provenance:
    input:
        expand(rules.collect.output.record, study=config["studies"]),
    output:
        report(
            "results/provenance.yaml",
            caption="../report/provenance.rst",
            category="Provenance",
            labels={"item": "Config and versions"},
        ),
    log:
        "results/logs/provenance.log",
    localrule: True
    conda:
        ENVIRONMENT
    params:
        config=dict(config),
        versions=records.all_versions(),
    script:
        "../scripts/record_provenance.py"
