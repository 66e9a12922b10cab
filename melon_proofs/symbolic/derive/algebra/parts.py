"""Questions about the parts of an expression."""

from collections.abc import Iterator
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting, Symbol
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, TWO, Expr
from melon_proofs.formula.walk import children, map_parts, walk
from melon_proofs.symbolic.derive.algebra.terms import E, neat, negated, over, plus, power


def depends(node: t.Node, variable: Expr) -> bool:
    """Whether it may change with the variable. One member of a family may be another, unless numbers part them."""
    if isinstance(variable, t.Entry):
        return depends(node, variable.matrix)
    if isinstance(variable, t.Bound):
        if isinstance(node, t.Bound) or _binds(node, variable):
            return node == variable
        return any(depends(part, variable) for part in children(node))
    assert isinstance(variable, t.Variable)
    return any(
        isinstance(part, t.Variable)
        and part.name == variable.name
        and not any(
            isinstance(a, t.Number) and isinstance(b, t.Number) and a != b
            for a, b in zip(part.indices, variable.indices, strict=True)
        )
        for part in walk(node)
    )


def put(node: Any, old: Expr, new: Expr) -> Any:
    """With `new` in the place of `old`, except under a binder of `old` itself."""

    def visit(part: Any) -> Any:
        return new if part == old else part if _binds(part, old) else map_parts(part, visit)

    return neat(visit(node))


def _binds(node: t.Node, variable: Expr) -> bool:
    match node:
        case t.Fold(index=own) | t.Limit(variable=own):
            return own == variable
        case t.Integral(_, own, _, high):
            return own == variable != high  # an integral with no limits ends at its own variable
    return False


def written(node: t.Node) -> Iterator[t.Node]:
    """The nodes that are printed."""
    yield node
    parts = node.arguments if isinstance(node, t.Notation) else node.indices if isinstance(node, t.Variable) else None
    for part in () if isinstance(node, t.Bound) else children(node) if parts is None else parts:
        yield from written(part)


def made_up(expr: Expr, setting: Setting) -> list[Symbol]:
    """The unknowns that it would show, though the user never wrote them."""
    symbols = (setting.unknowns.get(node.name) for node in written(expr) if isinstance(node, t.Variable | t.Call))
    return [symbol for symbol in symbols if symbol and not symbol.written]


def size(expr: Expr) -> int:
    """How many letters, numbers and names of functions a reader sees."""
    return sum(
        not isinstance(n, t.Add | t.Negate | t.Multiply | t.Divide | t.Power | t.Transpose) for n in written(expr)
    )


def exponent_of(expr: Expr) -> Expr | None:
    """The u of e^u, however it is written."""
    match expr:
        case t.Function("exp", (exponent,)) | t.Power(t.Constant("e"), exponent):
            return exponent
    return None


def as_power(expr: Expr) -> tuple[Expr, Expr]:
    match expr:
        case t.Function("exp", (exponent,)):
            return E, exponent
        case t.Function("root", (base, degree)):
            return base, over(ONE, degree)
        case t.Power(base, exponent) if is_scalar(base):
            return base, exponent
    return expr, ONE


def sigmoid_argument(expr: t.Node) -> Expr | None:
    """The u of a name that stands for 1/(1 + e^-u)."""
    if not isinstance(expr, t.Notation):
        return None
    match neat(expr.meaning):
        case t.Divide(t.ONE, t.Add((t.ONE, other) | (other, t.ONE))) if (exponent := exponent_of(other)) is not None:
            return negated(exponent)
    return None


def sigmoid(argument: Expr) -> Expr:
    return t.Notation(r"\sigma(#)", (argument,), over(ONE, plus(ONE, power(E, negated(argument)))))


def norm_argument(expr: Expr) -> tuple[Expr, bool] | None:
    """What a Euclidean or Frobenius norm is taken of, and whether it is squared."""
    if not isinstance(expr, t.Notation) or len(expr.arguments) != 1 or is_scalar(expr.arguments[0]):
        return None
    squares, is_squared = expr.meaning, True
    if isinstance(squares, t.Function) and squares.name == "root":
        squares, is_squared = squares.arguments[0], False
    while isinstance(squares, t.Fold) and squares.operation == "sum":
        squares = squares.body
    is_norm = isinstance(squares, t.Power) and squares.exponent == TWO and isinstance(squares.base, t.Entry)
    return (expr.arguments[0], is_squared) if is_norm else None


def ln(argument: Expr) -> Expr:
    return ONE if argument == E else t.ZERO if argument == ONE else t.Function("ln", (argument,))


def sqrt(argument: Expr) -> Expr:
    return t.Function("root", (argument, TWO))


def fresh_name(choices: tuple[str, ...], *nodes: t.Node) -> str:
    """The first of these letters that none of the nodes uses."""
    taken = {part.name for part in walk(*nodes) if isinstance(part, t.Variable | t.Bound)}
    return next((name for name in choices if name not in taken), choices[0] + "'")


def fresh_bound(choices: tuple[str, ...], *nodes: t.Node) -> t.Bound:
    serials = [part.serial for part in walk(*nodes) if isinstance(part, t.Bound)]
    return t.Bound(fresh_name(choices, *nodes), max(serials, default=0) + 1)
