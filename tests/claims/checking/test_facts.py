import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from melon_proofs.claims import Case, Cases, Claim, Draws, printed, slip
from melon_proofs.claims.checking.values import matches, plain
from melon_proofs.claims.verification import verify
from melon_proofs.results import Verdict


def checked(witness, by="by_enumeration", options=None, mutants=False, **fact):
    claim = Claim("test.fact")
    getattr(claim.fact(**fact), by)(**(options or {}))(witness)
    return verify(claim, mutants=mutants)


@pytest.mark.parametrize(
    ("found", "expected", "agrees"),
    [
        (0.997503, printed("0.998"), True),
        (0.108125, printed("0.109"), False),
        (Fraction(4465, 10000), printed("0.447"), True),
        (0.4465, printed("0.446"), True),
        (Fraction(3, 7), printed("42.9%"), True),
        (6.85842e-5, printed("6.80e-5"), False),
        (np.array([0.4927, 0.2067]), printed("0.493", "0.207"), True),
        (Fraction(1, 2**99), Fraction(1, 2**98), False),
        (10**30 + 1, 10**30, False),
        (0.1 + 0.2, Fraction(3, 10), True),
        ({frozenset({1, 2}), frozenset({3})}, {frozenset({3}), frozenset({2, 1})}, True),
        ({0.11, 0.12}, {printed("0.1"), printed("0.2")}, False),
        ([1, 2], (1, 2, 3), False),
        ({"a": 1}, {"a": 1, "b": 2}, False),
        ("青绿", "乌黑", False),
        (float("inf"), 1, False),
    ],
)
def test_values_match(found, expected, agrees):
    assert matches(plain(found), plain(expected), 1e-9) is agrees


def test_one_exact_value_by_enumeration_is_proved_and_counts_what_was_visited():
    result = checked(lambda: Case(37, visited=2**30), expected=37, slips=[36])
    assert (result.verdict, result.evidence[0].cases) == (Verdict.PROVED, 2**30)
    assert (result.slips[0].counterexample.left, result.slips[0].counterexample.right) == ("37", "36")
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("witness", "by", "options"),
    [
        (lambda: 0.5, "by_enumeration", None),
        (lambda: Fraction(1, 2), "by_running", None),
        (lambda m: Fraction(m, 2 * m), "by_enumeration", {"m": range(1, 4)}),
        (lambda rng: Fraction(1, 2), "by_enumeration", None),
        (lambda: [Case(Fraction(1, 2)), Case(Fraction(1, 2))], "by_enumeration", None),
        (lambda rng: Draws(rng.random(5000)), "by_simulation", None),
    ],
)
def test_floats_samples_and_small_sizes_are_only_tested(witness, by, options):
    assert checked(witness, by, options, expected=Fraction(1, 2)).verdict is Verdict.TESTED


def test_a_wrong_value_is_refuted():
    assert checked(lambda: Cases(np.array([2, 2, 3]), n=np.arange(3)), expected=2).evidence[0].counterexample.at == {
        "n": "2"
    }


@pytest.mark.parametrize(
    ("witness", "reason"),
    [
        (lambda: iter(()), "no case"),
        (lambda: None, "no case"),
        (lambda: Case(1, visited=0), "no case"),
        (lambda: float("nan"), "NaN"),
        (lambda: 1 / 0, "ZeroDivisionError at test_facts.py"),
        (lambda: exit(3), "SystemExit"),
        (lambda: Case(n=1), "no value"),
        (lambda: Draws([0, 1]), "by_simulation"),
    ],
)
def test_a_broken_witness_never_passes(witness, reason):
    result = checked(witness, expected=1)
    assert result.verdict is Verdict.UNDECIDED and reason in result.reason


def test_a_fact_needs_a_witness_and_a_claim_needs_a_statement():
    claim = Claim("test.empty")
    assert verify(claim).verdict is Verdict.UNDECIDED
    claim.fact(expected=1)
    assert verify(claim).reason == "it has no witness"


def numbers():
    return Cases(n=np.arange(9, -1, -1))


def test_a_property_is_proved_only_if_its_enumeration_is_complete():
    fact = {"always": lambda n: n < 10, "slips": [slip(lambda n: n < 4, en="Under 4.")]}
    assert checked(numbers, **fact).verdict is Verdict.TESTED
    result = checked(numbers, options={"complete": True}, **fact)
    assert result.verdict is Verdict.PROVED and result.slips[0].counterexample.at == {"n": "4"}


def test_a_slip_that_nothing_refutes_leaves_the_claim_undecided():
    result = checked(numbers, always=lambda n: n < 10, slips=[lambda n: n < 11])
    assert result.verdict is Verdict.UNDECIDED and "slip 1" in result.reason


@pytest.mark.parametrize("predicate", [lambda n: n, lambda n: None, lambda k: k > 0, lambda n: True])
def test_a_predicate_that_answers_nothing_about_each_case_does_not_pass(predicate):
    assert checked(numbers, always=predicate).verdict is Verdict.UNDECIDED


def test_one_case_shows_that_a_property_holds_sometimes():
    result = checked(numbers, sometimes=lambda n: n * n == 49)
    assert (result.verdict, result.evidence[0].example) == (Verdict.PROVED, {"n": "7"})
    assert checked(numbers, sometimes=lambda n: n > 9).verdict is Verdict.UNDECIDED
    assert checked(numbers, options={"complete": True}, sometimes=lambda n: n > 9).verdict is Verdict.REFUTED


def test_hypothesis_shrinks_a_failure():
    result = checked(lambda draw: Case(n=draw.integer(0, 10_000)), "by_property", always=lambda n: n < 137)
    assert result.evidence[0].counterexample.at == {"n": "137"}


def test_expected_values_are_mutated():
    expected = {"count": 3, "share": printed("0.447"), "rows": {1, 2}}
    result = checked(lambda: {"count": 3, "share": 0.4465, "rows": {2, 1}}, expected=expected, mutants=True)
    assert (result.mutants.made, result.mutants.killed) == (6, 5)
    assert "0.446" in result.mutants.survivors[0]


def test_drawn_cases_do_not_depend_on_what_else_is_imported_and_leave_no_files(tmp_path):
    (tmp_path / "other.py").write_text(f"NUMBERS = {list(range(1000, 9000, 7))}")
    script = (
        "from melon_proofs.claims.checking.drawing import drawn_cases\n"
        "def drawn(): return drawn_cases(lambda draw: [draw.integers(0, 10_000, 20)], 1, False, None)\n"
        "before = drawn(); import other; assert drawn() == before and len(before) == 40"
    )
    subprocess.run([sys.executable, "-B", "-c", script], cwd=tmp_path, check=True)
    assert [path.name for path in tmp_path.iterdir()] == ["other.py"]
