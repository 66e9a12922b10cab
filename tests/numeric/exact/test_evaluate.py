"""Values at given inputs: one at a time, and in batches."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings

from melon_proofs.formula import tree as t
from melon_proofs.numeric.arrays.batch import evaluate_batch
from melon_proofs.numeric.display import value_latex
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.exact.inputs import BadInput
from melon_proofs.numeric.failures import NoValue, OutOfWork, Undefined
from melon_proofs.reading.readings import meanings, scope_of, side_of
from tests.soundness.formulas import SETTING, expressions

MATRIX = [r"X \in \mathbb{R}^{m \times d}", r"w \in \mathbb{R}^{d}"]


def read(latex, given=()):
    (expr,), setting = meanings([side_of(latex)], scope_of(given))
    return expr, setting


def at(latex, given=(), **inputs):
    return value_at(*read(latex, given), inputs)


def batch(latex, count, given=(), **inputs):
    return evaluate_batch(*read(latex, given), inputs, count)


def test_rational_values_are_exact():
    assert at(r"(1 - \frac{1}{m})^m", m=4) == Fraction(81, 256)
    assert at("x + y", x=0.1, y=0.2) == Fraction(3, 10)
    assert at("4 n", n=np.int64(2) ** 62) == 2**64
    assert at(
        r"\frac{1}{m} \sum_{i=1}^{m} x_i^2 - (\frac{1}{m} \sum_{i=1}^{m} x_i)^2", x=1e9 + np.arange(3)
    ) == Fraction(2, 3)


def test_irrational_values_have_all_their_digits_despite_cancellation():
    assert str(at(r"\frac{1}{e}")).startswith("0.3678794411714423215955237701614608674458111310317")
    assert float(at(r"\ln(1 + e^x) - x", x=200) / at("e^{-x}", x=200)) == 1
    assert at(r"\ln 6 - \ln 2 - \ln 3") == 0


def test_a_point_outside_the_domain_has_no_value():
    with pytest.raises(Undefined, match="divides by 0"):
        at(r"\frac{x}{x}", x=0)
    with pytest.raises(NoValue, match="range"):
        at(r"\sum_{k=5}^{n} k", n=2)
    with pytest.raises(NoValue, match="kink"):
        at(r"\frac{d}{dx} |x|", x=0)
    assert at(r"\sum_{k=5}^{n} k", n=4) == 0


def test_matrices_take_their_sizes_from_the_arrays():
    assert at("X w", MATRIX, X=[[1, 2, 3], [4, 5, 6]], w=[1, 0, -1]) == ((-2,), (-2,))
    assert batch("X w", 2, MATRIX, X=np.ones((2, 4, 3)), w=[[1, 2, 3], [0, 0, 1]])[:, 0, 0].tolist() == [6, 1]
    assert batch("X w", 2, MATRIX, X=np.ones((2, 1, 1)), w=[[1], [2]]).shape == (2, 1, 1)


def test_a_name_is_never_taken_for_a_constant_or_for_code():
    setting = read("x")[1]
    names = t.Add((t.Variable("e"), t.Constant("e"), t.Variable('len("abc")')))
    assert float(value_at(names, setting, {"e": 1, 'len("abc")': 0})) == pytest.approx(1 + math.e)


def test_a_function_may_be_a_callable_and_a_family_a_mapping():
    assert at(r"\sum_{i=1}^{m} f(x_i, 2 i)", f=lambda x, y: x * y, x=[1, 2, 3]) == 28
    assert batch("f(x) + f(2 x)", 2, f=abs, x=[1, -2]).tolist() == [3, 6]
    assert batch(r"\sum_{i=0}^{1} x_i", 2, x={0: [1, 2], 1: 10}).tolist() == [11, 12]


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"X": np.ones((2, 4, 3))}, r"no value for w \(the keywords passed: X\)"),
        ({"X": np.ones((3, 4, 3)), "w": np.ones((2, 3))}, "first axis of X has length 3"),
        ({"X": np.ones((2, 4, 3)), "w": np.ones((2, 5))}, "w is 5, where 3 x 1 is needed"),
        ({"X": np.ones((2, 4, 3)), "w": [[1, 2, 3], [1]]}, "w is ragged"),
        ({"X": np.ones((2, 4, 3)), "w": "one"}, "w does not hold numbers"),
    ],
)
def test_bad_inputs_are_named(inputs, message):
    with pytest.raises(BadInput, match=message):
        batch("X w", 2, MATRIX, **inputs)


def test_a_batch_marks_undefined_cases_and_keeps_the_convention_for_entropy():
    np.testing.assert_array_equal(batch(r"\frac{1}{x}", 2, x=[0, 2]), [np.nan, 0.5])
    np.testing.assert_array_equal(batch(r"p \log_2 p", 3, p=[0, 0.5, -1]), [0, -0.5, np.nan])
    np.testing.assert_array_equal(batch(r"\sum_{k=2}^{n} \frac{1}{4 - k}", 4, n=[0, 1, 3, 4]), [np.nan, 0, 1.5, np.nan])


def test_a_batch_is_not_fooled_by_small_integer_types_or_by_overflow():
    assert batch("x^{64}", 1, x=np.array([2]))[0] == 2.0**64
    assert batch("x - 2", 1, x=np.array([1], dtype=np.uint8))[0] == -1
    assert batch("x + x", 1, x=np.array([True]))[0] == 2
    assert batch(r"\ln(1 + e^x)", 2, x=[0, 800]).tolist() == [math.log(2), 800]
    assert batch(r"\frac{x}{1 + e^{-x}} - \frac{\binom{2000}{1000}}{\binom{1999}{999}}", 1, x=[0])[0] == -2


def test_a_batch_falls_back_for_derivatives_and_refuses_endless_work():
    assert batch(r"\frac{d}{dx} x^3", 3, x=[1, 2, 2]).tolist() == [3, 12, 12]
    with pytest.raises(OutOfWork):
        batch(r"\sum_{k=1}^{10^{12}} k x", 1, x=1)


def test_a_condition_gives_ones_and_zeros_and_forgives_float_noise():
    setting = read("w_1", [r"\sum_{i=1}^{m} w_i = 1"])[1]
    weights = np.array([[0.1, 0.2, 0.7], [0.1, 0.7, 0.2], [0.5, 0.5, 0.5]])
    assert evaluate_batch(t.And(setting.conditions), setting, {"w": weights}, 3).tolist() == [1, 1, 0]


@settings(max_examples=150, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(expressions(derivatives=False))
def test_a_batch_agrees_with_exact_values(expr):
    random, count = np.random.default_rng(0), 3
    shapes = {"x": (), "y": (), "u": (2,), "v": (2,), "A": (2, 2), "B": (2, 2), "W": (3, 2), "a": (3,), "c": (3, 3)}
    inputs = {name: random.integers(-4, 5, (count, *shape)) / 2 for name, shape in shapes.items()}
    inputs |= {"p": np.full(count, 0.25), "w": np.full((count, 3), 1.5), "m": np.full(count, 3), "d": np.full(count, 2)}
    for case, value in enumerate(evaluate_batch(expr, SETTING, inputs, count)):
        try:
            expected = np.array(value_at(expr, SETTING, {name: array[case] for name, array in inputs.items()}), float)
        except NoValue:
            continue
        np.testing.assert_allclose(value, expected, rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize(
    ("value", "latex"),
    [
        (Fraction(-3, 4), r"-\frac{3}{4}"),
        (Fraction(99, 100) ** 100, "0.366032"),
        (math.factorial(2000), r"3.31628 \cdot 10^{5735}"),
        (2.5e-9, r"2.5 \cdot 10^{-9}"),
        (np.float64(37), "37"),
        (math.nan, r"\text{undefined}"),
        (np.array([1, 2]), r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_values_print_short(value, latex):
    assert value_latex(value) == latex


def test_a_series_goes_on_to_a_term_that_it_sets_apart():
    assert at(r"\sum_{k=0}^\infty (2^{-k} + \mathbb{I}(k=500))") == pytest.approx(3)
    assert at(r"\sum_{k=0}^\infty 500 \cdot 2^{-k}") == pytest.approx(1000)
    with pytest.raises(NoValue):
        at(r"\sum_{k=0}^\infty \frac{1}{2^k (k-500)}")
