category: Extensions
base: conditional
about:
  aim: Find what projection does where the truth is flat.
  data: As study 2, with a mean that falls in a line, or that falls and then stays level.
  methods: The local linear estimate at a fixed rate of bandwidth, without a band.
  measures: The discrepancy and the errors on each side of the bend.
replicate_share: 0.5
sample_sizes: [100, 300, 1000, 3000, 10000]
chunk_size: 250
fit: {mesh_exponent: 0.5, bandwidth: 0.2, band: null}
scenarios:
  - {name: flat from 0.4, model: flat}
  - {name: sloped, model: sloped}
table:
  file: results/extensions/flat
  figures: [left_scaled_discrepancy, right_scaled_discrepancy, right_error_over_initial, right_l2_error_over_initial]
outputs:
  - figure: figures/extensions/flat
    from: figure.draw
    title: Figure
    caption: >-
      A truth that is flat in the exposure from 0.4 on, beside a twin that keeps its slope: the scaled
      discrepancy and the gain from projection on either side of 0.4.
