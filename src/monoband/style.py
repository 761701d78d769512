"""What all of the package's pictures share."""

# Okabe and Ito's palette, which stays distinct under the common forms of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def literal(text: str) -> str:
    """Keep Matplotlib from reading dollar signs as mathematics.

    Parameters
    ----------
    text : str
        Such as the name of a column.

    Returns
    -------
    str
        Text that Matplotlib draws as it is.
    """
    return text.replace("$", r"\$")
