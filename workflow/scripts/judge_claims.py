from pathlib import Path

import yaml

from monoband.reporting.reproduction import reproduction_page
from monoband.reporting.typesetting import html
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table, write_text

with logged(snakemake.log[0]):
    given = snakemake.input
    records = [yaml.safe_load(Path(path).read_bytes()) for path in given.records]
    page = reproduction_page(read_table(given.gcomp), read_table(given.conditional), records)
    write_text(page, snakemake.output.text)
    write_text(html(page), snakemake.output.page)
