"""Powers and named functions of numbers in SymPy, with what they require of their arguments."""

import math
from collections.abc import Callable
from functools import reduce
from itertools import combinations
from typing import TYPE_CHECKING

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.to_sympy.calculus import kink
from melon_proofs.symbolic.to_sympy.places import Place, Statement

if TYPE_CHECKING:
    from melon_proofs.symbolic.to_sympy.lowering import Lowering

NUMBER_BITS = 20_000
LARGEST_FACTORIAL = 2_000
STOCK: dict[str, Callable[[Sym], Sym]] = {
    "ln": sp.log, "floor": sp.floor, "ceiling": sp.ceiling, "erf": sp.erf, "sin": sp.sin, "cos": sp.cos,
    "tan": sp.tan, "arcsin": sp.asin, "arccos": sp.acos, "arctan": sp.atan, "sinh": sp.sinh, "cosh": sp.cosh,
    "tanh": sp.tanh, "factorial": sp.factorial, "gamma": sp.gamma, "digamma": sp.digamma,
}  # fmt: skip


def power(lowering: "Lowering", base: Sym, exponent: Sym, place: Place) -> Sym:
    if exponent.is_Rational and not exponent.is_Integer:
        lowering.require(">=", base, place)
    if exponent.is_negative or (place.guard != 1 and not exponent.is_nonnegative):
        base = lowering.nonzero(base, place)
    return _raised(base, exponent)


def _raised(base: Sym, exponent: Sym) -> Sym:
    """SymPy would set about computing a number of any length. It even turns exp(k ln 2) into 2^k."""
    if exponent.has(sp.log) and any(abs(number) > NUMBER_BITS for number in exponent.atoms(sp.Rational)):
        raise OutOfReach("a power is too large")
    if exponent.is_Rational and base != sp.E:
        bits = max((max(abs(number.p), number.q).bit_length() for number in base.atoms(sp.Rational)), default=1)
        if abs(exponent.p) * bits > NUMBER_BITS or (exponent.q > 1 and bits > 200):
            raise OutOfReach("a power is too large")
    return base**exponent


def function(lowering: "Lowering", expr: t.Function, place: Place) -> Sym:
    name, first = expr.name, expr.arguments[0]
    arguments = [lowering.scalar(argument, place) for argument in expr.arguments]
    match name:
        case "ln" | "log":
            lowering.require(">", arguments[0], place)
            logarithm = sp.log(arguments[0])
            return logarithm if name == "ln" else logarithm / lowering.nonzero(sp.log(arguments[1]), place)
        case "root" if arguments[1].is_even or arguments[0].is_nonnegative:
            return power(lowering, arguments[0], 1 / lowering.nonzero(arguments[1], place), place)
        case "root" if arguments[1].is_odd and arguments[1].is_positive:
            kink(lowering, first, t.ZERO, arguments[0], place)
            return n.signum(arguments[0]) * power(lowering, n.absolute(arguments[0]), 1 / arguments[1], place)
        case "root":
            lowering.obligations.append(Statement(">=", place.guard * arguments[0], place.indices))
            return power(lowering, arguments[0], 1 / lowering.nonzero(arguments[1], place), place)
        case "abs" | "sign":
            kink(lowering, first, t.ZERO, arguments[0], place)
        case "max" | "min":
            for j, k in combinations(range(len(arguments)), 2):
                kink(lowering, expr.arguments[j], expr.arguments[k], arguments[j] - arguments[k], place)
        case "factorial":
            lowering.require(">=", arguments[0], place)
    if place.guard != 1 and name in ("factorial", "gamma", "tan") and not _surely_defined(name, arguments[0]):
        arguments[0] = place.guard * arguments[0] + 1 - place.guard
    return apply(name, arguments)


def _surely_defined(name: str, argument: Sym) -> bool:
    return bool(name != "tan" and (argument.is_nonnegative if name == "factorial" else argument.is_positive))


def apply(name: str, arguments: list[Sym]) -> Sym:
    first = arguments[0]
    match name:
        case "abs":
            return n.absolute(first)
        case "sign":
            return n.signum(first)
        case "max" | "min":
            side = 1 if name == "max" else -1
            return reduce(lambda a, b: (a + b + side * n.absolute(a - b)) / 2, arguments)
        case "binomial":
            top, bottom = arguments
            if top.is_Integer and bottom.is_Integer and 0 <= top <= NUMBER_BITS:
                return sp.Integer(math.comb(int(top), int(bottom)) if bottom >= 0 else 0)
            return n.Binomial(top, bottom)
        case "factorial" | "gamma" | "digamma" if first.is_Rational and abs(first) > LARGEST_FACTORIAL:
            raise OutOfReach("a factorial is too large")
        case "exp":
            return _raised(sp.E, first)
        case "floor" | "ceiling" if first.is_number and not first.is_Rational:
            return STOCK[name](first, evaluate=False)  # type: ignore[call-arg]  # SymPy would round a float
    return STOCK[name](first)
