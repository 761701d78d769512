"""What all of the package's pictures share."""

# Okabe and Ito's palette, which stays distinct under the common forms of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")


def literal(text: str) -> str:
    """Keep Matplotlib from reading a user's dollar signs as mathematics."""
    return text.replace("$", r"\$")
