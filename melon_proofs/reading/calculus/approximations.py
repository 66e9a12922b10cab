r"""\approx between formulas with letters: a Taylor polynomial, or the behaviour for large n."""

from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.moving import mentions
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import INFINITY, ONE, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus import orders
from melon_proofs.reading.calculus.expansions import Approach, to_order
from melon_proofs.reading.calculus.letters import is_small, written_in
from melon_proofs.reading.calculus.state import Conclude
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.context import Context
from melon_proofs.reading.habits import LARGE, VARIABLES
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.calculus import Calculus

_POINTS: dict[Wording, Expr] = {
    Wording.SMALL: t.ZERO,
    Wording.LARGE: INFINITY,
    Wording.VERY_NEGATIVE: t.Negate(INFINITY),
}


def approximation(cx: Context, left: Syntax, right: Syntax, conclude: Conclude) -> Problem | None:
    if not any(isinstance(name.stem, s.Letter) and name.root not in ("e", r"\pi") for name in cx.survey.names):
        return None
    sides = arithmetic.aligned(cx, [cx.read(left), cx.read(right)])
    letters = written_in(cx, *sides)
    is_rounded = any(isinstance(node, t.Number) and node.places for node in walk(*sides))
    approach = orders.stated_approach(cx, letters) or (None if is_rounded else _approach(cx, right, sides, letters))
    if approach is None:
        return None
    cx.doubt(Calculus.APPROXIMATION_MAY_BE_ROUGH())
    if INFINITY in walk(approach.point):
        return _ratio_tends_to_one(cx, sides, approach, conclude)
    written = [own for side in sides if (own := _order(side, approach))]
    is_on_both = all(mentions(side, approach.names) for side in sides)
    order = int(min(written, default=is_on_both))
    cx.assume(rf"\text{{to order {order} as }} {approach.spelled}")
    return to_order(cx, sides, approach, order, conclude)


def equivalence(cx: Context, left: Syntax, right: Syntax, conclude: Conclude) -> Problem | None:
    r"""f \sim g between formulas in a large n, or in a letter that is said to tend somewhere."""
    names = {name for name in cx.survey.names if isinstance(name.stem, s.Letter) and name.root not in ("e", r"\pi")}
    if len(names) != 1 or not all(names <= set(names_in(side)) for side in (left, right)):
        return None
    sides = [cx.read(left), cx.read(right)]
    letters = written_in(cx, *sides)
    large = [Approach((variable,), INFINITY) for name, variable in letters.items() if name.spelled in LARGE]
    approach = orders.stated_approach(cx, letters) or next(iter(large), None)
    if cx.dialect.gathered_facts:  # it may only mean the same order
        cx.doubt(Calculus.APPROXIMATION_MAY_BE_ROUGH())
    return _ratio_tends_to_one(cx, sides, approach, conclude) if approach else None


def _ratio_tends_to_one(cx: Context, sides: list[Expr], approach: Approach, conclude: Conclude) -> Problem:
    cx.assume(rf"\text{{the ratio tends to 1 as }} {approach.spelled}")
    (value,), setting = conclude([orders.limit_of(cx, arithmetic.divide(cx, *sides), approach)])
    return Problem(value, "=", ONE, setting)


def _approach(cx: Context, right: Syntax, sides: list[Expr], letters: dict[Name, t.Variable]) -> Approach | None:
    """The one that the form suggests, unless words such as "for large x" say otherwise.

    In "F for small x, and G for large x", either may be meant.
    """
    guess = _likeliest_approach(cx, right, sides, letters)
    said = [
        Approach((letters[name],), point)
        for wording, point in _POINTS.items()
        for name in wording.names_in(cx.scope)
        if name in letters
    ]
    if not said:
        return guess
    is_meant = guess is not None and any(x.point == guess.point and x.variables[0] in guess.variables for x in said)
    is_torn = len({own.variables for own in said}) < len(said)
    first = None if is_torn else next((own for own in said if _can_follow(sides, own)), None)
    return guess if guess and is_meant and (first is None or first.point == guess.point) else first


def _can_follow(sides: list[Expr], approach: Approach) -> bool:
    if approach.point == t.ZERO:
        return bool(_order(sides[1], approach)) or not mentions(sides[1], approach.names)
    return is_scalar(sides[0]) and is_scalar(approach.variables[0]) and not _has_data(sides) and t.ZERO not in sides


def _has_data(sides: list[Expr]) -> bool:
    return any(isinstance(x, t.Call) or (isinstance(x, t.Variable) and x.indices) for x in walk(*sides))


def _likeliest_approach(
    cx: Context, right: Syntax, sides: list[Expr], letters: dict[Name, t.Variable]
) -> Approach | None:
    if small := [variable for name, variable in letters.items() if is_small(name) and name.root != r"\eta"]:
        # Where they are only indices or parameters, nothing is expanded in them.
        approach = Approach(tuple(small))
        if not any(x.name in cx.attempt.counts for x in small):
            return approach
    offset = orders.offset_in(cx, right, letters)
    if offset and _order(sides[1], offset):
        return offset
    free = {
        name: x for name, x in letters.items() if name.root not in s.stems(*cx.survey.conditions) or _is_near(cx, name)
    }
    for name, variable in free.items():
        approach = Approach((variable,))
        is_usual = (name.stem.text in VARIABLES and not name.slots) or len(letters) == 1
        is_expanded = _order(sides[1], approach) and mentions(sides[0], approach.names)
        if is_usual and is_expanded and name.root not in LARGE and variable.name not in cx.attempt.counts:
            return approach
    large = [x for name, x in letters.items() if name.spelled in ("n", "N", "m") and is_scalar(sides[0])]
    return Approach((large[0],), INFINITY) if len(large) == 1 and not _has_data(sides) else None


def _is_near(cx: Context, name: Name) -> bool:
    """Whether the conditions on a letter only keep it near 0."""
    own = [condition for condition in cx.survey.conditions if name.root in s.stems(condition)]
    return all(
        s.Digits("0") in x.items or (x.signs[1] in ("<", r"\le") and name.root in s.stems(x.items[0])) for x in own
    )


def _order(side: Expr, approach: Approach) -> Fraction | None:
    """How far a polynomial is written out. A product of two expansions is no more exact than each of them."""
    found = approach.degrees(side)
    if not found or any(own < 0 or own % 1 for own in found):
        return None
    if isinstance(side, t.Multiply) and len(found) > 1:
        factors = [order for part in (side.left, side.right) if (order := _order(part, approach))]
        if len(factors) == 2 and not approach.degree(side.left) and not approach.degree(side.right):
            return min(factors)
    return max(found)
