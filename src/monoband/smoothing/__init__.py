"""Local polynomial regression and its bandwidth."""
