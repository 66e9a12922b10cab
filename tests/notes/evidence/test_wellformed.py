import pytest

from melon_proofs.notes.evidence.wellformed import flaw_in
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Scope, scope_of, steps_of

ROW, COLUMN = r"\begin{bmatrix} a & b \end{bmatrix}", r"\begin{bmatrix} x \\ y \end{bmatrix}"
SHAPES = (r"W \in \mathbb{R}^{h \times d}", r"X \in \mathbb{R}^{n \times d}")


def code(latex):
    flaw = flaw_in(steps_of(latex)[0], scope_of(SHAPES, Scope(dialect=NOTES)), latex, first=True)
    return flaw and flaw.code.label


@pytest.mark.parametrize(
    ("label", "wrong", "right"),
    [
        ("index-not-in-term", r"F = \sum_i f(x_j)", r"F = \sum_i f(x_i)"),
        ("index-not-in-term", r"S_i = \sum_{j=1}^i a_i", r"S_i = \sum_{j=1}^i a_j"),
        ("index-not-in-term", r"L = \prod_{i=1}^n p(x^{(j)})", r"L = \prod_{i=1}^n p(x^{(i)})"),
        ("index-not-in-term", r"H = \sum_x p(x) + \sum_x p(y)\sum_y q(y)", None),
        ("index-not-in-term", r"s_i = \frac{e^{z_i}}{\sum_j e^{z_i}}", r"s_i = \frac{e^{z_i}}{\sum_j e^{z_j}}"),
        ("index-bound-twice", r"S = \sum_{i=1}^{i} x_i", r"S = \sum_{i=1}^{n} x_i"),
        ("index-on-one-side", r"m_k = \frac{\sum_k g_{jk}}{N}", r"m_k = \frac{\sum_j g_{jk}}{N}"),
        ("index-on-one-side", r"P\{Y=j\} = \sum_j f_{ij}", r"P\{Y=j\} = \sum_i f_{ij}"),
        ("index-escapes", r"m = \frac{\sum_i w_i x_i}{w_i}", r"m = \frac{\sum_i w_i x_i}{\sum_i w_i}"),
        ("differential-not-in-integrand", r"F = \int f(x) \, dy", r"F = \int f(x) \, dx"),
        ("argument-unused", r"g(z) = \frac{1}{1+e^{-x}}", r"g(z) = \frac{1}{1+e^{-z}}"),
        ("same-thing-twice", "q = p(x|x)", "q = p(x|y)"),
        ("same-thing-twice", r"L = \sum_i (y_i - y_i)^2", r"L = \sum_i (y_i - \hat{y}_i)^2"),
        ("pattern-breaks", r"s = a_1b_1 + a_2b_1 + \dots + a_nb_n", r"s = a_1b_1 + a_2b_2 + \dots + a_nb_n"),
        ("pattern-breaks", r"s = x_1^2 + x_2 + \dots + x_n^2", r"s = x_1^2 + x_2^2 + \dots + x_n^2"),
        ("pattern-breaks", r"x = (x_1; x_3; \dots; x_d)", r"x = (x_1; x_3; \dots; x_{2d-1})"),
        ("pattern-breaks", r"v = (a_{11}, \dots, a_{n2})", r"v = (a_{11}, \dots, a_{nn})"),
        ("pattern-breaks", r"v = (a_1, \dots, b_n)", r"v = (a_1, b_1, \dots, a_n, b_n)"),
        (
            "pattern-breaks",
            r"s = b_1x_{i1} + b_2x_{i2} + \dots + b_px_{i(p-1)}",
            r"s = b_1x_{i1} + b_2x_{i2} + \dots + b_{p-1}x_{i(p-1)}",
        ),
        ("pattern-breaks", r"s = b_1x_1 + b_2x_2 + \dots + b_n", r"s = b_1x^{n-1} + b_2x^{n-2} + \dots + b_n"),
        ("index-not-in-term", r"R_t = \sum_{t'=t}^T r(s_t)", r"R_t = \sum_{t'=t}^T g^{t'-t} r(s_t)"),
        ("applied-to-itself", "d = f(f + h) - f(x)", "d = n(n + h) - f(x)"),
        ("applied-to-itself", "d = y(x|y)", "d = p(x|p)"),
        ("index-from-nowhere", r"H = -\sum_i p_i \log p_j", r"H_j = -\sum_i p_i \log p_j"),
        ("same-thing-twice", r"d = \frac{1}{b - b}", r"d = \frac{b - b}{2}"),
        ("ends-differ", r"a_1 \cdots a_n = e^{b_1} a_1 \cdots a_k", r"a_1 \cdots a_n = e^{b_1} a_1 \cdots a_n"),
        ("matrices-clash", f"v = {ROW} {ROW}", f"v = {ROW} {COLUMN}"),
        ("matrices-clash", f"{COLUMN} = {ROW} c", f"{COLUMN} = {ROW}^T c"),
        ("index-bound-twice", r"S = \sum_{i=i}^{n} x_i", r"S = \prod_{i=1, i \ne j}^{n} x_i"),
        ("index-not-in-term", r"s = \sum_{d \mid n} \mu(n)", r"s = \sum_{d \mid n} \mu(d)"),
        ("index-not-in-term", r"s = \sum_{i=1}^n f(x)", r"s = \sum_{i=1}^n E(X)"),
        ("index-on-one-side", r"M_i = \prod_{i=1}^n m_j^2 m_i", r"M_i = \prod_{i \ne j} m_j"),
        ("argument-unused", r"k(x_i, x_j) = e^{-|x - x_j|}", r"k(x_i, x_j) = e^{-|x_i - x_j|}"),
        ("argument-bound", r"p(x) = \int p(x, z) \, dx", r"p(x) = \int p(x, z) \, dz"),
        ("argument-bound", r"S(t) = \sum_{t=1}^n a(t)", r"H(x) = -\sum_x p(x) \log p(x)"),
        ("argument-bound", r"f(t) = \int_0^1 g(w) e^{wt} dt", r"F(t) = \int_0^t g(t) dt"),
        ("part-missing", r"g = \frac{\partial L}{w}", r"g = \frac{\partial_w L}{w}"),
        ("limit-without-variable", r"a = \lim_{\to \infty} a_n", r"a = \lim_{n \to \infty} a_n"),
        ("sum-without-term", r"\sum_{i=1}^n = \frac{n(n+1)}{2}", r"\sum_{i=1}^n i = \frac{n(n+1)}{2}"),
        (
            "chain-rule-breaks",
            r"\frac{dE}{dx} = \frac{dE}{dy} \frac{dy}{dz}",
            r"\frac{dE}{dx} = \frac{dE}{dy} \frac{dy}{dx}",
        ),
        ("out-of-step", "s = w_1x_1 + w_2x_2 + w_3a_3", "s = 1x_1 + 1x_2 + 2x_3"),
        ("out-of-step", "s = w_1x_1 + w_2x_2 + w_3x_4", "s = w_1x_1 + w_2x_2 + w_3x_3"),
        ("applied-to-itself", "b(x|a,b) = c", "Bb(x|a,b) = c"),
        ("script-mark-lost", "y = w_0 + w1 x", "y = w_0 + w_1 x"),
        ("script-mark-lost", "d = x_i - x{i+1}", r"d = x_i - \log{1+x}"),
        ("sum-without-term", r"y = \arg\max_y = p(y)", r"y = \arg\max_y p(y)"),
        ("argument-unused", r"L(Y, f) = \exp(-y f)", r"H(X) = -E[\log p(x)]"),
        ("argument-unused", r"p(u) = \mathcal{N}(z | 0, I)", r"p(u) = \mathcal{N}(u | 0, I)"),
        ("shapes-clash", "H = X W", "H = X W^T"),
    ],
)
def test_the_flaw_is_found_and_its_twin_is_left_alone(label, wrong, right):
    assert code(wrong) == label
    assert right is None or code(right) is None


@pytest.mark.parametrize(
    "latex",
    [
        r"n c = \sum_{i=1}^n c",
        r"L = \sum_i \lambda_j + y_i",
        r"b = y_j - \sum_i a_i y_i K(x_i, x_j)",
        r"P\{X=i\} = \frac{f_i}{\sum_i f_i}",
        r"s = \sum_{i \ne j} a_j",
        "x_i = x_j",
        r"S = \sum_{i=1}^k \sum_{j=1}^{n_i} (m_i - m)^2",
        r"s = \sum_i |S_i| - \sum_j a_j - \sum_{i<j} b_{ij}",
        r"v = (a - a)^2",
        r"\sum_i c_i^2 = \sum_i (\frac{x_i}{\sum_i x_i^2})^2",
        "W = X",
        r"w = w + \eta y_i x_i",
        r"y = w_0 + w_1 x_1 + \dots + w_n x_n",
        r"y = a_1 x + a_2 x^2 + \dots + a_n x^n",
        r"p(x) = \frac{1}{n}",
    ],
)
def test_usual_writing_has_no_flaw(latex):
    assert code(latex) is None
