from monoband.reporting.additive_tables import additive_table
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table

with logged(snakemake.log[0]):
    table = additive_table(snakemake.wildcards.table, read_table(snakemake.input.summary))
    table.save(*snakemake.output)
