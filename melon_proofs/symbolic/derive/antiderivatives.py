"""The lines of an integral with no limits. They may differ by constants, so each is judged by its derivative."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic.derive.algebra.expanding import expanded
from melon_proofs.symbolic.derive.algebra.parts import fresh_name, put
from melon_proofs.symbolic.derive.algebra.terms import term_of, total
from melon_proofs.symbolic.derive.board import Board
from melon_proofs.symbolic.derive.display import is_indefinite
from melon_proofs.symbolic.derive.plans import Plan


def antiderivative(whole: t.Integral, board: Board) -> Plan:
    constant = t.Variable(fresh_name(("C", "K", "c"), whole))

    def with_constant(expr: Expr) -> Expr:
        return expr if _has_integral(expr) else t.Add((*(expr.terms if isinstance(expr, t.Add) else (expr,)), constant))

    lines = tuple(
        replace(
            line,
            shown=t.Compare(with_constant(line.shown.left), "=", with_constant(line.shown.right)),
            claims=(t.Compare(_slope(line.shown.right, whole.variable), "=", _slope(whole, whole.variable)),),
        )
        for line in board.lines
    )
    return Plan(lines, (lines[-1].shown.right,))


def _has_integral(expr: Expr) -> bool:
    return any(map(is_indefinite, walk(expr)))


def _slope(expr: Expr, bound: t.Bound) -> Expr:
    """The rules leave only constant factors beside an integral."""
    x, parts = t.Variable(bound.name), []
    for term in expanded(expr, _has_integral):
        integrands = tuple(f.body if isinstance(f, t.Integral) and is_indefinite(f) else f for f in term.above)
        value = put(replace(term, above=integrands).tree(), bound, x)
        parts.append(term_of(t.Derivative(value, x) if integrands == term.above else value))
    return total(parts)
