import numpy as np
import pytest

from melon_proofs import agrees

SHAPES = [r"X \in \mathbb{R}^{n \times d}", r"w \in \mathbb{R}^d", r"y \in \mathbb{R}^n"]
ENTROPY = (r"-\sum_{i=1}^n p_i \ln p_i", [r"p_i \ge 0", r"\sum_{i=1}^n p_i = 1"])
SOFTMAX = r"\frac{e^{z_i}}{\sum_{j=1}^K e^{z_j}}"
VARIANCE = r"\frac{1}{n} \sum_{i=1}^n (x_i - \frac{1}{n}\sum_{j=1}^n x_j)^2"
LOG_LOSS = (r"L = -y \ln \sigma(z) - (1-y) \ln(1 - \sigma(z))", [r"y \in \{0, 1\}"])


def sigmoid(z):
    return 1 / (1 + np.exp(-z))


# A formula with what is given, code that is right, and code with a usual slip.
TWINS = {
    "gradient": (
        r"\nabla_w \|Xw - y\|^2",
        SHAPES,
        lambda X, w, y: 2 * X.T @ (X @ w - y),
        lambda X, w, y: X.T @ (X @ w - y),
    ),
    "ridge": (
        r"(X^T X + \lambda I)^{-1} X^T y",
        [*SHAPES, r"\lambda > 0"],
        lambda X, y, lam: np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y),
        lambda X, y, lam: np.linalg.solve(X.T @ X + lam, X.T @ y),
    ),
    "the edge p = 0": (*ENTROPY, lambda p: -(p[p > 0] * np.log(p[p > 0])).sum(), lambda p: -(p * np.log(p)).sum()),
    "overflow is rounding": (SOFTMAX, [], lambda z: np.exp(z) / np.exp(z).sum(), lambda z: np.exp(z) / z.size),
    "one entry": (
        SOFTMAX,
        [],
        lambda z, i: np.exp(z[i]) / np.exp(z).sum(),
        lambda z, i: np.exp(z[i - 1]) / np.exp(z).sum(),
    ),
    "an index from 0": (
        SOFTMAX.replace("j=1", "j=0"),
        [],
        lambda z: np.exp(z) / np.exp(z).sum(),
        lambda z: np.exp(z[1:]) / np.exp(z).sum(),
    ),
    "a position from 0": (r"z_i \sum_{j=0}^n z_j", [], lambda z, i: z[i] * z.sum(), lambda z, i: z[i - 1] * z.sum()),
    "one member": (r"y_i \sum_{j=1}^n z_j", [], lambda y, z, i: (y[i] * z).sum(), lambda y, z, i: y[0] * z.sum()),
    "a neighbour": ("z_i - z_{i-1}", [r"2 \le i \le n"], lambda z, i: z[i] - z[i - 1], lambda z, i: z[i] - z[0]),
    "an index with no end": ("z_i^2", [], lambda z, i: z[i] ** 2, lambda z, i: z[0] ** 2),
    "cancellation is rounding": (VARIANCE, [], lambda x: np.mean(x**2) - np.mean(x) ** 2, lambda x: x.var(ddof=1)),
    "saturation is rounding": (
        *LOG_LOSS,
        lambda y, z: -y * np.log(sigmoid(z)) - (1 - y) * np.log(1 - sigmoid(z)),
        lambda y, z: -y * np.log(sigmoid(z)),
    ),
    "single precision": (r"\tanh x", [], lambda x: np.tanh(np.float32(x)), lambda x: np.arctan(np.float32(x))),
    "a tie": (r"\mathbb{I}(x \ge 0)", [], lambda x: x >= 0, lambda x: x > 0),
    "a family of vectors": (
        r"\frac{1}{m} \sum_{i=1}^m x_i",
        [r"x_i \in \mathbb{R}^d"],
        lambda x: x.mean(axis=0),
        lambda x: x.mean(axis=1),
    ),
    "a large size": (r"\sum_{i=1}^n x_i", [], lambda x: x.sum(), lambda x: x[:8].sum()),
    "an input that is changed": (r"w + w", SHAPES[1:2], lambda w: w.__imul__(2), lambda w: w.__imul__(3)),
}


@pytest.mark.parametrize(("latex", "given", "right", "wrong"), TWINS.values(), ids=TWINS)
def test_right_code_agrees_and_its_slip_does_not(latex, given, right, wrong):
    assert agrees(right, latex, given).verdict == "tested"
    assert agrees(wrong, latex, given).verdict == "refuted"


def test_the_disagreement_is_the_smallest():
    (step,) = agrees(lambda x: x, r"\frac{d}{dx} x^2").steps
    assert (step.counterexample.at, step.counterexample.left, step.counterexample.right) == ({"x": "1"}, "1", "2")


def test_a_library_agrees_behind_a_wrapper():
    from sklearn.metrics import fbeta_score

    def f_beta(tp, fp, fn, beta):
        return fbeta_score([1] * tp + [0] * fp + [1] * fn, [1] * (tp + fp) + [0] * fn, beta=beta)

    given = [r"P = \frac{TP}{TP+FP}", r"R = \frac{TP}{TP+FN}", r"TP, FP, FN \in \mathbb{N}", r"\beta > 0"]
    assert agrees(f_beta, r"\frac{(1+\beta^2) P R}{\beta^2 P + R}", given)
    assert not agrees(f_beta, r"\frac{(1+\beta^2) P R}{P + \beta^2 R}", given)


@pytest.mark.parametrize(
    ("function", "latex", "verdict", "code"),
    [
        (lambda x, z: x, "x", "undecided", "parameter-unknown"),
        (lambda x: x, "x + a", "undecided", "parameter-missing"),
        (lambda x: x, "f(x)", "undecided", "function-undefined"),
        (lambda x: x, "x + (", "unread", "never-closed"),
        (lambda x: x / x * x, "x", "refuted", "function-raised"),
        (lambda x: None, "x", "refuted", "no-numbers-returned"),
        (lambda x: [x, x], "x", "refuted", "returned-shape"),
    ],
)
def test_what_cannot_be_compared_is_never_true(function, latex, verdict, code):
    result = agrees(function, latex)
    assert (bool(result), result.verdict, result.steps[0].reason_code) == (False, verdict, code)


@pytest.mark.parametrize(
    ("latex", "function", "verdict"),
    [
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z, i: z[i] - z[:i].sum(), "tested"),
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z, i: z[i - 1] - z[: i - 1].sum(), "tested"),
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z, i: z[i] - z[: i + 1].sum(), "refuted"),
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z, i: z[i - 1] - z[:i].sum(), "refuted"),
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z: z[-1] - z.sum(), "refuted"),
        (r"z_i - \sum_{j=1}^{i-1} z_j", lambda z: 2 * z - z.cumsum(), "undecided"),
        (r"y_t - \sum_{s=1}^{t} w_s", lambda y, w, t: y[t] - w[: t + 1].sum(), "tested"),
        (r"\sum_{j=1}^{i} x_j", lambda x, i: x[:i].sum(), "tested"),
        (r"\sum_{j=1}^{i} x_j", lambda x, i: x[: i + 1].sum(), "tested"),
        (r"\sum_{j=1}^{i} x_j", lambda x, i: x[: i + 2].sum(), "refuted"),
        (r"\sum_{j=1}^{i} x_j", lambda x: x.sum(), "tested"),
        (r"\sum_{j=1}^{i} x_j", lambda x: x.cumsum(), "undecided"),
        (r"\sum_{j=1}^{i-1} x_j", lambda x, i: x[:i].sum(), "tested"),
        (r"\sum_{j=i}^{n} x_j", lambda x, i: x[i:].sum(), "tested"),
        (r"\sum_{j=i}^{n} x_j", lambda x, i: x[i + 1 :].sum(), "refuted"),
        (r"\frac{1}{t} \sum_{j=1}^{t} x_j", lambda x, t: x[: t + 1].sum() / (t + 1), "tested"),
        (r"\frac{1}{t} \sum_{j=1}^{t} x_j", lambda x, t: x.sum() / t, "tested"),
        (r"z_n - \sum_{j=1}^{n} z_j", lambda z, n: z[n] - z.sum(), "refuted"),
    ],
)
def test_an_index_that_ends_a_sum_may_be_a_position_or_a_count(latex, function, verdict):
    assert agrees(function, latex).verdict.value == verdict
