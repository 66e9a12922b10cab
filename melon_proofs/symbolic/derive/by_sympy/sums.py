"""Nested sums, line by line: move each inward to the factors that depend on it, then do the innermost."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import reduce
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By

Around = tuple[t.Fold, ...]
Close = Callable[[t.Fold, Around], t.Expr | None]  # the value of a fold inside others, with no sum left in it


def sum_lines(expr: t.Expr, close: Close) -> Iterator[tuple[Reason, t.Expr]]:
    """Each line is equal to the one before. There are none unless some sum can be done."""
    while True:
        for outer_first in (True, False):
            moved = _moved_inward(expr, outer_first)
            done = _innermost_done(moved, close, ())
            if done != moved:
                break
        else:
            return
        if moved != expr:
            yield By.SUMS_MOVED_INWARD(), moved
        yield By.INNERMOST_SUM(), (expr := done)


def _mentions(node: t.Node | None, index: t.Bound) -> bool:
    return node is not None and any(part == index for part in walk(node) if isinstance(part, t.Bound))


def _factors(expr: t.Expr) -> list[t.Expr]:
    if isinstance(expr, t.Multiply) and is_scalar(expr.left) and is_scalar(expr.right):
        return [*_factors(expr.left), *_factors(expr.right)]
    return [expr]


def _product(factors: list[t.Expr]) -> t.Expr:
    """Sums come last, since each reaches to the end of the product."""
    kept = sorted((factor for factor in factors if factor != t.ONE), key=lambda factor: isinstance(factor, t.Fold))
    return reduce(t.Multiply, kept) if kept else t.ONE


def _moved_inward(node: Any, outer_first: bool) -> Any:
    if isinstance(node, t.Notation | t.Variable):
        return node
    node = map_parts(node, lambda part: _moved_inward(part, outer_first))
    if _is_sum(node):
        return _pushed(node, _factors(node.body), outer_first)
    return _product(_factors(node)) if isinstance(node, t.Multiply) and is_scalar(node) else node


def _is_sum(node: t.Node) -> bool:
    return isinstance(node, t.Fold) and node.operation == "sum" and is_scalar(node)


def _pushed(fold: t.Fold, factors: list[t.Expr], may_swap: bool) -> t.Expr:
    outside = [factor for factor in factors if not _mentions(factor, fold.index)]
    match [factor for factor in factors if _mentions(factor, fold.index)]:
        case [*others, t.Fold() as inner] if may_swap and _is_sum(inner) and _is_worth_swapping(fold, others, inner):
            swapped = _pushed(fold, [*others, *_factors(inner.body)], may_swap)
            return _product([*outside, *_factors(_pushed(inner, _factors(swapped), may_swap=False))])
        case inside:
            return _product([*outside, replace(fold, body=_product(inside))])


def _is_worth_swapping(outer: t.Fold, others: list[t.Expr], inner: t.Fold) -> bool:
    """The outer sum goes inside only if it has no factor of its own and the inner range does not depend on it."""
    return not others and not _mentions(inner.over, outer.index) and not _mentions(inner.where, outer.index)


def _innermost_done(node: Any, close: Close, around: Around) -> Any:
    if isinstance(node, t.Notation | t.Variable):
        return node
    if not isinstance(node, t.Fold):
        done = map_parts(node, lambda part: _innermost_done(part, close, around))
        return _product(_factors(done)) if done != node and isinstance(done, t.Multiply) and is_scalar(done) else done
    body = _innermost_done(node.body, close, (*around, node))
    if body != node.body:
        return replace(node, body=body)
    return (close(node, around) if is_scalar(node) else None) or node
