# The paper's scale. README.md in this folder explains every key.
seed: 2020
replicates: 1000
sample_sizes: [100, 250, 500, 750, 1000]
chunk_size: 1000
tolerance: 1.0e-10

studies: [gcomp, conditional, additive]
extensions: [choices, first_author, theorems, corrections, dimension3, flat, rates, robustness, bands, other_bands,
  calibration, calibration_large, adjusted, cohorts,
  named_designs, additive_designs, additive_theory, additive_refits, morris]

# Each study's own settings are in workflow/studies/NAME/study.yaml. A block here changes them:
#
# gcomp:
#   design: {effect: -1}
#   fit: {level: 0.9}
