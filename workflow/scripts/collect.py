import yaml

from monoband.simulation.collecting import check_theorem_1, collect
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table, write_table, write_text

with logged(snakemake.log[0]):
    replicates = collect(map(read_table, snakemake.input.fits))
    write_table(check_theorem_1(replicates, snakemake.params.tolerance), snakemake.output.theorem)
    write_table(replicates, snakemake.output.replicates)
    write_text(yaml.safe_dump(snakemake.params.record, sort_keys=False), snakemake.output.record)
