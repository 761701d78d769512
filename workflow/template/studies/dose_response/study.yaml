about:
  aim: Find how much a monotone correction helps a dose-response curve.
  data: Ten doses with equally many patients, and a response whose risk is logistic in the dose.
  estimand: The risk at each dose, and the risk at the highest less that at the lowest.
  methods: One proportion per dose with a Bonferroni band, made monotone in two ways.
  measures: Error, coverage and width for the curve; bias and coverage for the difference.

design:
  slope: 3
fit:
  correction: projection

scenarios:
  - {name: steep}
  - {name: shallow, slope: 0.5}
methods:
  - {name: projection}
  - {name: rearrangement, correction: rearrangement}
