"""Notation beyond the core: a step that holds only if it is read rightly, and a twin that must fail."""

import pytest

from melon_proofs import prove
from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import scope_of, steps_of

SQUARE = [r"A, B \in \mathbb{R}^{n \times n}"]


def result(latex, given=()):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given), Options(prove=False, effort=0.5))


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        # Transposes
        ("(AB)^t", "B^t A^t", "B^t A", SQUARE),
        ("x^t A y", "y^t A^t x", "2 y^t A^t x", []),
        ("(A^t)^2", "A^{2t}", "A^{3t}", SQUARE),
        ("x'Ay", "y'A'x", "y'Ax", []),
        (r"\frac{\partial x'Ax}{\partial x}", "(A + A')x", "2Ax", []),
        ("x'Ay", "y'Ax", "2y'Ax", ["A' = A"]),
        ("(AB)^H", "B^H A^H", "B^H A", SQUARE),
        # Standard vectors
        ("e_i^T x", "x_i", "2 x_i", []),
        ("1^T x", r"\sum_i x_i", r"\sum_i x_i^2", []),
        ("A A^{-1}", r"\mathrm{Id}", r"2 \mathrm{Id}", SQUARE),
        # Rows and columns
        ("(AB)_{:,j}", "A B_{:,j}", "A^T B_{:,j}", SQUARE),
        ("(AB)_{ij}", r"A_{i,:} B_{:,j}", r"B_{i,:} A_{:,j}", SQUARE),
        (r"\|A\|_F^2", r"\sum_j \|A_{\cdot j}\|^2", r"\sum_j \|A_{\cdot j}\|", []),
        ("A x", r"\sum_j x_j A_{:,j}", r"\sum_j A_{:,j}", []),
        # Dots
        (r"x_1 + \dots + x_i + \dots + x_n", r"\sum_{k=1}^n x_k", r"\sum_{k=2}^n x_k", []),
        (r"a_1 + \dots + a_n + b_1 + \dots + b_n", r"\sum_{i=1}^n (a_i + b_i)", r"\sum_{i=1}^n a_i b_i", []),
        (r"[\mathbf{U} \mathbf{V}]_{ib}", r"\sum_k u_{ik} v_{kb}", r"\sum_k u_{ik} v_{bk}", []),
        (r"-x_1 - x_2 \cdots - x_n", r"-\sum_{i=1}^n x_i", r"\sum_{i=1}^n x_i", []),
        (r"\|(x_1, \dots, x_i, \dots, x_n)\|^2", r"\sum_{k=1}^n x_k^2", r"\sum_{k=1}^n x_k", []),
        (r"\underbrace{x + \dots + x}_{n}", "nx", "x^2", []),
        ("f(a + b)", "f(a) + f(b)", "f(a)", ["f(x) = x_1 + x_2"]),
        ("f(x^{(i)})", "x^{(i)}_1 x^{(i)}_2", "f(x^{(j)})", ["f(x) = x_1 x_2"]),
        ("g(a)^T g(b)", "(a_1 b_1 + a_2 b_2)^2", "g(a)^T g(a)", [r"g(x) = (x_1^2, \sqrt2 x_1 x_2, x_2^2)^T"]),
        ("Var[e]", "E[e^2] - E[e]^2", "E[e^2] + E[e]^2 - 2 E[e^2]", []),
        ("Var[e_1]", "E[(e_1 - E[e_1])^2]", "E[e_1 - E[e_1]]", []),
        ("Var[2 e_1 + 2 e_2]", "4 Var[e_1 + e_2]", "2 Var[e_1 + e_2]", []),
        ("(AB)^{-T}", "A^{-T} B^{-T}", "B^{-T} A^{-T}", []),
        ("(1+R)^{-T} (1+R)", "(1+R)^{1-T}", "(1+R)^{T-1}", []),
        (r"E[X_1] + \dots + E[X_n]", r"\sum_{i=1}^n E[X_i]", "n E[X_1]", []),
        (
            r"tr \begin{pmatrix} a_1 & \cdots & 0 \\ \vdots & \ddots & \vdots \\ 0 & \cdots & a_n \end{pmatrix}",
            r"\sum_{i=1}^n a_i",
            r"\prod_{i=1}^n a_i",
            [],
        ),
        (r"1 - x + x^2 - x^3 + \cdots", r"\sum_{k=0}^\infty (-x)^k", r"\frac{1}{1-x}", ["0 < x < 1/2"]),
        (r"x - \frac{x^2}{2} + \frac{x^3}{3} - \cdots", r"\ln(1+x)", r"-\ln(1+x)", ["0 < x < 1/2"]),
        # What a sum runs over
        (r"\sum_{i=1,\dots,n} i", "n(n+1)/2", "n^2", []),
        (r"\sum_{i=1:n} i", r"\sum_{i=1}^n i", "n^2", []),
        (r"\sum_1^n x_i", r"\sum_{i=1}^n x_i", r"\sum_{i=2}^n x_i", []),
        (r"\sum_{y=0,1} (y + 1)", "3", "2", []),
        (r"\sum_{y=\pm 1} e^{yz}", "e^z + e^{-z}", "2e^z", []),
        (r"\sum_{y_i > 0} w_i + \sum_{y_i \le 0} w_i", r"\sum_{i=1}^N w_i", r"2\sum_{i=1}^N w_i", []),
        (r"\sum (x - \bar x)^2", r"\sum x^2 - n \bar x^2", r"\sum x^2 - \bar x^2", []),
        (r"\sum_{i=1}^n A_{ij} B_{jk}", r"B_{jk} \sum_{i=1}^n A_{ij}", r"B_{kj} \sum_{i=1}^n A_{ij}", []),
        (r"\sum_i \sigma(z_i)", r"\sum_i \frac{1}{1 + e^{-z_i}}", r"\sum_i \frac{1}{1 + e^{z_i}}", []),
        # Norms and products
        (r"\|x\|_A^2", "x^T A x", "x^T x", []),
        (r"\|x\|_{\ell_1}", r"\sum_i |x_i|", r"\|x\|_{L^2}", []),
        (r"\langle A, B \rangle_F", "tr(A^T B)", "tr(AB)", SQUARE),
        ("<x, y>", "x^T y", "x^T x", []),
        (r"(A \circ B)_{ij}", "A_{ij} B_{ij}", "A_{ij} B_{ji}", SQUARE),
        (r"(f \circ g)(2)", "9", "5", ["f(x) = x^2", "g(x) = x + 1"]),
        ("[1 - z]_+ - (z - 1)^+", "1 - z", "|1 - z|", []),
        ("A^{1/2} A^{1/2}", "A", "A^{1/2}", [r"A \succ 0"]),
        (r"x^{(i)T} u", r"u^T x^{(i)}", r"u^T u", []),
        ("1e-3 + 1.5e2", "150.001", "170", []),
        # Grids
        (r"\det \begin{bmatrix} 1 & \\ & 2 \end{bmatrix}", "2", "0", []),
        (
            r"\begin{bmatrix} | & | \\ u & v \\ | & | \end{bmatrix}",
            "(u, v)",
            r"\begin{bmatrix} v & u \end{bmatrix}",
            [r"u, v \in \mathbb{R}^n"],
        ),
        (
            r"\begin{bmatrix} I & 0 \\ -CA^{-1} & I \end{bmatrix} \begin{bmatrix} A & B \\ C & D \end{bmatrix}",
            r"\begin{bmatrix} A & B \\ 0 & D - CA^{-1}B \end{bmatrix}",
            r"\begin{bmatrix} A & B \\ 0 & D + CA^{-1}B \end{bmatrix}",
            [],
        ),
        ("(Q + Q')u", "2Qu", "Qu", [r"Q \in \mathbb{R}^{m \times m}", "Q^T = Q"]),
        # Indices
        (r"\sum e^{b_c}", r"\sum_{\text{all } c} e^{b_c} + 0 \sum_c b_c", r"2 \sum_c e^{b_c}", []),
        (r"\max(\mathbf{x})", r"-\min_i (-x_i)", r"\min(\mathbf{x})", []),
        (r"\begin{pmatrix} 1 \\ 2 \end{pmatrix} + \mathbf{v}", "(1 + v_1, 2 + v_2)", "(v_1, 2 + v_2)", []),
        (r"\sum_{i,j} y_{ij\cdot}", r"\sum_j \sum_i y_{ij\cdot}", r"\sum_i y_{ii\cdot}", []),
        (r"y_i \prod_{j \ne i} x_j^2", r"y_i (\prod_{j \ne i} x_j)^2", r"y_i \prod_{j \ne i} x_j", []),
        ("1_n^T 1_n", "n", "2n", []),
        (r"\det(u, v)", r"-\det(v, u)", r"\det(v, u)", [r"u, v \in \mathbb{R}^2"]),
        (r"\det(2 \Sigma)", r"2^d \det \Sigma", r"2^{d+1} \det \Sigma", []),
        # Whole numbers
        ("(-1)^n", r"\begin{cases} 1 & n \text{ even} \\ -1 & n \text{ is odd} \end{cases}", "1", []),
        (r"17 \bmod 5", "2", "3", []),
        (r"2^{10} \mod 7", "2", "4", []),
        ("C^5_2", "10", "20", []),
        ("C^n_k", r"\frac{n!}{k!(n-k)!}", r"\frac{n!}{k!}", [r"k \le n"]),
        ("A_5^2", "20", "10", []),
        # The reach of a derivative
        (r"\frac{d}{dx} \sin(x) + \cos(x)", r"\cos x - \sin x", r"\cos x + \sin x", []),
        (r"\frac{d}{dx} -x^2 + x", "1 - 2x", "-x", []),
        # Values at a point
        (r"2 \left. x^2 + x \right|_{x=3} + 1", "25", "22", []),
        (r"x^2 \Big|_{x=3} - x^3 \Big|_{x=2}", "1", "2", []),
        (r"x^2|_{x=3} \cdot y", "9y", "3y", []),
        # Others
        ("{x^2}^3", "x^6", "x^{12}", []),
        ("{w^*}^T {w^*}", r"\|w^*\|^2", r"\|w^*\|", []),
        (r"\Sigma_{i=1}^n i", r"\frac{n(n+1)}{2}", "n^2", []),
        (r"\sum_i (x_i - \bar x)^2", r"\sum_i x_i^2 - n \bar x^2", r"\sum_i x_i^2 - \bar x^2", []),
        ("2 g^{-1}(4)", "4", "2", ["g^{-1}(y) = y/2"]),
        (r"\sigma^{-1}(p)", r"\ln \frac{p}{1-p}", r"\ln p", []),
        (r"\sum_s \sum_{s'} P_{s \to s'}", r"\sum_s \sum_{s'} P_{s' \to s}", r"\sum_s P_{s \to s}", []),
        (
            r"\begin{bmatrix} \mathbf{A} & \mathbf{B} \\ \mathbf{C} & \mathbf{D} \end{bmatrix}"
            r"\begin{bmatrix} \mathbf{u} \\ \mathbf{v} \end{bmatrix}",
            r"\begin{bmatrix} \mathbf{Au} + \mathbf{Bv} \\ \mathbf{Cu} + \mathbf{Dv} \end{bmatrix}",
            r"\begin{bmatrix} \mathbf{Au} + \mathbf{Bv} \\ \mathbf{Cu} - \mathbf{Dv} \end{bmatrix}",
            [],
        ),
        (r"(a \pm b)^2", r"a^2 \pm 2ab + b^2", r"a^2 \mp 2ab + b^2", []),
        (r"\cos 60^\circ", r"\frac12", r"\frac13", []),
        (r"\operatorname{softmax}(z_i)", r"\frac{e^{z_i}}{\sum_j e^{z_j}}", r"\frac{z_i}{\sum_j e^{z_j}}", []),
        (r"\sigma(z)_i", r"\frac{e^{z_i}}{\sum_{j=1}^K e^{z_j}}", r"\frac{z_i}{\sum_{j=1}^K e^{z_j}}", []),
    ],
)
def test_notation_means_what_authors_mean(left, right, wrong, given):
    assert result(f"{left} = {right}", given).verdict.holds
    assert result(f"{left} = {wrong}", given).verdict == "refuted"


@pytest.mark.parametrize("tail", [r"\pmod{5}", r"\ (\text{mod } 5)", r"\mod 5", r"\ (\mathrm{mod}\ 5)"])
def test_a_congruence_compares_remainders(tail):
    assert prove(rf"3 \cdot 4 \equiv 7 \equiv 2 {tail}")
    assert prove(rf"12 \equiv 3 {tail}").verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        (r"e^{j\pi} = -1", []),
        (r"\sqrt{-4}^2 = -4", []),
        (r"z \bar z = |z|^2", []),
        ("c^* c = |c|^2", []),
        ("A A^{-1} = 1", SQUARE),
        (r"\frac{1}{4} \times 100 = 25\%", []),
        (r"\sqrt{x^2} = \pm x", []),
        (r"\pm(a - b) = \pm(b - a)", []),
        (r"a^{p-1} \equiv 1 \pmod p", []),
        (r"3^{-1} \equiv 2 \pmod 5", []),
        ("cdf(x) + cdf(-x) = 1", []),
        (r"A A^{-1} = \mathbb{1}", SQUARE),
        ("A - A = O", SQUARE),
        ("|cB| = c^m |B|", []),
        (r"\sum_i_j x = 1", []),
        (r"\ln(I A) = \ln A", []),
        (r"\left(\frac{d}{dx}\right)^2 x^3 = 3x^2", []),
        ("28x28 = 784", []),
        (r"2 \text{MB} = 2048 \text{KB}", []),
        (r"B + \bar B = 1", []),
        (r"y = [y] + \{y\}", []),
        (r"\tanh^{-1}(\tanh x) = x", []),
        (r"\text{tg} x = \tan x", []),
        ("g^2(x) = 4x", ["g(x) = 2x"]),
        ("f_y = 2y", ["f = y^2"]),
        ("[A, B] = -[B, A]", []),
        ("A_{ik} B_{kj} = (AB)_{ij}", []),
        (r"13 \equiv 1", []),
        ("(AB)' = A'B + AB'", []),
    ],
)
def test_what_may_mean_something_else_is_undecided(latex, given):
    assert result(latex, given).verdict == "undecided"


def test_a_multinomial_coefficient_is_a_quotient_of_factorials():
    assert result(r"\binom{5}{2,2,1} = 30").verdict.holds
    assert not result(r"\binom{5}{2,2,1} = 60").verdict.holds


def test_a_tuple_that_its_author_transposed_stays_a_column():
    given = [r"v = [x, y]^\top", r"A = \begin{bmatrix} 2 & 0 \\ 0 & -1 \end{bmatrix}"]
    assert result(r"A v = [2x, -y]^\top", given).verdict.holds
    assert not result(r"v A = [2x, -y]^\top", given).verdict.holds


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        (r"a_1 - b_1^2 + \dots + a_n - b_n^2", r"\sum_{i=1}^n (a_i - b_i^2)", r"\sum_{i=1}^n (a_i + b_i^2)", []),
        (r"a_1 b_1 \cdot a_2 b_2 \cdots a_k b_k", r"\prod_{i=1}^k a_i b_i", r"b_1 \prod_{i=1}^k a_i", ["k > 1"]),
        (r"1 + \frac12 + \frac14 + \dots", "2", "3", []),
        (r"1 - \frac13 + \frac19 - \dots", r"\frac34", r"\frac32", []),
        (r"(a - b)(a^n + a^{n-1} b + a^{n-2} b^2 + \dots + b^n)", "a^{n+1} - b^{n+1}", "a^n - b^n", []),
        (
            r"a^n + \binom n1 a^{n-1} b + \binom n2 a^{n-2} b^2"
            r" + \dots + \binom nk a^{n-k} b^k + \dots + \binom nn b^n",
            "(a + b)^n",
            "(a - b)^n",
            [],
        ),
    ],
)
def test_a_likely_pattern_of_dots_can_hold_and_refutes_nothing(left, right, wrong, given):
    assert result(f"{left} = {right}", given).verdict.holds
    assert result(f"{left} = {wrong}", given).verdict == "undecided"


@pytest.mark.parametrize(
    "definition", [r"f(\mathbf{x}) = x_1 + x_2", r"f(x) = \mathbf{x}^T \mathbf{x}", "f(x) = x^{(1)} + x^{(2)}"]
)
def test_a_function_is_not_constant_because_its_argument_reaches_nothing(definition):
    assert not prove("f(a) = f(b)", [definition])


def test_an_entry_is_not_kept_because_its_new_vector_is_another_argument():
    assert not prove("k(y, x) = k(x, x)", ["k(y, x) = y_1 x"])


def test_an_argument_that_is_passed_on_is_not_lost():
    assert not prove("f(a) = f(b)", ["f(x) = g(x)", "g(x) = x_1"])


@pytest.mark.parametrize(("one", "other"), [(r"\tilde{P}", "P"), ("D", "S"), ("D_1", "D_2"), ("train", "test")])
def test_means_under_two_names_are_not_one_mean(one, other):
    assert not prove(f"E_{{{one}}}[x] = E_{{{other}}}[x]")


def test_a_function_of_two_entries_is_not_the_same_at_each_of_them():
    assert not prove("f(x_1) = f(x_2)", ["f(x) = x_1 + x_2"])


def test_a_variance_that_vanishes_says_which_letter_was_taken_to_be_constant():
    assert r"\mu \text{ not random}" in result(r"Var[2 \mu] = Var[3 \mu]").assuming
