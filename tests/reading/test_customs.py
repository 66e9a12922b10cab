"""Notation and customs of ML notes. Each template is true with its first filling and false with its second."""

import pytest

from melon_proofs import prove
from melon_proofs.judge import judge
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, scope_of, steps_of

SQUARE = [r"A \in \mathbb{R}^{n \times n}", r"B \in \mathbb{R}^{m \times m}"]
GAUSSIAN = (
    r"\log \mathcal{N}(\mathbf{y} | \mathbf{0}, \mathbf{K}) = -\frac12 \mathbf{y}^T \mathbf{K}^{-1} \mathbf{y}"
    r" - \frac12 \log |\mathbf{K}| %s \frac{N}{2} \log(2\pi)"
)


@pytest.mark.parametrize(
    ("template", "right", "wrong", "given"),
    [
        (r"(A \otimes B)^T = %s", r"A^T \otimes B^T", r"B^T \otimes A^T", []),
        (r"(A \otimes B)(C \otimes D) = %s", r"AC \otimes BD", r"AD \otimes BC", []),
        (r"\det(A \otimes B) = %s", r"\det(A)^m \det(B)^n", r"\det(A)^n \det(B)^m", SQUARE),
        (r"\log |I_n| = %s", "0", "1", []),
        (r"\frac{1}{b-a} [z]_a^x = \frac{%s}{b-a}", "x-a", "a-x", []),
        (r"\|x\|_{+\infty} = \max_i %s", "|x_i|", "x_i", []),
        ("1101_2 = %s", "13", "11", []),
        ("0001~1111_2 = %s", "31", "15", []),
        (r"E_{x \sim p}[x^2] = \sum_{i=1}^n p(x_i) %s", "x_i^2", "x_i", []),
        (r"v_*(s) = %s p(s', r | s, a) [r + \gamma v_*(s')]", r"\max_a \sum_{s', r}", r"\sum_{s', r} \max_a", []),
        (r"Q^*(s, a) = r(s, a) + \gamma \sum_{s'} p(s' | s, a) \%s_{a'} Q^*(s', a')", "max", "min", []),
        ("[1; 1, 2] = %s", "5/3", "4/3", []),
        (GAUSSIAN, "-", "+", []),
        (r"P(A \text{ or } B) = P(A) + P(B) %s P(A \text{ and } B)", "-", "+", []),
        (r"P(x_1, \dots, x_d, c) = P(x_1, \dots, x_d | c) %s", "P(c)", "", []),
        (r"P(c | x_1, \dots, x_d) = \frac{P(x_1, \dots, x_d | c) %s}{P(x_1, \dots, x_d)}", "P(c)", "", []),
        ("p(y|x,w) %s = p(y,w|x)", "p(w)", "", []),
        (r"p(w|x,y) = \frac{p(y|x,w) %s}{p(y|x)}", "p(w)", "p(y|x)", []),
    ],
)
def test_true_holds_and_false_is_refuted(template, right, wrong, given):
    assert prove(template % right, given).verdict.holds
    assert prove(template % wrong, given).verdict == "refuted"


def in_notes(latex, given=()):
    return judge(steps_of(latex)[0], scope_of(given, Scope(dialect=NOTES)))


@pytest.mark.parametrize(
    ("template", "right", "wrong", "given"),
    [
        (r"P(X > x) = 1 %s F_X(x)", "-", "+", []),
        (r"\sigma^2 + \dots + \sigma^2 = %s", r"n \sigma^2", r"n^2 \sigma^2", []),
        (r"1/3 = %s\dots", "0.333", "0.343", []),
        (r"F_X(F_X^{-1}(u)) = %s", "u", "F_X(u)", []),
        (r"\langle x \rangle = %s", r"\frac{a}{b}", "a + b", [r"x \sim \mathrm{Gam}(a, b)"]),
        (r"E_{x \sim \mathcal{D}}[f(x)] = \sum_{x \in %s} \mathcal{D}(x) f(x)", "D", "A", []),
        (r"p(y | x, D) = \int p(y | x, w) %s dw", "p(w | D)", "", []),
        (r"\sum_{i=0}^{n-m} \binom{n-m}{i} a^i = (1 %s a)^{n-m}", "+", "-", []),
        (r"\sum_{i=0}^1 \mathbf{m}_i^\phi = \mathbf{m}_0^\phi %s \mathbf{m}_1^\phi", "+", "-", []),
    ],
)
def test_in_notes_true_holds_and_false_does_not(template, right, wrong, given):
    assert in_notes(template % right, given).verdict.holds
    assert not in_notes(template % wrong, given).verdict.holds


def test_a_prior_that_leaves_out_the_input_is_listed_as_independent_of_it():
    assert r"w \perp x" in prove("p(y|x,w) p(w) = p(y,w|x)").steps[0].assuming
    assert prove("p(w|x) = p(w)").verdict != "proved"


def test_a_return_with_no_discount_is_not_refuted():
    assert prove(r"V^*(s) = \max_a \sum_{s'} P(s' | s, a) [R(s, a, s') + V^*(s')]").verdict == "undecided"


def test_a_numeral_in_notes_may_be_a_code():
    assert in_notes("1101_2 = -3").verdict == "undecided"


def test_a_distribution_function_may_be_that_of_a_continuous_variable():
    assert prove(r"P(X \ge x) = 1 - F_X(x)").verdict == "undecided"


def test_a_coefficient_before_a_difference_is_a_factor_unless_the_letters_are_times():
    assert in_notes(r"p + \gamma(a - p) = p - \gamma(a - p)").verdict == "refuted"
    assert in_notes(r"\gamma(t - s) = \gamma(s - t)").verdict == "undecided"


@pytest.mark.parametrize("seed", range(4))
def test_a_product_of_three_definite_matrices_may_have_a_negative_trace(seed):
    assert prove(r"tr(ABC) \ge 0", [r"A, B, C \succ 0"], seed=seed).verdict == "refuted"
