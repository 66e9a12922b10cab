"""Derivations with their lines judged."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from melon_proofs import derivation, derive, prove
from melon_proofs.cli import app
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic import tasks
from melon_proofs.symbolic.derive.algebra.terms import negated
from melon_proofs.symbolic.derive.rules import derivatives

DESIGN = [r"X \in \mathbb{R}^{n \times d}", r"w \in \mathbb{R}^d", r"y \in \mathbb{R}^n"]
MANUAL = (Path(__file__).parents[2] / "docs" / "deriving.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"(?ms)^\$ melon ([^\n]+)\n(.*?)(?=^\$ |^```)", MANUAL)


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command[:30] for command, _ in EXAMPLES])
def test_the_manual_shows_real_output(command, shown):
    assert CliRunner().invoke(app, shlex.split(command)).stdout == shown


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (r"\frac{d}{dx} x^2 \sin(3x) + \frac{x}{1+x}", []),
        (r"\nabla_w \|Xw - y\|^2 + \lambda \|w\|^2", DESIGN),
        (r"\sum_{k=1}^n (3k - 1)", []),
        (r"\mathrm{Var}(2X + 1)", [r"X \sim \mathrm{Bernoulli}(p)"]),
    ],
)
def test_each_line_as_it_is_printed_is_proved(latex, given):
    steps = derive(latex, given).steps
    assert len(steps) > 1
    assert {prove(f"{step.left} = {step.right}", given).verdict for step in steps} == {"proved"}


@pytest.mark.parametrize(("spelled", "usual"), [("D(2X + 1)", r"\mathrm{Var}(2X + 1)"), ("EX^2", "E[X^2]")])
def test_any_spelling_of_a_moment_gets_the_same_lines(spelled, usual):
    found, expected = (derive(latex, r"X \sim \mathrm{Bernoulli}(p)") for latex in (spelled, usual))
    assert len(found.steps) > 1 and found.steps == expected.steps


def test_the_reading_is_shown():
    found = derive(r"\frac{d}{dx} x^2 + 3x")
    assert (found.question, found.result) == (r"\frac{d}{dx}\left(x^{2} + 3 x\right)", "2 x + 3")
    assert derive(r"\frac{d}{dx}(x^2) + 3x").result == "5 x"
    assert derive(r"\int 2x + 1 dx").result == "x^{2} + x + C"


def test_json_has_each_rule_in_the_language_asked_for_and_every_solution():
    found = json.loads(CliRunner().invoke(app, ["derive", "x^2 = 4", "--lang", "zh", "--format", "json"]).stdout)
    assert (found["unknown"], found["solutions"]) == ("x", ["2", "-2"])
    assert found["steps"][0]["rule"] == "两边开平方，可正可负：情形 1"


def test_what_solving_assumed_is_listed():
    assert r"a \ne 0" in derive("a x = b", solve_for="x").assuming
    assert r"\det(X^{\top} X) \ne 0" in derive(r"\arg\min_w \|y - Xw\|^2", DESIGN).assuming
    assert derive(r"\arg\min_x a x^2 + x").steps[-1].provided == ("a > 0",)


@pytest.mark.parametrize(
    ("latex", "given", "solutions"),
    [
        (r"\arg\min_x x^4 - 2x^2", [], ("1", "-1")),
        (r"\arg\min_x x^2 + x - 8|x|", [], (r"-\frac{9}{2}",)),  # its second derivative is 2 but for the kink
        (r"\max_{x, y} xy", ["y = 2 - x"], ("1",)),
        (r"\arg\max_x x^3 - 3x", ["x < 0"], ("-1",)),
        (r"\min_{x^2 + y^2 = 2} x + y", [], ("-2",)),
        (r"\arg\max_{\sigma^2} -\ln \sigma - \frac{S}{2 \sigma^2}", ["S > 0"], ("S",)),
    ],
)
def test_the_optimum_is_chosen_among_the_stationary_points(latex, given, solutions):
    assert derive(latex, given).solutions == solutions


@pytest.mark.parametrize(
    ("latex", "given", "code"),
    [
        (r"\arg\min_x x^3 - 3x", [], "not-shown-optimal"),  # only a local one
        (r"\arg\max_x x^2", [], "not-shown-optimal"),
        (r"\arg\min_x x + \frac{1}{x^2}", [], "not-shown-optimal"),  # convex on each side of a pole
        (r"\arg\min_x f(x) + x^2", [], "not-solved"),
        (r"\arg\min_w w^2 + E_w", [], "dependence-not-written"),
        (r"\int f(x) dx", [], "no-antiderivative"),
        (r"\int \int x \, dx \, dx", [], "no-antiderivative"),
        ("P(X = x)", [], "no-closed-form"),
        (r"\arg\min_{x, y} x^2 - y^2", [], "not-shown-optimal"),
        (r"\arg\min_x x^2", [r"x \ge 1"], "no-stationary-point"),
        (r"\arg\min_n (n - 1/2)^2", [r"n \in \mathbb{Z}"], "whole-variable"),
        (r"\sin x = 1/2", [], "not-solved"),
        ("x + 1 = x", [], "unknown-drops-out"),
        ("e^x = -1", [], "no-real-solution"),
        (r"\frac{x^2}{x-1} = \frac{1}{x-1}", ["x > 0"], "no-real-solution"),
        ("a x = b", [], "unknown-not-named"),
        ("x < 2", [], "no-equation"),
    ],
)
def test_no_answer_is_made_up(latex, given, code):
    found = derive(latex, given)
    assert (found.result, found.reason_code) == (None, code)


@pytest.mark.parametrize(
    ("latex", "given", "unknown", "solutions"),
    [
        ("x^2 = 4", r"x \in \{0, 2\}", "x", ("2",)),
        ("x^2 = 4", r"x \in \{0, 1\}", "x", ()),
        (r"2 \sigma^2 = 18", r"\sigma > 2", r"\sigma^2", ("9",)),
        (r"2 \sigma^2 = 6", r"\sigma > 2", r"\sigma^2", ()),
        (r"2 \sigma^2 = 6", r"\sigma \in \mathbb{N}", r"\sigma^2", ()),
        (r"\sigma - 1 = 0", r"\sigma < 0", r"\sigma^2", ()),
    ],
)
def test_a_solution_meets_what_is_given_of_its_letter(latex, given, unknown, solutions):
    assert derive(latex, given, solve_for=unknown).solutions == solutions


def test_names_are_not_passed_over_in_silence():
    assert derive("2x = a", names="a", solve_for="x").reason_code == "names-need-expression"


def test_a_function_of_the_unknown_is_no_constant():
    assert derive("f(x) + x = 3", solve_for="x").reason_code == "not-solved"


def test_an_antiderivative_is_not_carried_across_a_pole():
    assert derive(r"\int_{-1}^1 \frac{1}{x^2} dx").result in (None, r"\infty")


def test_a_wrong_rule_gives_no_wrong_line(monkeypatch):
    right = derivatives.by
    monkeypatch.setattr(derivatives, "by", lambda derivative, body: negated(right(derivative, body)))
    monkeypatch.setattr(
        derivation, "call_limited", lambda way, *task, seconds: getattr(tasks, way.partition(":")[2])(*task)
    )
    found = derive(r"\frac{d}{dx} \sin(x^2)")
    assert prove(rf"{found.result} = 2x \cos(x^2)")
    assert [step.rule.code for step in found.steps] == [By.SYMPY]
