caption: >-
  Study 1 with models that leave out the confounder W2, and with poor overlap: bias at the
  threshold 0.5, coverage, and the gain from projection in two dimensions.
extends: [gcomp]
