from monoband.reporting.typesetting import html, markdown, with_errors
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table, write_table, write_text

with logged(snakemake.log[0]):
    summary = read_table(snakemake.input.summary)
    write_table(summary, snakemake.output.table)
    write_text(html(markdown(with_errors(summary))), snakemake.output.page)
