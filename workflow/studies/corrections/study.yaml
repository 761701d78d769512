category: Extensions
base: conditional
about:
  aim: Compare projection with rearrangement and the envelope.
  data: The paper's two designs.
  estimand: The counterfactual or the conditional distribution function.
  methods: Each correction of the same initial estimate and band.
replicate_share: 0.5
scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
methods:
  - {name: projection, correction: projection}
  - {name: rearrangement, correction: rearrangement}
  - {name: envelope, correction: envelope}
table:
  file: results/extensions/corrections
  figures: [coverage_corrected, error_corrected, l2_error_corrected, width_corrected, error_over_initial]
outputs:
  - figure: figures/extensions/corrections
    from: figure.draw
    title: Figure
    caption: >-
      Projection, rearrangement and the envelope on the same fits of both studies. Errors and widths
      are relative to the initial estimate's.
