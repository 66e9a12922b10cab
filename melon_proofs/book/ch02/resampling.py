"""Draw bootstrap resamples and count the samples that each leaves out: plainly, and tuned."""

import numpy as np
from numpy.typing import NDArray

from melon_proofs.numeric.arrays.enumeration import Rows, members

BLOCK_DRAWS = 60_000  # small enough to stay in the processor's cache


def resample(size: int, count: int, rng: np.random.Generator) -> Rows:
    """`count` resamples, a row each: `size` draws with replacement from the samples 0 .. `size` - 1."""
    return rng.integers(size, size=(count, size))


def left_out(resamples: Rows) -> NDArray[np.bool_]:
    """For each resample and sample: was the sample never drawn?"""
    return ~members(resamples, resamples.shape[1])


def simulate_left_out(size: int, count: int, rng: np.random.Generator) -> Rows:
    """How many samples each of `count` resamples leaves out.

    This is `left_out(resample(size, count, rng)).sum(axis=1)`, but faster, and in a fixed amount of memory.
    """
    rows = max(1, BLOCK_DRAWS // size)
    blocks = (quick_draws(size, min(rows, count - done) * size, rng) for done in range(0, count, rows))
    return np.concatenate([count_left_out(draws.reshape(-1, size)) for draws in blocks])


def quick_draws(size: int, count: int, rng: np.random.Generator) -> NDArray[np.uint16] | Rows:
    """Uniform draws from 0 .. `size` - 1. Where 16 bits are plenty for one, a random word makes four."""
    if not 2 <= size <= 2**12:
        return rng.integers(size, size=count)
    bits = rng.integers(2**64, size=-(-count // 4), dtype=np.uint64).view(np.uint16)[:count]
    draws = bits // np.uint16(2**16 // size)  # each sample has an equal share of the bit patterns,
    spare = np.flatnonzero(draws >= size)  # and the few patterns left over are drawn again
    draws[spare] = rng.integers(size, size=len(spare))
    return draws


def count_left_out(resamples: NDArray[np.uint16] | Rows) -> Rows:
    """Tick off the draws on one long sheet, whose rows are padded so that eight ticks are counted at once."""
    rows, size = resamples.shape
    width = -(-size // 8) * 8
    places = resamples + np.arange(0, rows * width, width, dtype=np.min_scalar_type(rows * width))[:, None]
    ticks = np.zeros(rows * width, dtype=bool)
    ticks[places.astype(np.intp).ravel()] = True
    missing: Rows = size - np.bitwise_count(ticks.view(np.uint64)).reshape(rows, -1).sum(axis=1, dtype=np.int64)
    return missing
