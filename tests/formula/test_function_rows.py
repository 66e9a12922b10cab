"""The rows of the named functions, against the evaluator and the prover."""

from fractions import Fraction
from typing import get_args

import pytest

from melon_proofs.formula import tree as t
from melon_proofs.formula.functions import FUNCTIONS
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.numeric.arrays import functions as arrays
from melon_proofs.numeric.arrays.batch import evaluate_batch
from melon_proofs.numeric.exact.evaluate import value_at
from melon_proofs.numeric.exact.operations import MATRIX_FUNCTIONS
from melon_proofs.numeric.failures import NoValue
from melon_proofs.numeric.numbers import functions as numbers
from melon_proofs.numeric.search.finding import Held, search
from melon_proofs.symbolic.to_sympy.lowering import Lowering

X = t.Variable("x")
OF_NUMBERS = [name for name in FUNCTIONS if name not in MATRIX_FUNCTIONS]
OF_TWO = ("log", "root", "binomial", "max", "min")


def applied(name, x):
    return t.Function(name, (x, t.number(3)) if name in OF_TWO else (x,))


def test_the_tables_have_the_same_keys():
    assert set(FUNCTIONS) == set(get_args(t.FunctionName)) == {*numbers.FUNCTIONS, *MATRIX_FUNCTIONS}
    assert set(arrays.FUNCTIONS) == set(OF_NUMBERS)


@pytest.mark.parametrize("name", OF_NUMBERS)
def test_the_prover_and_both_evaluators_give_one_value(name):
    function = applied(name, t.number(4 if name in ("factorial", "binomial") else Fraction(2, 3)))
    value = pytest.approx(float(value_at(function, Setting(), {})))
    assert float(Lowering(Setting()).scalar(function)) == value
    assert evaluate_batch(function, Setting(), {}, 1)[0] == value


@pytest.mark.parametrize("name", OF_NUMBERS)
def test_the_domain_and_the_range(name):
    row, values = FUNCTIONS[name], 0
    for x in (Fraction(top, 2) for top in range(-8, 9)):
        try:
            value = value_at(applied(name, t.number(x)), Setting(), {}, digits=30)
        except NoValue:
            assert x not in row.domain or name in ("factorial", "binomial")
        else:
            values += 1
            assert Fraction(str(value)) in row.range
            assert x in row.domain or name == "gamma"
    assert values >= 5


@pytest.mark.parametrize("name", [name for name, row in FUNCTIONS.items() if row.derivative])
def test_the_derivative(name):
    function = applied(name, X)
    slope = FUNCTIONS[name].derivative(*function.arguments)
    assert isinstance(search(Problem(t.Derivative(function, X), "=", slope)), Held)
