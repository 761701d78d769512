"""Writing a figure."""

from matplotlib.figure import Figure

from monoband.writing import replacing


def save_figure(figure: Figure, path: str) -> None:
    """Without a date, so that the same results give the same bytes."""
    with replacing(path) as scratch:
        figure.savefig(
            scratch, metadata={"CreationDate": None} if scratch.suffix == ".pdf" else None
        )
