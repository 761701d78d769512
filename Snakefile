from snakemake.utils import min_version

min_version("9.27")


configfile: "config/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/speed.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/simulate.smk"
include: "workflow/rules/present.smk"
include: "workflow/rules/targets.smk"


rule all:
    default_target: True
    input:
        default_outputs(),
