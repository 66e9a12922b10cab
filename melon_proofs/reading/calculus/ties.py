"""Equations such as p + q = 1, which tie one letter to another. A total derivative follows them."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant
from melon_proofs.reading.calculus.leibniz import By, D, derivatives_in
from melon_proofs.reading.calculus.letters import peers_of
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import is_binder, names_in
from melon_proofs.reasons.calculus import Calculus


def ties_on(cx: Context, name: Name) -> list[s.Related]:
    """The equations that tie the name to others. In notes, one that is not `= 1` or the like is often only solved."""
    ties = [
        condition
        for condition in cx.survey.conditions
        if condition.signs == ("", "=") and name in names_in(condition) and not any(derivatives_in(condition))
        if not any(map(is_binder, s.descend(condition))) and not set(names_in(condition)) & cx.survey.calls.keys()
    ]
    return [tie for tie in ties if not cx.dialect.gathered_facts or constant(tie.items[1])]


def are_tied(cx: Context, first: Name, second: Name) -> bool:
    return any(first in names_in(tie) for tie in ties_on(cx, second))


def gap_of(cx: Context, tie: s.Related) -> Expr:
    outside = replace(cx, bindings={})
    compared = outside.comparison(outside.read(tie.items[0]), "=", outside.read(tie.items[1]))
    return t.subtract(compared.left, compared.right)


def hold_fixed(cx: Context, unknown: str, variable: str) -> None:
    cx.assume(rf"\frac{{\partial {unknown}}}{{\partial {variable}}} = 0")


def along_tie(cx: Context, by: By, value: Expr, variable: Expr) -> Expr | None:
    """The derivative of the value, if it follows a tie. Otherwise the tied letters are listed as held fixed."""
    name = by.name
    if name is None or not isinstance(variable, t.Variable) or not is_scalar(variable):
        return None
    ties = ties_on(cx, name)
    if not ties:
        return None
    gaps = [gap_of(cx, tie) for tie in ties]
    tied = [other for other in _numbers(*gaps) if other != variable]
    others = [other for other in cx.survey.names if other != name and any(other in names_in(tie) for tie in ties)]
    is_system = any(tie not in ties for other in others for tie in ties_on(cx, other)) or len(ties) > 1
    moving = [other for other in tied if other in walk(value)]
    peers = {s.spell(peer) for peer in peers_of(name.stem)}
    following = [other for other in moving if other.name in peers] or moving
    # An equation such as 2ax + b = 0 only says where the derivative is taken.
    is_implicit = isinstance(value, t.Variable) and bool(moving)  # nobody asks for a derivative that is plainly 0
    is_curve = any(constant(tie.items[1]) for tie in ties) or any(other.name in peers for other in moving)
    is_likely = is_implicit or (by.sign == D and is_curve)
    can_follow = len(following) == 1 and not is_system and is_scalar(gaps[0])
    if is_likely and not can_follow and (moving or (is_system and set(unknown_names(value)) - {variable.name})):
        raise NoMeaning(Calculus.TIES_UNCLEAR(name=name.spelled))
    if not moving:
        return None
    follows = is_likely or (can_follow and bool(cx.choose("follows a tie")))
    for other in (other for other in tied if other not in following) if follows else moving:
        hold_fixed(cx, to_latex(other), name.spelled)
    if not follows:
        return None
    if following != moving:
        cx.doubt(Calculus.TIES_UNCLEAR(name=name.spelled))
    rate = t.Negate(t.Divide(t.Derivative(gaps[0], variable), t.Derivative(gaps[0], following[0])))
    shown = t.Notation(r"\frac{d #}{d #}", (following[0], variable), rate)
    return t.Add((t.Derivative(value, variable), t.Multiply(t.Derivative(value, following[0]), shown)))


def along_definition(cx: Context, by: By, value: Expr, variable: t.Bound, point: Expr) -> Expr | None:
    """Given y = e^x, x moves with y. `variable` stands for y in the value, and `point` is its definition."""
    inside = _numbers(point)
    shared = [other for other in inside if other in walk(value)]
    if not shared or not is_scalar(variable):
        return None
    is_inverse = isinstance(value, t.Variable)
    is_only = len(unknown_names(point)) == 1 and not any(isinstance(node, t.Bound) for node in walk(point))
    is_peer = by.name is not None and shared[0].name in map(s.spell, peers_of(by.name.stem))
    is_likely = by.sign == D and is_peer and not cx.dialect.gathered_facts  # else it may only name a point
    if is_inverse or (is_only and (is_likely or cx.choose("follows a tie"))):
        return through(substitute(value, {variable: point}), point, shared[0])
    for other in shared:
        hold_fixed(cx, to_latex(other), variable.name)
    return None


def by_expression(value: Expr, point: Expr) -> Expr | None:
    r"""The derivative by \sigma^2 or \ln x, which moves with its one letter."""
    inside = _numbers(point)
    is_simple = is_scalar(point) and len(inside) == len(unknown_names(point)) == 1
    return through(value, point, inside[0]) if is_simple and inside[0] in walk(value) else None


def through(value: Expr, point: Expr, letter: t.Variable) -> Expr:
    return t.Divide(t.Derivative(value, letter), t.Derivative(point, letter))


def _numbers(*roots: Expr) -> list[t.Variable]:
    found = (node for node in walk(*roots) if isinstance(node, t.Variable) and is_scalar(node) and not node.indices)
    return list(dict.fromkeys(found))
