"""Powers and named functions of numbers in SymPy, with what they require of their arguments."""

import math
from collections.abc import Callable
from functools import reduce

import sympy as sp

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym

NUMBER_BITS = 20_000
LARGEST_FACTORIAL = 2_000
STOCK: dict[str, Callable[[Sym], Sym]] = {
    "exp": sp.exp, "ln": sp.log, "floor": sp.floor, "ceiling": sp.ceiling, "erf": sp.erf, "sin": sp.sin, "cos": sp.cos,
    "tan": sp.tan, "arcsin": sp.asin, "arccos": sp.acos, "arctan": sp.atan, "sinh": sp.sinh, "cosh": sp.cosh,
    "tanh": sp.tanh, "factorial": sp.factorial, "gamma": sp.gamma, "digamma": sp.digamma,
}  # fmt: skip


def power(base: Sym, exponent: Sym) -> Sym:
    """The power, unless SymPy would set about computing a number of astronomic length."""
    if exponent.is_Rational:
        bits = max((max(abs(number.p), number.q).bit_length() for number in base.atoms(sp.Rational)), default=1)
        if abs(exponent.p) * bits > NUMBER_BITS or (exponent.q > 1 and bits > 200):
            raise OutOfReach("a power is too large")
    return base**exponent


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
        case "exp" if first.has(sp.log) and any(abs(number) > 1000 for number in first.atoms(sp.Rational)):
            raise OutOfReach("a power is too large")  # SymPy turns exp(k ln 2) into 2^k
        case "floor" | "ceiling" if first.is_number and not first.is_Rational:
            return STOCK[name](first, evaluate=False)  # type: ignore[call-arg]  # SymPy would round a float
    return STOCK[name](first)
