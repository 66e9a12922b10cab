"""Notation that is easy to misread: a true step is not refuted, and a false one holds only on a listed assumption."""

import pytest

from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import scope_of, steps_of

ANY_F = r"f : \mathbb{R} \to \mathbb{R}"
SPREAD = r"\text{a number is added to each entry of a vector}"
TRIANGLE = r"\sum_{j=1}^n \sum_{i=1}^{j-1}"
GIVEN = r"\mid c, z"
CENTRED = r"\sum_{i=1}^n (2i - n - 1)"  # of anything that does not depend on i, this is 0


def result(latex, given):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given), Options(prove=False, effort=0.5))


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"|C| = \sqrt{C^2}", "|C| = C", []),
        ("A_{1,2} > 0", "A_{2,2} > 0", [r"A \in \mathbb{R}^{3 \times 3}", "A_{1j} > 0"]),
        (r"\sum_{j=1}^k x_j > 0", r"\sum_{j=1}^n x_j > 0", [r"x_i > 0, i = 1, \dots, k"]),
        (r"\sum_{j \in A} x_j \ge 0", r"\sum_{j \in B} x_j \ge 0", ["x_i > 0", r"i \in A"]),
        (r"\sum_{i=1}^n x_i > 0", r"\sum_{i=1}^{n+1} x_i > 0", [r"x_1, \dots, x_n > 0"]),
        (r"\sum_{i=1}^n x_i \le n", r"\sum_{i=1}^n x_i \le 1", [r"x_1, \dots, x_n \in [0,1]"]),
        (r"\sum_{i=2}^n x_i \ge 0", r"\sum_{i=1}^n x_i \ge 0", [r"x_i \ge 0, i > 1"]),
        (r"\sum_{i=1}^k x_i \ge 0", r"\sum_{i=1}^n x_i \ge 0", [r"x_i \ge 0, 1 \le i \le k"]),
        (r"\sum_{i=1}^n x_i \ge 0", r"\sum_{i=0}^n x_i \ge 0", [r"x_i \ge 0, i \ge 1"]),
        (r"\sum_{i=0}^n x_i \ge 0", r"\sum_{i=0}^{n+1} x_i \ge 0", [r"x_i \ge 0, 0 \le i \le n"]),
        (r"\sum_{i,j} A_{ij} \le tr(A)", r"tr(A) \le 0", [r"A \in \mathbb{R}^{n \times n}", r"A_{ij} \le 0, i \ne j"]),
        (r"\sum_{i=0}^n x_i \le (n+1) M", r"\sum_{i=0}^n x_i \le n M", [r"x_i \le M"]),
        (r"\sum_{i=1}^n x_{i+1} \le n M", r"\sum_{i=1}^n x_{i+1} < n M", [r"x_i \le M"]),
        (rf"{TRIANGLE} d_{{ij}} \le {TRIANGLE} M", rf"{TRIANGLE} d_{{ij}} \le M", [r"d_{ij} \le M"]),
        (r"\nabla^2 f(x,y) = 4", r"\nabla^2 f(x,y) = 2", ["f(x,y) = x^2 + y^2"]),
        (r"P(aX \le 1) = 1", r"P(aX \le 1) = 0", [r"X \sim U(0,1)", "a = 0"]),
        (r"\log_28 = 3", r"\int_0^12x dx = 2", []),
        ("A + AB = A (I + B)", "(A + B) C = A + BC", []),
        (r"1 + 10\% = 1.1", r"1 + 10\% = 1.2", []),
        (f"p(x, y {GIVEN}) = p(x {GIVEN}) p(y {GIVEN})", f"p(x, y {GIVEN}) = p(x {GIVEN})", [rf"x \perp y {GIVEN}"]),
        ("x_i x_j > 0", "x_i > x_j", ["x_i > 0", r"i \ne j"]),
        ("y_i + y_j = 2 (x_i + x_j)", "y_i = y_j", ["y_i = 2 x_i", r"i \ne j"]),
        (r"\int_0^1 f(x) dx = 1/2", r"\int_0^1 f(x) dx = 1", ["f(x) = x, x > 0"]),
        (r"\sum_{i=1}^{n-1} x_i \ge 0", r"\sum_{i=1}^n x_i \ge 0", [r"x_i \ge 0, i + 1 \le n"]),
        ("x_1^2 = x_1", "x_2^2 = x_2", [r"x_1 \in \{0,1\}"]),
        (r"\sum_{i=1}^1 x_i \ge 0", r"\sum_{i=1}^2 x_i \ge 0", [r"x_1 \in \mathbb{N}"]),
        (r"n^2 \ge n", "n^2 > n", [r"n \in \mathbb{Z}", r"n \in \mathbb{R}^+"]),
        ("(C_1+C_2)^2 = C_1^2 + 2C_1C_2 + C_2^2", "(C_1+C_2)^2 = C_1^2 + C_2^2", []),
        (r"\mathrm{tr}(I_n) = n", r"\mathrm{tr}(I_n) = 1", []),
        (r"\frac{d}{dx} x^2 + x = 2x + 1", r"\frac{d}{dx} x^2 + x = 2x", []),
        (r"\prod_i x_i \cdot c = c \prod_i x_i", r"\prod_i c x_i = c \prod_i x_i", []),
        ("(1/2)^T = 2^{-T}", "(1/2)^T = 1/2", []),
        (r"(1-\epsilon)^T \le 1", r"(1-\epsilon)^T = 1-\epsilon", [r"0 < \epsilon < 1", r"T \in \mathbb{N}"]),
        ("e^T > 0", "e^T < 0", []),
        ("e x < x", "e x > x", ["0 < e < 1", "x > 0"]),
        (r"\sum_{i=1}^n (x_{2i} + x_{2i-1}) = \sum_{i=1}^{2n} x_i", r"\sum_{i=1}^n x_{2i} = \sum_{i=1}^n x_i", []),
        (r"\sum_{j,s,t} r_{jst} = \sum_{j,s,t} r_{j,s,t}", r"\sum_{j=1}^2 \sum_{s,t} (2j - 3) r_{jst} = 0", []),
        (r"Q_b \le \sum_{i=1}^K Q_i", r"Q_b \ge \sum_{i=1}^K Q_i", [r"1 \le b \le K", "Q_i > 0"]),
        ("P_{abc} = u_a v_b w_c", "P_{abc} = u_a v_b w_a", ["P_{ijk} = u_i v_j w_k"]),
        ("y_l = 2 x_l", "y_l = x_l", ["y_a = 2 x_a"]),
        (r"x_b + x_w = \sum_{i=1}^2 x_i", r"2 x_b = \sum_{i=1}^2 x_i", ["b = 1", "w = 2"]),
        (r"\int_0^1 f(x) dx = \frac12 + x", r"\int_0^1 f(x) dx = x", ["f(t) = t + x"]),
        (r"\int_0^1 dx/(1+x) = \ln 2", r"\int_0^1 dx/(1+x) = \frac32", []),
        (r"\sin x/2 = \sin(x/2)", r"\sin x/2 = \sin x", []),
        (r"x \cdot y = \sum_i x_i y_i", r"x \cdot y = 2 \sum_i x_i y_i", []),
        ("A A^{-1} = I", "A A^{-1} = 2I", []),
        ("P(X=0) + P(X=1) + P(X=2) = 1", "P(X=0) + P(X=1) = 1", [r"X \in \{0,1,2\}"]),
    ],
)
def test_the_true_step_holds_and_its_twin_is_refuted(true, false, given):
    assert result(true, given).verdict.holds
    assert result(false, given).verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        # Numbers
        (r"2\frac{1}{2} = 2.5", []),
        ("2e-3 = 0.002", []),
        (r"7 \% 2 = 1", []),
        ("[2.5] = 2", []),
        (r"\sin 30 = 0.5", []),
        (r"e^{i\pi} = -1", []),
        (r"2 + 4 + 8 + \cdots + 64 = 126", []),
        (r"\frac12 + \frac14 + \cdots + \frac{1}{16} = \frac{15}{16}", []),
        (r"x_1 - x_2 + \cdots + x_5 = x_1 - x_2 + x_3 - x_4 + x_5", []),
        (r"-7 \bmod 3 = 2", []),
        (r"100 + 10\% = 110", []),
        # Other operators
        ("A + AB = A", []),
        ("(A + B)(A + C) = A + BC", []),
        ("Dx^2 = 2x", []),
        (r"D \sin x = \cos x", []),
        ("(e^x)^{(n)} = e^x", []),
        (r"\sin^{(4)}(x) = \sin x", []),
        # Names
        ("abcd = dcba", []),
        (r"\det(LL^T) = \det(L)^2", []),
        (r"\epsilon + \varepsilon = 2\epsilon", []),
        (r"\sum_{i=1}^n w_i (x_i - \bar x) = 0", []),
        (r"x_+ \ge 0", []),
        ("z_i = x_i + y_i", ["z = x + y"]),
        (r"X^T X = 2 \sum_i x_i x_i^T", []),
        ("y_2 = 2 x_1", ["y_{t+1} = 2 x_t"]),
        (CENTRED + r" x_{\pi(i)} = 0", []),
        (CENTRED + " P(X_i = 1) = 0", []),
        # Ranges
        (r"\sum_{i<n} 1 = n - 1", []),
        (r"\sum_{i \le n} 2^i = 2^{n+1} - 1", []),
        (r"\sum_{k \in \{1, 2, 4, \dots, 64\}} k = 127", []),
        (r"\sum_{j \in \{1, \dots, i-1, i+1, \dots, n\}} 1 = n - 1", []),
        (r"P(A \cap B \cup A \cap B^c) = P(A)", []),
        # Facts that cannot be used
        (r"\sum_{i=1}^n x_i = 0", [r"x_i = 0 \quad \forall i > 1"]),
        (r"\sum_{i=1}^n \sum_{j=1}^n a_{ij} = 0", [r"a_{ij} = 0, i \ne j"]),
        (r"\sum_{i=1}^n x_i = 0", [r"x_i = 0, i \in S"]),
        ("f(-1) = -1", ["f(x) = x, x > 0"]),
        (r"\int_0^2 f(x) dx = 2", [r"f(x) = 1, 0 \le x \le 1"]),
        ("y_1 = x_1", ["y_i = x_i, i > 1"]),
        (r"k(x,y) \ge 0", [r"k(x,x) \ge 0"]),
        (r"\sum_{i=1}^n x_{i^2} \le n M", [r"x_i \le M"]),
        ("E[XY] = E[X] E[Y]", [r"X \sim N(0,1)", r"Y \sim N(0,1)", r"X \perp Y \mid Z"]),
        (r"x^2 \ge 0", [r"x \in \mathbb{C}"]),
        ("AB = BA", [r"A, B \in \mathbb{S}^n"]),
        (r"x \ne 0", [r"x \in \mathbb{R} \setminus \{0\}"]),
        (r"x \le 1", [r"x \in S", "S = [0, 1]"]),
        ("u^T v = 0", [r"u \perp v"]),
        (r"P(A \cap B) = P(A)", [r"A \subseteq B"]),
        ("f(2) = f(-2)", [ANY_F, "f(x) = f(-x)"]),
        (r"f(2) \ge f(1)", [ANY_F, "f'(x) > 0"]),
        (r"f(x) \ge 0", [ANY_F, r"f \ge 0"]),
        (r"f(-1) \ge 0", [r"f(x) \ge 0, x > 0"]),
        # Shapes
        (r"\|A\|_2 = \|A\|_F", []),
        (r"a \times b = -b \times a", [r"a, b \in \mathbb{R}^3"]),
        (r"\operatorname{tr}(A) = \operatorname{tr}(A^T)", [r"A \in \mathbb{R}^{m \times n}", "m - n = 0"]),
    ],
)
def test_what_may_mean_something_else_is_undecided(latex, given):
    assert result(latex, given).verdict == "undecided"


@pytest.mark.parametrize(
    ("latex", "given", "assumption"),
    [
        ("(-1)^{2x} = 1", [r"x \in \mathbb{R}"], r"x \in \mathbb{Z}"),
        (r"\sum_{i=1}^n 1 \ge 1", [r"n \in \mathbb{Z}"], r"n \in \mathbb{N}^{+}"),
        (r"\sum_{x \in A} 1 \ge 1", [], r"|A| \ge 1"),
        (r"\sum_{i=1}^n x_i = 0", [r"x_i = 0, i = 1, \dots, k"], r"n \le k"),
        ("f(y) = y", ["f(x) = x, x > 0"], "0 < y"),
        ("E[X_1 X_2] = 0", [r"X_i \sim N(0,1)", r"X_i \perp X_j \mid Z"], r"\text{the } X_{i} \text{ are independent}"),
        ("p(x,y) > 0", [], r"p(\cdot) > 0"),
        ("f(y) > 0", ["f(x) > 0"], r"f(x)>0 \quad \forall x"),
        (r"\frac{d}{dx} y^2 = 0", [], r"\frac{\partial y}{\partial x} = 0"),
        (r"\lim_{n \to \infty} \sin(\pi n) = 0", [], r"n \in \mathbb{N}"),
        (r"\|x+y\|_p \le \|x\|_p + \|y\|_p", [], r"p \ge 1"),
        ("u(x+h) - u(x-h) = u(h+h)", [], r"u(x) = u \cdot x"),
        ("(U+V)^2 = U^2 + 2UV + V^2", [], r"U, V \in \mathbb{R}"),
        (r"X^T X = \sum_i x_i x_i^T", [], r"x_{i} = X_{i,:}^{\top}"),
        (r"\mathbf{A} \mathbf{x} = \sum_j x_j \mathbf{a}_j", [], r"\boldsymbol{a}_{i} = \boldsymbol{A}_{:,i}"),
        (r"\sum_{i=1}^m (y_i - \bar y) = 0", [], r"\bar{y} = \frac{1}{m}\sum_{i=1}^{m}y_{i}"),
        ("g^{-1}(g(x)) = x", [], r"g \text{ is invertible}"),
        ("x^2 = x^T x", [r"x \in \mathbb{R}^n"], r"v^2 = \|v\|^2"),
        ("x'y = y'x", [], r"x \in \mathbb{R}^{n_{x}}"),
        ("|cB| = c^n |B|", [], r"B \in \mathbb{R}^{n \times n}"),
        ("w^T x = w_1 x_1 + w_2 x_2", [], r"x \in \mathbb{R}^{2}"),
        (r"Ax = x_1 a_1 + \cdots + x_k a_k", [], "a_{i} = A_{:,i}"),
        (r"tr(W^T S W) = \sum_{i=1}^{N-1} w_i^T S w_i", [], "w_{i} = W_{:,i}"),
        (r"\sum_{i=1}^m y^{(i)} y^{(i)} = y^T y", [], "y^{(i)} = (y)_i"),
        (r"\mathbf{1}^T \mathbf{1} = n", [], r"\boldsymbol{1} \in \mathbb{R}^{n}"),
        (r"D^{-1/2} (D - W) D^{-1/2} = I - D^{-1/2} W D^{-1/2}", [], r"D \succ 0"),
        (r"(1 - \mathbf{z}) \odot \mathbf{h} = \mathbf{h} - \mathbf{z} \odot \mathbf{h}", [], SPREAD),
        ("softmax(x + c) = softmax(x)", [], SPREAD),
        ("|2A| = 2|A|", [], r"A \in \mathbb{R}"),
    ],
)
def test_a_step_that_holds_on_a_guess_lists_it(latex, given, assumption):
    judged = result(latex, given)
    assert judged.verdict.holds
    assert assumption in judged.assuming


@pytest.mark.parametrize("latex", ["x+" * 5000 + "x = 1", r"\ln x " * 450 + "= 1"], ids=["terms", "factors"])
def test_a_step_past_the_limits_is_undecided(latex):
    judged = result(latex, [])
    assert judged.verdict == "undecided"
    assert "over" in judged.reason


def test_a_count_starts_where_the_author_says():
    assert result(r"\sum_{i=1}^n x_i^2 > 0", [r"x_i \ne 0"]).verdict.holds
    assert result(r"\sum_{i=1}^n x_i^2 > 0", [r"x_i \ne 0", r"n \ge 0"]).verdict == "refuted"


def test_points_are_found_at_which_a_gram_matrix_is_definite():
    given = [r"X \in \mathbb{R}^{m \times d}", r"X^T X v = X^T y", r"X^T X \succ 0"]
    assert result(r"\|Xw - y\|^2 = \|Xv - y\|^2 + \|X(w - v)\|^2", given).verdict == "tested"


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"P(X \in A) + P(X \notin A) = 1", r"P(X \in A) = 1", []),
        (r"\sum_{i \in S} a_i + \sum_{i \notin S} a_i = \sum_i a_i", r"\sum_{i \notin S} a_i = 0", []),
        (r"\sum_{i \ge 1}^n 2^{-i} = 1 - 2^{-n}", r"\sum_{i \ge 1}^n 2^{-i} = 1", []),
        (r"\sum_{i,j \le n} 1 = n^2", r"\sum_{i,j \le n} 1 = n", []),
        (r"\sum_{i,j \ne k} a_i a_j = (\sum_{i \ne k} a_i)^2", r"\sum_{i,j \ne k} a_i a_j = (\sum_i a_i)^2", []),
        (r"P(A \mid A \text{ or } B) = P(A) / P(A \cup B)", r"P(A \mid A \text{ or } B) = 1", []),
        (r"KL^2(p \| q) = KL(p \| q)^2", r"KL^2(p \| q) = KL(p \| q)", []),
        (r"\max^2(\mathbf{v}) = (\max_i v_i)^2", r"\max^2(\mathbf{v}) = \max(\mathbf{v})", []),
        (r"\frac{\partial f}{\partial w}(x) = x", r"\frac{\partial f}{\partial w}(x) = w", ["f(x) = wx"]),
        (r"\frac{\partial f}{\partial x}(x, 0) = 0", r"\frac{\partial f}{\partial x}(y, x) = y", ["f(x,y) = xy"]),
        (r"\iint_{[0,1] \times [0,2]} x\,dy\,dx = 1", r"\iint_{[0,1] \times [0,2]} x\,dy\,dx = 2", []),
        (r"\int_0^1 2x e^{x^2} dx = [e^u]_0^1", r"\int_0^1 2x e^{x^2} dx = [e^u]_0^2", []),
        (r"\int_0^1 [x y^2]_0^1 dx = 1/2", r"\int_0^1 [x y^2]_0^1 dx = 1", []),
        (r"\sqrt{x^2} = -x + o(x)", r"\sqrt{x^2} = x + o(x)", [r"x \to 0^-"]),
    ],
)
def test_every_part_of_the_notation_counts(true, false, given):
    assert result(true, given).verdict.holds
    assert result(false, given).verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (r"\sqrt{x^2} = x + o(x)", [r"x \to 0"]),
        (r"O(n) = \Theta(n)", []),
        (r"2/\int x\,dx = x^2 + C", []),
        (r"\int^a f(x) dx = \int^b f(x) dx", []),
        (r"\frac{d}{dt} \int_{x \le t} f(x) dx = 0", []),
        ("F_X^{-1}(x) = F_X(x)", [r"X \sim N(0,1)"]),
        (r"Var(\bar X - \bar X') = 0", [r"X_i \sim N(0,1)"]),
        ("SD(X, Y) = SD(X)", []),
        (r"\mathrm{softmax}^2(z_i) = \mathrm{softmax}(z_i)", []),
    ],
)
def test_a_step_does_not_hold_by_losing_a_mark(latex, given):
    assert not result(latex, given).verdict.holds


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        ("e^{-1/x^2} = o(x)", [r"x \to 0"]),
        (r"\exp \int 2x\,dx = e^{x^2}", []),
        ("M_X^{(2)}(0) = E[X^2]", [r"X \sim N(0,4)"]),
    ],
)
def test_a_true_step_that_is_out_of_reach_is_not_refuted(latex, given):
    assert result(latex, given).verdict != "refuted"
