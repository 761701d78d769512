category: Extensions
base: calibration
about:
  aim: Find whether the adjusted curves' default bands hold their level on designs that nobody chose.
  data: >-
    Each member of a random family combines covariates of mixed kinds, confounding by a straight line and one
    further feature, errors, a way of sampling, and a way of recording or censoring the outcome.
  estimand: Each arm's counterfactual curve or risk, with the arms' differences and ratios.
  methods: Each estimator at its defaults, told only of the clusters, weights and target.
  measures: Simultaneous coverage and mean width, of the band and of the bands for comparing the arms.
replicate_share: 0.1
sample_sizes: [300, 3000]
chunk_size: 20
scenarios: [{name: random}]
factors:
  estimator: [counterfactual, survival]
  member: [3041, 3042, 3043, 3044, 3045, 3046, 3047, 3048, 3049, 3050, 3051, 3052, 3053, 3054, 3055, 3056, 3057,
    3058, 3059, 3060, 3061, 3062, 3063, 3064, 3065, 3066, 3067, 3068, 3069, 3070, 3071, 3072, 3073, 3074,
    3075, 3076, 3077, 3078, 3079, 3080] # The defaults were chosen on lower numbers.
table:
  file: results/adjusted/members
  figures: [coverage_corrected, mean_width_corrected, difference_coverage, ratio_coverage]
outputs:
  - {findings: results/adjusted/findings, from: over_designs.findings}
  - table: results/extensions/adjusted
    from: over_designs.table
    title: Over the designs
    caption: How coverage and width are distributed over the members of each family.
  - figure: figures/extensions/adjusted
    from: over_designs.figure
    title: Figure
    caption: The coverage and mean width of each member, from the least covered up.
