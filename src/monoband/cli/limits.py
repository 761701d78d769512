"""How much the command reads. Any table within these limits is read in under 6 GB."""

MAX_BYTES = 500_000_000
MAX_ROWS = 10_000_000
MAX_CELLS = 100_000_000
MAX_LABELS = 1_000_000


def check_bytes(size: int, what: str) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"{what} is over the limit of {MAX_BYTES / 10**6:g} MB")


def check_shape(rows: int, columns_in_use: int) -> None:
    if rows > MAX_ROWS:
        raise ValueError(f"the table is over the limit of {MAX_ROWS:,} rows")
    if rows * columns_in_use > MAX_CELLS:
        raise ValueError(
            f"the {columns_in_use} columns in use are over the limit of {MAX_CELLS:,} cells"
        )


def check_labels(count: int, column: str) -> None:
    if count > MAX_LABELS:
        raise ValueError(f"column {column!r} is over the limit of {MAX_LABELS:,} distinct labels")
