"""Going through trees and rebuilding them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any, TypeVar, cast

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import SCALAR, Call, Expr, Node, Notation, Variable

N = TypeVar("N", bound=Node)


# Most nodes are of these kinds, and going through the fields of each would dominate the time to check a note.
_PARTS: dict[type, Callable[[Any], Sequence[Node]]] = {
    t.Number: lambda node: (),
    t.Variable: lambda node: node.indices if node.shape is SCALAR else (*node.indices, *node.shape),
    t.Bound: lambda node: () if node.shape is SCALAR else node.shape,
    t.Notation: lambda node: (node.meaning,),
    t.Add: attrgetter("terms"),
    t.Negate: lambda node: (node.operand,),
    t.Function: attrgetter("arguments"),
    **{kind: attrgetter(*kind.__match_args__) for kind in (t.Multiply, t.Divide, t.Power, t.Entry, t.Range)},
}


def children(node: Node) -> Sequence[Node]:
    """The parts that the node's value depends on: sizes too, but not the printed arguments of a Notation."""
    return _PARTS.get(type(node), _nodes_in_fields)(node)


def _nodes_in_fields(node: Node) -> list[Node]:
    found: list[Node] = []
    pending = [getattr(node, field) for field in reversed(node.__match_args__)]
    while pending:
        part = pending.pop()
        if isinstance(part, tuple):
            pending.extend(() if part is SCALAR else reversed(part))
        elif hasattr(part, "__match_args__"):
            found.append(part)
    return found


def walk(*roots: Node) -> Iterator[Node]:
    """Every node in reading order. A subtree that is shared comes once."""
    seen: set[int] = set()
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        if id(node) not in seen:
            seen.add(id(node))
            yield node
            pending += children(node)[::-1]


def map_parts(node: N, change: Callable[[Any], Any]) -> N:
    """The node with `change` applied to each node directly inside it."""

    def apply(part: Any) -> Any:
        if part is SCALAR:
            return part
        if isinstance(part, tuple):
            return tuple(apply(item) for item in part)
        return change(part) if hasattr(part, "__match_args__") else part

    return type(node)(*(apply(getattr(node, field)) for field in node.__match_args__))


def rewrite(root: N, rule: Callable[[Node], Node]) -> N:
    """Apply `rule` to every node, from the leaves up."""
    done: dict[int, Node] = {}

    def visit(node: Node) -> Node:
        if id(node) not in done:
            done[id(node)] = rule(map_parts(node, visit))
        return done[id(node)]

    return cast(N, visit(root))


def substitute(root: N, values: Mapping[Any, Expr]) -> N:
    """Replace whole nodes, usually variables. Serial numbers keep a bound variable from being captured."""
    kinds = tuple({type(key) for key in values})
    return rewrite(root, lambda node: values.get(node, node) if isinstance(node, kinds) else node)


def without_notation(root: N) -> N:
    return rewrite(root, lambda node: node.meaning if isinstance(node, Notation) else node)


def unknown_names(*roots: Node) -> list[str]:
    """The names of the free variables, families and functions, in reading order."""
    return list(dict.fromkeys(node.name for node in walk(*roots) if isinstance(node, Variable | Call)))
