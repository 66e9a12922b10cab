"""What SymPy's answer to a limit, an integral or a sum is worth."""

from dataclasses import dataclass

import sympy as sp
from sympy.core.function import PoleError
from sympy.polys.polyerrors import BasePolynomialError

from melon_proofs.symbolic.nodes import OutOfReach, Sym

SYMPY_GIVES_UP = (
    ArithmeticError, AttributeError, BasePolynomialError, NotImplementedError, PoleError, RecursionError, TypeError,
    ValueError,
)  # fmt: skip
_NO_ANSWER = (sp.nan, sp.zoo, sp.I, sp.AccumBounds, sp.Limit, sp.Integral, sp.Order, sp.Float)


@dataclass(frozen=True)
class Closed:
    value: Sym
    provided: tuple[Sym, ...] = ()  # the conditions on its parameters under which the value is right


def accepted(value: Sym) -> Sym:
    """The value, if it is a real number or plain infinity."""
    if value is None or value.has(*_NO_ANSWER) or (value.has(sp.oo, -sp.oo) and value not in (sp.oo, -sp.oo)):
        raise OutOfReach("SymPy found no real value")
    return value


def main_case(answer: Sym) -> Closed:
    """SymPy gives the general case first, then those where a parameter is special or nothing converges."""
    answer = sp.piecewise_fold(answer)
    if not isinstance(answer, sp.Piecewise):
        return Closed(accepted(answer))
    cases = [(value, condition) for value, condition in answer.args if not isinstance(condition, sp.Eq)]
    if not answer.has(sp.Sum, sp.Integral, sp.oo, -sp.oo, sp.Eq, sp.Ne):  # a function that really has branches
        return Closed(accepted(answer))
    value, condition = cases[0]
    special = [~earlier for _, earlier in answer.args[: answer.args.index(cases[0])]]
    parts = sp.And.make_args(sp.And(*special, *map(_for_real_numbers, sp.And.make_args(condition))))
    if sp.false in parts:
        raise OutOfReach("SymPy's general case never arises")
    return Closed(accepted(value), tuple(sp.ordered(part for part in parts if part != sp.true)))


def _for_real_numbers(condition: Sym) -> Sym:
    """SymPy speaks of complex parameters. This is a condition on real ones that implies the one given."""
    if isinstance(condition, sp.Or) and condition.has(sp.arg):
        return _for_real_numbers(next(sp.ordered(condition.args)))
    if isinstance(condition, sp.And):
        return sp.And(*map(_for_real_numbers, condition.args))
    angles = condition.atoms(sp.arg)
    return sp.And(condition.xreplace(dict.fromkeys(angles, sp.S.Zero)), *(angle.args[0] > 0 for angle in angles))
