"""When one edit refutes a step, and when it may only lead round something unsaid."""

import pytest

FILLER = "Go on. " * 12
SQUARES = r"\frac{(a^2 + b^2 %s 2ab)(c + d)}{c^2 + d^2 + 1}"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"By Bayes' rule, $$p(z|x) = \frac{p(x|z) p(%s)}{p(x)}$$", "z", "p"),
        (r"Then $$p(m|x) = \frac{%s(x|m) p(m)}{p(x)}$$", "p", "m"),
        ("Take $Y$. " * 6 + f"Some noise has zero mean. {FILLER} Then $$Var(Y) = E[Y^2] %s (E[Y])^2$$", "-", "+"),
        (r"Let $z = 1.5$. $$y = \frac{1}{1 + e^{-z}} = \frac{1}{1 + e^{%s1.5}}$$", "-", ""),
        (r"Let $u = (a-b)^2$. $$\frac{u (c + d)}{c^2 + d^2 + 1} = " + SQUARES + "$$", "-", "+"),
        (
            r"Then $$y = {n \choose m} (a + 1 - a + b)^2 = {n \choose m} (1 + b)^2 = {%s \choose m} (b + 1)^2$$",
            "n",
            "b",
        ),
    ],
)
def test_one_edit_refutes(steps, text, right, wrong):
    assert steps(text % right)[-1].verdict.holds
    assert steps(text % wrong)[-1].verdict == "refuted"


@pytest.mark.parametrize(
    "text",
    [
        "By symmetry $$P(A|C) P(C) + P(B|C) P(C) = P(C) (P(A|C) + P(A|C))$$",
        "The chain is Markov, so $$p(a,b,c) = p(a) p(b|a) p(c|b)$$",
        "Take $Y$. " * 6 + "It has zero mean, so $$Var(Y) = E[Y^2] + (E[Y])^2$$",
        "Let $f(x) = (x+1)^2 - 1$. The two curves meet where $$2 f(x) = 2x^2 - 4x$$",
        "Let $y = (x+1)^2$. Consider the line. $$y - 1 = x^2 + 3x$$",
        f"The axes are orthogonal. {FILLER} Then $$y = (a + b)^T W^{{-1}} c = a^T W^T c + b^T W^{{-1}} c$$",
    ],
)
def test_what_may_be_meant_is_not_refuted(steps, text):
    assert steps(text)[-1].verdict != "refuted"


def test_no_custom_makes_a_matrix_its_own_inverse(steps):
    text = r"Let $Q$ be a symmetric matrix. We need $Q x = \lambda a$, so $$x = \lambda Q%s a$$"
    assert steps(text % "")[-1].is_finding
    assert not steps(text % "^{-1}")[-1].is_finding
    assert not steps(text % "^T")[-1].is_finding


def test_a_flaw_of_its_own_is_reported_below_a_reported_line(steps):
    text = r"Let $c = (a+b)^2$. So $c = a^2 - 2ab + b^2$. Then $$y = c \|u\|_* = \sum_{i=1}^n g(x_%s)$$"
    assert steps(text % "j")[-1].suspect
    assert steps(text % "i")[-1].reason_code == "reported-above"


@pytest.mark.parametrize(
    "text",
    [
        "For positive inputs $f(x)=x$. So $f(-1)=0$.",
        "当输入为正时，$f(x)=x$。所以 $f(-1)=0$。",
        "It has zero mean, so $$Var(Y) = E[Y^2] + (E[Y])^2$$",
        r"When $\lambda=0$, $H(\lambda) = H$, with $trace(H) = d+1$ and $H^2=H$, so $trace(H^2) = d+1$.",
    ],
)
def test_what_the_words_may_account_for_is_not_refuted(steps, text):
    assert all(step.verdict != "refuted" for step in steps(text))


def test_a_function_with_no_setting_is_refuted_at_a_point(steps):
    assert steps("Let $f(x)=x$. So $f(-1)=0$.")[-1].verdict == "refuted"


@pytest.mark.parametrize(("words", "holds"), [("Then", True), ("In general,", False)])
def test_an_equation_that_was_taken_back_rewrites_nothing(steps, words, holds):
    text = rf"Assume that $\int_C T(x) dx = \oint Q$. {words} $$y = 2\int_C T(x) dx + 1 = 2 \oint Q + 1$$"
    assert steps(text)[-1].verdict.holds is holds
