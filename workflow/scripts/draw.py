from importlib import import_module

from matplotlib import rc_context

from monoband.reporting.panels import STYLE
from monoband.reporting.saving import save_figure
from monoband.simulation.logs import logged
from monoband.simulation.storage import read_table

with logged(snakemake.log[0]), rc_context(STYLE):
    tables = {name: read_table(path) for name, path in snakemake.input.items() if name != "code"}
    figure = import_module(snakemake.params.module).draw(**tables)
    for path in snakemake.output:
        save_figure(figure, path)
