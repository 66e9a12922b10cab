"""Going through trees and rebuilding them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import attrgetter, is_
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
    t.Constant: lambda node: (),
    t.Transpose: lambda node: (node.operand,),
    t.Compare: attrgetter("left", "right"),
    t.Fold: lambda node: (node.index, node.over, node.body, *([node.where] if node.where else [])),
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
    """The node with `change` applied to each node directly inside it. Itself, if that changes none."""
    old = [getattr(node, field) for field in node.__match_args__]
    new = [_mapped(part, change) for part in old]
    return node if all(map(is_, old, new)) else type(node)(*new)


def _mapped(part: Any, change: Callable[[Any], Any]) -> Any:
    if not isinstance(part, tuple):
        return change(part) if hasattr(part, "__match_args__") else part
    if not part or part is SCALAR:
        return part
    new = tuple([_mapped(item, change) for item in part])
    return part if all(map(is_, part, new)) else new


def rewrite(root: N, rule: Callable[[Node], Node]) -> N:
    """Apply `rule` to every node, from the leaves up."""
    return cast(N, _Rewriting(rule).visit(root))


class _Rewriting:
    """A closure that calls itself would be a cycle, and keep both trees until the next collection of garbage."""

    def __init__(self, rule: Callable[[Node], Node]) -> None:
        self._rule = rule
        self._done: dict[int, Node] = {}

    def visit(self, node: Node) -> Node:
        if id(node) not in self._done:
            self._done[id(node)] = self._rule(map_parts(node, self.visit))
        return self._done[id(node)]


def substitute(root: N, values: Mapping[Any, Expr]) -> N:
    """Replace whole nodes, usually variables. Serial numbers keep a bound variable from being captured."""
    kinds = tuple({type(key) for key in values})
    return rewrite(root, lambda node: values.get(node, node) if isinstance(node, kinds) else node)


def without_notation(root: N) -> N:
    return rewrite(root, lambda node: node.meaning if isinstance(node, Notation) else node)


def unknown_names(*roots: Node) -> list[str]:
    """The names of the free variables, families and functions, in reading order."""
    return list({node.name: None for node in walk(*roots) if isinstance(node, (Variable, Call))})
