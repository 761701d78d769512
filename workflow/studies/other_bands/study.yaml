category: Extensions
base: calibration
about:
  aim: Measure the bands that are no default, and that no other study has.
  methods: The studentized and the fixed-width band, for survival curves and for `correct`.
  data: As in `calibration`. The curve for `correct` runs far into both tails, where a standard error collapses.
  measures: Simultaneous coverage and mean width.
replicate_share: 0.3
sample_sizes: [200, 2000]
scenarios:
  - {name: survival, estimator: survival}
  - {name: influence values, estimator: influence}
  - {name: resamples, estimator: resamples}
methods:
  - {name: studentized, band: studentized}
  - {name: fixed, band: fixed}
table:
  file: results/extensions/other_bands
  figures: [coverage_initial, coverage_corrected, mean_width_corrected]
