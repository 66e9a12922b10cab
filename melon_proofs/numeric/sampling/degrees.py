"""How a tree depends on some unknowns, which tells the sampler what is worth trying on a condition."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import children

HIGHER = 2  # any degree above 1, or no polynomial at all


def degree_in(root: t.Node, names: frozenset[str]) -> int:
    """0 if the unknowns do not occur, 1 if it is affine in them together, else HIGHER."""
    known: dict[int, int] = {}

    def degree(node: t.Node) -> int:
        if id(node) not in known:
            known[id(node)] = min(computed(node), HIGHER)
        return known[id(node)]

    def computed(node: t.Node) -> int:
        match node:
            case t.Multiply(left, right):
                return degree(left) + degree(right)
            case t.Divide(top, bottom):
                return degree(top) + HIGHER * degree(bottom)
            case t.Derivative(body, variable) if degree(variable):
                return min(degree(body), 1)  # a guess: it is usually a square that is differentiated
            case t.Function("trace", (matrix,)):
                return degree(matrix)
        inside = max(map(degree, children(node)), default=0)
        if isinstance(node, t.Variable | t.Call):
            return HIGHER * inside + (node.name in names)
        is_curved = isinstance(node, t.Power | t.Function | t.Indicator) or getattr(node, "operation", "sum") != "sum"
        return HIGHER * inside if is_curved else inside

    return degree(root)
