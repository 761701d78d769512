"""Files that appear whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Give a scratch file to write, and move it to `path` once it is safely on disk."""
    if Path(path).is_char_device() or Path(path).is_fifo():  # such as /dev/null, never replaced
        yield Path(path)
        return
    target = Path(path).resolve()
    scratch = target.with_name(f".partial-{os.getpid()}.{target.name}")
    try:
        yield scratch
        with scratch.open("r+b") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
