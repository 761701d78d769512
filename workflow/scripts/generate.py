from importlib import import_module

from monoband.simulation.generating import generate_chunk
from monoband.simulation.logs import logged
from monoband.simulation.plan import Chunk
from monoband.simulation.storage import write_table

with logged(snakemake.log[0]):
    job, params = snakemake.wildcards, snakemake.params
    chunk = Chunk(params.seed, job.study, int(job.n), int(job.first), int(job.last))
    data = generate_chunk(import_module(params.module).generate, chunk, **params.settings)
    write_table(data, snakemake.output.data)
