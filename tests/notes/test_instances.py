"""A value that a general formula fixes is a claim, and a base case or an exception is none."""

import pytest

from melon_proofs.results import Verdict


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("Let $f(x) = x^2$. Note that $f(3) = %s$.", "9", "6"),
        ("Let $f(x) = 1/x$. For example, $f(4) = %s$.", "0.25", "0.5"),
        ("Let $f(x, y) = x^2 + y$. One value is $f(2, 1) = %s$.", "5", "17"),
        ("Let $f(x) = a x^2 + b$. Note that $f(2) = %s$.", "4a + b", "2a + b"),
        ("Let $f(x) = x^2$. Note that $f(2a) = %s$.", "4a^2", "2a^2"),
        ("Let $a_n = 2^n + 1$. The third term is $a_3 = %s$.", "9", "7"),
        ("设 $f(x) = x^2$。注意 $f(3) = %s$。", "9", "6"),
    ],
)
def test_a_value_of_a_defined_function_is_a_claim(steps, text, right, wrong):
    assert steps(text % right)[-1].verdict.holds
    assert steps(text % wrong)[-1].verdict is Verdict.REFUTED


def test_a_wrong_value_is_no_premise(steps):
    assert not steps("Let $f(x) = x^2$. Its value is $f(3) = 6$. So $2 f(3) = 12$.")[-1].verdict.holds


@pytest.mark.parametrize(
    "text",
    [
        "Let $f(x) = x^2$, except that $f(3) = 6$.",
        r"Let $f(x) = \sin x / x$. Also $f(0) = 1$.",
        r"Let $f(x) = \frac{x^2 - 4}{x - 2}$. Also $f(2) = 4$.",
        r"Let $f(x) = x^2$ for $x \ne 3$. Also $f(3) = 6$.",
        "Let $f(x) = x^2$. By convention $f(0) = 1$.",
        "For positive inputs $f(x) = x$. Also $f(-1) = 0$.",
        "Let $f(x) = x^2$. We set $f(3) = 6$.",
        "Let $f(x) = a x^2 + b$. The data say $f(2) = 7$.",
        r"There are $x$ and $y$ with $ax + by = \gcd(a, b)$. For instance, $\gcd(55, 80) = 5$.",
        "Let $f(x) = x^2$. The crossing has $f(2x) = x$.",
        "Let $a_n = n^2$. Also $a_0 = 1$.",
        "Let $x_i = i^2$.\n\nThe second entry of the list is $x_2 = 7$.",
        "1. Let $f(x) = x^2$.\n2. The line has $f(3) = 6$.",
        "Let $f(x) = x^2$.\n\n# Lines\n\nThe line has $f(3) = 6$.",
    ],
)
def test_an_exception_a_condition_or_a_namesake_is_given(steps, text):
    assert steps(text)[-1].verdict is Verdict.GIVEN
