category: Extensions
base: calibration
about:
  aim: Find whether the adjusted curves' bands still hold with competing risks, delayed entry and imputed covariates.
  data: >-
    The families of the study `adjusted`, with two causes of failure; with entry that depends on the covariates;
    or with a covariate that is missing at random, and is imputed five times.
  estimand: Each arm's counterfactual curve or risk, with the arms' differences and ratios.
  methods: Each estimator at its defaults, told only of the clusters, weights and target.
  measures: Simultaneous coverage and mean width, of the band and of the bands for comparing the arms.
replicate_share: 0.02
sample_sizes: [300, 3000]
chunk_size: 20
scenarios: [{name: random}]
factors:
  estimator: [incidence, delayed, imputed]
  member: [3041, 3042, 3043, 3044, 3045, 3046, 3047, 3048, 3049, 3050, 3051, 3052, 3053, 3054, 3055, 3056, 3057,
    3058, 3059, 3060, 3061, 3062, 3063, 3064, 3065, 3066, 3067, 3068, 3069, 3070, 3071, 3072, 3073, 3074,
    3075, 3076, 3077, 3078, 3079, 3080] # The defaults were chosen on lower numbers.
table:
  file: results/cohorts/members
  figures: [coverage_corrected, mean_width_corrected, difference_coverage, ratio_coverage]
outputs:
  - {findings: results/cohorts/findings, from: over_designs.findings}
  - table: results/extensions/cohorts
    from: over_designs.table
    title: Over the designs
    caption: How coverage and width are distributed over the members of each family.
  - figure: figures/extensions/cohorts
    from: over_designs.figure
    title: Figure
    caption: The coverage and mean width of each member, from the least covered up.
