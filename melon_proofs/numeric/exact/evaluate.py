"""The value of an expression at given inputs."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any

import mpmath

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.numeric.exact.inputs import Inputs, axes_of, by_name
from melon_proofs.numeric.exact.interpreter import Interpreter
from melon_proofs.numeric.exact.runs import Budget, Code, Run, Source
from melon_proofs.numeric.failures import Imprecise
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Infinite, Scalar

GENEROSITY = 20  # a caller who asks for one value may have more work than a search spends on a step


def value_at(expr: t.Expr | t.Condition, setting: Setting, inputs: Mapping[str, Any], digits: int = 50) -> Any:
    """A Fraction where the value is known exactly, else an mpf; a tuple of rows for a matrix; a bool for a condition.

    An mpf is right to `digits`, unless it comes from a limit, series or integral. Raises BadInput, or a NoValue.
    """
    values = by_name(expr, setting, inputs, {keyword: axes_of(value) for keyword, value in inputs.items()})
    value = precisely(Interpreter().evaluator(expr), Inputs(values, setting), digits * 10 // 3 + 8)
    return value if type(value) is bool else matrices.each(lambda number: _public(number, digits), value)


def precisely(code: Code, source: Source, good_bits: int) -> Value:
    """Raise the precision until `good_bits` are right. What stays within its error of 0 is 0."""
    budget, bits = Budget(GENEROSITY * limits.EVALUATION_WORK), good_bits + 48
    while True:
        run, last_try = Run(source, budget, bits), bits >= max(limits.PRECISION_BITS, 2 * good_bits)
        try:
            value = code(run)
        except Imprecise:
            if last_try:
                raise
        else:
            rough = [x for x in matrices.entries(value) if type(x) is Ball and x.radius << good_bits > abs(x.middle)]
            vanishing = all(x.holds_zero() and x.magnitude() < -2 * run.span - good_bits for x in rough)
            if last_try or run.analytic or vanishing:
                return matrices.each(
                    lambda x: Ball(0, 0, 0, x.bits) if type(x) is Ball and x.holds_zero() else x, value
                )
        bits *= 4


@cache
def _context(digits: int) -> Any:
    context = mpmath.mp.clone()
    context.dps = digits
    return context


def _public(number: Scalar, digits: int) -> Any:
    if type(number) is Infinite:
        return number.sign * _context(digits).inf
    return _context(digits).mpf(number.raw()) if type(number) is Ball else Fraction(number)
