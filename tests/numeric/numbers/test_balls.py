"""Every ball must hold the true value: that is what makes a counterexample certain."""

from fractions import Fraction

import mpmath
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mpmath import libmp

from melon_proofs.numeric.failures import Imprecise, NoValue, TooBig
from melon_proofs.numeric.numbers import balls, scalars
from melon_proofs.numeric.numbers.balls import Ball, ball
from melon_proofs.numeric.numbers.duals import Dual
from melon_proofs.numeric.numbers.functions import FUNCTIONS

MP = mpmath.mp.clone()
MP.prec = 400
BITS = 60
ORACLES = {
    "exp": MP.exp, "ln": MP.ln, "abs": abs, "gamma": MP.gamma, "digamma": MP.digamma, "erf": MP.erf, "sin": MP.sin,
    "cos": MP.cos, "tan": MP.tan, "arcsin": MP.asin, "arccos": MP.acos, "arctan": MP.atan, "sinh": MP.sinh,
    "cosh": MP.cosh, "tanh": MP.tanh,
}  # fmt: skip
numbers = st.builds(
    lambda x, power: x * Fraction(2) ** power, st.fractions(-9, 9, max_denominator=99), st.integers(-200, 200)
)
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def contains(near, value):
    if type(near) is not Ball:
        return near == value
    return Fraction(*libmp.to_rational(near.raw(-1))) <= value <= Fraction(*libmp.to_rational(near.raw(1)))


def fraction(value):
    return Fraction(*libmp.to_rational(value._mpf_))


def mpf(value):
    return MP.mpf(value.numerator) / value.denominator


@quick
@given(numbers, numbers, numbers)
def test_arithmetic_keeps_the_true_value_inside(a, b, c):
    x, y, z = (ball(value, BITS) for value in (a, b, c))
    assert contains((x + y) * z - x * z, b * c)
    assert contains(a - y, a - b)
    if b:
        assert contains(scalars.divide(x + z, y), (a + c) / b)


@pytest.mark.parametrize("name", ORACLES)
@pytest.mark.parametrize("radius", [0, Fraction(1, 2**30), Fraction(1, 200)])
def test_a_function_of_a_ball_holds_its_value_at_both_ends(name, radius):
    computed = 0
    for middle in map(Fraction, ("-7/3", "-9/10", "1/50", "1/3", "9/10", "3/2", "7", "41/2")):
        try:
            value = FUNCTIONS[name](ball(middle, BITS) + ball(radius, BITS).spread(), BITS)
        except NoValue:
            continue
        computed += 1
        assert all(contains(value, fraction(ORACLES[name](mpf(middle + end * radius)))) for end in (-1, 0, 1))
        assert radius or value.radius << 40 < abs(value.middle)
    assert computed >= 4


@pytest.mark.parametrize("name", ORACLES)
def test_a_function_carries_its_derivative(name):
    slope = FUNCTIONS[name](Dual(1, Fraction(1, 3), {"x": 1}), BITS).partials["x"]
    expected = fraction(MP.diff(ORACLES[name], mpf(Fraction(1, 3))))
    assert abs(fraction(MP.mpf(ball(slope, BITS).raw())) - expected) < 1e-12


@pytest.mark.parametrize("exponent", ["1/2", "-3/2", "2/7", "5", "-3", "5000"])
def test_powers_hold_the_true_value(exponent):
    base, exponent = Fraction(101, 99), Fraction(exponent)
    value = scalars.power(ball(base, BITS), exponent, BITS)
    assert contains(value, fraction(mpf(base) ** mpf(exponent)))


def test_roots_and_logarithms_stay_exact_where_they_can():
    assert scalars.power(Fraction(8, 27), Fraction(2, 3), BITS) == Fraction(4, 9)
    assert FUNCTIONS["root"](-8, 3, BITS) == -2
    assert FUNCTIONS["log"](Fraction(1, 8), 2, BITS) == -3
    assert FUNCTIONS["log"](8, 4, BITS) == Fraction(3, 2)
    assert type(FUNCTIONS["log"](2**70 + 1, 2, BITS)) is Ball


def test_noise_has_no_sign_floor_or_reciprocal():
    noise = balls.pi(BITS) - balls.pi(BITS)
    for question in (scalars.sign, balls.floor, Ball.reciprocal):
        with pytest.raises(Imprecise):
            question(noise)


def test_a_huge_exponent_is_refused_and_a_hugely_negative_one_is_nearly_zero():
    with pytest.raises(TooBig):
        balls.exp(Ball(1, 0, 10**6, BITS))
    assert balls.exp(Ball(-1, 0, 10**6, BITS)).magnitude() < -(10**30)
