"""5,000 resamples of 1,000, against SciPy and against drawing alone. Run: python tests/benchmarks/bootstrap.py"""

import time
import timeit

import numpy as np
from scipy.stats import bootstrap

from melon_proofs.book.ch02.resampling import left_out, resample, simulate_left_out

SIZE, COUNT = 1000, 5000


def seconds(work):
    return min(timeit.repeat(work, number=1, repeat=15, timer=time.process_time))


def main():
    rng = np.random.default_rng(0)

    def share_left_out(rows, axis):
        return left_out(rows.astype(int)).mean(axis)

    def scipy_with(statistic):
        # The percentile method spares SciPy the jackknife that its default method adds.
        return lambda: bootstrap((np.arange(SIZE, dtype=float),), statistic, n_resamples=COUNT, method="percentile")

    baselines = {
        "scipy.stats.bootstrap, counting those left out": scipy_with(share_left_out),
        "scipy.stats.bootstrap, taking only the mean": scipy_with(np.mean),
        "the plain version": lambda: left_out(resample(SIZE, COUNT, rng)).sum(axis=1),
        "drawing the integers alone": lambda: resample(SIZE, COUNT, rng),
        "drawing them as 16-bit integers": lambda: rng.integers(SIZE, size=(COUNT, SIZE), dtype=np.uint16),
    }
    tuned = seconds(lambda: simulate_left_out(SIZE, COUNT, rng))
    print(f"{COUNT:,} resamples of {SIZE:,}; processor time\n{'the tuned kernel':48} {tuned * 1e3:5.1f} ms")
    for name, work in baselines.items():
        took = seconds(work)
        print(f"{name:48} {took * 1e3:5.1f} ms   {took / tuned:.2f}x the kernel's time")


if __name__ == "__main__":
    main()
