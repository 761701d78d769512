caption: >-
  A truth that is flat in the exposure from 0.4 on, beside a twin that keeps its slope: the scaled
  discrepancy and the gain from projection on either side of 0.4.
extends: [conditional]
