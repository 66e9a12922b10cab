"""Limits."""

from typing import Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.parts import Part

_SIDES: tuple[Literal["+", "-"], ...] = ("+", "-")
_PERIODIC = ("sin", "cos", "tan", "floor", "ceiling")


def limit(cx: Context, operator: s.Script, body: Syntax) -> Expr:
    approach, *provisos = s.listed(operator.lower or s.NOTHING)
    match approach:
        case s.Related((letter, approached), ("", r"\to")) if name := name_of(letter):
            target, side = target_and_side(approached)
        case _:
            raise NoMeaning(Calculus.LIMIT_WITHOUT_TARGET())
    if any(not isinstance(proviso, s.Related) or name.root in s.stems(proviso) for proviso in provisos):
        raise NoMeaning(Calculus.LIMIT_WITHOUT_TARGET())
    for proviso in provisos:
        cx.require(cx.condition(proviso))
        cx.assume(s.spell(proviso))
    point = arithmetic.scalar(cx, cx.read(target), Part.LIMIT_POINT())
    if name.is_bold:
        raise NoMeaning(Calculus.LIMIT_OF_VECTOR())
    declaration = cx.scope.declaration_of(name)
    whole = point == t.INFINITY and (declaration.domain.whole if declaration else _is_counter(name, body))
    variable = cx.bound(name.spelled, t.Range(ONE, t.INFINITY) if whole else None)
    value = cx.binding(name.spelled, variable).read(body)
    if variable not in walk(value) and unknown_names(value):
        raise NoMeaning(Calculus.LIMIT_DEPENDENCE_NOT_WRITTEN(name=name.spelled))
    if whole and not declaration and any(isinstance(x, t.Function) and x.name in _PERIODIC for x in walk(value)):
        cx.assume(rf"{name.spelled} \in \mathbb{{N}}")
    if side is None and point == t.ZERO and _is_positive(cx, name):
        side = "+"
    return t.Limit(value, variable, point, side, whole)


def target_and_side(target: Syntax) -> tuple[Syntax, Literal["+", "-"] | None]:
    for side in _SIDES:
        if isinstance(target, s.Script) and target.upper == s.Sign(side):
            return (s.Script(target.base, target.lower) if target.lower else target.base), side
        if isinstance(target, s.Run) and target.items[-1] == s.Sign(side):
            return s.run_of(target.items[:-1]), side
    return target, None


def _is_counter(name: Name, body: Syntax) -> bool:
    """Whether the letter is usually whole, or is a subscript or the upper limit of a sum."""
    scripts = [node for node in s.descend(body) if isinstance(node, s.Script)]
    limits = [node.upper for node in scripts if node.upper and s.base_of(node) == s.Sign(r"\sum")]
    subscripts = [node.lower for node in scripts if node.lower and isinstance(node.base, s.Letter)]
    return name.root in {"n", "m", "k", "N"} | s.stems(*limits, *subscripts)


def _is_positive(cx: Context, name: Name) -> bool:
    zero = s.Digits("0")
    stated = [s.Related((name.syntax, zero), ("", ">")), s.Related((zero, name.syntax), ("", "<"))]
    return any(condition in cx.scope.conditions for condition in stated)
