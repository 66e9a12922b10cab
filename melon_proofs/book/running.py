"""Verifying many claims, over the cores."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from math import inf

from melon_proofs.book.loader import Entry
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.claims.verification import replay_command, statement_seconds, unverified, verify
from melon_proofs.judge import DEFAULTS, Options
from melon_proofs.reasons import Reason
from melon_proofs.workers import run_each


def verify_each(
    entries: Iterable[Entry],
    options: Options = DEFAULTS,
    *,
    jobs: int | None = None,
    deep: bool = False,
    mutants: bool = False,
) -> Iterator[ClaimResult]:
    """The results in the order of the entries. A claim that kills its process is undecided, and the rest go on."""

    def lost(entry: Entry, reason: Reason) -> ClaimResult:
        return with_replay(unverified(entry.claim, reason, options.seed), entry, deep)

    entries = list(entries)
    # A user's witness may hang where no alarm reaches it, so its process is killed in the end.
    statements = max((len(entry.claim.statements) + 1 for entry in entries if entry.path), default=inf)
    work = partial(verify_entry, options=options, deep=deep, mutants=mutants)
    return run_each(work, entries, jobs, lost, statements * statement_seconds(deep or mutants))


def verify_entry(entry: Entry, options: Options = DEFAULTS, deep: bool = False, mutants: bool = False) -> ClaimResult:
    return with_replay(verify(entry.claim, options, deep=deep, mutants=mutants), entry, deep)


def with_replay(result: ClaimResult, entry: Entry, deep: bool = False) -> ClaimResult:
    return replace(result, replay=replay_command(entry.selector, result.seed, deep))
