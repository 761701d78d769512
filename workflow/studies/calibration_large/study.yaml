category: Extensions
base: calibration
about:
  aim: Find whether the smoothers' bands still hold their level where bias would show most.
sample_sizes: [30000]
replicate_share: 0.1
chunk_size: 10
scenarios: # The defaults were chosen on members below 2000.
  - {name: conditional 3001, estimator: conditional, member: 3001}
  - {name: conditional 3002, estimator: conditional, member: 3002}
  - {name: conditional 3003, estimator: conditional, member: 3003}
  - {name: conditional 3004, estimator: conditional, member: 3004}
  - {name: conditional 3005, estimator: conditional, member: 3005}
  - {name: conditional 3006, estimator: conditional, member: 3006}
  - {name: conditional 3007, estimator: conditional, member: 3007}
  - {name: conditional 3008, estimator: conditional, member: 3008}
  - {name: conditional 3009, estimator: conditional, member: 3009}
  - {name: conditional 3010, estimator: conditional, member: 3010}
  - {name: additive 3001, estimator: additive, member: 3001}
  - {name: additive 3002, estimator: additive, member: 3002}
  - {name: additive 3003, estimator: additive, member: 3003}
  - {name: additive 3004, estimator: additive, member: 3004}
  - {name: additive 3005, estimator: additive, member: 3005}
  - {name: additive 3006, estimator: additive, member: 3006}
  - {name: additive 3007, estimator: additive, member: 3007}
  - {name: additive 3008, estimator: additive, member: 3008}
  - {name: additive 3009, estimator: additive, member: 3009}
  - {name: additive 3010, estimator: additive, member: 3010}
table:
  file: results/extensions/calibration_large
  figures: [judged_coverage, coverage_corrected, mean_width_corrected, l2_error_corrected]
outputs:
  - {findings: results/calibration_large/findings, from: studies.calibration.over_designs.findings}
  - table: results/calibration_large/over_designs
    from: studies.calibration.over_designs.table
    title: Over the designs
    caption: How coverage and width are distributed over the members of each family.
  - figure: figures/extensions/calibration_large
    from: studies.calibration.over_designs.figure
    title: Figure
    caption: The coverage and mean width of each member, from the least covered up.
