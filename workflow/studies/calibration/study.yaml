category: Extensions
about:
  aim: Find whether the smoothers' default bands hold their level on designs that nobody chose.
  data: >-
    Each member of a random family combines an exposure, a curve, errors, a way of sampling and, for
    a distribution, a way of recording the outcome. The defaults were chosen on other members.
  estimand: The conditional distribution function, or a curve of an additive model.
  methods: Each estimator at its defaults, told only of the clusters and weights.
  measures: >-
    Simultaneous coverage and mean width. The two grid points beside a jump in an additive curve are
    left out of its coverage.
replicate_share: 0.2
sample_sizes: [300, 3000]

design:
  estimator: counterfactual
  member: null # of that estimator's random family, in place of all the settings below
  outcome_law: normal
  cut: -0.3 # the latent outcome below which a binary or zero-heavy one is zero
  arms: 2
  covariates: 2
  log_odds: 0 # of each further arm, where the scores are zero
  confounding: 0.5
  curvature: 0 # of W1's square, in both models
  interaction: 0 # of W1 times W2, in both models
  effect: 0.4
  target: null
  clusters: 0
  icc: 0.2
  selection: 0 # how steeply the chance of being sampled rises with the outcome
  censoring: 0.2 # its hazard where the scores are zero
  shape: null # one of charts.py, in place of the two scores
  trend: null # which the conditional estimator is told of
presets:
  estimator:
    conditional: {arms: 1, curvature: 0.15}
    additive: {arms: 1, curvature: 0.3}
    influence: {arms: 1}
    resamples: {arms: 1}
fit: {draws: 1000, band: null} # null for the default band

schema:
  estimator: {enum: [counterfactual, survival, incidence, delayed, imputed, conditional, additive, influence, resamples]}
  member: {type: [integer, "null"], minimum: 0}
  outcome_law: {enum: [normal, skewed, binary, zero-heavy, earnings]}
  arms: {type: integer, minimum: 1, maximum: 3}
  covariates: {type: integer, minimum: 2}
  log_odds: {type: number}
  confounding: {type: number}
  curvature: {type: number}
  interaction: {type: number}
  target: {enum: [null, 0, 1, 2]}
  clusters: {type: integer, minimum: 0}
  icc: {type: number, minimum: 0, maximum: 1}
  selection: {type: number}
  censoring: {type: number, exclusiveMinimum: 0}
  shape:
    enum: [null, length, weight, height, line, costs, counts, surface, plateau, responders, root, saturating,
      hinge, cliff, adherence]
  band: {type: [string, "null"]}
  trend: {enum: [null, up, down]}
  draws: {type: integer, minimum: 99, maximum: 100000}

scenarios: # The defaults were chosen on members below 2000.
  - {name: conditional 3001, estimator: conditional, member: 3001}
  - {name: conditional 3002, estimator: conditional, member: 3002}
  - {name: conditional 3003, estimator: conditional, member: 3003}
  - {name: conditional 3004, estimator: conditional, member: 3004}
  - {name: conditional 3005, estimator: conditional, member: 3005}
  - {name: conditional 3006, estimator: conditional, member: 3006}
  - {name: conditional 3007, estimator: conditional, member: 3007}
  - {name: conditional 3008, estimator: conditional, member: 3008}
  - {name: conditional 3009, estimator: conditional, member: 3009}
  - {name: conditional 3010, estimator: conditional, member: 3010}
  - {name: conditional 3011, estimator: conditional, member: 3011}
  - {name: conditional 3012, estimator: conditional, member: 3012}
  - {name: conditional 3013, estimator: conditional, member: 3013}
  - {name: conditional 3014, estimator: conditional, member: 3014}
  - {name: conditional 3015, estimator: conditional, member: 3015}
  - {name: conditional 3016, estimator: conditional, member: 3016}
  - {name: conditional 3017, estimator: conditional, member: 3017}
  - {name: conditional 3018, estimator: conditional, member: 3018}
  - {name: conditional 3019, estimator: conditional, member: 3019}
  - {name: conditional 3020, estimator: conditional, member: 3020}
  - {name: conditional 3021, estimator: conditional, member: 3021}
  - {name: conditional 3022, estimator: conditional, member: 3022}
  - {name: conditional 3023, estimator: conditional, member: 3023}
  - {name: conditional 3024, estimator: conditional, member: 3024}
  - {name: conditional 3025, estimator: conditional, member: 3025}
  - {name: conditional 3026, estimator: conditional, member: 3026}
  - {name: conditional 3027, estimator: conditional, member: 3027}
  - {name: conditional 3028, estimator: conditional, member: 3028}
  - {name: conditional 3029, estimator: conditional, member: 3029}
  - {name: conditional 3030, estimator: conditional, member: 3030}
  - {name: conditional 3031, estimator: conditional, member: 3031}
  - {name: conditional 3032, estimator: conditional, member: 3032}
  - {name: conditional 3033, estimator: conditional, member: 3033}
  - {name: conditional 3034, estimator: conditional, member: 3034}
  - {name: conditional 3035, estimator: conditional, member: 3035}
  - {name: conditional 3036, estimator: conditional, member: 3036}
  - {name: conditional 3037, estimator: conditional, member: 3037}
  - {name: conditional 3038, estimator: conditional, member: 3038}
  - {name: conditional 3039, estimator: conditional, member: 3039}
  - {name: conditional 3040, estimator: conditional, member: 3040}
  - {name: additive 3001, estimator: additive, member: 3001}
  - {name: additive 3002, estimator: additive, member: 3002}
  - {name: additive 3003, estimator: additive, member: 3003}
  - {name: additive 3004, estimator: additive, member: 3004}
  - {name: additive 3005, estimator: additive, member: 3005}
  - {name: additive 3006, estimator: additive, member: 3006}
  - {name: additive 3007, estimator: additive, member: 3007}
  - {name: additive 3008, estimator: additive, member: 3008}
  - {name: additive 3009, estimator: additive, member: 3009}
  - {name: additive 3010, estimator: additive, member: 3010}
  - {name: additive 3011, estimator: additive, member: 3011}
  - {name: additive 3012, estimator: additive, member: 3012}
  - {name: additive 3013, estimator: additive, member: 3013}
  - {name: additive 3014, estimator: additive, member: 3014}
  - {name: additive 3015, estimator: additive, member: 3015}
  - {name: additive 3016, estimator: additive, member: 3016}
  - {name: additive 3017, estimator: additive, member: 3017}
  - {name: additive 3018, estimator: additive, member: 3018}
  - {name: additive 3019, estimator: additive, member: 3019}
  - {name: additive 3020, estimator: additive, member: 3020}
  - {name: additive 3021, estimator: additive, member: 3021}
  - {name: additive 3022, estimator: additive, member: 3022}
  - {name: additive 3023, estimator: additive, member: 3023}
  - {name: additive 3024, estimator: additive, member: 3024}
  - {name: additive 3025, estimator: additive, member: 3025}
  - {name: additive 3026, estimator: additive, member: 3026}
  - {name: additive 3027, estimator: additive, member: 3027}
  - {name: additive 3028, estimator: additive, member: 3028}
  - {name: additive 3029, estimator: additive, member: 3029}
  - {name: additive 3030, estimator: additive, member: 3030}
  - {name: additive 3031, estimator: additive, member: 3031}
  - {name: additive 3032, estimator: additive, member: 3032}
  - {name: additive 3033, estimator: additive, member: 3033}
  - {name: additive 3034, estimator: additive, member: 3034}
  - {name: additive 3035, estimator: additive, member: 3035}
  - {name: additive 3036, estimator: additive, member: 3036}
  - {name: additive 3037, estimator: additive, member: 3037}
  - {name: additive 3038, estimator: additive, member: 3038}
  - {name: additive 3039, estimator: additive, member: 3039}
  - {name: additive 3040, estimator: additive, member: 3040}

table:
  file: results/extensions/calibration_members
  figures: [judged_coverage, coverage_corrected, mean_width_corrected, l2_error_corrected]
outputs:
  - {findings: results/calibration/findings, from: over_designs.findings}
  - table: results/extensions/calibration
    from: over_designs.table
    title: Over the designs
    caption: How coverage and width are distributed over the members of each family.
  - figure: figures/extensions/calibration
    from: over_designs.figure
    title: Figure
    caption: The coverage and mean width of each member, from the least covered up.
