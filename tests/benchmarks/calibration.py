"""Runs every simulation of the catalogue under many seeds, and counts false alarms.

    python tests/benchmarks/calibration.py [--seeds 200] [ID...]

It also counts how often resampling 100 samples tells their 0.3660 from the limit 1/e. It exits 1 on any miss.
"""

import argparse
import sys

import numpy as np

from melon_proofs.book.loader import find
from melon_proofs.claims import Claim, Draws
from melon_proofs.claims.authoring.statements import Fact
from melon_proofs.claims.checking.chain import chain_of
from melon_proofs.claims.checking.facts import examine_fact
from melon_proofs.claims.checking.formulas import examine
from melon_proofs.claims.checking.observing import Run
from melon_proofs.claims.verification import verified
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


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*")
    parser.add_argument("--seeds", type=int, default=200)
    arguments = parser.parse_args()
    runs = failures = 0
    for entry in find(arguments.ids):
        for name, verdicts in simulations(entry.claim, arguments.seeds):
            failed = [seed for seed, verdict in enumerate(verdicts) if not verdict.holds]
            runs, failures = runs + len(verdicts), failures + len(failed)
            print(f"{entry.claim.id} {name}: {f'fails at seeds {failed}' if failed else 'always agrees'}", flush=True)
    told = sum(verdict is Verdict.REFUTED for _, found in simulations(limit, arguments.seeds) for verdict in found)
    print(f"{failures} of {runs} simulations of true claims failed.")
    print(f"0.3660 was told from 1/e under {told} of {arguments.seeds} seeds.")
    return 0 if runs and not failures and told == arguments.seeds else 1


if __name__ == "__main__":
    sys.exit(main())
