"""Every target at every point: bit-packed against boolean arrays. Run: python tests/benchmarks/no_free_lunch.py"""

import time
import timeit
import tracemalloc
from functools import partial

from melon_proofs.book.ch01.learners import always_zero, majority, nearest_neighbour
from melon_proofs.book.ch01.targets import packed_tally, tally

POINTS, TRAINED = 24, 5


def seconds(work, repeat):
    return min(timeit.repeat(work, number=1, repeat=repeat, timer=time.process_time))


def main():
    print(f"All 2^{POINTS} targets of {POINTS} points, {TRAINED} of them for training; processor time")
    for learner in (always_zero, majority, nearest_neighbour):
        plain, packed = (partial(kernel, learner, POINTS, TRAINED) for kernel in (tally, packed_tally))
        assert plain() == packed()
        slow, fast = seconds(plain, 3), seconds(packed, 15)
        print(f"{learner.__name__:18} boolean {slow * 1e3:5.0f} ms   packed {fast * 1e3:5.2f} ms   {slow / fast:.0f}x")

    tracemalloc.start()
    start = time.process_time()
    visited = packed_tally(majority, 30, TRAINED).targets
    took, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
    print(f"30 points: {visited:,} targets in {took:.2f} s, with arrays of at most {peak / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
