from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from melon_proofs import prove
from melon_proofs.judge import Options, judge, judge_problem, steps
from melon_proofs.judge import problems as judging
from melon_proofs.numeric.search.finding import Inconclusive
from melon_proofs.reading.readings import problem_of, scope_of, steps_of
from melon_proofs.reasons.reading import Reading
from melon_proofs.results import Verdict

SQUARE = "(a+b)^2 = a^2 + 2ab + b^2"
STAND_INS = """
import os

def hangs(*_):
    while True:
        pass

def dies(*_):
    os._exit(7)

def accepts_anything(*_):
    from melon_proofs.symbolic.proof import Proof
    return Proof()

def wrong_closed_form(sides, setting):
    from melon_proofs.formula.tree import number
    return number(5), sides[1]
"""


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand_ins")
    (folder / "faulty_solvers.py").write_text(STAND_INS)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield "faulty_solvers"


def judged(latex, *given, **options):
    return judge(steps_of(latex)[0], scope_of(given), Options(**options))


def with_readings(monkeypatch, *problems):
    monkeypatch.setattr(steps, "readings", lambda step, scope: list(problems))
    return judged("a = b")


@pytest.mark.parametrize(
    ("latex", "given", "verdict"),
    [
        (SQUARE, [], "proved"),
        (r"3 \cdot 4 \cdot 3 + 1 = 37", [], "proved"),
        (r"\sqrt{x^2} = x", [], "refuted"),
        (r"\sqrt{x^2} = x", ["x > 0"], "proved"),
        ("f(x+y) = f(x) + f(y)", [], "undecided"),
        (r"|f(x)| \le 10^6 + x^2", [], "undecided"),
        ("x = 2", ["x > 1", "x < 0"], "undecided"),
        ("AB = BA", [r"A \in \mathbb{R}^{2 \times 3}", r"B \in \mathbb{R}^{2 \times 3}"], "refuted"),
        (r"\frac{1}{x} = 0", ["x = 0"], "refuted"),
        ("x (x + 1 = 2", [], "unread"),
        ("x = x", ["x > "], "unread"),
        ("y := x^2", [], "given"),
        (r"y := x^2 = x \cdot x", [], "proved"),
        ("1 + 1 = 2 = 3", [], "refuted"),
    ],
)
def test_verdicts(latex, given, verdict):
    assert prove(latex, given).verdict == verdict


def test_a_result_is_true_only_if_it_holds():
    assert prove(r"\sqrt{x^2} = x", given="x > 0")
    assert not any(map(prove, ["x = 1", "x = (", "f(x) = f(y)", "y := 1"]))


def test_a_counterexample_is_small_and_worked_out():
    example = judged("(a+b)^2 = a^2 + b^2").counterexample
    assert (example.at, example.left, example.right) == ({"a": "1", "b": "1"}, "4", "2")


@pytest.mark.parametrize(
    ("latex", "given", "assuming"),
    [
        (r"\frac{x}{x} = 1", [], [r"x \ne 0"]),
        (r"\frac{x}{x} = 1", ["x > 0"], []),
        (r"\frac{x}{2 x^3} = \frac{1}{2 x^2}", [], [r"x \ne 0"]),
        (r"\frac{1 + x^2}{1 + x^2} = 1", [], []),
        (r"\frac{x \ln x}{x} + \ln x = 2 \ln x", [], ["x > 0"]),
        (r"\frac{1 - p}{1 - p} = 1", ["0 < p < 1"], []),
        (r"\frac{1 - p}{1 - p} = 1", [r"0 < p \le 1"], [r"1 - p \ne 0"]),
        (r"\frac{m - b}{m - b} = 1", ["m = a + b", "a > 0"], []),
        (r"\frac{a + b}{a + b} = 1", ["a + b > 0"], []),
    ],
)
def test_what_was_taken_for_granted_is_listed_unless_it_is_obvious(latex, given, assuming):
    assert list(judged(latex, *given).assuming) == assuming


@pytest.mark.parametrize(
    ("readings", "verdict"),
    [
        (["x = 2x", "x + x = 2x"], "proved"),
        (["x = 2x", "x = 3x"], "refuted"),
        (["x = 2x", "f(x) = 3x"], "undecided"),
        (["f(x) = 3x", "x + x = 2x"], "proved"),
    ],
)
def test_the_best_reading_gives_the_verdict(monkeypatch, readings, verdict):
    assert with_readings(monkeypatch, *map(problem_of, readings)).verdict == verdict


def test_the_reading_that_held_is_the_one_listed(monkeypatch):
    wrong, right = problem_of("x = 2x"), problem_of("x + x = 2x")
    wrong, right = (
        replace(p, setting=replace(p.setting, assuming=(name,))) for p, name in [(wrong, "a"), (right, "b")]
    )
    assert with_readings(monkeypatch, wrong, right).assuming == ("b",)


def test_a_doubtful_reading_cannot_refute():
    problem = problem_of("x = 2x")
    result = judge_problem(replace(problem, setting=replace(problem.setting, doubt=Reading.DOTS_UNCLEAR())))
    assert (result.verdict, result.reason_code, result.counterexample) == ("undecided", "dots-unclear", None)


def test_without_proving_no_worker_is_used(monkeypatch):
    monkeypatch.delattr(judging, "call_limited")
    monkeypatch.delattr(steps, "warm_up")
    verdicts = [judged(latex, prove=False).verdict for latex in (SQUARE, "1 + 1 = 2", "x = 2x")]
    assert verdicts == ["tested", "proved", "refuted"]


@pytest.mark.parametrize(("fault", "reason"), [("hangs", "ran out of time"), ("dies", "died")])
def test_a_faulty_prover_costs_one_step_its_proof(monkeypatch, stand_ins, fault, reason):
    with monkeypatch.context() as patch:
        patch.setattr(judging, "PROVER", f"{stand_ins}:{fault}")
        result = judged(SQUARE, proof_seconds=0.2)
    assert result.verdict is Verdict.TESTED and result.cases > 0
    assert result.reason.startswith(f"the prover {reason}")
    assert judged(SQUARE).verdict is Verdict.PROVED


def test_the_prover_alone_proves_nothing(monkeypatch, stand_ins):
    monkeypatch.setattr(judging, "PROVER", f"{stand_ins}:accepts_anything")
    assert judged("x = 2x").verdict is Verdict.REFUTED
    monkeypatch.setattr(judging, "search", lambda *_, **__: Inconclusive(Reading.DOTS_UNCLEAR()))
    assert judged(SQUARE).verdict is Verdict.UNDECIDED


@pytest.mark.parametrize("fault", ["hangs", "dies", "wrong_closed_form"])
def test_the_numerics_alone_refute_no_limit(monkeypatch, stand_ins, fault):
    wrong = r"\lim_{m \to \infty} (1 - 1/m)^m = \frac{1}{2}"
    assert judged(wrong).verdict is Verdict.REFUTED
    monkeypatch.setattr(judging, "CLOSED_FORMS", f"{stand_ins}:{fault}")
    assert judged(wrong, proof_seconds=0.3).verdict is Verdict.UNDECIDED


def test_a_fault_in_the_evaluator_leaves_the_step_undecided(monkeypatch):
    monkeypatch.setattr(judging, "search", lambda *_, **__: 1 / 0)
    result = judged(SQUARE)
    assert result.verdict is Verdict.UNDECIDED and "ZeroDivisionError" in result.reason


def test_threads_get_the_same_results():
    formulas = [SQUARE, "x = 2x", r"\frac{x}{x} = 1"] * 2
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(prove, formulas)) == list(map(prove, formulas))
