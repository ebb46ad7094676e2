"""The bit arithmetic of sketches gives what plain sums do."""

import numpy as np
import pytest

from ontoc.runtime.store.sqlite_sketches import _counted, _in_binary


@pytest.mark.parametrize("voters", [1, 2, 3, 31, 32, 48, 127, 128])
def test_votes_are_counted_within_the_spare_planes(voters):
    chance = np.random.default_rng(voters)
    bits, wanted = chance.random((voters, 256)) < 0.5, chance.random(voters) < 0.5
    planes = np.packbits(bits, axis=1).view(np.uint64)
    spare = np.ones((2 * voters.bit_length() + 1, 4), np.uint64)
    digits = _counted(zip(planes, wanted, strict=True), list(spare))
    counts = sum(np.unpackbits(d.view(np.uint8)).astype(int) << n for n, d in enumerate(digits))
    assert np.array_equal(counts, (bits == wanted[:, None]).sum(axis=0))
    assert np.array_equal(planes, np.packbits(bits, axis=1).view(np.uint64))


@pytest.mark.parametrize("numbers", [np.linspace(-1, 2, 100), np.full(8, 0.5)])
def test_a_query_in_binary_is_within_half_a_step(numbers):
    rows = _in_binary(numbers.astype(np.float32))
    error = sum(weight * bits for weight, bits in rows) - numbers
    assert np.abs(error).max() <= np.ptp(numbers) / 30 + 1e-6
