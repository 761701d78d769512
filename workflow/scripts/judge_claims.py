from monoband.reporting.reproduction import reproduction_page
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table, write_text

with logged(snakemake.log[0]):
    page = reproduction_page(
        read_table(snakemake.input.gcomp), read_table(snakemake.input.conditional)
    )
    write_text(page, snakemake.output[0])
