"""How the hot loops are compiled.

Numba refreshes its cache only when a kernel's own file changes, so a kernel calls only kernels
of the same file.
"""

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., object])

# Sums may be reordered, which lets them vectorise. NaN and infinity keep their meaning.
_OPTIONS = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}


def compiled(kernel: Kernel) -> Kernel:
    """Compile on first call, and cache beside the source or else in the user's cache folder."""
    try:
        return cast(Kernel, numba.njit(kernel, cache=True, **_OPTIONS))
    except RuntimeError:  # neither folder is writable
        return cast(Kernel, numba.njit(kernel, **_OPTIONS))


def inlined(kernel: Kernel) -> Kernel:
    """Compile a step of a `compiled` kernel into its caller."""
    return cast(Kernel, numba.njit(kernel, forceinline=True, **_OPTIONS))
