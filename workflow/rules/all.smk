# The whole workflow. A project's Snakefile includes this file, and asks for `default_results`.
import sys
from pathlib import Path

from snakemake.exceptions import WorkflowError
from snakemake.utils import min_version

from monoband.simulation.pipeline import chunks, provenance, publishing, rules as planned
from monoband.simulation.pipeline.plan import COLLECTED, EXAMPLE, REPLAYED, SUMMARIZED, Plan
from monoband.simulation.pipeline.records import RECORDS
from monoband.simulation.pipeline.running import Runner
from monoband.simulation.pipeline.validation import ConfigError

min_version("9.27")

# The project's config and then, under `snakemake -d FOLDER`, that folder's own.
for path in dict.fromkeys(
    Path(root, "config/config.yaml").resolve() for root in (workflow.basedir, ".")
):
    if path.exists():

        configfile: str(path)


try:
    plan = Plan(workflow.basedir, config, Path(str(workflow.current_basedir)).parent)
except ConfigError as error:
    raise WorkflowError(str(error)) from None


report: "../report/workflow.rst"


wildcard_constraints:
    study="|".join(plan.runs),
    key="[0-9a-f]+",
    n=r"[1-9]\d*",
    first=r"[1-9]\d*",
    last=r"[1-9]\d*",
    replicate=r"[1-9]\d*",


include: "common.smk"
include: "targets.smk"
include: "simulate.smk"
include: "present.smk"


onsuccess:
    provenance.refresh()


onerror:
    provenance.refresh()
