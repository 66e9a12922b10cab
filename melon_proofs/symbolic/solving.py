"""The value that one letter must have for a step to hold."""

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names
from melon_proofs.symbolic.from_sympy.lifting import Lifting
from melon_proofs.symbolic.nodes import OutOfReach
from melon_proofs.symbolic.to_sympy.lowering import Lowering

_MOST_OPERATIONS = 80


def rescuing_value(problem: Problem, name: str) -> t.Expr | None:
    """The one value of the letter, if the step is linear in it once its fractions are cleared."""
    if not is_scalar(problem.left):
        return None
    try:
        lowering = Lowering(problem.setting)
        gap, letter = lowering.scalar(t.subtract(problem.left, problem.right)), lowering.scalar(t.Variable(name))
        if sp.count_ops(gap) > _MOST_OPERATIONS:
            return None
        numerator = sp.numer(sp.cancel(gap))
        slope = sp.diff(numerator, letter)
        if slope == 0 or slope.has(letter):
            return None
        value = Lifting(lowering.unknowns).expr(sp.cancel(letter - numerator / slope))
    except (OutOfReach, sp.PolynomialError):
        return None
    order = unknown_names(problem.left, problem.right)
    if isinstance(value, t.Add):  # in the author's order
        return t.Add(
            tuple(sorted(value.terms, key=lambda x: min(map(order.index, unknown_names(x)), default=len(order))))
        )
    return value
