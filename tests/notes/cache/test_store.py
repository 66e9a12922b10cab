import os
import sqlite3
from contextlib import closing, suppress
from fractions import Fraction

import pytest

from melon_proofs import limits
from melon_proofs.notes.cache import Cache, store
from melon_proofs.notes.cache.packing import packed, unpacked
from melon_proofs.notes.regions import Position
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.results import Counterexample, StepResult, Suspect, Verdict
from melon_proofs.workers import Stopped, call_limited

WHY = Evaluation.SIDE_WITHOUT_VALUE(why=Evaluation.DIVISION_BY_ZERO())
STEP = StepResult(Verdict.REFUTED, "样例", "=", "2", WHY, Counterexample({"x": "1"}, "1", "2"), suspect=Suspect(WHY))


@pytest.fixture
def ask(tmp_path):
    """Asks a new run for a result, and says whether it had to be worked out."""

    def ask(argument="x", salt=0, folder=tmp_path, also=lambda: None):
        calls = []

        def work(argument):
            calls.append(also())
            return argument, STEP

        with Cache(folder, salt) as cache:
            assert cache.remember(work, argument) == (argument, STEP)
        return bool(calls)

    return ask


def test_results_come_back_as_they_were():
    value = [STEP, (Fraction(1, 3), None, 1.5), frozenset({Position(1, 2)}), {"a": (True,)}]
    assert repr(unpacked(packed(value))) == repr(value)


@pytest.mark.parametrize("name", ["os:system", "melon_proofs.workers.process:Worker", "melon_proofs.limits:NESTING"])
def test_only_our_own_data_is_built(name):
    with pytest.raises(ValueError, match="no data of ours"):
        unpacked([name, {}])


def test_a_result_is_kept_by_its_input_its_options_and_our_code(ask, monkeypatch):
    assert [ask(), ask(), ask("y"), ask(salt=1), ask(folder=None), ask(folder=None)] == [1, 0, 1, 1, 1, 1]
    monkeypatch.setattr(store, "fingerprint", lambda: b"another version")
    assert ask()


def test_what_rests_on_a_stopped_call_is_not_kept(ask):
    def is_stopped():
        with suppress(Stopped):
            call_limited("os:_exit", 1, seconds=5)

    assert [ask(also=is_stopped), ask(), ask()] == [True, True, False]


def test_a_damaged_file_is_replaced(ask, tmp_path):
    ask()
    (file,) = tmp_path.iterdir()
    file.write_bytes(b"no database" * 500)
    assert [ask(), ask(), ask()] == [True, True, False]


def test_a_row_that_was_changed_is_not_used(ask, tmp_path):
    ask("x"), ask("y")
    with closing(sqlite3.connect(*tmp_path.iterdir())) as database, database:
        database.execute("UPDATE results SET value = (SELECT value FROM results WHERE rowid = 2) WHERE rowid = 1")
    assert ask("x")


def test_a_cache_that_is_locked_or_cannot_be_made_costs_no_result(ask, tmp_path, write, monkeypatch):
    monkeypatch.setattr(store, "_WAIT_SECONDS", 0)
    ask()
    with closing(sqlite3.connect(*tmp_path.iterdir())) as database:
        database.execute("BEGIN EXCLUSIVE")
        assert ask()
    assert not ask()
    assert ask(folder=write("file", "") / "cache")


def test_its_size_is_bounded_and_the_newest_results_stay(ask, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CACHE_BYTES", 100_000)
    for _ in range(40):
        assert ask(last := os.urandom(5_000).hex())
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) <= 100_000
    assert not ask(last)
