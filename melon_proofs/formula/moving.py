"""A tree with its unknowns moved: to another point, along a line, or one quantity alone."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import count
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, SCALAR, ZERO, Expr, Node, Shape
from melon_proofs.formula.walk import N, rewrite, walk

Move: TypeAlias = Callable[[t.Variable], Expr]
_ROW, _COLUMN = t.Bound("i", -2), t.Bound("j", -2)  # reading gives no such serial


def filled(shape: Shape, value: Expr) -> Expr:
    return value if shape == SCALAR else t.Table(_ROW, _COLUMN, shape, value)


def new_bounds(name: str, *roots: Node, shape: Shape = SCALAR) -> Iterator[t.Bound]:
    """Variables that nothing in these trees can capture. Their serials are negative, unlike those of reading."""
    lowest = min((node.serial for node in walk(*roots) if isinstance(node, t.Bound)), default=0)
    return (t.Bound(name, serial, shape) for serial in count(min(lowest, _ROW.serial) - 1, -1))


def nudged(root: N, quantity: Expr, change: Expr) -> N:
    """`change` is added to a named quantity wherever it stands. The other members of its family stay."""
    if isinstance(quantity, t.Entry):
        shape = shape_of(quantity.matrix)
        axes = zip((_ROW, _COLUMN), (quantity.row, quantity.column), shape, strict=True)
        place = t.And(tuple(t.Compare(axis, "=", index) for axis, index, size in axes if size != ONE))
        return nudged(root, quantity.matrix, filled(shape, t.Multiply(t.Indicator(place), change)))

    def rule(node: Node) -> Node:
        if not isinstance(node, t.Expr) or (tests := _same_member(node, quantity)) is None:
            return node
        added = t.Multiply(t.Indicator(t.And(tests)), change) if tests else change
        if isinstance(node, t.Notation):
            return replace(node, meaning=t.Add((node.meaning, added)))
        return t.Add((node, added))

    return rewrite(root, rule)


def _same_member(node: Expr, quantity: Expr) -> tuple[t.Condition, ...] | None:
    """The equations between indices under which the node is the quantity. None if it never is."""
    match node, quantity:
        case (
            (t.Variable(name, own), t.Variable(other, wanted))
            | (t.Call(name, own), t.Call(other, wanted))
            | (t.Notation(name, own), t.Notation(other, wanted))
        ) if name == other:
            tests: tuple[t.Condition, ...] = ()
            for mine, theirs in zip(own, wanted, strict=True):
                inner = () if mine == theirs else _same_member(mine, theirs)
                if inner is None and not (is_scalar(mine) and is_scalar(theirs)):
                    return None
                tests += (t.Compare(mine, "=", theirs),) if inner is None else inner
            return tests
    return () if isinstance(node, t.Bound) and node == quantity else None


def moved(root: N, names: Collection[str], move: Move) -> N:
    """`move` of each of these unknowns in its place. A derivative by one of them is taken at the new point."""
    bounds = new_bounds("t", root)

    def unpinned(node: Node) -> Node:
        if not isinstance(node, t.Derivative) or node.at is not None:
            return node
        whole = node.variable.matrix if isinstance(node.variable, t.Entry) else node.variable
        if not isinstance(whole, t.Variable) or whole.name not in names:
            return node
        step = replace(next(bounds), shape=shape_of(node.variable))
        return t.Derivative(nudged(node.body, node.variable, step), step, filled(step.shape, ZERO))

    def rule(node: Node) -> Node:
        return move(node) if isinstance(node, t.Variable) and node.name in names else node

    return rewrite(rewrite(root, unpinned), rule)


def derivative_along(value: Expr, names: Collection[str], direction: Move, order: int = 1) -> Expr:
    """The derivative at t = 0 of the value, as each of these unknowns moves by t times its direction."""
    steps = [direction(node) for node in walk(value) if isinstance(node, t.Variable) and node.name in names]
    time = next(new_bounds("s", value, *steps))
    path = moved(value, names, lambda variable: t.Add((variable, t.Multiply(time, direction(variable)))))
    return derivative_at_zero(path, time, order)


def derivative_at_zero(path: Expr, time: t.Bound, order: int) -> Expr:
    bounds = new_bounds(time.name, path, time)
    for _ in range(order):
        outer = next(bounds)
        path, time = t.Derivative(path, time, outer), outer
    return rewrite(path, lambda node: ZERO if isinstance(node, t.Bound) and node == time else node)


def mentions(root: Node, names: Collection[str]) -> bool:
    return any(isinstance(node, t.Variable | t.Call) and node.name in names for node in walk(root))
