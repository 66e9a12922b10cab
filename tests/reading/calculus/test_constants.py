"""Equality up to a term, a factor or a remainder."""

import pytest

from tests.reading.calculus.twins import check, glance, result, twins

UNIT = r"0 < \theta < 1"


@twins(
    (r"-\frac{(x-\mu)^2}{2} = -\frac{x^2}{2} + \mu x + \text{const}", r"+ \mu", r"- \mu"),
    (r"-\frac{(x-\mu)^2}{2} = -\frac{\mu^2}{2} + \mu x + const", r"\mu x", r"2 \mu x"),
    (r"(x+1)^2 = x^2 + 2x + \text{const}", "2x", "2x + 1", r"\text{const} = 1"),
    (r"\ln(3 e^{-x^2}) = -x^2 + C", "-x", "x"),
    (r"\binom{n}{k} \theta^k (1-\theta)^{n-k} \propto \theta^k (1-\theta)^{n-k}", "n-k", "n", UNIT),
    (r"\frac{\theta^{a-1}}{B(a, b)} \theta^k \propto \theta^{k+a-1}", "-1", "", UNIT),
    (r"p(\theta|D) \propto p(D|\theta) p(\theta)", r" p(\theta)", ""),
    (r"\frac{e^{z_k}}{\sum_j e^{z_j}} \propto e^{z_k}", "z_k", "-z_k"),
    (r"(a^T b) a \propto a", "a", "b", r"a, b \in \mathbb{R}^n"),
)
def test_constants(row):
    check(row)


def test_what_the_constant_may_depend_on_is_listed():
    assert any(fact.endswith(r"\mu") for fact in glance(r"(x-\mu)^2 = \mu^2 - 2\mu x + const").assuming)


@twins(
    ("e^x = 1 + x + O(x^2)", "x^2", "x^3"),
    (r"\sin x = x - \frac{x^3}{6} + o(x^4)", "-", "+"),
    ("f(x+h) = f(x) + h f'(x) + O(h^2)", "h^2", "h^3"),
    ("f(x) = f(a) + f'(a)(x-a) + O((x-a)^2)", "f'(a)", "2 f'(a)"),
    (r"\frac{f(x+h) - f(x-h)}{2h} = f'(x) + O(h^2)", "f(x-h)}{2h}", "f(x)}{h}"),
    ("(x+1)^2 = x^2 + O(x)", "x^2", "2x^2"),
    ("3n^2 + 5n = O(n^2)", "O", "o"),
    (r"n \ln n \in O(n^2)", "n^2", "n"),
    (r"\sum_{i=1}^n i = \Theta(n^2)", "n^2", "n^3"),
    (r"2^n = \Omega(n^5)", r"\Omega", "O"),
    ("O(n) + O(n^2) = O(n^2)", "n^2", "n"),
    (r"n^2 + n \sim n^2", "n^2", "2n^2"),
    (r"\sqrt{x} = O(x^{1/2})", "^{1/2}", "", r"x \to 0"),
)
def test_orders(row):
    check(row)


def test_a_sum_of_unknown_terms_has_an_order_only_if_it_telescopes():
    assert result(r"\sum_{i=1}^n (x_{i+1} - x_i) = x_{n+1} - x_1 + O(1/n)").verdict == "proved"
    assert result(r"(1 - 1/n) Var[X] = Var[X] + O(1/n)").reason_code == "growth-unknown"


@pytest.mark.parametrize("latex", ["T = O(n^2)", r"\epsilon = O(1/n)", "L = x^2 + const", r"y \propto x"])
def test_a_name_that_hides_its_variable_decides_nothing(latex):
    assert glance(latex).verdict == "undecided"


def test_an_order_says_what_tends_where():
    assert r"x \to 0" in glance("e^x = 1 + x + O(x^2)").assuming
    assert glance("x^3 = O(x^2)").verdict == "undecided"
    assert result(r"n \sin n = O(n)").verdict == "proved"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (r"e^x \approx 1 + x", r"e^x \approx 1 - x"),
        (r"\cos x \approx 1 - x^2/2", r"\cos x \approx 1 - x^2"),
        (r"f(x + \epsilon) \approx f(x) + \epsilon f'(x)", r"f(x + \epsilon) \approx f(x) + f'(x)"),
        (r"(1 - 1/n)^n \approx e^{-1}", r"(1 - 1/n)^n \approx e"),
    ],
)
def test_an_approximation_may_hold_but_is_never_refuted(right, wrong):
    assert glance(right).verdict.holds
    assert glance(wrong).verdict == "undecided"
