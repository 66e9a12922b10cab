"""Code for the nodes that combine values: products, powers, functions, entries and comparisons."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.numeric.exact.runs import BASE_BITS, Code, Run
from melon_proofs.numeric.failures import LogarithmOfZero, TooBig, Undefined, Unsure
from melon_proofs.numeric.numbers import matrices, scalars
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.duals import Dual, plain
from melon_proofs.numeric.numbers.functions import FUNCTIONS
from melon_proofs.numeric.numbers.matrices import Value, size_of
from melon_proofs.numeric.numbers.scalars import Scalar, whole
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.parts import Part

if TYPE_CHECKING:
    from melon_proofs.numeric.exact.interpreter import Interpreter

SIGNS = {"=": (0,), r"\ne": (-1, 1), "<": (-1,), r"\le": (-1, 0), ">": (1,), r"\ge": (0, 1)}
MATRIX_FUNCTIONS = {"trace": matrices.trace, "det": matrices.determinant, "rank": matrices.rank}
_COSTS = {
    "abs": 1, "sign": 1, "floor": 1, "ceiling": 1, "max": 2, "min": 2, "factorial": 2, "binomial": 4,
    "gamma": 150, "digamma": 600, "erf": 100,
}  # fmt: skip
_INDEX = Part.INDEX()
TRANSCENDENTAL_COST = 25


def weight(value: Value) -> int:
    """About the operations that one pass over a value takes."""
    if type(value) is tuple:
        return len(value) * len(value[0]) * weight(value[-1][-1])
    if type(value) is Dual:
        return (2 + len(value.partials)) * weight(value.value)
    return 1 if type(value) is int else 2


def _is_logarithm(expr: t.Expr) -> bool:
    match expr:
        case t.Notation(meaning=inner) | t.Negate(inner):
            return _is_logarithm(inner)
        case _:
            return isinstance(expr, t.Function) and expr.name in ("ln", "log")


def weighted_logarithm(left: t.Expr, right: t.Expr) -> tuple[t.Expr, t.Expr] | None:
    """The weight and the logarithm, if the product is one for which 0 log 0 is 0."""
    if _is_logarithm(right):
        return left, right
    return (right, left) if _is_logarithm(left) else None


def product(interpreter: Interpreter, left: t.Expr, right: t.Expr) -> Code:
    parts = weighted_logarithm(left, right)
    first, second = map(interpreter.part, parts or (left, right))

    def multiply(run: Run) -> Value:
        a = first(run)
        try:
            b = second(run)
        except LogarithmOfZero:
            if parts and type(a) is not tuple and scalars.sign(a) == 0:
                return 0
            raise
        if type(a) is tuple or type(b) is tuple:
            run.budget.spend(weight(a) * size_of(b)[1] + weight(b) * size_of(a)[0])
            return matrices.multiply(a, b)
        if type(a) is Dual or type(b) is Dual:
            run.budget.spend(weight(a) + weight(b))
        return a * b

    return multiply


def _number(value: Value) -> Scalar:
    if type(value) is tuple:
        raise Unsure(Evaluation.MATRIX_FOR_NUMBER())
    return value


def quotient(numerator: Code, denominator: Code) -> Code:
    def divide(run: Run) -> Value:
        top, bottom = numerator(run), _number(denominator(run))
        run.budget.spend(weight(top) + weight(bottom))
        if type(top) is tuple:
            return matrices.multiply(scalars.divide(1, bottom), top)
        return scalars.divide(top, bottom)

    return divide


def _pay_for(run: Run, value: Scalar, cost: int) -> Scalar:
    """Transcendental functions cost more than their result shows: more digits, and each derivative."""
    if type(plain(value)) is Ball:
        cost *= max(1, run.bits * run.bits // (16 * BASE_BITS * BASE_BITS))
        run.budget.spend(cost + weight(value))
    return run.tamed(run.noted(value))


def power(interpreter: Interpreter, base: t.Expr, exponent: t.Expr) -> Code:
    if base == t.Constant("e"):
        return function(interpreter, t.Function("exp", (exponent,)))
    lower, upper = interpreter.part(base), interpreter.part(exponent)
    interpreter.charge(3)

    def of_number(run: Run) -> Value:
        x, y = _number(lower(run)), _number(upper(run))
        cost = 2 * y.bit_length() if type(y) is int else 2 * TRANSCENDENTAL_COST
        return _pay_for(run, scalars.power(x, y, run.bits), min(cost, 4 * TRANSCENDENTAL_COST))

    def of_matrix(run: Run) -> Value:
        matrix, times = lower(run), upper(run)
        if type(times) is not int and not (type(times) is Fraction and times.denominator == 1):
            raise Unsure(Evaluation.MATRIX_POWER_NOT_WHOLE())
        return _matrix_power(run, matrix, times.numerator)

    return of_number if is_scalar(base) else of_matrix


def _matrix_power(run: Run, matrix: Value, times: int) -> Value:
    size = len(matrices.square(matrix))
    if times.bit_length() > limits.EXPONENT_BITS:
        raise TooBig
    if times < 0:
        run.budget.spend(5 * size * weight(matrix))
        return _matrix_power(run, run.tamed(matrices.inverse(matrix)), -times)
    if times <= 1:
        return matrix if times else matrices.identity(size)
    half = _matrix_power(run, matrix, times // 2)
    run.budget.spend(4 * size * weight(half))
    value = matrices.multiply(half, half)
    return run.tamed(matrices.multiply(value, matrix) if times % 2 else value)


def function(interpreter: Interpreter, node: t.Function) -> Code:
    name = node.name
    if name == "ln" and node.arguments == (t.Constant("e"),):
        return lambda run: 1
    parts = [interpreter.part(argument) for argument in node.arguments]
    interpreter.charge(3)
    if name in MATRIX_FUNCTIONS:

        def of_matrix(run: Run) -> Value:
            matrix = parts[0](run)
            run.budget.spend(weight(matrix) * (1 if name == "trace" else 2 * size_of(matrix)[0]))
            return MATRIX_FUNCTIONS[name](matrix)

        return of_matrix
    apply, cost = FUNCTIONS[name], _COSTS.get(name, TRANSCENDENTAL_COST)

    def of_numbers(run: Run) -> Value:
        arguments = [run.noted(_number(part(run))) for part in parts]
        if name in ("tanh", "erf"):  # these hide how close they are to 1
            reach = 1 << min(max(scalars.magnitude(arguments[0]) + 1, 0), 32)
            run.span = max(run.span, 3 * reach if name == "tanh" else 2 * reach * reach)
        return _pay_for(run, apply(*arguments, run.bits), cost)

    return of_numbers


def place_in(matrix: Value, row: Scalar, column: Scalar) -> tuple[int, int]:
    """An entry's place, counted from 0."""
    row, column = whole(row, _INDEX), whole(column, _INDEX)
    rows, columns = size_of(matrix)
    if not (1 <= row <= rows and 1 <= column <= columns):
        raise Undefined(Evaluation.INDEX_OUTSIDE_MATRIX())
    return row - 1, column - 1


def entry(matrix: Code, row: Code, column: Code) -> Code:
    def pick(run: Run) -> Value:
        value = matrix(run)
        down, across = place_in(value, row(run), column(run))
        return value[down][across] if type(value) is tuple else value

    return pick


def holds(left: Value, relation: t.Relation, right: Value) -> bool:
    """Whether the relation is certainly true or certainly false. Matrices are unequal if any entries are."""
    if relation in SIGNS and type(left) is not tuple and type(right) is not tuple:
        return scalars.order(left, right) in SIGNS[relation]
    left, right = matrices.paired(left, right)
    if relation in (r"\succ", r"\succeq"):
        return matrices.is_definite(matrices.subtract(left, right), strictly=relation == r"\succ")
    if relation not in SIGNS:
        raise Unsure(Evaluation.UNTESTABLE_CONDITION(relation=relation))
    orders = map(scalars.order, matrices.entries(left), matrices.entries(right))
    return (any if relation == r"\ne" else all)(order in SIGNS[relation] for order in orders)


def comparison(left: Code, relation: t.Relation, right: Code) -> Code:
    def compare(run: Run) -> bool:
        first, second = left(run), right(run)
        run.budget.spend(weight(first) * (1 if relation in SIGNS else size_of(first)[0]))
        return holds(first, relation, second)

    return compare
