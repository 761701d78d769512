"""What stands behind each cell of an estimate."""

from typing import NamedTuple

from monoband.arrays import Floats


class Allowances(NamedTuple):
    sizes: Floats
    below: Floats
    above: Floats
