"""Suspects that come of how the passage uses the same letter, or writes the same thing, elsewhere."""

import pytest

RESULT = r"n S = \|u\|_* (Y - XB)^T V^{-1} (Y %s XB)"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"$$p(y|D) = \int p(y|w) %s(w|D) dw$$", "q", "y"),
        (r"$$p(y|x,D) = \int p(y|x,%s) p(w|D) dw$$", "w", "p"),
        (
            r"Then $$V = \sum_{a \in \mathcal{A}} \pi(a|x) r(x,a) = \sum_{a \in \mathcal{A}} r(x,%s) \pi(a|x)$$",
            "a",
            "x",
        ),
        (r"Take $\mathbf{a}^T \mathbf{w}$. So $$\|\mathbf{w}\|^2 = \mathbf{w}%s \mathbf{w}$$", "^T", ""),
        (f"$${RESULT % '-'}$$ Hence $${RESULT}$$", "-", "+"),
    ],
)
def test_the_slip_is_reported(steps, text, right, wrong):
    assert not steps(text % right)[-1].is_finding
    assert steps(text % wrong)[-1].is_finding


@pytest.mark.parametrize(
    "text",
    [
        "$$p(x|p) = p^x (1-p)^{1-x}$$",
        r"$$p(p|D) = \frac{p(D|p) p(p)}{p(D)}$$",
        r"$$p(\tau|\pi) = p(s_0) \prod_t \pi(a_t|s_t) p(s_{t+1}|s_t, a_t)$$",
        "The kernel is stationary, so $$k(x,x) + k(y,y) - 2k(x,y) = 2 k(x,x) - 2 k(x,y)$$",
        r"So $$\|\mathbf{w}\|^2 = \mathbf{w} \mathbf{w}$$",
        f"$${RESULT % '-'}$$ Now let $${RESULT % '+'}$$",
    ],
)
def test_a_usage_is_not(steps, text):
    assert not any(step.is_finding for step in steps(text))
