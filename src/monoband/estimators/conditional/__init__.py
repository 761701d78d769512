"""The distribution function of an outcome given one or two exposures."""
