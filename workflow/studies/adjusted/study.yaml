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
  member: [3001, 3002, 3003, 3004, 3005, 3006, 3007, 3008, 3009, 3010, 3011, 3012, 3013, 3014, 3015, 3016, 3017,
    3018, 3019, 3020, 3021, 3022, 3023, 3024, 3025, 3026, 3027, 3028, 3029, 3030, 3031, 3032, 3033, 3034,
    3035, 3036, 3037, 3038, 3039, 3040] # The defaults were chosen below 2000.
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
