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
  member: [3081, 3082, 3083, 3084, 3085, 3086, 3087, 3088, 3089, 3090, 3091, 3092, 3093, 3094, 3095, 3096, 3097,
    3098, 3099, 3100, 3101, 3102, 3103, 3104, 3105, 3106, 3107, 3108, 3109, 3110, 3111, 3112, 3113, 3114,
    3115, 3116, 3117, 3118, 3119, 3120] # The defaults were chosen on lower numbers.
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
