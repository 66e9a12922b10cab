"""What the evaluator finds for a statement. A row is a relation, then what is given."""

from dataclasses import replace
from fractions import Fraction

import mpmath
import pytest

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.walk import substitute
from melon_proofs.numeric.search import decimals
from melon_proofs.numeric.search.finding import Failed, Held, Inconclusive, Nowhere, search
from melon_proofs.reading.readings import problem_of

N, M = r"n \in \mathbb{N}", r"m \in \mathbb{N}"
A, B = r"A \in \mathbb{R}^{d \times d}", r"B \in \mathbb{R}^{d \times d}"
W, X = r"w \in \mathbb{R}^{d}", r"X \in \mathbb{R}^{m \times d}"
TALL = r"W \in \mathbb{R}^{d \times k}"
WEIGHTS = (r"w_i \ge 0", r"\sum_{i=1}^{m} w_i = 1")


def found(latex, *given, **options):
    return search(problem_of(latex, given), **options)


def rows(*cases):
    cases = [(case,) if isinstance(case, str) else case for case in cases]
    return pytest.mark.parametrize("row", cases, ids=[case[0] for case in cases])


@rows(
    r"\ln(e^{a+1000} + e^{b+1000}) = 1000 + \ln(e^a + e^b)",
    r"\ln(1 + e^x) - x - \ln(1 + e^{-x}) = 0",
    r"\ln(1 + e^{x^2+40}) = x^2 + 40 + \ln(1 + e^{-x^2-40})",
    r"(x + 10^{20})^2 - 10^{40} - 2 \cdot 10^{20} x = x^2",
    r"\frac{x^2-1}{x-1} = x+1",
    r"\ln(x y) = \ln x + \ln y",
    r"\sqrt[3]{x^3} = x",
    r"\sqrt{x - 1000} \sqrt{1001 - x} = \sqrt{(x - 1000)(1001 - x)}",
    r"\max(\ln(e^x), x) = x",
    r"e^x \ge 1 + x",
    r"(\sqrt{x^2 + 2} - \sqrt{2 + x^2})^2 + e^x = e^x",
    r"\frac{\partial}{\partial p_{jk}} \sum_j \sum_k (\ln p_{jk} + \ln(1 - p_{jk})) = 1/p_{jk} - 1/(1 - p_{jk})",
    r"\frac{1}{1 + e^{-x}} < 1",
    r"\ln(1 + e^x) > x",
    r"\Gamma(x + 1) = x \cdot \Gamma(x)",
    (r"\lfloor n/2 \rfloor = n - \lceil n/2 \rceil", N),
    (r"\binom{n}{k} = \binom{n-1}{k-1} + \binom{n-1}{k}", N, r"k \in \mathbb{N}"),
    r"\sum_{k=0}^{n} \binom{n}{k} (n-k)! = n! \sum_{k=0}^{n} \frac{1}{k!}",
    r"\sum_{i=1}^{m} \ln x_i = \ln \prod_{i=1}^{m} x_i",
    r"\frac{d}{dx} |x| = \frac{x}{|x|}",
    r"\frac{d^2}{dx^2} x^x = x^x (1 + \ln x)^2 + x^{x-1}",
    r"\frac{d}{dx} (f(x) g(x)) = f'(x) g(x) + f(x) g'(x)",
    (r"\frac{\partial}{\partial x_j} \sum_{i=1}^{m} c_i x_i = c_j", r"1 \le j \le m"),
    (r"\frac{\partial}{\partial w} (w^T A w) = (A + A^T) w", A, W),
    (r"\frac{\partial \ln \det A}{\partial A} = (A^{-1})^T", A),
    (r"\det(A B) = \det(A) \det(B)", A, B),
    (r"X^T X \succeq 0", X),
)
def test_a_true_statement_holds(row):
    finding = found(*row)
    assert isinstance(finding, Held), finding
    assert finding.cases >= 4
    assert not finding.complete


@rows(
    r"\ln(1 + e^{x^2+40}) = x^2 + 40",
    r"\ln(1 + e^{x^2+1000}) = x^2 + 1000",
    r"\ln(1 + e^{-200}) = e^{-200}",
    r"e^{\pi \sqrt{163}} = 640320^3 + 744",
    r"\ln(\tanh(40)) = 0",
    r"\tanh(400) = 1",
    r"\pi + 10^{-70} = \pi",
    r"\arccos \frac{7823207}{7823209} = 0",
    r"\frac{1}{2^{99}} = \frac{1}{2^{98}}",
    r"21! = 51090942171709440001",
    r"e^{-50} = 0",
    r"\sqrt{x^2} = x",
    r"e^x > 1 + x",
    (r"\sum_{i : q_i > 0} q_i \frac{p_i}{q_i} f_i = \sum_{i=1}^n p_i f_i", r"p_i \ge 0", r"q_i \ge 0"),
    (
        r"\sum_{i=1}^{n} a_i \ln \frac{a_i}{b_i} > 0",
        *("0 < a_i < 1", "0 < b_i < 1", r"\sum_{i=1}^{n} a_i = 1", r"\sum_{i=1}^{n} b_i = 1", r"n \ge 3"),
    ),
    (r"a + b + c > 0", r"a \ge 0", r"b \ge 0", r"c \ge 0"),
    (r"\sqrt[r]{\mathbb{E}[|X|^r]} \le \sqrt[r]{\mathbb{E}[|X|^s]}", r"0 < r \le s"),
    r"\ln(1 + e^{-z}) \ge \mathbb{I}(z < 0)",
    r"(x - \pi)^2 + (y - e)^2 \ge \frac{1}{50}",
    r"x^2 \ne 9",
    (r"\max(0, 5 - x) = 5 - x", "x > 0"),
    (r"\max(0, 123456 - x) = 123456 - x", "x > 0"),
    (r"e^x \le 1 + x + x^2", "x > 0"),
    (r"p (1 - p) < 0.25", r"0 \le p \le 1"),
    (r"1 + \binom{n}{2} + \binom{n}{4} = 2^{n-1}", N, r"n \ge 1"),
    (r"n^2 \le 2^n", N),
    (r"\min(n, 50) = n", N),
    r"\sum_{k=0}^{n} \binom{n}{k} (n-k)! = e \cdot n!",
    (r"A + A^T = 2 A", A),
    (r"A B = B A", A, B),
    (r"\det(X^T X) = \det(X X^T)", X),
    (r"X^T X \succ 0", X),
    (r"\frac{\partial \ln \det A}{\partial A} = A^{-1}", A),
)
@pytest.mark.parametrize("seed", [0, 1])
def test_a_false_statement_fails(row, seed):
    finding = found(*row, seed=seed)
    assert isinstance(finding, Failed), finding
    assert not finding.analytic


@pytest.mark.parametrize(
    ("true", "false", "given"),
    [
        (r"\sum_{i=1}^{m} w_i c = c", r"\sum_{i=1}^{m} w_i^2 = 1", WEIGHTS),
        (r"\sum_{i=1}^{m} w_i x_i^2 \ge (\sum_{i=1}^{m} w_i x_i)^2", r"\sum_{i=1}^{m} w_i x_i \ge 0", WEIGHTS),
        (r"\sum_{i=1}^{m} (x_i + 1) = m", r"\sum_{i=1}^{m} x_i^3 = 0", [r"\sum_{i=1}^{m} x_i = 0"]),
        (
            r"\sum_{i=1}^{m} \sum_{j=1}^{n} p_{ij} = m",
            r"\sum_{i=1}^{m} \sum_{j=1}^{n} p_{ij} = n",
            [r"p_{ij} \ge 0", r"\sum_{j=1}^{n} p_{ij} = 1"],
        ),
        (
            r"\sum_{i=1}^{m} a_i (1 - y_i b) = \sum_{i=1}^{m} a_i",
            r"\sum_{i=1}^{m} a_i = 0",
            [r"a_i \ge 0", r"y_i \in \{-1, 1\}", r"\sum_{i=1}^{m} a_i y_i = 0"],
        ),
        (r"\frac{\partial}{\partial w} (w^T A w) = 2 A w", "A B = B A", [A, B, W, "A = A^T"]),
        (r"\operatorname{tr}(W W^T) = k", "W W^T = I", [TALL, "W^T W = I"]),
        (r"w^T w w = w", r"w^T A w = \operatorname{tr}(A)", [A, W, "w^T w = 1"]),
        (r"\det A > 0", r"\det A \ge 1", [A, r"A \succ 0"]),
        (r"w^T A^2 w = c^2 w^T w", "c > 0", [A, W, "A = A^T", "A w = c w"]),
        ("x^4 - y^4 = x^2 - y^2", "x y = 0", ["x^2 + y^2 = 1"]),
        ("x^2 y = 0", "x = 0", ["x y = 0"]),
        ("x y^2 = 0", "y = 0", ["x y = 0"]),
        (r"p = \frac{1}{1 + e^{-z}}", "p = z", [r"\ln \frac{p}{1 - p} = z"]),
        (r"\sum_{i=1}^{m} (x_i + 1)^2 = 2 m", "m = 3", [r"\sum_{i=1}^{m} x_i = 0", r"\sum_{i=1}^{m} x_i^2 = m"]),
        ("z = 1", "z = a", ["0 < a < C", "a (z - 1 + s) = 0", "(C - a) s = 0"]),
        ("w^T X^T X w = c w^T w", "w^T X^T X w = w^T w", [X, W, "X^T X w = c w"]),
        ("a < c", "a + 1 < c", ["a < b", "b < c"]),
        ("x = 2", "y = 2", ["x + y = 3", "x - y = 1"]),
        ("n > 30", "n > 31", [N, M, r"n \ge 2 m + 31"]),
        (r"|A \setminus B| = |A| - |B|", "|A| = |B|", [r"B \subseteq A"]),
    ],
)
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_points_are_built_inside_the_conditions(true, false, given, seed):
    assert isinstance(finding := found(true, *given, seed=seed), Held), finding
    assert isinstance(finding := found(false, *given, seed=seed), Failed), finding


@rows(
    r"\operatorname{sign}(\sin^2 1 + \cos^2 1 - 1) = 0",
    r"\lfloor \sqrt{2}^2 \rfloor = 2",
    r"\frac{1}{\ln 6 - \ln 2 - \ln 3} = 5",
    r"\mathbb{I}(\ln 6 = \ln 2 + \ln 3) = 1",
    r"\sin^2 x + \cos^2 x + \sin^2 1 + \cos^2 1 < 2",
    r"(-8)^{1/3} = -2",
    (r"\ln \frac{x + y}{2} > \frac{\ln x + \ln y}{2}", "x > 1", "y > 1"),
    r"\sum_{k=5}^{2} k = 0",
    r"\ln 0 = -\infty",
    r"a^\infty v = a v",
    ("x = y", "x > y", "y > x"),
    ("x = 0", "x^3 = 2 x"),
)
def test_doubt_is_neither_a_counterexample_nor_a_pass(row):
    assert isinstance(finding := found(*row), Inconclusive), finding


@rows(
    r"9^{9^{9^9}} = 1",
    r"2^{2^{100}} + 1 = 2^{2^{100}}",
    r"(10^9)! = 10^9 \cdot (10^9 - 1)!",
    r"\sum_{k=1}^{10^{12}} k = 1",
    r"\sum_{i=1}^{1000} \sum_{j=1}^{1000} \sum_{k=1}^{1000} i j k = 1",
    r"\exp(\exp(\exp(20))) = 1",
    r"\sin(\exp(10^8)) = 0",
    r"\exp(-\exp(300)) = 0",
    r"\prod_{k=1}^{2000} 3^{20000} = 3^{40000000}",
    (r"A^T = A", r"A \in \mathbb{R}^{100000 \times 100000}"),
)
def test_work_past_the_limits_is_refused(row):
    assert isinstance(finding := found(*row), Inconclusive), finding


@rows(
    "0.1 + 0.2 = 0.3",
    r"21! = 51090942171709440000",
    r"\sum_{k=0}^{70} \binom{70}{k} = 2^{70}",
    r"\log_2 8 + \sqrt{9/4} = 9/2",
    r"0 \log_2 0 = 0",
    r"\pi < 22/7",
    r"\frac{1}{e} \approx 0.368",
    r"\frac{1}{e} \approx 37\%",
    r"0.998 = -(\frac{8}{17} \log_2 \frac{8}{17} + \frac{9}{17} \log_2 \frac{9}{17})",
    r"\frac{1}{8} \approx 0.12",
    r"\frac{1}{8} \approx 0.13",
    "0.1353 = 0.14",
    r"\binom{1000}{300} \approx 5.428 \times 10^{263}",
    r"\frac{1}{3} \begin{pmatrix} 1 \\ -2 \\ 0 \end{pmatrix} = \begin{pmatrix} 0.33 \\ -0.667 \\ 0 \end{pmatrix}",
    r"\sum_{k=0}^{64} \sin(k/64) \binom{51}{k} \binom{77}{64-k} / \binom{128}{64} = 0.388",
    (r"\mathbb{I}(a \ne b) = \frac{1 - a b}{2}", r"a \in \{-1, 1\}", r"b \in \{-1, 1\}"),
)
def test_a_finite_statement_is_computed_in_full(row):
    finding = found(*row)
    assert isinstance(finding, Held), finding
    assert finding.complete


@rows(r"\ln 6 = \ln 2 + \ln 3", r"\frac{1}{1 + e^{-10}} \approx 1", r"2^{10} \approx 10^3", r"e^{-10} \approx 0")
def test_agreement_that_is_only_close_is_not_complete(row):
    assert found(*row) == Held(1, complete=False)


@pytest.mark.parametrize(
    ("latex", "reason"),
    [
        (
            r"0.998 - 0.889 = 0.108",
            decimals.ROUNDED,
        ),
        (r"\frac{1}{3} + \frac{1}{3} = 0.33 + 0.33", decimals.ROUNDED),
        (r"0.3 \approx 0.333", decimals.ROUNDED),
        (r"\frac{x}{3} = 0.333 x", decimals.ROUNDED),
        (r"\sqrt{\frac{400 + 0 + 400}{3}} = \sqrt{267}", decimals.ROUNDED_TO_WHOLE),
        (r"\sqrt{267} = \sqrt{266.67}", decimals.ROUNDED_TO_WHOLE),
        (r"\frac{100}{3} + \frac{200}{7} + 33 = 33 + 29 + 33", decimals.ROUNDED_TO_WHOLE),
        (r"\frac{1}{3} + \frac{800}{3} = 0.333 + 267", decimals.ROUNDED_TO_WHOLE),
        (r"\frac{2}{3} = 0.666", decimals.TRUNCATED),
        (r"-\frac{2}{3} = -0.666", decimals.TRUNCATED),
    ],
)
def test_what_rounding_explains_is_not_refuted(latex, reason):
    assert found(latex) == Inconclusive(reason, seen_to_fail=True)


@rows(
    r"\frac{2}{3} = 0.668",
    r"0.5 \cdot 0.4 = 0.24",
    "0.25 + 0.31 = 0.66",
    "0.5 = 0.54",
    "0 = 0.115",
    r"0.3 \approx 0.37",
    r"\frac{5-1}{10} + \frac{5-3}{10} = \frac{4+1}{10}",
    r"\sqrt{\frac{800}{3}} = \sqrt{268}",
    r"\frac{100}{3} \cdot 60 = 33 \cdot 61",
    r"\frac{37}{3} = 12 + \frac{2}{3}",
    r"\frac{21}{2} + 1 = 10 + 1",
    r"\frac{100}{3} x = 33 x",
    r"e^2 \approx 2",
    r"\pi \approx 3.41",
)
def test_what_rounding_does_not_explain_fails(row):
    assert isinstance(finding := found(*row), Failed), finding


@rows(
    r"\frac{1}{2 - 2} = 1",
    r"\frac{x}{x - x} = 1",
    (r"\ln(-x) = 1", "x > 0"),
    (r"\sum_{i=1}^{m} \sqrt{-x_i} = 1", "x_i > 0"),
    (r"\ln \ln(1 - r^2) = 1", "-1 < r < 1"),
    (r"(W^T W)^{-1} (W^T W) = I", r"W \in \mathbb{R}^{2 \times 3}"),
)
def test_a_side_that_has_no_value_anywhere(row):
    assert isinstance(finding := found(*row), Nowhere), finding


@rows(
    r"\lim_{m \to \infty} (1 - \frac{1}{m})^m = \frac{1}{e}",
    r"\lim_{n \to \infty} (1 + \frac{x}{n})^n = e^x",
    r"\lim_{x \to \infty} \frac{1}{\ln x} = 0",
    r"\lim_{x \to \infty} \ln x = \infty",
    r"\lim_{x \to 0^+} x \ln x = 0",
    r"\lim_{x \to 0} \frac{1 - \cos x}{x^2} = \frac{1}{2}",
    r"\lim_{x \to -\infty} \frac{1}{1 + e^{-x}} = 0",
    r"\lim_{x \to \infty} \frac{x^3}{e^x} = 0",
    r"\lim_{x \to \infty} e^x = \infty",
    r"\lim_{n \to \infty} \frac{1}{n^3} \sum_{k=1}^{n} k^2 = \frac{1}{3}",
    r"\lim_{h \to 0} \frac{f(x + h) - f(x)}{h} = f'(x)",
    r"\sum_{n=1}^{\infty} \frac{1}{n (n+1) (2n+1)} = 3 - 4 \ln 2",
    r"\sum_{k=1}^{\infty} k^{-3/2} = 2.612375",
    r"\sum_{k=1}^{\infty} \frac{(-1)^{k+1}}{k} = \ln 2",
    r"\sum_{k=0}^{\infty} \frac{x^k}{k!} = e^x",
    r"\sum_{k=0}^{\infty} 2^k = \infty",
    r"\sum_{k=0}^{\infty} x^k = \frac{1}{1 - x}",
    r"\sum_{k=1}^{\infty} \frac{1}{k} = \infty",
    (r"\sum_{k=0}^{\infty} k g^k = \frac{g}{(1 - g)^2}", "0 < g < 1"),
    r"\prod_{k=2}^{\infty} (1 - \frac{1}{k^2}) = \frac{1}{2}",
    r"\int_{-\infty}^{\infty} e^{-(x-100)^2} dx = \sqrt{\pi}",
    (r"\int_{-\infty}^{\infty} x e^{-\frac{(x - c)^2}{2 s^2}} dx = \sqrt{2 \pi} s c", "s > 0"),
    r"\int_0^1 \frac{1}{\sqrt{1 - x}} dx = 2",
    r"\int_0^1 \ln x \, dx = -1",
    r"\int_1^{\infty} \frac{1}{x^2} dx = 1",
    r"\int_1^{\infty} \frac{1}{x} dx = \infty",
    r"\int_0^{\infty} e^{-a x} dx = \frac{1}{a}",
    r"\int_3^0 |x - 1| dx = -\frac{5}{2}",
    r"\int_0^1 \int_0^x x y \, dy \, dx = \frac{1}{8}",
    r"\frac{d}{dx} \int_0^{x} e^{-t^2} dt = e^{-x^2}",
)
def test_limits_series_and_integrals_hold_but_never_completely(row):
    finding = found(*row)
    assert isinstance(finding, Held), finding
    assert not finding.complete


@rows(
    r"\lim_{m \to \infty} (1 - \frac{1}{m})^m = \frac{1}{2}",
    r"\lim_{t \to \infty} \frac{1}{\ln(t + 1)} = 0.115",
    r"\sum_{k=0}^{\infty} 2^k = -1",
    r"\sum_{k=1}^{\infty} k^{-3/2} = 2.585",
    r"\int_{-\infty}^{\infty} e^{-(x-100)^2} dx = 0",
    r"\int_{-\infty}^{\infty} (e^{-x^2} + e^{-(x-1000)^2}) dx = \sqrt{\pi}",
)
def test_a_failure_that_rests_on_an_estimate_says_so(row):
    finding = found(*row)
    assert isinstance(finding, Failed), finding
    assert finding.analytic


@rows(
    r"\lim_{x \to 0} \frac{|x|}{x} = 1",
    r"\lim_{x \to 2} \begin{cases} x^2 & x \le 2 \\ 5x - 7 & x > 2 \end{cases} = 4",
    r"\lim_{n \to \infty} (-1)^n = 1",
    r"\lim_{x \to \infty} \sin(\pi x) = 0",
    r"\sum_{k=0}^{\infty} (-1)^k = \frac{1}{2}",
    r"\int_{-1}^{1} \frac{1}{x} dx = 0",
    r"\int_1^{\infty} x^{-1.01} dx = \infty",
    r"\int_{-\infty}^{\infty} \frac{x}{1 + x^2} dx = 0",
)
def test_what_does_not_converge_has_no_estimate(row):
    assert isinstance(finding := found(*row), Inconclusive), finding


def test_a_counterexample_is_small_and_worked_out():
    example = found(r"(\sum_{i=1}^{m} x_i)^2 = \sum_{i=1}^{m} x_i^2").counterexample
    assert example.at == {"m": "2", "x_{1}": "1", "x_{2}": "1"}
    assert (example.left_worked, example.left) == ("(1 + 1)^{2}", "4")
    assert (example.right_worked, example.right) == ("1^{2} + 1^{2}", "2")


def test_the_failing_point_fails_when_it_is_put_into_the_formula():
    problem = problem_of(r"\ln(x + y) = \ln x + \ln y", ["x > 3"])
    point = search(problem).point
    assert point[t.Variable("x")].value > 3
    pinned = replace(problem, left=substitute(problem.left, point), right=substitute(problem.right, point))
    assert search(pinned).counterexample.at == {}


def test_sides_that_differ_far_down_are_shown_to_differ():
    for latex in (r"\ln(1 + e^{40}) = 40", r"\ln(1 + e^{1000}) = 1000", r"2000! + 1 = 2000!"):
        example = found(latex).counterexample
        assert example.left != example.right
        assert len(example.left) < 100


def test_an_unknown_function_keeps_to_its_domain_and_refutes_only_if_it_is_arbitrary():
    problem = problem_of(r"f'(x) = f(x)")
    (name,) = [name for name in problem.setting.unknowns if name.startswith("f")]

    def with_function(problem, **changes):
        unknowns = {**problem.setting.unknowns, name: replace(problem.setting.unknowns[name], **changes)}
        return search(replace(problem, setting=replace(problem.setting, unknowns=unknowns)))

    assert "f(t)" in with_function(problem, arbitrary=True).counterexample.at
    assert isinstance(with_function(problem, arbitrary=False), Inconclusive)
    share = replace(problem.setting.unknowns[name].domain, low=Fraction(0), high=Fraction(1))
    assert isinstance(with_function(problem_of(r"f(e^x)^2 \le f(e^x)"), domain=share), Held)


def test_effort_scales_the_cases_and_a_seed_repeats_them():
    latex = "(x + y)^2 = x^2 + 2 x y + y^2"
    assert found(latex, effort=5).cases > 3 * found(latex).cases
    assert found("x y > -7", seed=3).counterexample == found("x y > -7", seed=3).counterexample


def test_the_global_precision_of_mpmath_is_left_alone():
    found(r"\ln(1 + e^{1000}) = 1000")
    assert mpmath.mp.dps == 15


def test_a_condition_on_every_index_is_not_trusted_beyond_where_it_was_tested():
    n, everyone = t.Bound("n", 1), t.Range(t.ONE, t.INFINITY)
    x, member = t.Variable("x"), lambda index: t.Variable("a_{#}", (index,))

    def given(condition, left, relation):
        return search(Problem(left, relation, t.ZERO, Setting(conditions=(t.ForAll(n, everyone, condition),))))

    assert isinstance(given(t.Compare(member(n), ">", x), t.subtract(member(t.TWO), x), ">"), Held)
    assert isinstance(given(t.Compare(member(n), ">", x), t.subtract(member(t.number(99)), x), ">"), Inconclusive)
    assert isinstance(given(t.Compare(x, "<", t.Divide(t.ONE, n)), x, r"\le"), Inconclusive)


def test_more_equations_than_unknowns_do_not_build_endless_fractions():
    condition = r"e^{2 a} + 1 = \frac{1}{c_t} \quad \forall t \in \{1, \dots, n\}"
    finding = found(r"e^{2 a} = \frac{1 - c_1}{c_1}", condition, "0 < c_t < 1")
    assert isinstance(finding, Held), finding


def test_a_point_that_meets_the_conditions_only_approximately_refutes_nothing():
    assert "approximately" in str(found("x > 1", "x e^x = 1", "x > 0").reason)
    assert isinstance(found("P(x | y) = P(x)", "P(x, y) = P(x) P(y)"), Held)


@rows(r"\sum_{k=0}^\infty \binom{k}{40} 2^{-k} = 0", r"\sum_{k=1}^\infty \max(0, k - 100) / k^3 = 0")
def test_a_series_whose_terms_start_late_is_not_zero(row):
    assert not isinstance(finding := found(*row), Held), finding


@rows(r"\sum_{k=1}^\infty a b k = a b", r"\int_0^\infty a b x \, dx = a b")
def test_what_converges_only_where_a_factor_is_zero_does_not_hold(row):
    assert isinstance(finding := found(*row), Inconclusive), finding


def test_a_quotient_under_a_logarithm_of_weight_zero_refutes_nothing():
    assert isinstance(found(r"1 \log_2 \frac{1}{1} + 0 \log_2 \frac{1}{0} = 0"), Inconclusive)
    assert isinstance(found(r"2 \log_2 \frac{1}{0} = 0"), Nowhere)


def test_an_inexact_member_of_a_set_is_not_counted_twice():
    assert isinstance(found(r"\sum_{x \in \{\sqrt{2}, 2/\sqrt{2}\}} x = \sqrt{2}"), Inconclusive)
    assert isinstance(found(r"\sum_{x \in \{\sqrt{2}, \sqrt{3}\}} x^2 = 5"), Held)


@pytest.mark.parametrize(("size", "finding"), [(3, Held), (11, Inconclusive)])
def test_an_unknown_function_of_too_many_numbers_is_refused(size, finding):
    matrix = rf"A \in \mathbb{{R}}^{{{size} \times {size}}}"
    assert isinstance(found(r"\frac{d}{dt} f(t A) = \frac{d}{dt} f(A t)", matrix), finding)
