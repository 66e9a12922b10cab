"""A layout, a variable or a regime that words name is the one in which a step must hold."""

import pytest

JACOBIAN = r"$\frac{\partial (\mathbf{A}\mathbf{x})}{\partial \mathbf{x}} = %s$"
GRADIENT = r"$\frac{\partial (\mathbf{a}^T\mathbf{x})}{\partial \mathbf{x}} = %s$"
BELL = r"$\frac{1}{\sigma} e^{-x^2/\sigma^2} \propto e^{-x^2/\sigma^2}$"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (f"We use the denominator layout.\n\n# Rules\n\n{JACOBIAN}", r"\mathbf{A}^T", r"\mathbf{A}"),
        (f"In numerator layout, {JACOBIAN}.", r"\mathbf{A}", r"\mathbf{A}^T"),
        (f"We adopt numerator layout. Then {GRADIENT}.", r"\mathbf{a}^T", r"\mathbf{a}"),
        (f"本文采用分母布局。{GRADIENT}。", r"\mathbf{a}", r"\mathbf{a}^T"),
        (r"We use denominator layout. Then $\frac{\partial (Ax)}{\partial x} = %s$.", "A^T", "A"),
        (r"The rows of $X$ are the samples $x_i$. Then $\sum_i x_i x_i^T = %s$.", "X^T X", "X X^T"),
        (r"矩阵 $X$ 的每一列是一个样本 $x_i$。于是 $\sum_i x_i x_i^T = %s$。", "X X^T", "X^T X"),
        (f"As a function of $%s$, {BELL}.", "x", r"\sigma"),
        (r"We minimise over $m$. Then $(x-m)^2 = %s - 2xm + \text{const}$.", "m^2", "x^2"),
        (r"For large $x$, $\ln(1+x) \approx %s$.", r"\ln x", "x"),
        (r"For %s $n$, $n^2 + n \approx n^2$.", "large", "small"),
        (r"当 $x$ 很%s时，$\sin x \approx x$。", "小", "大"),
        (r"For $x %s 1$, $\ln(1+x) \approx x$.", r"\ll", r"\gg"),
    ],
)
def test_a_step_holds_only_as_its_words_say(steps, text, right, wrong):
    assert steps(text % right)[-1].verdict.holds
    assert steps(text % wrong)[-1].verdict.value == "undecided"


@pytest.mark.parametrize(
    "text",
    [
        "There are the numerator layout and the denominator layout. " + JACOBIAN % r"\mathbf{A}^T",
        "Some books prefer numerator layout.\n\nHere is a rule. " + JACOBIAN % r"\mathbf{A}^T",
        "We do not use numerator layout.\n\nHere is a rule. " + JACOBIAN % r"\mathbf{A}^T",
        "We use numerator layout.\n\nIn denominator layout, " + JACOBIAN % r"\mathbf{A}^T",
        r"We use numerator layout. Then $\nabla_{\mathbf{x}} (\mathbf{a}^T\mathbf{x}) = \mathbf{a}$.",
        r"The rows of $X$ are linearly independent. Then $\sum_i x_i x_i^T = X X^T$.",
        f"As a function of $t$, {BELL}.",
        r"For large $n$ and small $p$, $(1-p)^n \approx 1 - np$.",
        r"When the inverse of $x$ is large, $\sin x \approx x$.",
    ],
)
def test_other_words_settle_nothing(steps, text):
    assert steps(text)[-1].verdict.holds
