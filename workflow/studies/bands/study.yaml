category: Extensions
base: conditional
about:
  aim: Find whether the default bands hold their level, and why the paper's do not.
  data: The paper's two designs, a skewed version of each, and a curved one.
  estimand: The counterfactual or the conditional distribution function.
  methods: The library's default band, the paper's, and one of fixed width.
  measures: Simultaneous coverage and width.
replicate_share: 0.4
design: {grid: default}
fit: {resamples: 399}
omit: [band, correction, trend, outcome_range, outcome_model, outcome_covariates, propensity_covariates]
schema:
  grid: {enum: [default, paper]}
  resamples: {type: integer, minimum: 99, maximum: 100000}
scenarios:
  - {name: "counterfactual, paper", base: gcomp}
  - {name: "counterfactual, skewed", base: gcomp, outcome_law: skewed}
  - {name: "conditional, paper"}
  - {name: "conditional, skewed", model: skewed}
  - {name: "conditional, curved", model: curved}
  - {name: "Table 2's grid", grid: paper}
table:
  file: results/extensions/bands
  figures: [coverage_initial, coverage_corrected, mean_width_corrected]
outputs:
  - figure: figures/extensions/bands
    from: figure.draw
    title: Figure
    caption: >-
      Coverage and mean width of the paper's band, a fixed-width band and the default band, for both
      estimators. All else is at the library's defaults, except on Table 2's grid.
