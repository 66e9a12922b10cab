"""Judge many generated statements of known truth: python tests/benchmarks/soundness.py COUNT [--seed N] [-j N].

Prints each false statement that is proved and each true one that is refuted, and exits with 1 if there is any.
"""

import argparse
import os
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.soundness.written import SUBJECTS, Statement, disagrees, drawn, verdict_of

_TALLY_EVERY = 1000


def timed(statement: Statement):
    """The verdict, and the seconds of this process's processor time; the prover works in another."""
    start = time.process_time()
    return verdict_of(statement), time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-j", "--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--subject", action="append", choices=SUBJECTS)
    parser.add_argument("--open", action="store_true", help="also print the statements that are undecided or unread")
    arguments = parser.parse_args()
    statements = list(islice(drawn(arguments.seed, arguments.subject or SUBJECTS), arguments.count))
    tally, seconds, wrong = Counter(), Counter(), 0
    with ProcessPoolExecutor(arguments.jobs) as pool:
        results = pool.map(timed, [statement for _, statement in statements], chunksize=50)
        for done, ((subject, statement), (verdict, spent)) in enumerate(zip(statements, results, strict=True), 1):
            truth = "true" if statement.is_true else "false"
            tally[f"{truth} {verdict}"] += 1
            seconds[subject] += spent
            wrong += disagrees(statement, verdict)
            if disagrees(statement, verdict) or (arguments.open and verdict in ("undecided", "unread")):
                print(
                    f"{truth} but {verdict} ({subject}): {' ;; '.join([statement.latex, *statement.given])}", flush=True
                )
            if done % _TALLY_EVERY == 0 or done == len(statements):
                counts = ", ".join(f"{count} {outcome}" for outcome, count in sorted(tally.items()))
                print(f"{done} statements, {wrong} disagreements: {counts}", flush=True)
    for subject, count in Counter(subject for subject, _ in statements).items():
        print(f"{subject}: {count} statements, {1000 * seconds[subject] / count:.1f} ms each before the prover")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
