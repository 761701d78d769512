from importlib import import_module

from monoband.reporting.replicate import replicate_figure
from monoband.reporting.saving import save_figure
from monoband.simulation.fitting import Analysis
from monoband.simulation.generating import generate_chunk
from monoband.simulation.logs import logged
from monoband.simulation.plan import Chunk
from monoband.simulation.replaying import replay
from monoband.simulation.storage import write_table

with logged(snakemake.log[0]):
    job, params, output = snakemake.wildcards, snakemake.params, snakemake.output
    chunk = Chunk(params.seed, job.study, int(job.n), int(job.replicate), int(job.replicate))
    analysis = Analysis(params.fit_module, **params.settings)
    generate = import_module(params.design_module).generate
    data = generate_chunk(generate, chunk, analysis.design, analysis.scenarios)
    measures, fits, results = replay(analysis, chunk, data)
    write_table(data, output.data)
    write_table(fits, output.fits)
    write_table(measures, output.measures)
    title = f"{job.study}, n = {job.n}, replicate {job.replicate}"
    save_figure(replicate_figure(title, results), output.plot)
