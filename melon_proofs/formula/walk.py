"""Going through trees and rebuilding them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar, cast

from melon_proofs.formula.tree import SCALAR, Call, Expr, Node, Notation, Number, Variable

N = TypeVar("N", bound=Node)


def children(node: Node) -> list[Node]:
    """The parts that the node's value depends on: sizes too, but not the printed arguments of a Notation."""
    if isinstance(node, Number):
        return []
    if isinstance(node, Notation):
        return [node.meaning]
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
            pending.extend(reversed(children(node)))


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
