import shutil

from monoband.simulation.logs import logged
from monoband.writing import replacing

with logged(snakemake.log[0]), replacing(snakemake.output[0]) as scratch:
    shutil.copyfile(snakemake.input[0], scratch)
