"""Runs every simulation of the catalogue under many seeds, and counts false alarms.

    python tests/benchmarks/calibration.py [--seeds 200] [--unbounded] [ID...]

It also counts how often resampling 100 samples tells their 0.3660 from the limit 1/e.
And it tries laws that have no bounds, heavy tails included. It exits 1 on any miss.
"""

import argparse
import sys
from collections import Counter
from itertools import product

import numpy as np

from melon_proofs.book.loader import find
from melon_proofs.claims import Claim, Draws
from melon_proofs.claims.authoring.statements import Fact
from melon_proofs.claims.checking.chain import chain_of
from melon_proofs.claims.checking.facts import examine_fact
from melon_proofs.claims.checking.formulas import examine
from melon_proofs.claims.checking.observing import Run
from melon_proofs.claims.verification import verified
from melon_proofs.numeric.arrays.simulation import SHARE, estimate
from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.results import Verdict

limit = Claim("calibration.limit-at-100", chain=[r"\frac{1}{e}"])


@limit.by_simulation
def share_left_out(rng):
    resamples, m = 200_000, 100
    seen = np.zeros((resamples, m), dtype=bool)
    np.put_along_axis(seen, rng.integers(m, size=(resamples, m), dtype=np.uint8), True, axis=1)
    return Draws(1 - seen.mean(axis=1))


def simulations(claim, seeds):
    """Each simulation's name, and its verdict under each seed."""
    for place, statement in enumerate(claim.statements):
        for witness in (witness for witness in statement.witnesses if witness.kind == "simulation"):
            runs = [Run(claim.id, seed) for seed in range(seeds)]
            if isinstance(statement, Fact):
                yield witness.name, [examine_fact(statement, witness, run).verdict for run in runs]
            else:
                chain = chain_of(verified(claim).statements[place])
                yield witness.name, [examine(chain, witness, run)[0].verdict for run in runs]


# Each law with its mean, or None if it has none.
UNBOUNDED = {
    "normal": (lambda rng, n: rng.normal(3, 2, n), 3),
    "square of a normal": (lambda rng, n: rng.normal(size=n) ** 2, 1),
    "fourth power of a normal": (lambda rng, n: rng.normal(size=n) ** 4, 3),
    "exponential": (lambda rng, n: rng.exponential(2, n), 2),
    "Poisson": (lambda rng, n: rng.poisson(4, n), 4),
    "Student, 3 degrees": (lambda rng, n: rng.standard_t(3, n), 0),
    "lognormal(0, 1)": (lambda rng, n: rng.lognormal(0, 1, n), np.exp(0.5)),
    "lognormal(0, 2)": (lambda rng, n: rng.lognormal(0, 2, n), np.exp(2)),
    "lognormal(0, 3)": (lambda rng, n: rng.lognormal(0, 3, n), np.exp(4.5)),
    "Pareto, index 1.5": (lambda rng, n: 1 + rng.pareto(1.5, n), 3),
    "Pareto, index 1.1": (lambda rng, n: 1 + rng.pareto(1.1, n), 11),
    "1000 with chance 0.001": (lambda rng, n: 1000.0 * (rng.random(n) < 0.001), 1),
    "Cauchy": (lambda rng, n: rng.standard_cauchy(n), None),
}
UNSEEN = ("1000 with chance 0.001", 1_000)  # shows the stated limit: in a third of the runs every draw is 0


def unbounded(seeds):
    """Prints how draws with no bounds fare, and returns the number of false alarms."""
    alarms = 0
    for (name, (draw, mean)), count in product(UNBOUNDED.items(), (1_000, 100_000)):
        tally = Counter()
        for seed in range(seeds):
            try:
                found = estimate(draw(np.random.default_rng(seed), count))
            except BadInput:
                tally["undecided"] += 1
                continue
            margin = found.margin(SHARE)
            tally["given a margin" if mean is None else "agree" if abs(found.mean - mean) <= margin else "fail"] += 1
            if mean:
                tally["tell a mean 10% too large"] += bool(abs(found.mean - 1.1 * mean) > margin)
        alarms += tally["fail"] if (name, count) != UNSEEN else 0
        print(f"{name}, {count:,} draws: " + ", ".join(f"{number} {what}" for what, number in tally.items() if number))
    return alarms


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--unbounded", action="store_true", help="only the laws that have no bounds")
    arguments = parser.parse_args()
    alarms = unbounded(arguments.seeds)
    if arguments.unbounded:
        return int(alarms > 0)
    runs = failures = 0
    for entry in find(arguments.ids):
        for name, verdicts in simulations(entry.claim, arguments.seeds):
            failed = [seed for seed, verdict in enumerate(verdicts) if not verdict.holds]
            runs, failures = runs + len(verdicts), failures + len(failed)
            print(f"{entry.claim.id} {name}: {f'fails at seeds {failed}' if failed else 'always agrees'}", flush=True)
    told = sum(verdict is Verdict.REFUTED for _, found in simulations(limit, arguments.seeds) for verdict in found)
    print(f"{failures} of {runs} simulations of true claims failed.")
    print(f"0.3660 was told from 1/e under {told} of {arguments.seeds} seeds.")
    return 0 if runs and not failures and not alarms and told == arguments.seeds else 1


if __name__ == "__main__":
    sys.exit(main())
