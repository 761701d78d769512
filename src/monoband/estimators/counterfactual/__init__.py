"""The distribution function that an outcome would have under each of two exposures."""
