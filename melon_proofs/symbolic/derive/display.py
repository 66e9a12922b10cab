"""Lines as a textbook sets them. Only the print changes: each part still means what it meant."""

from typing import Any, Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import map_parts, walk
from melon_proofs.symbolic.derive.algebra.entrywise import as_vector
from melon_proofs.symbolic.derive.algebra.parts import put
from melon_proofs.symbolic.from_sympy.sets import with_sets

_NEVER_FUNCTIONS = {*"abcekmnNxXAw", r"\alpha", r"\beta", r"\lambda", r"\eta"}


class Ends(t.Notation):
    """[F] from a to b: the change of an antiderivative."""

    @classmethod
    def of(cls, primitive: Expr, x: t.Bound, low: Expr, high: Expr) -> "Ends":
        def at(end: Expr, side: Literal["+", "-"]) -> Expr:
            edges = (node for node in walk(primitive) if isinstance(node, t.Function) and node.name == "ln")
            is_improper = t.INFINITY in walk(end) or (end == t.ZERO and any(x in walk(node) for node in edges))
            value: Expr = cls.approached(primitive, x, end, side) if is_improper else put(primitive, x, end)
            return value

        return cls(r"\left[#\right]_{# = #}^{#}", (primitive, x, low, high), t.subtract(at(high, "-"), at(low, "+")))

    @staticmethod
    def approached(primitive: Expr, x: t.Bound, end: Expr, side: Any) -> t.Limit:
        return t.Limit(primitive, x, end, None if t.INFINITY in walk(end) else side)

    @property
    def parts(self) -> tuple[Expr, t.Bound, Expr, Expr]:
        primitive, x, low, high = self.arguments
        assert isinstance(x, t.Bound)
        return primitive, x, low, high


class Total(t.Notation):
    """A derivative that follows a tie such as p + q = 1. It means the sum of two partial ones."""

    @classmethod
    def of(cls, node: t.Node) -> "Total | None":
        match node:
            case t.Add((t.Derivative(body, x), t.Multiply(t.Derivative(same), t.Notation()))) if body == same:
                return cls(r"\frac{d}{d#}\left(#\right)", (x, body), node)
        return None


def is_indefinite(node: t.Node) -> bool:
    return isinstance(node, t.Integral) and node.high == node.variable


def displayed(node: Any, d: str = r"\partial") -> Any:
    """`d` is the sign of a derivative by a number."""
    if isinstance(node, Ends | Total):
        return t.Notation(node.template, tuple(displayed(part, d) for part in node.arguments), node.meaning)
    if isinstance(node, t.Notation | t.Variable | t.Bound | t.Number):
        return node
    if isinstance(node, t.Table) and node.shape[1] == t.ONE and (vector := as_vector(node.body, node.row)):
        return t.Notation("#", (displayed(vector),), node)
    inner = map_parts(node, lambda part: displayed(part, d))
    match inner:
        case t.Entry(t.Variable(name, (), (_, columns)), row, column) if "_" not in name and "^" not in name:
            place = (row,) if columns == t.ONE else (row, column)
            return t.Notation(f"{name}_{{{'#' * len(place)}}}", place, node)
        case t.Derivative(body, variable, None):
            return t.Notation(_operator(node, d) + r"\left(#\right)", (variable, body), node)
        case t.Integral(body, variable) if is_indefinite(node):
            slot = r"\left(#\right)" if isinstance(body, t.Add | t.Negate) else "{#}"
            return t.Notation(rf"\int {slot} \, \mathrm{{d}}{variable.name}", (body,), node)
        case t.Multiply(t.Multiply(_, last) as left, right) if is_scalar(left) and not is_scalar(last):
            return t.Multiply(_bracketed(left), right)
        case t.Multiply(left, right) if _is_plainly_a_factor(left, right):
            return t.Multiply(left, t.Notation(" #", (right,), right))  # the space keeps a dot from being printed
        case t.Power(t.Function("sin" | "cos" | "tan" | "sinh" | "cosh" | "tanh" as name, (u,)), t.Number() as n):
            return t.Notation(rf"\{name}^{{{to_latex(n)}}}\left(#\right)", (u,), node)
    return inner


def printed(node: t.Node, d: str = "d") -> str:
    return to_latex(with_sets(displayed(node, d))).replace("  ", " ")


def _is_plainly_a_factor(left: Expr, right: Expr) -> bool:
    """Whether nobody would take the bracket in n(n + 1) for the argument of a function."""
    last = left.right if isinstance(left, t.Multiply) else left
    name, bracket = (part.base if isinstance(part, t.Power) else part for part in (last, right))
    if not isinstance(bracket, t.Add) or not isinstance(name, t.Variable | t.Bound | t.Constant):
        return False
    return not is_scalar(name) or name in walk(bracket) or name.name in _NEVER_FUNCTIONS


def _operator(derivative: t.Derivative, d: str) -> str:
    if is_scalar(derivative.variable):
        return rf"\frac{{{d}}}{{{d}#}}"
    is_gradient = is_scalar(derivative.body) and shape_of(derivative.variable) == shape_of(derivative)
    return r"\nabla_{#}" if is_gradient else r"\frac{\partial}{\partial #}"


def _bracketed(expr: Expr) -> Expr:
    return t.Notation("(#)", (expr,), expr)
