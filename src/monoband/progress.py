"""Work in batches, with a progress bar when a front end asks for one."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

_shown = ContextVar("progress_shown", default=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    """Within this block, any step that takes over two seconds reports on standard error."""
    token = _shown.set(True)
    try:
        yield
    finally:
        _shown.reset(token)


def batches(total: int, size: int, description: str) -> Iterable[slice]:
    """Yield slices that cover range(total), of at most `size` and at least one item each."""
    size = max(size, 1)
    slices = [slice(start, min(start + size, total)) for start in range(0, total, size)]
    if not _shown.get():
        return slices
    return tqdm(slices, desc=description, unit="batch", delay=2, mininterval=1)
