import numpy as np
import pytest
from numpy.testing import assert_array_equal

from monoband.isotonic.rivals import rearrange


def test_rearrangement_treats_each_unordered_slice_on_its_own():
    in_order = [[0.1, 0.1], [0.3, 0.7]]
    values = np.stack([[[1, 4], [2, 0]], in_order], axis=1)
    # Rows first gives [[0, 2], [1, 4]], and columns first [[0, 1], [2, 4]].
    expected = np.stack([[[0, 1.5], [1.5, 4]], in_order], axis=1)
    assert_array_equal(rearrange(values, [True, None, True]), expected)


def test_rearrangement_counts_only_ordered_axes_toward_its_limit():
    values = np.zeros((2,) * 7 + (1,))
    assert_array_equal(rearrange(values, [None] + [True] * 7), values)
    with pytest.raises(ValueError, match="at most 6 ordered axes, not 7"):
        rearrange(values, [True] * 8)
