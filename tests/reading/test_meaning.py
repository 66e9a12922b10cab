"""Each piece of notation is pinned down by a step that holds only if it is read rightly, and a twin that must fail."""

import pytest

from melon_proofs.judge import Options, judge
from melon_proofs.reading.readings import problem_of, readings, scope_of, steps_of

MATRICES = [r"A \in \mathbb{R}^{m \times n}", r"B \in \mathbb{R}^{n \times p}"]
NETWORK = [r"\hat y_j = \sigma(\sum_{h=1}^q w_{hj} b_h)", r"E = \frac12 \sum_{j=1}^l (\hat y_j - y_j)^2"]
TARGETS = [r"X \subseteq \mathcal{X}", r"f \in \{0,1\}^{\mathcal{X}}"]


def result(latex, given=()):
    (step,) = steps_of(latex)
    return judge(step, scope_of(given), Options(prove=False))


@pytest.mark.parametrize(
    ("left", "right", "wrong", "given"),
    [
        ("a(b+c)", "ab+ac", "ab+c", []),
        ("F(P,R) - F(R,P)", "P - R", "R - P", ["F(P,R) = 2P + R"]),
        ("m(m-1)/2", r"\binom{m}{2}", r"\binom{m}{3}", []),
        ("C_n^k", r"\frac{n!}{k!(n-k)!}", r"\frac{n!}{k!}", [r"k \le n"]),
        (r"\log 8", "3", "4", []),
        (r"\ln (1-p)^n", r"n \ln(1-p)", r"\ln n \ln(1-p)", ["0<p<1"]),
        (r"\sum_i a_i + b_i", r"\sum_i a_i + \sum_i b_i", r"\sum_i a_i b_i", []),
        (r"\sum_{1 \le i < j \le n} 1", "n(n-1)/2", "n(n+1)/2", []),
        (r"\sum_k \sum_{k' \ne k} p_k p_{k'}", r"1 - \sum_k p_k^2", r"\sum_k p_k^2", [r"\sum_k p_k = 1"]),
        (r"\sum_{j=1}^3 n_j", "7", "8", ["n_1=2", "n_2=3", "n_3=2"]),
        (r"\sum_{j=1}^3 n_j", "7", "8", ["n=(2,3,2)"]),
        (
            r"\sum_{s \in \{0,1\}^d} \prod_{j=1}^d n_j^{s_j}",
            r"\prod_{j=1}^d (1+n_j)",
            r"\prod_{j=1}^d n_j",
            ["n_j > 0"],
        ),
        (r"\sum_f 1", r"2^{|\mathcal{X}|}", r"|\mathcal{X}|^2", TARGETS),
        (r"1+2+\cdots+n", r"\frac{n(n+1)}{2}", r"\frac{n(n-1)}{2}", []),
        (r"1+3+\cdots+(2n-1)", "n^2", "n^3", []),
        (r"n(n-1)\cdots(n-k+1)", r"\frac{n!}{(n-k)!}", r"\frac{n!}{k!}", [r"k \le n"]),
        ("(AB)^T", "B^T A^T", "A^T B^T", []),
        ("(AB)^T", "B^T A^T", "A^T B^T", MATRICES),
        (r"\nabla_w \|y-Xw\|^2", "2X^T(Xw-y)", "X^T(Xw-y)", []),
        (r"\langle x, y \rangle", r"\sum_i (x \odot y)_i", r"\sum_i x_i", []),
        (r"\operatorname{tr}(A^T A)", r"\sum_{i,j} a_{ij}^2", r"\sum_{i,j} a_{ij}", []),
        (
            "X X^T",
            r"\sum_{i=1}^m x_i x_i^T",
            r"m \sum_{i=1}^m x_i x_i^T",
            [r"X = (x_1, \dots, x_m)", r"x_i \in \mathbb{R}^d"],
        ),
        ("(w; b)^T (x; 1)", "w^T x + b", "w^T x", [r"w, x \in \mathbb{R}^d"]),
        (r"\nabla f(x)", "(A+A^T)x", "2Ax", ["f(x) = x^T A x"]),
        ("g'(2z)", "4z", "8z", ["g(z) = z^2"]),
        (r"\frac{\partial}{\partial x_j} \sum_{i=1}^m c_i x_i", "c_j", r"\sum_{i=1}^m c_i", []),
        (r"\frac{\partial E}{\partial \hat y_j}", r"\hat y_j - y_j", r"y_j - \hat y_j", NETWORK),
        (r"\int x^2 dx", r"\frac{x^3}{3} + C", r"\frac{x^3}{2} + C", []),
        (r"\left. \frac{d}{dx} x^2 \right|_{x=3}", "6", "9", []),
        (r"\max(0, x)", r"\begin{cases} x & x > 0 \\ 0 & \text{otherwise} \end{cases}", "x", []),
        (r"\max(0, x)^2", r"\begin{cases} x^2 & x > 0 \\ 0 & \text{otherwise} \end{cases}", "x", []),
        (r"|A \cup B|", r"|A|+|B|-|A \cap B|", "|A|+|B|", []),
        ("p(y|x)", r"\frac{p(x|y)p(y)}{p(x)}", "p(x|y)", []),
        ("p(x)", r"\sum_z p(x|z)p(z)", r"\sum_z p(x|z)", []),
        (r"P(A \cup B)", r"P(A)+P(B)-P(A \cap B)", "P(A)+P(B)", []),
        (r"\mathrm{Var}(aX+b)", r"a^2 \mathrm{Var}(X)", r"a \mathrm{Var}(X)", []),
        ("E[XY]", "E[X]E[Y]", "E[X]+E[Y]", [r"X \perp Y"]),
        ("y h", r"1 - 2\mathbb{I}(y \ne h)", r"\mathbb{I}(y = h)", [r"y, h \in \{-1, +1\}"]),
        (r"\frac{90}{300}", r"30\%", r"33\%", []),
        (r"\binom{500}{150}^2", r"2.986 \times 10^{262}", r"2.968 \times 10^{262}", []),
    ],
)
def test_notation_means_what_authors_mean(left, right, wrong, given):
    assert result(f"{left} = {right}", given).verdict.holds
    assert result(f"{left} = {wrong}", given).verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "given"),
    [
        ("f(x+y) = f(x) + f(y)", []),
        (r"\frac{\partial L}{\partial w} = 2w", []),
        (r"\frac{d}{dx}(uv) = 2 \frac{d}{dx}(u+v)", []),
        (r"\frac{\partial}{\partial w}(2 h_w(x) w) = 2 h_w(x)", []),
        (r"\sum_x \nabla p(x) = \sum_x p(x)", []),
        (r"1 + \frac12 + \frac15 + \cdots = 2", []),
        (r"\|A\|_2^2 = \operatorname{tr}(A)", []),
    ],
)
def test_a_guess_decides_nothing(latex, given):
    assert result(latex, given).verdict == "undecided"


def test_a_declared_function_is_any_function():
    assert result("f(x+y) = f(x) + f(y)", [r"f : \mathbb{R} \to \mathbb{R}"]).verdict == "refuted"


def test_a_condition_at_one_index_says_nothing_of_the_others():
    given = [r"1 \le s \le m", "2 a_s = 2", r"a_i \ge 0"]
    assert result(r"\sum_{i=1}^m a_i \ge a_s", given).verdict.holds
    assert result(r"\sum_{i=1}^m a_i = m a_s", given).verdict == "refuted"


def test_a_defined_member_belongs_to_its_family():
    assert result(r"\sum_{i=1}^m a_i \ge a_s", [r"1 \le s \le m", "a_s = 1", r"a_i \ge 0"]).verdict.holds


def test_what_a_reading_takes_for_granted_is_listed():
    assert r"\log = \log_2" in result(r"\log 8 = 3").assuming
    assert r"P, R \in \mathbb{R}" in result("PR = RP").assuming


def test_an_ambiguous_slash_has_both_readings():
    (step,) = steps_of("a/bc = 1")
    assert len(readings(step, scope_of([]))) == 2


def test_unknowns_get_names_that_python_can_pass():
    unknowns = problem_of(r"\bar x + \lambda \mu_0 = \sum_{i=1}^{|D|} f(x_i)").setting.unknowns
    assert {unknown.keyword for unknown in unknowns.values()} == {"x_bar", "lambda_", "mu_0", "size_D", "f"}
