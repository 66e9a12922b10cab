"""Formulas that differ on purpose from one nearby are no suspects, though their mistyped twins are."""

import pytest

ROWS = r"$$L = \sum_i (X_i - z_i w)(X_i - z_i w)^T = \sum_i (X_i X_i^T %s 2 z_i X_i w^T + z_i^2 w w^T)$$"
ZERO = r"$$%s = \frac{-2}{n} \sum_{i=1}^n (y_i - t) = \sum_{i=1}^n (y_i - t) = \sum_{i=1}^n y_i - n t$$"
LOSSES = r"$$L(y_i, a_i) = (y_i - a_i)^2$$ The L1 loss is the gap between $y_i$ and $a_i$: $$L(y_i, a_i) = %s$$"


@pytest.mark.parametrize(
    "note",
    [
        ROWS % "-",
        ZERO % "0",
        r"The least-squares solution is $$\hat\beta = (X^\top \Sigma^{-1} X + T^{-1})^{-1} X^\top \Sigma^{-1} y$$",
        LOSSES % "|y_i - a_i|",
        "Set it to zero. $$0 = 2ax - 2b = ax - b$$",
        r"$$f'(x) = 2ax - 2b = ax - b = 0$$",
        r"The best is $d = T \sqrt{\frac{abc}{3(la + c)}}$. If we take $d = T \sqrt{\frac{abc}{3la + 2c}}$, it stays.",
        r"For the first class, $C = -\log(p)$. For the second, $$C = -(0 \log(p) + (1 - 0) \log(1 - p))$$",
    ],
)
def test_a_variant_is_not_reported(steps, note):
    assert not any(step.is_finding for step in steps(note))


@pytest.mark.parametrize(
    "note",
    [
        r"The hat matrix is $$H = X (X^\top X) X^\top$$",
        ZERO % r"\frac{-2}{n} \sum_{i=1}^n (y_i - t) + 0 t",
        "Set it to zero. $$0 = 2(ax - b) = 2ax + 2b$$",
        r"$$\frac{d}{dx} (ax - b)^2 = -2a(ax - b) = 0$$",
    ],
)
def test_a_slip_is(steps, note):
    assert any(step.is_finding for step in steps(note))


def test_a_letter_below_1_is_not_taken_for_a_count(steps):
    series = r"Let $|x| < 1$. Go on. $$y = (1 + x)^r = \sum_{k=0}^\infty \binom{%s}{k} x^k$$"
    assert steps(series % "r")[-1].verdict.holds
    assert not steps(series % "x")[-1].verdict.holds
    assert steps(r"Let $|x| < 1$. Then $$y = a \binom{x}{2} = a x$$")[-1].verdict != "proved"


def test_an_invisible_operator_is_a_space(steps):
    assert steps("$$\\log_2\u2061 8 = 3$$")[-1].verdict == "proved"


@pytest.mark.parametrize(("last", "verdict"), [(22, "proved"), (23, "refuted")])
def test_a_bracket_round_words_costs_only_its_own_link(steps, last, verdict):
    found = steps(rf"$P($three red$) = \frac{{5}}{{24}} \times \frac{{7}}{{23}} \times \frac{{6}}{{{last}}} = 0.0173$")
    assert [step.verdict for step in found] == ["unread", verdict]
