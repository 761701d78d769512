category: Extensions
base: conditional
about:
  aim: Find how much Table 2 depends on what the grid spans.
  methods: Study 2's estimate and band on five windows.
replicate_share: 0.5
fit: {draws: 499}
methods:
  - {name: "10-90%"}
  - {name: "5-95%", window: [0.05, 0.95]}
  - {name: "12.5-87.5%", window: [0.125, 0.875]}
  - {name: "0.3 to 0.7", window: [0.3, 0.7], window_scale: value}
  - {name: "0.1 to 0.9", window: [0.1, 0.9], window_scale: value}
table:
  file: results/extensions/windows
  figures: [coverage_initial, coverage_corrected, errors_within_5, error_ratio_over_1.25, error_halved]
outputs:
  - figure: figures/extensions/windows
    from: figure.draw
    title: Figure
    caption: >-
      Study 2 under five grid windows: coverage, the shares behind the paper's remarks on Figure 2,
      and where on the grid the initial band misses.
