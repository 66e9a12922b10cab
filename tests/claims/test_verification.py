import signal
import sys
from contextlib import suppress

import pytest

from melon_proofs import limits
from melon_proofs.book.loader import find
from melon_proofs.book.running import verify_each
from melon_proofs.claims import Claim
from melon_proofs.claims.verification import verify

STUCK_IN_C = """
from melon_proofs import Claim
stuck = Claim("mine.stuck", en="Stuck")
stuck.fact(expected=1).by_enumeration(en="Add up.")(lambda: sum(range(10**17)))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm")
def test_a_witness_that_never_ends_is_stopped_and_named(monkeypatch):
    claim = Claim("mine.endless", en="Endless")

    @claim.fact(expected=1).by_enumeration(en="Go round.")
    def goes_round():
        while True:
            with suppress(Exception):
                pass

    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 0.2)
    handler = signal.getsignal(signal.SIGALRM)
    result = verify(claim)
    assert (result.id, result.verdict) == ("mine.endless", "undecided")
    assert result.reason == "the witness goes_round gives no evidence: it did not end within 0.2 s, and was stopped"
    assert signal.getsignal(signal.SIGALRM) == handler


def test_a_witness_that_no_alarm_reaches_loses_its_process(write, monkeypatch):
    monkeypatch.setattr(limits, "STATEMENT_SECONDS", 1)
    (result,) = verify_each(find([str(write("stuck.py", STUCK_IN_C))]), jobs=1)
    assert (result.id, result.verdict, result.reason_code) == ("mine.stuck", "undecided", "process-stopped")
