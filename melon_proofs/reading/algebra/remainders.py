r"""Remainders and congruences: a \bmod m, and a \equiv b \pmod m."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading


def remainder(cx: Context, dividend: Syntax, modulus: Syntax) -> Expr:
    value, divisor = (arithmetic.scalar(cx, cx.read(node), Part.REMAINDER_PART()) for node in (dividend, modulus))
    for node in walk(value, divisor):
        if isinstance(node, t.Divide) or (isinstance(node, t.Power) and isinstance(node.exponent, t.Negate)):
            raise NoMeaning(Reading.MODULAR_INVERSE())
        if isinstance(node, t.Variable):
            cx.counting(node, least=1 if node == divisor else None)
            cx.doubt(Reading.MODULUS_CONDITIONS())
    whole_times = t.Function("floor", (t.Divide(value, divisor),))
    return t.Notation(r"(# \bmod #)", (value, divisor), t.subtract(value, t.Multiply(divisor, whole_times)))


def modulus_of(side: Syntax, is_congruence: bool) -> tuple[Syntax, Syntax] | None:
    r"""The b and m of b \pmod m. After \equiv, a plain b \bmod m is the same."""
    last = side.items[-1] if isinstance(side, s.Terms) else side
    if not isinstance(last, s.Run):
        return None
    if isinstance(mark := last.items[-1], s.Command) and mark.name == r"\pmod":
        rest, modulus = s.run_of(last.items[:-1], last.signs[:-1]), mark.arguments[0]
    elif is_congruence and r"\bmod" in last.signs:
        at = last.signs.index(r"\bmod")
        rest, modulus = s.run_of(last.items[:at], last.signs[:at]), s.run_of(last.items[at:], last.signs[at:])
    else:
        return None
    return (s.Terms((*side.items[:-1], rest), side.signs) if isinstance(side, s.Terms) else rest), modulus


def as_remainders(left: Syntax, relation: str, right: Syntax) -> tuple[Syntax, Syntax]:
    """The remainders of the two sides of a congruence; any other sides as they are."""
    found = [modulus_of(side, relation == r"\equiv") for side in (left, right)]
    named = found[1] or found[0]
    if named is None or relation not in ("=", r"\equiv", r"\ne"):
        return left, right
    first, second = (
        s.Run((s.Group("(", ")", own[0] if own else side), s.Group("(", ")", named[1])), ("", r"\bmod"))
        for own, side in zip(found, (left, right), strict=True)
    )
    return first, second
