"""A step is held to the range that its sentence gives it: no wider, and no narrower."""

import pytest

GEOMETRIC = r"$$\sum_{k=0}^\infty r^k = \frac{1}{1-r}$$"
CANCELLED = r"$$\frac{x^2-1}{x-1} = x+1$$"


@pytest.mark.parametrize(
    "text",
    [
        r"For $x < 0$, $$\ln x^2 = 2 \ln x$$",
        r"For negative $x$, $$\ln x^2 = 2 \ln x$$",
        r"Let $a = b$. Then $$\frac{a^2-b^2}{a-b} = a + b$$",
        f"For $r > 1$, {GEOMETRIC}",
        f"Let $r = 2$. Then {GEOMETRIC}",
        f"当 $x = 1$ 时，{CANCELLED}",
        r"For $\lambda < 0$, $$\int_0^\infty e^{-\lambda x} dx = \frac{1}{\lambda}$$",
        "Let $A$ be singular. Then $$A^{-1} A x = x$$",
        r"Let $X \in \mathbb{R}^{n \times p}$ with $n < p$. Then $$(X^TX)^{-1} X^T X w = w$$",
    ],
)
def test_a_proof_assumes_nothing_that_the_note_rules_out(steps, text):
    step = steps(text)[-1]
    assert (step.verdict, step.suspect.code) == ("undecided", "no-value-there")


@pytest.mark.parametrize(
    "text",
    [
        f"Let $r = 1/2$. Then {GEOMETRIC}",
        f"For $r > 0$, {GEOMETRIC}",
        f"It is undefined at $x = 1$. But {CANCELLED}",
        f"Except at $x = 1$, {CANCELLED}",
        f"Unless $x = 1$, {CANCELLED}",
        f"除非 $x = 1$，否则 {CANCELLED}",
        r"When $r = 1$ the sum is $n$. Otherwise $$\sum_{k=0}^{n-1} r^k = \frac{1-r^n}{1-r}$$",
        r"At $x = 0$, $$\lim_{x \to 0} \frac{\sin x}{x} = 1$$",
    ],
)
def test_another_case_rules_nothing_out(steps, text):
    assert steps(text)[-1].verdict.holds


def test_what_is_excepted_is_no_premise(steps):
    assert not steps("Unless $x = 1$, $$y = (x+1)^2 = 4x$$")[-1].verdict.holds


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"For all $x$, $$e^x {} 1 + x$$", r"\ge", r"\le"),
        (r"For all $x \in [0,1]$, $$x^2 {} x$$", r"\le", r"\ge"),
        (r"For all real $x$, $$\sqrt{{x^2}} = {}$$", "|x|", "x"),
        (r"For any matrix $A$, $$(A^T A)^T = {}$$", "A^T A", "A A^T"),
        (r"For all $x$, $$\cos^2 x {} \sin^2 x = 1$$", "+", "-"),
        (r"对任意 $x>0$，有 $$x + \frac{{1}}{{x}} \ge {}$$", "2", "3"),
        (r"We use the inequality $1 - x {} e^{{-x}}$.", r"\le", r"\ge"),
    ],
)
def test_what_is_said_of_all_values_is_a_claim(steps, text, right, wrong):
    assert steps(text.format(right))[-1].verdict.holds
    assert steps(text.format(wrong))[-1].verdict == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        r"For any $x$ in the interval, $$x^2 \le x$$",
        r"For all $x \in S$, $$x^2 \le x$$",
        "For every root $x$, $$x^2 = x + 1$$",
        r"Suppose that for all $x$, $$x^2 \le x$$",
        r"For all $x$, $x^2 \le x$ or $x^2 > x$.",
        "For all $x$, $f(x) = x^2 + 1$.",
        r"For all $i$, $x_i \ge 0$.",
        "For every $n$, $a_{n+1} = 2 a_n$.",
    ],
)
def test_a_narrower_range_or_a_free_name_makes_none(steps, text):
    assert all(step.verdict == "given" for step in steps(text))
