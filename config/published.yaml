# The snapshot's run: snakemake publish --cores 2 --configfile config/published.yaml
# With five times the paper's replicates, its Monte Carlo error limits the verdicts, and not ours.
gcomp: {replicate_share: 5}
conditional: {replicate_share: 5}
