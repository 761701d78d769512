"""The one way from a user's table to the rows that an estimator fits."""
