caption: >-
  Coverage and mean width of the paper's band, a fixed-width band and the default band, for both
  estimators. All else is at the library's defaults, except on Table 2's grid.
extends: [either]
omit: [band, outcome_range, outcome_covariates, propensity_covariates]
design:
  grid: {enum: [default, paper]}
fit:
  resamples: {$ref: "#/$defs/fit/properties/draws"}
  bandwidth: {enum: [mean-plugin, null]}
