category: Extensions
base: additive
about:
  aim: Measure the rate of Li and Zhang's Theorem 2, and the normal limit of their Theorem 3.
  methods: The two-stage fit, with the default band joint over the three curves.
  measures: >-
    The splines' squared error. The local line's value and slope, standardised by the limit's own bias
    and variance. Coverage of the derivative's and the mean's intervals, and of the joint band.
replicate_share: 0.3
sample_sizes: [250, 1000, 4000, 16000]
chunk_size: 150
omit: [bands]
table:
  file: results/extensions/additive_theory
  figures: [spline_error, spline_slope, value_limit_coverage, value_z_square, slope_limit_coverage,
    slope_z_square, derivative_coverage, mean_coverage, joint_coverage]
