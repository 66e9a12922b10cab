"""A fact holds only where its note says that it does, and a law says something of its parameters."""

import pytest

POWERS = r"Let $x_i = 2^i$ for $i > 1$. Then $$y = \sum_{i=%s}^n x_i = 2^{n+1} - %s$$"
ABSOLUTE = r"Let $x_i \ge 0$ for %s. Then $$y = \sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$$"
IDENTITY = "Let $f(x) = x$ for $x > 0$. Then $$y = f(%s) + 1 = %s$$"
DENSITY = r"Let $f(x) = 2x$, $x \in [0, 1]$. Then $$y = \int_0^%s f(x) dx = %s$$"


@pytest.mark.parametrize(
    ("inside", "outside"),
    [
        (POWERS % (2, 4), POWERS % (1, 2)),
        (POWERS % (2, 4), r"For $i > 1$, let $x_i = 2^i$. Then $$y = \sum_{i=1}^n x_i = 2^{n+1} - 2$$"),
        (ABSOLUTE % r"$1 \le i \le n$", ABSOLUTE % "some $i$"),
        (ABSOLUTE % "all $i$", ABSOLUTE % "even $i$"),
        (ABSOLUTE % "all $i$", r"对于某个 $i$，$x_i \ge 0$。所以 $$y = \sum_{i=1}^n |x_i| = \sum_{i=1}^n x_i$$"),
        (IDENTITY % (2, 3), IDENTITY % (-1, 0)),
        (DENSITY % (1, 1), DENSITY % (2, 4)),
    ],
)
def test_a_fact_is_used_within_its_range_only(steps, inside, outside):
    assert steps(inside)[-1].verdict.holds
    assert steps(outside)[-1].verdict == "undecided"


def test_what_is_said_off_the_diagonal_leaves_the_diagonal_alone(steps):
    text = r"Suppose $$a_{ij} = 0, \quad i \ne j.$$ Then $$y = \sum_{i=1}^n \sum_{j=1}^n a_{ij} + c = c$$"
    assert not steps(text)[-1].verdict.holds


@pytest.mark.parametrize(
    ("law", "step"),
    [
        (r"X \sim N(\mu, \sigma^2)", r"s = \sqrt{4 \sigma^2} = 2 \sigma"),
        (r"X \sim \mathrm{Exp}(\lambda)", r"s = \sqrt{\frac{1}{\lambda^2}} = \frac{1}{\lambda}"),
    ],
)
def test_a_law_makes_its_scale_positive(steps, law, step):
    assert steps(f"Let ${law}$. Then $${step}$$")[-1].verdict.holds
    assert not steps(f"Then $${step}$$")[-1].verdict.holds


@pytest.mark.parametrize(
    ("fact", "step"),
    [
        ("$%s_k = 0$ for $k > 2$", r"\sum_{k=0}^3 a_k x^k = a_0 + a_1 x + a_2 x^2"),
        ("$%s_i = 0$ for $i > m$", r"\sum_{i=1}^n a_i y_i = \sum_{i=1}^m a_i y_i"),
    ],
)
def test_a_sum_may_lose_the_terms_that_are_said_to_vanish(steps, fact, step):
    own, other = (steps(f"Since {fact % letter}, we have ${step}$.") for letter in "ab")
    assert [any(result.is_finding for result in results) for results in (own, other)] == [False, True]
