"""Ties, primes, differentials, and the chain rule through quantities that nothing defines."""

import pytest

from melon_proofs.reasons.calculus import Calculus
from tests.reading.calculus.twins import check, glance, result, twins

LAYER = r"z_j = \sum_{i=1}^n w_{ij} x_i + b_j"


def d(top, bottom):
    return rf"\frac{{\partial {top}}}{{\partial {bottom}}}"


@twins(
    (r"\frac{d}{dp}(pq) = q - p", " - p", "", "p + q = 1"),
    (r"\frac{dy}{dx} = -\frac{x}{y}", "-", "", "x^2 + y^2 = 1"),
    (r"\frac{d}{dx}(xy) = y + xy", " + xy", "", r"x = \ln y"),
    (r"\frac{dx}{dy} = \frac{1}{y}", "{y}", "{x}", "y = e^x"),
    (r"\frac{\partial}{\partial \sigma^2} \ln \sigma^2 = \frac{1}{\sigma^2}", r"{1}{\sigma^2}", r"{2}{\sigma}"),
)
def test_a_total_derivative_follows_a_tie(row):
    check(row)


def test_a_partial_derivative_lists_what_it_holds_fixed():
    assert d("q", "p") + " = 0" in result(d("", "p") + "(pq) = q", "p + q = 1").assuming
    assert glance(d("", "p") + "(pq) = q - p", "p + q = 1").verdict == "undecided"


@pytest.mark.parametrize("point", ["x = a", "2x - 2a = 0"])
def test_an_equation_that_names_a_point_is_no_tie(point):
    assert result(r"\frac{d}{dx}(x^2 - 2ax) = 0", point).verdict == "proved"


def test_a_tie_among_three_letters_decides_nothing():
    assert glance(r"\frac{d}{dp}(pqr) = qr", "p + q + r = 1").is_because(Calculus.TIES_UNCLEAR)


@twins(
    (d("L", "w") + "=" + d("L", "a") + d("a", "z") + d("z", "w"), d("a", "z"), ""),
    (d("L", "w") + "=" + d("L", "z") + " x", "x", "w", "z = wx + b"),
    (d("f", "a") + "=" + d("f", "u") + d("u", "a") + "+" + d("f", "v") + d("v", "a"), "+", "-"),
    (r"\frac{df}{dt} = " + d("f", "x") + r"\frac{dx}{dt} + " + d("f", "t"), "+", "+ 2"),
    (d("L", "x_i") + r"= \sum_{j=1}^m " + d("L", "z_j") + " w_{ij}", "w_{ij}", "w_{ji}", LAYER),
    (d("L", "w_{ij}") + "=" + d("L", "z_j") + " x_i", "x_i", "x_j", LAYER),
    (d("L", "x") + "= W^T " + d("L", "z"), "^T", "", "z = Wx", r"W \in \mathbb{R}^{n \times n}", r"x \in \mathbb{R}^n"),
    (d("C", "z^l") + "=" + d("C", "z^{l+1}") + " w f'(z^l)", " w", "", "z^{l+1} = w f(z^l)"),
    (d("L", "z") + "=" + d("L", "a") + r"\odot f'(z)", "f'", "f", "a = f(z)", r"z \in \mathbb{R}^n"),
    (r"\frac{d}{dx} f(g(x)) = f'(g(x)) g'(x)", " g'(x)", ""),
    (r"\frac{d}{dx} F(u(x)) = \frac{dF}{du}(u(x)) \frac{du}{dx}", r"\frac{du}{dx}", ""),
    (r"\nabla_\theta V_\theta(s)^2 = 2 V_\theta(s) \nabla_\theta V_\theta(s)", "2 ", ""),
    (d("h_t", "h_{t-1}") + " = w (1 - h_t^2)", "w ", "", r"h_t = \tanh(w h_{t-1})"),
    (r"\nabla_\theta \sum_a f_\theta(a) r(a) = \sum_a f_\theta(a) \nabla_\theta \ln f_\theta(a) r(a)", r"\ln", ""),
    (r"\frac{d}{dt} x(t)^2 = 2 x(t) x'(t)", " x'(t)", ""),
    (r"\frac{d}{dx} \ln f(x) = \frac{f'(x)}{f(x)}", "f'(x)", "1"),
    (r"\frac{dL}{dw} = L'(a) g'(w)", " g'(w)", " g'(a)", "a = g(w)"),
    (r"\nabla_w J(w_t) = 2 w_t", "2", "3", "J(w) = w^2"),
    (r"\left(\frac{u}{v}\right)' = \frac{u'v - uv'}{v^2}", "-", "+"),
    ("(uv)' = u'v + uv'", " + uv'", ""),
    ("(ax^2 + bx + c)' = 2ax + b", "2a", "a"),
    ("y' = 2x", "2", "3", "y = x^2"),
    (r"\nabla(x^2 y) = (2xy, x^2)", "2x", "x"),
)
def test_the_chain_rule(row):
    check(row)


def test_what_an_undefined_quantity_is_taken_for_is_listed():
    assert "L = L(z)" in glance(d("L", "w") + "=" + d("L", "z") + " x", "z = wx + b").assuming


@pytest.mark.parametrize(
    "latex",
    [
        "f'(x) = f(x)(1 - f(x))",
        r"\frac{d}{dx} \ln f(x) = 1 - f(x)",
        r"\frac{df}{dx} = f'(u(x)) u'(x)",
        "f''(x) = f'(x)(1 - 2f(x))",
        d("L", "b") + "=" + d("L", "z"),
        d("u", "t") + r"= \frac{\partial^2 u}{\partial x^2}",
        d("L", "w") + "= 0",
        r"\frac{d}{dx}(uv) = 2 \frac{d}{dx}(u + v)",
        r"dw = x \, dz",
    ],
)
def test_a_fact_about_one_function_is_neither_proved_nor_refuted(latex):
    assert glance(latex).verdict == "undecided"


@twins(
    (r"d(x^2) = 2x\,dx", "2x", "x"),
    (r"d(uv) = v\,du + u\,dv", r" + u\,dv", ""),
    (r"d \ln x = \frac{dx}{x}", "{x}", "{x^2}"),
    (r"du = 2x\,dx", "2", "", "u = x^2"),
    ("dq = -dp", "-", "", "p + q = 1"),
    ("d(X^{-1}) = -X^{-1} (dX) X^{-1}", "(dX) X^{-1}", "X^{-1} dX"),
    (r"d(x^T A x) = x^T (A + A^T) dx", "A^T", "A"),
)
def test_differentials(row):
    check(row)


def test_a_lone_integral_without_limits_may_run_over_the_line():
    assert result(r"\int e^{-x^2} dx = \sqrt{\pi}").verdict == "proved"
    assert glance(r"\int e^{-x} dx = 1").verdict == "undecided"


def test_a_d_among_constants_is_a_number():
    assert glance("d(ab) = (da) b").verdict.holds


def test_the_numerator_layout_is_listed_and_is_not_that_of_a_gradient():
    assert any("transpose" in fact for fact in glance(d(r"\operatorname{tr}(AX)", "X") + " = A").assuming)
    assert glance(r"\nabla_X \operatorname{tr}(AX) = A").verdict == "refuted"


@twins(
    (r"\int_1^2 \frac{dx}{x} = \ln 2", "2", "3"),
    (r"\int_0^1 x \, d(x^2) = \frac{2}{3}", "{2}", "{1}"),
    (r"\int_{[0, 1] \times [0, 2]} x \, dx \, dy = 1", "1", "2"),
    (r"\int x e^x dx = x e^x - \int e^x dx", "-", "+"),
    (r"\int f(x) g'(x) dx = f(x) g(x) - \int f'(x) g(x) dx", "-", "+"),
    (r"\left[-e^{-x}\right]_0^\infty = 1", "1", "-1"),
)
def test_other_ways_to_write_an_integral(row):
    check(row)
