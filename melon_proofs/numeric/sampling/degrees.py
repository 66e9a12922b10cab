"""How a tree depends on some unknowns, which tells the sampler what is worth trying on a condition."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import children

HIGHER = 2  # any degree above 1, or no polynomial at all


def degree_in(root: t.Node, names: frozenset[str]) -> int:
    """0 if the unknowns do not occur, 1 if it is affine in them together, else HIGHER."""
    return _Degrees(names).of(root)


class _Degrees:
    def __init__(self, names: frozenset[str]) -> None:
        self._names = names
        self._known: dict[int, int] = {}

    def of(self, node: t.Node) -> int:
        degree = self._known.get(id(node))
        if degree is None:
            degree = self._known[id(node)] = min(self._computed(node), HIGHER)
        return degree

    def _computed(self, node: t.Node) -> int:
        match node:
            case t.Variable() | t.Call():
                return HIGHER * any(map(self.of, children(node))) + (node.name in self._names)
            case t.Multiply():
                return self.of(node.left) + self.of(node.right)
            case t.Divide():
                return self.of(node.numerator) + HIGHER * self.of(node.denominator)
            case t.Derivative(body, variable) if self.of(variable):
                return min(self.of(body), 1)  # a guess: it is usually a square that is differentiated
            case t.Function("trace", (matrix,)):
                return self.of(matrix)
        inside = max(map(self.of, children(node)), default=0)
        is_curved = isinstance(node, t.Power | t.Function | t.Indicator) or getattr(node, "operation", "sum") != "sum"
        return HIGHER * inside if is_curved else inside
