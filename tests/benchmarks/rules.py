"""Turns each rule of `melon check` off in turn, and counts the steps whose result changes.

Run: python tests/benchmarks/rules.py PATH...

A rule that changes nothing on real books should go. No proof is sought, and the judge's answers are shared.
"""

import argparse
from functools import cache

from melon_proofs.judge import Options
from melon_proofs.notes import roles
from melon_proofs.notes.policy import suspects, verdicts
from melon_proofs.notes.regions import Note
from melon_proofs.notes.review import review
from melon_proofs.notes.sources.files import read_notes


@cache
def remembered(function, argument):
    return function(argument)


def outcomes(notes):
    steps = (step for note in notes for step in review(note, Options(prove=False), remembered))
    return [(step.verdict, step.reason_code, step.suspect and step.suspect.code) for step in steps]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+")
    notes = [note for note in read_notes(parser.parse_args().paths) if isinstance(note, Note)]
    usual = outcomes(notes)
    print(f"{len(usual):,} steps\n{'rule':32}{'verdicts':>10}{'suspects':>10}{'reasons':>10}")
    for table in (roles, verdicts, suspects):
        rules = table.RULES
        for rule in rules:
            table.RULES = tuple(other for other in rules if other is not rule)
            pairs = list(zip(usual, outcomes(notes), strict=True))
            verdict, reason, suspect = (sum(old[at] != new[at] for old, new in pairs) for at in range(3))
            name = f"{table.__name__.rpartition('.')[2]}.{rule.code}"
            print(f"{name:32}{verdict:10,}{suspect:10,}{reason:10,}", flush=True)
        table.RULES = rules


if __name__ == "__main__":
    main()
