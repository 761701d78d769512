# The rules serve any study. Ours are in workflow/studies/, and config/README.md has the settings.
include: "workflow/rules/all.smk"


rule all:
    default_target: True
    input:
        default_results,
