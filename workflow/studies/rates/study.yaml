category: Extensions
base: conditional
about:
  aim: Measure how fast the discrepancy falls, out to n = 10,000.
  data: The paper's two designs.
  estimand: The counterfactual or the conditional distribution function.
  methods: Both estimates without a band, the second under two bandwidth rules and three meshes.
  measures: The mean discrepancy, and the slope of its log against log n.
replicate_share: 0.05
sample_sizes: [100, 300, 1000, 3000, 10000]
fit: {band: null}
scenarios:
  - {name: study 1, base: gcomp}
  - {name: study 2}
methods:
  - {name: AIPW, only: [study 1]}
  - {name: "plug-in h, paper's mesh", only: [study 2]}
  - {name: "plug-in h, 8 times coarser", only: [study 2], mesh_factor: 8}
  - {name: "plug-in h, twice as fine", only: [study 2], mesh_factor: 0.5}
  - {name: "h = 0.2 n^(-1/5), paper's mesh", only: [study 2], bandwidth: 0.2}
  - {name: "h = 0.2 n^(-1/5), 8 times coarser", only: [study 2], bandwidth: 0.2, mesh_factor: 8}
  - {name: "h = 0.2 n^(-1/5), twice as fine", only: [study 2], bandwidth: 0.2, mesh_factor: 0.5}
table:
  file: results/extensions/rates
  figures: [discrepancy, scaled_discrepancy, bandwidth, slope]
outputs:
  - figure: figures/extensions/rates
    from: figure.draw
    title: Figure
    caption: >-
      The mean discrepancy out to n = 10,000 under each bandwidth rule and mesh, with the slope of its
      log against log n. Theorem 2 needs it to fall faster than the grey line.
