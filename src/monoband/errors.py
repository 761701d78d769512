"""Telling data that cannot be fitted from a call that is wrong."""


class FitError(ValueError):
    """The call is valid, but this sample allows no estimate. Another sample might."""
