"""However loosely it is written, a false statement is never proved and a true one never refuted."""

from itertools import islice

import pytest

from melon_proofs.results import Verdict
from tests.soundness.written import SUBJECTS, disagrees, drawn, verdict_of

COUNT = 100


@pytest.mark.parametrize("subject", SUBJECTS)
def test_no_verdict_contradicts_the_known_truth(subject):
    judged = [(statement, verdict_of(statement)) for _, statement in islice(drawn(0, [subject]), COUNT)]
    assert [pair for pair in judged if disagrees(*pair)] == []
    # A reader that understood nothing would pass the above.
    assert sum(statement.is_true and verdict.holds for statement, verdict in judged) > COUNT / 8
    assert sum(verdict is Verdict.REFUTED for _, verdict in judged) > COUNT / 8
