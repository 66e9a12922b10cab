"""Comparing sums term by term, as they are written."""

from collections.abc import Callable, Iterator
from functools import partial

import sympy as sp

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import Sym, is_sum
from melon_proofs.symbolic.normal import signs
from melon_proofs.symbolic.normal.polynomials import Poly
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.tactics.attempts import succeeds

Goal = Callable[[Reader, Sym], bool]  # that the value is 0, or that it is not negative


def term_by_term(reader: Reader, value: Sym, goal: Goal) -> bool:
    """Whether the goal holds of what stands outside the sums, and of what stands inside those of each range."""
    terms = list(_terms(value, sp.S.One))
    index = reader.lowering.fresh()  # a weight may hold a sum over the old one
    folds = [
        n.summed(index, part.args[2], weight * part.args[3].xreplace({part.args[1]: index}))
        for weight, part in terms
        if is_sum(part) and part.args[3] != 0
    ]
    rest = sp.Add(*(weight * part for weight, part in terms if not is_sum(part)))
    variants = dict.fromkeys([tuple(folds), tuple(_ending_together(fold, folds) for fold in folds)])
    return bool(folds) and any(
        succeeds(reader.context, partial(_by_range, reader, own, rest, goal)) for own in variants
    )


def _by_range(reader: Reader, folds: tuple[Sym, ...], rest: Sym, goal: Goal) -> bool:
    groups: dict[tuple[Poly, ...], list[Sym]] = {}
    for piece in (piece for fold in folds for piece in _cut(reader, fold, folds)):
        _, index, span, body = piece.args
        if isinstance(span, n.Between) and span.args[0] == span.args[1]:
            rest += body.xreplace({index: span.args[0]})
        else:
            groups.setdefault(reader.over(((index, span),))[0][0].args, []).append(piece)

    def holds_of(group: list[Sym]) -> bool:
        _, index, span, _ = group[0].args
        body = sp.Add(*(fold.args[3] for fold in group))
        inside = reader.over(((index, span),))[1]
        return succeeds(reader.context, partial(goal, inside, body)) or term_by_term(inside, body, goal)

    return goal(reader, rest) and all(map(holds_of, groups.values()))


def _terms(expr: Sym, weight: Sym) -> Iterator[tuple[Sym, Sym]]:
    holders = [part for part in sp.Mul.make_args(expr) if is_sum(part) or (part.is_Add and part.has(n.Folded))]
    if expr.is_Add:
        for part in expr.args:
            yield from _terms(part, weight)
    elif expr.is_Mul and len(holders) == 1:
        yield from _terms(holders[0], weight * sp.Mul(*(factor for factor in expr.args if factor != holders[0])))
    else:
        yield weight, expr


def _ranges(folds: list[Sym] | tuple[Sym, ...]) -> list[tuple[Sym, Sym]]:
    return [fold.args[2].args for fold in folds if isinstance(fold.args[2], n.Between)]


def _ending_together(fold: Sym, folds: list[Sym]) -> Sym:
    """The sum shifted to end where the last of those near it ends."""
    _, index, _, body = fold.args
    for low, high in _ranges([fold]):
        if shift := max(end - high for _, end in _ranges(folds) if (end - high).is_Integer):
            return n.Folded(*fold.args[:2], n.Between(low + shift, high + shift), body.xreplace({index: index - shift}))
    return fold


def _cut(reader: Reader, fold: Sym, folds: tuple[Sym, ...]) -> list[Sym]:
    """The sum in pieces, cut wherever another range is known to begin or end within its own."""
    for low, high in _ranges([fold]):
        for cut in (cut for start, end in _ranges(folds) for cut in (start - 1, end) if cut not in (low - 1, high)):
            margins = [reader.read(margin) for margin in (cut - low + 1, high - cut)]
            if all(margin and signs.is_nonnegative(reader.context, margin) for margin in margins):
                halves = [
                    n.Folded(*fold.args[:2], n.Between(*ends), fold.args[3]) for ends in ((low, cut), (cut + 1, high))
                ]
                return [piece for half in halves for piece in _cut(reader, half, folds)]
    return [fold]
