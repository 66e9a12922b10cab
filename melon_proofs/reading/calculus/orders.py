r"""Big and little O, \Theta and \Omega: what tends where, and what that says of the two sides."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.degrees import number_in
from melon_proofs.formula.moving import mentions, moved
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Kind, Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.statements import Growth, Size
from melon_proofs.formula.tree import INFINITY, ONE, ZERO, Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus import rules
from melon_proofs.reading.calculus.expansions import Approach, to_order
from melon_proofs.reading.calculus.letters import is_small, written_in
from melon_proofs.reading.calculus.limits import target_and_side
from melon_proofs.reading.calculus.state import Conclude
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import LARGE
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.parts import Part

_BOUNDED = frozenset({Size.ZERO, Size.FINITE})
_SIZES: dict[Syntax, frozenset[Size]] = {  # that the ratio of a remainder to its bound may tend to
    s.Letter("O"): _BOUNDED,
    s.Letter("O", "cal"): _BOUNDED,
    s.Letter("o"): frozenset({Size.ZERO}),
    s.Letter(r"\Theta"): frozenset({Size.FINITE}),
    s.Letter(r"\Omega"): frozenset({Size.FINITE, Size.INFINITE}),
}
_PERIODIC = ("sin", "cos", "tan", "arcsin", "arctan", "tanh")


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    """On the left of an order, O(h) is some multiple of h."""
    if not isinstance(run.items[at], s.Letter) or run.items[at] not in _SIZES:
        return None
    found = _order(cx, s.run_of(run.items[at : at + 2], run.signs[at : at + 2]))
    if found is None or found[0] != _BOUNDED:
        return None
    if not cx.attempt.calculus.in_order:
        cx.doubt(Calculus.ORDER_INSIDE_FORMULA())
        return None
    factor = t.Variable(f"C_{{{cx.bound('C').serial}}}")
    cx.mark(factor.name, Kind.NUMBER, written=False)
    cx.restrict(factor.name, Domain(low=Fraction(0), low_open=True))
    cx.attempt.calculus.multiples.add(factor.name)
    return t.Multiply(factor, cx.read(found[1])), at + 2


def _order(cx: Context, term: Syntax) -> tuple[frozenset[Size], Syntax] | None:
    match term:
        case s.Run((s.Letter() as head, s.Group("(", ")", bound)), ("", "")) if head in _SIZES:
            is_own = Name(head) in cx.survey.bare or cx.scope.reach(head) or cx.scope.declaration_of(Name(head))
            if not is_own and not isinstance(bound, s.Listing | s.Related):
                return _SIZES[head], bound
    return None


def order(cx: Context, left: Syntax, right: Syntax, conclude: Conclude) -> Problem | None:
    if not any(_order(cx, term) for term in _terms(right)[0]):
        left, right = right, left
    terms, signs = _terms(right)
    places = [at for at, term in enumerate(terms) if _order(cx, term)]
    found = _order(cx, terms[places[-1]]) if places else None
    if found is None or (Size.ZERO not in found[0] and (len(terms) > 1 or not s.stems(found[1]) & {*LARGE, "x", "1"})):
        return None  # \Omega(f) is a penalty
    if len(places) > 1:
        raise NoMeaning(Calculus.SEVERAL_ORDERS())
    allowed, written = found
    kept = [at for at in range(len(terms)) if at not in places]
    rest = s.Terms(tuple(terms[at] for at in kept), tuple(signs[at] for at in kept)) if kept else s.Digits("0")
    cx.attempt.calculus.in_order = Size.ZERO in allowed  # an upper bound shows no lower one
    sides = arithmetic.aligned(cx, [cx.read(left), cx.read(rest)])
    bound = cx.read(written)
    approach = _approach(cx, written, bound, sides, is_bare=not kept)
    is_named = not mentions(sides[0], approach.names) and set(unknown_names(sides[0])) - set(unknown_names(sides[1]))
    if is_named or (unknown_names(*sides) and not any(mentions(side, approach.names) for side in sides)):
        raise NoMeaning(Calculus.LIMIT_DEPENDENCE_NOT_WRITTEN(name=to_latex(approach.variables[0])))
    cx.assume(approach.spelled)
    if not cx.dialect.gathered_facts:
        cx.attempt.declared |= rules.expanded_functions(*sides)
    own = None if INFINITY in walk(approach.point) else approach.degree(bound)
    if own is not None and own % 1 == 0 and allowed <= _BOUNDED and Size.ZERO in allowed:
        highest = int(own) - (Size.FINITE in allowed)
        if highest >= 0 and (problem := to_order(cx, sides, approach, highest, conclude)):
            return problem
    if any(isinstance(node, t.Call) and mentions(node, approach.names) for node in walk(*sides, bound)):
        raise NoMeaning(Calculus.GROWTH_UNKNOWN())
    if any(cx.attempt.calculus.multiples.intersection(unknown_names(*_unbounded(node))) for node in walk(*sides)):
        raise NoMeaning(Calculus.ORDER_INSIDE_FORMULA())
    ratio = t.Divide(t.subtract(*sides) if kept else sides[0], bound)
    limit = limit_of(cx, t.Function("abs", (arithmetic.scalar(cx, ratio, Part.LIMIT_POINT()),)), approach)
    (value,), setting = conclude([limit])
    assert isinstance(value, t.Limit)
    return Problem(value, "=", ZERO, setting, Growth(value, allowed))


def _unbounded(node: t.Node) -> tuple[Expr, ...]:
    """The parts whose upper bound gives none for the node. O(n) may be far less than n, so 1/O(n) is not O(1/n)."""
    match node:
        case t.Divide(_, denominator):
            return (denominator,)
        case t.Power(base, exponent):
            return () if (number_in(exponent) or 0) > 0 else (base, exponent)
        case t.Function(name, arguments) if name not in ("root", "abs", "max"):
            return arguments
    return ()


def limit_of(cx: Context, value: Expr, approach: Approach) -> t.Limit:
    variable = approach.variables[0]
    if not is_scalar(variable) or variable.indices:
        raise NoMeaning(Calculus.LIMIT_OF_VECTOR())
    whole = approach.point == INFINITY and (variable.name in LARGE or variable.name in cx.attempt.counts)
    bound = cx.bound(variable.name, t.Range(ONE, INFINITY) if whole else None)
    side = approach.side
    if side is None and approach.point == ZERO and any(_may_need_positive(node, approach) for node in walk(value)):
        side = "+"
        cx.assume(replace(approach, side=side).spelled)
    return t.Limit(moved(value, [variable.name], lambda _: bound), bound, approach.point, side, whole)


def _may_need_positive(node: t.Node, approach: Approach) -> bool:
    """Whether this is a root or a logarithm that may have no value below 0. One of x^2 or of 1 + x has."""
    match node:
        case t.Function("root" | "ln" | "log", (argument, *_)):
            pass
        case t.Power(argument, exponent) if (number_in(exponent) or 0) % 1:
            pass
        case _:
            return False
    powers = approach.degrees(argument)
    return not powers or bool(min(powers) % 2)


def _terms(side: Syntax) -> tuple[tuple[Syntax, ...], tuple[str, ...]]:
    return (side.items, side.signs) if isinstance(side, s.Terms) else ((side,), ("",))


def stated_approach(cx: Context, letters: dict[Name, t.Variable]) -> Approach | None:
    for letter, target in reversed(cx.scope.tending):
        if (name := name_of(letter)) in letters and name:
            cx.attempt.calculus.uses_tending = True
            point, side = target_and_side(target)
            return Approach((letters[name],), cx.read(point), side)
    return None


def offset_in(cx: Context, written: Syntax, letters: dict[Name, t.Variable]) -> Approach | None:
    """x tends to a, where x - a or x + 1 stands in brackets, and x is the likeliest variable."""
    for node in s.descend(written):
        match node:
            case s.Group(body=s.Terms((letter, point), ("", "-" | "+" as sign))) if letters:
                name, variable = next(iter(letters.items()))
                if name_of(letter) == name and (sign == "-" or isinstance(point, s.Digits)):
                    value = cx.read(point)
                    if not mentions(value, [variable.name]):
                        return Approach((variable,), value if sign == "-" else t.Negate(value))
    return None


def _approach(cx: Context, written: Syntax, bound: Expr, sides: list[Expr], is_bare: bool) -> Approach:
    own = written_in(cx, bound)
    letters = own or written_in(cx, *sides)
    if stated := stated_approach(cx, letters):
        return stated
    offset = offset_in(cx, s.Group("(", ")", written), own)
    if offset and offset.degree(bound) and next(iter(own)).root not in LARGE:
        return offset
    usual = [name for name in letters if name.root in LARGE or is_small(name)] or list(letters)[:1]
    if len(own) > 1 or len(usual) != 1:
        raise NoMeaning(Calculus.APPROACH_UNCLEAR())
    name = usual[0]
    to_zero, to_infinity = Approach((letters[name],)), Approach((letters[name],), INFINITY)
    if name.root in LARGE or is_small(name):
        return to_infinity if name.root in LARGE else to_zero
    power, explicit = to_zero.degree(bound), None if is_bare else to_zero.degrees(sides[1])
    if power is None or power < 0 or (explicit and min(explicit) > power):
        return to_infinity
    if explicit and min(explicit) < power:
        return to_zero
    if not is_bare and not explicit:
        is_far = power == 0 or any(
            isinstance(x, t.Function) and to_zero.degree(x.arguments[0]) and x.name in ("ln", "log")
            for x in walk(sides[1])
        )
        return to_infinity if is_far != bool(cx.choose("tends elsewhere")) else to_zero
    functions = {node.name for node in walk(sides[0]) if isinstance(node, t.Function)}
    is_curved = bool(functions) or t.Constant("e") in walk(sides[0])
    if functions & set(_PERIODIC) or (is_curved and (not is_bare or isinstance(sides[0], t.Add)) and power > 0):
        return to_zero
    return to_zero if cx.choose("tends to 0") else to_infinity
