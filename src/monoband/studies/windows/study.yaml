caption: >-
  Study 2 under five grid windows: coverage, the shares behind the paper's remarks on Figure 2,
  and where on the grid the initial band misses.
extends: [conditional]
