# The site's sidebar. A page of the manual that is not listed fails the build.
Start:
  - docs/install
  - docs/glossary
  - CHANGELOG
  - docs/contributing
Reproduce the paper:
  - docs/reproduce/run
  - docs/reproduce/results
  - Verdict on each claim <results/published/reproduction>
  - docs/reproduce/designs
  - docs/reproduce/extensions
  - docs/reproduce/additive
  - docs/reproduce/files
Run your own study:
  - docs/studies/vary
  - config/README
  - docs/studies/new-study
  - docs/studies/factorial
  - docs/studies/measures
  - docs/studies/declaring
  - docs/studies/slurm
Analyse your data:
  - docs/data/choosing
  - docs/data/tables
  - docs/data/formulas
  - docs/data/learners
  - docs/data/command-line
  - docs/data/file-formats
  - docs/data/limits
Worked examples:
  - docs/examples/other-package
  - docs/examples/table
  - docs/examples/calibration-curve
  - docs/examples/crossing-quantiles
  - docs/examples/weight-gain
  - docs/examples/treated
  - docs/examples/survival
  - docs/examples/cluster-trial
  - docs/examples/growth-chart
  - docs/examples/food-spending
  - docs/examples/additive
Understand the method:
  - docs/method/correction
  - docs/method/algorithm
  - docs/method/bands
  - docs/method/counterfactuals
  - docs/method/survival
  - docs/method/centiles
  - docs/method/additive
  - docs/method/coverage
  - docs/method/performance
Reference:
  - docs/reference/overview
  - docs/reference/correct
  - docs/reference/counterfactual
  - docs/reference/conditional
  - docs/reference/additive
  - docs/reference/kit
