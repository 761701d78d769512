"""Running a study until its figures are as precise as it wants."""

import csv
import math
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from monoband.simulation.pipeline.chunks import Inventory
from monoband.simulation.pipeline.plan import Plan
from monoband.simulation.pipeline.precision import FEWEST, USUAL_MCSE, largest_errors
from monoband.simulation.pipeline.running import Runner
from monoband.writing import replacing

# Each look summarises the whole study, so a long run grows by this much between two.
GROWTH = 1.1


def run_until_precise(plan: Plan, study: str, runner: Runner) -> str:
    """Add chunks until every row is precise enough, and return a sentence on how that ended."""
    run, job = plan.runs[study], plan.precision(study)
    most, size = run.max_replicates or 0, run.chunk_size
    looks: list[tuple[object, ...]] = [("replicates", "figure", "largest_mcse", "wanted_mcse")]
    while True:
        work = Inventory().work(plan.stores(study), run.chunks)
        runner.progress.expect(chunk for _, chunk in work["fit"])
        runner.generate(work["generate"])
        runner.fit(work["fit"])
        with TemporaryDirectory() as folder:
            runner.perform(plan.collect(study, run).task, Path(folder))
            runner.perform(plan.summarize(study).task, Path(folder))
            errors = largest_errors(Path(folder, "summary.csv"), run.wanted_mcse or USUAL_MCSE)
        looks += [(run.replicates, *row) for row in errors]
        short = [row for row in errors if row[1] > row[2]]
        if not short or run.replicates >= most:
            break
        chunks = max(run.replicates // size + 1, math.floor(GROWTH * run.replicates / size))
        run = replace(run, replicates=min(chunks * size, most))
    with replacing(job.outputs[0]) as scratch, scratch.open("w", encoding="utf-8") as file:
        csv.writer(file, lineterminator="\n").writerows(looks)
    job.write_record()
    count = f"{run.replicates:,} replicates"
    if not short:
        return f"{study} is precise enough with {count}."
    figure, error, wanted = max(short, key=lambda row: row[1] / row[2])
    cause = f"{figure} has a Monte Carlo SE of {error:.2g}, not {wanted:g}"
    if math.isinf(error):
        cause = f"a row has fewer than {FEWEST} estimates"
    return f"{study} stopped at {count}, for `max_replicates`, though {cause}."
