from importlib import import_module

from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table, write_table

with logged(snakemake.log[0]):
    summarize = import_module(snakemake.params.module).summarize
    write_table(summarize(read_table(snakemake.input.replicates)), snakemake.output.summary)
