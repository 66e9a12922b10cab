"""A true statement with a false twin that differs from it a little. The prover alone must tell them apart."""

from dataclasses import dataclass
from unittest import mock

import pytest

from melon_proofs import limits
from melon_proofs.numeric.search.finding import Failed, search
from melon_proofs.reading.readings import problem_of
from melon_proofs.symbolic.prover import prove


@dataclass(frozen=True)
class Twins:
    true: str
    given: tuple
    false: str
    false_given: tuple

    def check(self):
        true, false = problem_of(self.true, self.given), problem_of(self.false, self.false_given)
        assert isinstance(search(false), Failed), "the twin is not false"
        # Failing takes all the work that is allowed, so the twin gets little unless the true one needs more.
        for work in (limits.PROOF_WORK // 6, limits.PROOF_WORK):
            with mock.patch.object(limits, "PROOF_WORK", work):
                if prove(true):
                    assert prove(false) is None
                    return
        pytest.fail("no proof was found")


def changing(true, old, new, *given):
    """The twin has `new` in the place of the last `old`."""
    before, found, after = true.rpartition(old)
    assert found
    return Twins(true, given, before + new + after, given)


def needing(true, condition, *given):
    """The twin lacks the condition."""
    return Twins(true, (*given, condition), true, given)


def each(*rows):
    return pytest.mark.parametrize("twins", rows, ids=[row.true for row in rows])
