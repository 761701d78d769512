category: Extensions
base: conditional
about:
  aim: Compare projection with rearrangement, the envelope and the block estimator.
  data: The paper's two designs.
  estimand: The counterfactual or the conditional distribution function.
  methods: Each correction of the same initial estimate and band, for study 2 on a mesh four times as coarse.
replicate_share: 0.3
fit: {draws: 499, mesh_factor: 4}
scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
methods:
  - {name: projection, correction: projection}
  - {name: rearrangement, correction: rearrangement}
  - {name: envelope, correction: envelope}
  - {name: block, correction: block}
table:
  file: results/extensions/corrections
  figures: [coverage_corrected, error_corrected, l2_error_corrected, width_corrected, error_over_initial,
    scaled_discrepancy, slope]
outputs:
  - figure: figures/extensions/corrections
    from: figure.draw
    title: Figure
    caption: >-
      The four corrections on the same fits of both studies. Errors and widths
      are relative to the initial estimate's.
