# snakemake --profile workflow/profiles/slurm
# docs/cluster.md gives the measurements behind these figures.
executor: slurm
jobs: 100
local-cores: 2
latency-wait: 60
rerun-incomplete: true

# A chunk is drawn and fitted in one Slurm job. The rules that make figures and tables are local.
groups:
  generate: chunk
  fit: chunk

default-resources:
  mem_mb: 1000
  runtime: 5

set-resources:
  generate:
    mem_mb: 1000
    runtime: 2
  fit:
    mem_mb: "1000 + 2000 * threads"
    runtime: 20
