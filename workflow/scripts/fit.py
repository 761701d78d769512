from monoband.simulation.fitting import Analysis, fit_chunk
from monoband.simulation.logs import logged
from monoband.simulation.plan import Chunk
from monoband.simulation.storage import read_table, write_table

with logged(snakemake.log[0]):
    job, params = snakemake.wildcards, snakemake.params
    chunk = Chunk(params.seed, job.study, int(job.n), int(job.first), int(job.last))
    analysis = Analysis(params.module, **params.settings)
    fits = fit_chunk(analysis, chunk, read_table(snakemake.input.data), snakemake.threads)
    write_table(fits, snakemake.output.fits)
