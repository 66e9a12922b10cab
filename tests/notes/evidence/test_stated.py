"""Slips in definitions and stated results, which no calculation backs."""

import pytest

LONG = r"\frac{(a @ b c)^2 + k (u - v)^2}{2 s^2}"
TWICE = "Put $$f = {0}$$ and then $$g = 1 + {0}$$ ".format(LONG.replace("@", "+"))
MEMBERS = r"Each $x_i$ is a weight, with $x_i > 0$ and $z_i = x_i^2$. "

# The code, a note with a gap, what rightly fills it, and a typo.
NOTES = [
    ("square-only", r"$$b = (@)^{-1} X^\top y$$", r"X^\top X", r"X X^\top"),
    ("square-only", r"$$b = (@)^{-1} X^\top y$$", r"X^\top X", "X X"),
    ("square-only", r"$$b = (X'W X + c I)^{-1} X@ W y$$", "'", ""),
    ("square-only", r"$$P = \mathbf{A}@ (\mathbf{A} \mathbf{A}^T)^{-1}$$", "^T", ""),
    ("inverse-lost", r"$$b = (A^T A + \lambda I)@ A^T y$$", "^{-1}", ""),
    ("inverse-lost", r"$$\mathrm{Var}(\hat b) = \sigma^2 (X^T X)@$$", "^{-1}", ""),
    ("form-lopsided", r"$$q = (x - m)@ \Sigma^{-1} (x - m)$$", "^T", ""),
    ("form-lopsided", "$$q = (x - m)^T A (x - m)@$$", "", "^T"),
    ("limit-sets-no-index", r"$$S = \sum_{@}^n x_i$$", "i=1", "i-1"),
    ("limit-sets-no-index", r"$$S = \sum_{@=1}^n x_i$$", "i", "1"),
    ("mean-off-by-one", r"$$J = \frac{1}{2m} \sum_{j=@}^m r_j^2$$", "1", "0"),
    ("orders-differ", r"$$h = \frac{\partial^2 f}{\partial x@}$$", "^2", ""),
    ("orders-differ", r"$$h = \frac{\partial@ f}{\partial x \partial y}$$", "^2", ""),
    ("update-mixed", r"$$b \leftarrow b - \eta \frac{\partial L}{\partial @}$$", "b", "w"),
    ("update-mixed", r"$$b \leftarrow @ - \eta \nabla_b L$$", "b", "w"),
    ("update-mixed", r"$$w_0 := w_0 - \eta \frac{\partial L}{\partial w_@}$$", "0", "1"),
    ("index-not-in-term", r"The loss is $L(\theta)$. $$v = \min_\theta L(@)$$", r"\theta", "w"),
    ("index-not-in-term", r"The joint law is $p(x, y)$. $$m = \sum_y p(x, @)$$", "y", "z"),
    ("script-mark-lost", r"The entries are $X_{ij}$. $$m_i = \sum_j X_@ b_j$$", "{ij}", "ij"),
    ("script-mark-lost", "Next comes $x_{t+1}$. $$x_@ = a x_t + u$$", "{t+1}", "t+1"),
    ("subscript-differs", MEMBERS + r"$$S = \sum_i y_i \ln x@$$", "_i", ""),
    ("centre-differs", r"The means are $\bar x$ and $\bar y$. $$S = \sum_i (y_i - \bar @)^2$$", "y", "x"),
    ("differs-from-line", TWICE + f"Last, $$h = t - {LONG}$$", "+", "-"),
    ("unlike-known", r"The Gaussian kernel is $$K(x_i, x_j) = \exp(@\gamma \|x_i - x_j\|^2)$$", "-", ""),
    ("unlike-known", r"The Euclidean distance is $$d_{ij} = \sqrt{\sum_k (x_{ik} - x_{jk})@}$$", "^2", ""),
    ("unlike-known", r"The mean squared error is $$J = \frac{1}{n} \sum_i (w x_i + b - y_i)@$$", "^2", ""),
    ("unlike-known", r"Logistic regression has $$P(y=1|x) = \frac{e^{a + b x}}{1 @ e^{a + b x}}$$", "+", "-"),
    ("unlike-known", r"The slope is $$b = r \frac@$$", r"{s_y}{s_x}", r"{s_x}{s_y}"),
]


@pytest.mark.parametrize(("code", "note", "right", "wrong"), NOTES)
def test_the_typo_is_found_and_the_right_note_is_left_alone(steps, code, note, right, wrong):
    assert [step.suspect.code for step in steps(note.replace("@", wrong)) if step.suspect] == [code]
    assert not any(step.suspect for step in steps(note.replace("@", right)))


@pytest.mark.parametrize(
    "note",
    [
        r"$$b = X^T (X X^T + c I)^{-1} y$$",
        r"$$M = (I - X^T X) X^T$$",
        r"$$M = (X^T X)^{-1} (X^T X) X^T y$$",
        r"$$M = (I - A) \Sigma^{-1} (I - A)$$",
        r"$$m = \sum_i (x - x_i) K(x - x_i)$$",
        r"$$m = \frac{1}{T} \sum_{t=0}^T r_t$$",
        r"$$m = \frac{1}{n} \sum_{k=0}^n k p_k$$",
        r"$$g = \frac{\partial L}{\partial \sigma^2}$$",
        r"$$w \leftarrow w - \eta \frac{\partial L}{\partial b} x$$",
        r"$$v = \min_\theta L(x, y)$$",
        "Next comes $x_{t+1}$. $$y = x_t+1$$",
        MEMBERS + r"$$S = \sum_i (x_i - x)^2$$",
        TWICE + "Last, $$h = {} + {}$$".format(LONG.replace("@", "+"), LONG.replace("@", "-")),
        TWICE + "If $c$ is turned round, then $$h = t - {}$$".format(LONG.replace("@", "-")),
        "Put $$f = {}$$ Last, $$h = t - {}$$".format(LONG.replace("@", "+"), LONG.replace("@", "-")),
    ],
)
def test_a_form_that_may_be_meant_is_left_alone(steps, note):
    assert not any(step.suspect for step in steps(note))
