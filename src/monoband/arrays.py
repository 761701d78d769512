"""Names for the array types that the package passes around."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Integers = NDArray[np.integer]
Flags = NDArray[np.bool_]
Seed = int | np.random.SeedSequence | np.random.Generator | None
