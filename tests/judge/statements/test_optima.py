"""Best points and best values."""

import pytest

from melon_proofs.reasons.calculus import Calculus
from tests.reading.calculus.twins import check, glance, result, twins

DATA = (r"X \in \mathbb{R}^{n \times d}", r"w \in \mathbb{R}^d", r"y \in \mathbb{R}^n")


@twins(
    (r"\arg\min_x (x-3)^2 = 3", "3", "1"),
    (r"\arg\min_c \sum_{i=1}^n (x_i - c)^2 = \frac1n \sum_{i=1}^n x_i", r"\frac1n", ""),
    (r"\arg\min_w \|y - Xw\|^2 + a \|w\|^2 = (X^TX + a I)^{-1} X^T y", "a I", "2 a I", *DATA, "a > 0"),
    (r"\arg\max_p p^k (1-p)^{n-k} = \frac{k}{n}", "{n}", "{n+1}", "0 < p < 1", "0 < k < n"),
    (r"\arg\min_{x \ge 0} (x-a)^2 = \max(a, 0)", r"\max(a, 0)", "a"),
    (r"\arg\max_{x+y=1} xy = (1/2, 1/2)", "(1/2, 1/2)", "(1, 1)"),
    (r"\arg\max_{x^2+y^2=2} x + y = (1, 1)", "(1, 1)", "(-1, -1)"),
    (r"\arg\max_{\sigma^2} -\ln \sigma - \frac{s}{2\sigma^2} = s", "s", "2s", "s > 0"),
    (r"w^* = 1", "1", "2", r"w^* = \arg\min_w e^w - e w"),
)
def test_best_points(row):
    check(row)


@twins(
    (r"\max_{0 \le p \le 1} p(1-p) = \frac14", r"\frac14", "0"),
    (r"\max_a (a - a^2) = \frac14", r"\frac14", "1"),
    (r"\min_{x \in [1, 2]} x^2 = 1", "1", "0"),
    (r"\min_x |x - a| = 0", "0", "-1"),
    (r"\max_{x,y} xy = \frac14 \quad \text{s.t. } x + y = 1", r"\frac14", r"\frac12"),
    (r"\max_p -\sum_{i=1}^n p_i \ln p_i = \ln n", r"\ln n", "0", r"\sum_{i=1}^n p_i = 1", "p_i > 0"),
    (r"\inf_{x > 0} \frac1x = 0", "0", "1"),
    (r"\min_c E[(X - c)^2] = Var(X)", "Var(X)", "E[X^2]"),
    (r"\max_{\|x\| = 1} a^T x = \|a\|", r"\|a\|", "0", r"a, x \in \mathbb{R}^n"),
    (r"\min_x x^2 + 1 \ge 1", "1", "2"),
)
def test_best_values(row):
    check(row)


@pytest.mark.parametrize(
    "latex",
    [r"\min_x f(x) = -\max_x (-f(x))", r"\min_x (2 f(x) + 1) = 2 \min_x f(x) + 1", r"\min_x f(x) \le f(a)"],
)
def test_best_values_of_any_function(latex):
    assert result(latex).verdict == "proved"
    assert not glance(latex.replace("f(x)", "f(x)^3", 1)).verdict.holds


@twins(
    (r"\arg\max_x f(x) = \arg\min_x -f(x)", "-", ""),
    (r"\arg\max_\theta \prod_{i=1}^n p(x_i|\theta) = \arg\max_\theta \sum_{i=1}^n \ln p(x_i|\theta)", "max", "min"),
    (r"\arg\max_w \prod_{i=1}^n c e^{-(y_i - w)^2 / 2} = \arg\min_w \sum_{i=1}^n (y_i - w)^2", "min", "max", "c > 0"),
    (r"\arg\min_w \|y - Xw\| = \arg\min_w \frac{1}{2n} \|y - Xw\|^2", "min", "max", *DATA),
    (r"\arg\max_j \frac{e^{z_j}}{\sum_k e^{z_k}} = \arg\max_j z_j", "z_j", "-z_j"),
    (r"\arg\max_y p(y|x) = \arg\max_y p(x|y) p(y)", " p(y)", ""),
    (r"\arg\min_x (x-1)^2 = \arg\min_x (x-1)^2 + 5", "5", "x^2"),
)
def test_objectives_with_the_same_best_points(row):
    check(row)


@pytest.mark.parametrize(
    "latex",
    [r"\arg\min_x x^3 = 0", r"\arg\max_x x^2 = 0", r"\arg\min_x x^4 - 2x^2 = 0", r"\arg\min_x x^3 - 3x = 1"],
)
def test_a_stationary_point_is_not_enough(latex):
    assert result(latex).is_because(Calculus.BETTER_POINT)


@pytest.mark.parametrize(
    "latex",
    [
        r"\arg\min_x x^2 - 1000 e^{-1000 (x - 77)^2} \cdot 77 = 0",
        r"\arg\min_x x^2 + \frac{1}{x - 1000} - \frac{1}{x - 1000} \cdot 1.000001 = 0",
        r"\arg\min_x x^2 - 10^6 \cdot \mathbb{I}(|x - 123.4| < 0.001) = 0",
    ],
)
def test_a_narrow_dip_is_never_proved_away(latex):
    assert result(latex).verdict != "proved"


@pytest.mark.parametrize(
    "row",
    [
        (r"\arg\min_x (x^2 - 1)^2 = \arg\min_x (x - 1)^2",),
        (r"\arg\max_x x(1-x) = \arg\max_x x^2 (1-x)^2",),
        (r"\max_{x, y} f(x, y) = \max_x f(x, y)",),
        (r"\arg\min_x x^2 = 0", r"x \in C"),
        (r"\min_{n \in \mathbb{Z}} (n - 1/3)^2 = 0",),
        (r"\arg\min_x x + 1/x = 1",),
        (r"\arg\min_x x^2 - |x| = 0",),
        (r"\max_{x < 1} x = 1",),
    ],
)
def test_what_only_looks_best_does_not_hold(row):
    assert not result(*row).verdict.holds


def test_equal_objectives_need_not_show_their_variable():
    assert result(r"\arg\min_w (f(x) - y)^2 = \arg\min_w (y - f(x))^2").verdict == "proved"


def test_a_point_that_is_nearly_best_is_refuted():
    assert result(r"\arg\min_x (x - a)^2 = a + 10^{-9}").verdict == "refuted"


@pytest.mark.parametrize(
    ("latex", "why"),
    [
        (r"\arg\max_x c f(x) = \arg\max_x f(x)", Calculus.FACTOR_SIGN_UNKNOWN),
        (r"\arg\max_\theta L = \arg\max_\theta 2L", Calculus.OBJECTIVE_WITHOUT_VARIABLE),
        (r"w^* = \arg\min_w (w - a)^2", Calculus.NAMES_THE_OPTIMUM),
        (r"\arg\min_{x \in C} x^2 = 0", Calculus.OPTIMUM_OVER_UNKNOWN_SET),
        (r"\arg\min_{x \ge 1} x^2 = \arg\min_x x^2", Calculus.OPTIMA_OVER_DIFFERENT_SETS),
    ],
)
def test_what_is_left_open_says_why(latex, why):
    assert glance(latex).is_because(why)
