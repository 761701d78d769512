# Figures, tables and pages, made from the result tables alone.

PRESENTED = planned.rule_names(plan)

for name, item in PRESENTED.items():

    rule:
        name:
            name
        input:
            presenting(item),
        output:
            marked_for_report(item),
            planned.record_path(item),
        log:
            f"results/logs/{item.study.name}/{name}.log",
        localrule: True
        params:
            caption=caption_of(item),
        message:
            f"Making {item.stem}"
        run:
            runner(log).run(plan.present(PRESENTED[rule]))


rule provenance:
    input:
        lambda wildcards: planned.inputs_for_provenance(plan),
    output:
        report(
            provenance.PROVENANCE,
            caption="../report/provenance.rst",
            category="Provenance",
            labels={"item": "Settings and versions"},
        ),
    log:
        "results/logs/provenance.log",
    localrule: True
    message:
        "Reading the provenance from the results"
    run:
        provenance.refresh()
