from monoband.reporting.coverage import coverage_table
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table

with logged(snakemake.log[0]):
    table = coverage_table(int(snakemake.wildcards.number), read_table(snakemake.input.summary))
    table.save(*snakemake.output)
