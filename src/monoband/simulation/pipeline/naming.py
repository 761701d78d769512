"""The names that the rules and targets go by."""

import re

from monoband.simulation.pipeline.outputs import Output
from monoband.simulation.pipeline.plan import RULE_NAMES, Plan


def targets(plan: Plan) -> dict[str, list[str]]:
    """Return the files of each study, the extensions, and each output whose name is its own."""
    declared = [each for each in plan.outputs_of(list(plan.outputs)) if not each.standard]
    names = [output.name for output in declared]
    items = {
        each.name: each.files
        for each in declared
        if names.count(each.name) == 1 and each.name.isidentifier() and each.name not in RULE_NAMES
    }
    studies = {study: plan.files([study]) for study in plan.outputs}
    return items | studies | {"extensions": plan.files(plan.top["extensions"])}


def rule_names(plan: Plan) -> tuple[dict[str, Output], dict[str, str]]:
    """Return the output that each rule presents, and the study that each checks.

    A study's first figure is drawn by draw_STUDY. Other rules are named after their files.
    """
    taken = {*RULE_NAMES, *targets(plan)}

    def unique(name: str) -> str:
        while name in taken:
            name += "_"
        taken.add(name)
        return name

    presented = {}
    for study, outputs in plan.outputs.items():
        first = next((each for each in outputs if each.kind == "figure"), None)
        for output in outputs:
            name = study if output is first else re.sub(r"\W", "_", output.stem.partition("/")[2])
            verb = "draw" if output.kind == "figure" else "tabulate"
            presented[unique(f"{verb}_{name}")] = output
    return presented, {unique(f"check_{study}"): study for study in plan.checks}
