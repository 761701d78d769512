category: Extensions
base: gcomp
about:
  aim: Find whether the band that the first author built at the time gives the gains that the paper prints.
  data: Study 1's design.
  estimand: The counterfactual distribution function.
  methods: Our reproduction, and that one of the `choices`, on the same data and draws.
  measures: Those of study 1, with enough replicates to judge a gain of half a point.
replicate_share: 2
fit: {choice: null}
schema:
  choice: {enum: [null, first author]}
scenarios: [{name: study 1}]
methods:
  - {name: ours}
  - {name: the first author's recipe, choice: first author}
table:
  file: results/extensions/first_author
  figures: [coverage_initial, coverage_corrected, coverage_gain, error_ratio_q95, width_ratio_q95]
outputs:
  - {table: results/extensions/first_author_distances, from: studies.choices.distances.table, title: Distances}
