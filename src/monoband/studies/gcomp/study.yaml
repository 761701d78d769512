caption: >-
  Figure 1. The G-computed distribution function: empirical distributions of the scaled
  discrepancy, the error ratio and the width ratio, projected arm by arm (top) and over both arms
  (bottom).
design:
  outcome_law: {enum: [paper, skewed]}
  confounding: {type: number, minimum: 0, maximum: 10}
fit:
  band: {enum: [studentized, fixed, stabilized, null]}
  outcome_range: {$ref: "#/$defs/unit_range"}
  outcome_covariates: &covariates {type: array, uniqueItems: true, items: {enum: [w1, w2]}}
  propensity_covariates: *covariates
