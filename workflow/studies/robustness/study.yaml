category: Extensions
base: gcomp
about:
  aim: Find what projection does when study 1's models are wrong or overlap is poor.
  methods: The AIPW estimate, with W2 left out of neither model, one, or both.
  measures: As in study 1, and each arm's bias at the threshold nearest to 0.5.
replicate_share: 0.3
sample_sizes: [100, 300, 1000]
fit: {draws: 499}
scenarios:
  - {name: the paper's overlap}
  - {name: poor overlap, confounding: 2.5}
methods:
  - {name: both right}
  - {name: wrong propensity, propensity_covariates: [w1]}
  - {name: wrong outcome model, outcome_covariates: [w1]}
  - {name: both wrong, propensity_covariates: [w1], outcome_covariates: [w1]}
table:
  file: results/extensions/robustness
  figures: [bias_arm0_initial, coverage_initial, coverage_corrected, error_over_initial]
outputs:
  - figure: figures/extensions/robustness
    from: figure.draw
    title: Figure
    caption: >-
      Study 1 with models that leave out the confounder W2, and with poor overlap: bias at the
      threshold 0.5, coverage, and the gain from projection in two dimensions.
