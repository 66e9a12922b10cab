"""Posteriors of named laws, and a normal law of two letters."""

import pytest

from melon_proofs import prove

COIN = [r"\theta \sim Beta(a, b)", r"X | \theta \sim Bin(n, \theta)"]
COUNTS = [r"\lambda \sim Gamma(a, b)", r"X | \lambda \sim Poisson(\lambda)"]
NOISY = [r"X \sim N(\mu, \tau^2)", r"Y | X \sim N(X, \sigma^2)"]
PAIR = [r"(X, Y) \sim N((m, n), \begin{pmatrix} a & c \\ c & b \end{pmatrix})"]


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        (r"E[\theta | X = k]", r"\frac{a+k}{a+b+n}", r"\frac{a+k}{a+b+n+1}", COIN),
        (r"E[\lambda | X = k]", r"\frac{a+k}{b+1}", r"\frac{a+k}{b+2}", COUNTS),
        (
            "E[X | Y = y]",
            r"\frac{\sigma^2 \mu + \tau^2 y}{\sigma^2 + \tau^2}",
            r"\frac{\tau^2 \mu + \sigma^2 y}{\sigma^2 + \tau^2}",
            NOISY,
        ),
        ("E[X | Y = y]", r"m + \frac{c}{b} (y - n)", r"m + \frac{c}{a} (y - n)", PAIR),
        ("Var(Y | X)", r"b - \frac{c^2}{a}", r"b - \frac{c}{a}", PAIR),
        ("Var(X + Y)", "a + b + 2c", "a + b + c", PAIR),
        ("Var(X)", "a", "a^2", PAIR),
    ],
)
def test_true_is_proved_and_false_is_refuted(left, right, wrong, given):
    assert prove(f"{left} = {right}", given).verdict == "proved"
    assert prove(f"{left} = {wrong}", given).verdict == "refuted"


def test_the_tower_rule_needs_no_posterior():
    assert prove("E[E[X | Y]] = E[X]", NOISY).verdict == "proved"


def test_a_support_that_moves_with_the_parameter_is_not_followed():
    given = [r"\theta \sim Exp(1)", r"X | \theta \sim U(0, \theta)"]
    assert prove(r"E[\theta | X = x] = 1", given).verdict == "undecided"
