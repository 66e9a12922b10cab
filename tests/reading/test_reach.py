"""How far a law, an index, a brace, a bar or an order reaches."""

import pytest

from melon_proofs.judge import Options, judge
from melon_proofs.reading.dialect import NOTES, STATEMENT
from melon_proofs.reading.readings import Scope, scope_of, steps_of

FROM_ONE, FROM_ZERO = r"X_1, \dots, X_n \sim N(0,1)", r"X_0, \dots, X_n \sim N(0,1)"
INTEGRALS = r"(\int_0^4 a e^{-a x_1} dx_1)(\int_0^4 b e^{-b x_2} dx_2)"


def verdict(latex, given=(), dialect=STATEMENT):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given, Scope(dialect=dialect)), Options(prove=False, effort=0.5)).verdict


@pytest.mark.parametrize(
    ("template", "right", "wrong", "given"),
    [
        ("E[X_1 + X_n] = %s", "0", "1", [FROM_ONE]),
        (r"Var(\bar X) = \frac{1}{%s}", "n+1", "n", [FROM_ZERO]),
        (r"Var(\bar X) = \frac{1}{%s}", "n-1", "n", [r"X_2, \dots, X_n \sim N(0,1)", "n > 2"]),
        (r"\mathrm{softmax}(z_i)_j = \frac{e^{z_{ij}}}{\sum_k e^{%sz_{ik}}}", "", "-", []),
        (r"\|x_i\|^2 = \sum_j x_{ij}^%s", "2", "3", [r"x_i \in \mathbb{R}^d"]),
        (r"\sum_{i=1}^n \mathbb{I}(i %s S) a_i = \sum_{i \in S} a_i", r"\in", r"\notin", []),
        (r"\sum_{i=0}^n \mathbb{I}(i %s S) = |S|", r"\in", r"\notin", []),
        ("2{a+b} = 2a + %sb", "", "3", []),
        ("c - {a+b}{x+y} = c - a + bx + %sy", "", "3", []),
        ("y = 2a + %sb", "", "3", ["y = 2{a+b}"]),
        (r"\exp{a+b} = e^a %s e^b", "", "+", []),
        (INTEGRALS + r" = \left.\left.(-e^{-a x_1})\right|_0^4 (%se^{-b x_2})\right|_0^4", "-", "", []),
        (INTEGRALS + r" = (-e^{-a x_1})\Big|_0^4 (%se^{-b x_2})\Big|_0^4", "-", "", []),
        (r"(-e^{-a x_1})\Big|_0^4 (-e^{-b x_2})\Big|_0^4 = (1 - e^{-4a})(1 %s e^{-4b})", "-", "+", []),
        (r"\left.\left. x^2 \right|_0^2 + x^3 \right|_0^1 = %s", "5", "1", []),
        (r"\int_0^2 \int_0^1 6 x^2 y dx dy = \left.\left. %s \right|_0^1 \right|_0^2", "x^3 y^2", "x^2 y^3", []),
        (r"\frac{\partial o}{\partial z_i} = \frac{1}{%s}", "2", "3", [r"o = \frac{z_1+z_2}{2}"]),
        (r"z_i \le \%s(z_1, z_3)", "max", "min", []),
        (r"a / -\ln x = %s\frac{a}{\ln x}", "-", "", []),
    ],
)
def test_true_holds_and_false_is_refuted(template, right, wrong, given):
    assert verdict(template % right, given) in ("proved", "tested")
    assert verdict(template % wrong, given) == "refuted"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        ("E[X_{n+1}] = 0", [FROM_ONE]),
        ("E[X_0] = 0", [FROM_ONE]),
        (r"E[\sum_{i=1}^{2n} X_i] = 0", [FROM_ONE]),
        (r"Var(\sum_i X_i) = n", [FROM_ZERO]),
        ("E[X_{n+1}] = 0", [r"X_i \sim N(0,1)", r"i = 1, \dots, n"]),
        ("2{a+b} = 2a + 2b", []),
        (r"\sum_{i=m}^n \mathbb{I}(i \in S) = |S|", []),
        ("1/O(n) = O(1/n)", []),
        ("e^{-O(n)} = o(1)", []),
    ],
)
def test_what_is_out_of_reach_is_undecided(latex, given):
    assert verdict(latex, given) == "undecided"


def test_an_index_that_is_also_a_number_runs_past_the_numbered_members():
    assert verdict("a_i = a_1 + (i-1)(a_2 - a_1)") == "refuted"


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\eta^t = \eta / \sqrt{t+1}", "undecided"),
        (r"\sum_{i=1}^{10} e^i = 31.9", "undecided"),
        (r"\sum_{i=1}^n e^i = \frac{e^n - 1}{e - 1}", "refuted"),
        (r"a^t = e^{a \ln t}", "refuted"),
        (r"e^t = \cosh t - \sinh t", "refuted"),
    ],
)
def test_in_notes_a_lone_power_may_be_a_member(latex, expected):
    assert verdict(latex, dialect=NOTES) == expected
