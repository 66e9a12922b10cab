"""What the sums of a goal show as they are written, and no longer show once they are multiplied out."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations

import sympy as sp

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.lowering import Lowering
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal import signs, substitution
from melon_proofs.symbolic.normal.assuming import assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Poly, of
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.places import Statement
from melon_proofs.symbolic.tactics.attempts import allowance

MOST_SUMS = 8
Spans = tuple[tuple[Sym, Sym], ...]


def with_signs_of_sums(context: Context, lowering: Lowering, goal: Statement) -> Context:
    """Adds that sums of squares and the like are not negative, and the Cauchy-Schwarz inequalities among them."""
    if goal.relation == "=" and not goal.value.has(n.Absolute, sp.Abs, n.IsPositive):
        if all(power.exp.is_Integer for power in goal.value.atoms(sp.Pow)):
            return context
    with suppress(OutOfReach), allowance(context):
        for fact in list(_facts(context, lowering, goal)):
            context = assume(context, fact)
    return context


def _facts(context: Context, lowering: Lowering, goal: Statement) -> Iterator[Fact]:
    reader = Reader(context, lowering)
    free = [index for index, _ in goal.indices]
    written = [part for part in dict.fromkeys(_outermost(goal.value)) if not part.has(*free)][:MOST_SUMS]
    bodies: dict[tuple[object, ...], list[tuple[Poly, Poly, bool]]] = {}
    shared = {}
    for part in written:
        spans, body = _nest(part)
        variables, inside = reader.over(spans)
        summand = inside.read(body)
        signed = _is_evidently_nonnegative(inside, body) or signs.is_nonnegative(context, summand)
        if signed:
            yield Fact(">=", reader.read(part))
        if not any(variable.mentions([other]) for other, variable in combinations(variables, 2)):
            key = tuple(variable.args for variable in variables)
            names = dict(zip(variables, map(of, shared.setdefault(key, variables)), strict=True))
            bodies.setdefault(key, []).append(
                (reader.read(part), substitution.substitute(context, summand, names), signed)
            )
    for alike in bodies.values() if goal.relation != "=" else []:
        for (first, a, _), (second, b, _) in combinations([own for own in alike if own[2]], 2):
            for cross, c, _ in alike:
                if c not in (a, b) and c * c == a * b:
                    context.cite("cauchy-schwarz")
                    yield Fact(">=", first * second - cross * cross)


def _is_sum(expr: Sym) -> bool:
    return isinstance(expr, n.Folded) and expr.args[0].name == "sum"


def _outermost(expr: Sym) -> Iterator[Sym]:
    if _is_sum(expr):
        yield expr
    elif not isinstance(expr, n.Folded | n.Grid | n.Opaque | n.Guarded):
        for part in expr.args:
            yield from _outermost(part)


def _nest(expr: Sym) -> tuple[Spans, Sym]:
    spans: Spans = ()
    while _is_sum(expr):
        spans, expr = (*spans, expr.args[1:3]), expr.args[3]
    return spans, expr


def _is_evidently_nonnegative(reader: Reader, expr: Sym) -> bool:
    if expr.is_Pow and expr.exp.is_even:
        return True
    if _is_sum(expr):
        spans, body = _nest(expr)
        return _is_evidently_nonnegative(reader.over(spans)[1], body)
    if (expr.is_Add or expr.is_Mul) and all(_is_evidently_nonnegative(reader, part) for part in expr.args):
        return True
    return signs.is_nonnegative(reader.context, reader.read(expr))
