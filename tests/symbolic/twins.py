"""A true statement with a false twin that differs from it a little. The prover alone must tell them apart."""

from dataclasses import dataclass

import pytest

from melon_proofs.formula.reading import problem_of
from melon_proofs.numeric.search import Failed, search
from melon_proofs.symbolic.prover import prove


@dataclass(frozen=True)
class Twins:
    true: str
    given: tuple
    false: str
    false_given: tuple

    def check(self):
        assert prove(problem_of(self.true, self.given)) is not None
        false = problem_of(self.false, self.false_given)
        assert isinstance(search(false), Failed), "the twin is not false"
        assert prove(false) is None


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
