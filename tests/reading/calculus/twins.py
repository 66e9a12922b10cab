"""A true statement with a false twin, both put to the whole judge."""

import pytest

from melon_proofs import prove
from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import question_of, steps_in


def result(latex, *given):
    (step,) = prove(latex, given).steps
    return step


def glance(latex, *given):
    chain, scope = question_of(latex, given)
    (step,) = steps_in(chain, latex)
    return judge(step, scope, Options(prove=False, effort=0.5))


def twins(*rows):
    """A row is the true statement, a piece of it, what the twin has in the place of the last such piece, and givens."""
    return pytest.mark.parametrize("row", rows, ids=[row[0] for row in rows])


def check(row):
    true, old, new, *given = row
    before, found, after = true.rpartition(old)
    assert found
    assert result(true, *given).verdict == "proved"
    assert result(before + new + after, *given).verdict == "refuted"
