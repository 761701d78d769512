# Names to ask for on the command line.

for target, paths in named_targets().items():

    rule:
        name:
            target
        input:
            paths,


rule publish:
    """Replace the committed snapshot. It has no declared output, so it runs whenever asked."""
    input:
        default_outputs(),
        outputs(*config["extensions"]),
        expand("results/{study}/summary.csv", study=config["studies"]),
        expand("results/{study}/theorem1.csv", study=config["studies"] + config["extensions"]),
    log:
        "results/logs/publish.log",
    localrule: True
    conda:
        ENVIRONMENT
    script:
        "../scripts/publish.py"
