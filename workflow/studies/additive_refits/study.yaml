category: Extensions
base: additive
about:
  aim: Compare the "bootstrap" band, which resamples nothing, with a true residual bootstrap.
  methods: The linearised band, and both stages refitted to resampled residuals at the same knots and bandwidths.
  measures: Coverage and mean width, averaged over the three curves.
replicate_share: 0.1
sample_sizes: [100, 500]
fit: {resamples: 199}
omit: [bands]
schema:
  resamples: {type: integer, minimum: 19, maximum: 100000}
table:
  file: results/extensions/additive_refits
  figures: [curves_coverage, mean_width]
