"""Derivatives of entries. SymPy's own rules lose the Kronecker deltas of families and get matrices wrong."""

from collections.abc import Callable

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym

SMOOTH = (
    sp.exp, sp.log, sp.sin, sp.cos, sp.tan, sp.cot, sp.asin, sp.acos, sp.atan, sp.sinh, sp.cosh, sp.tanh,
    sp.erf, sp.gamma,
)  # fmt: skip


def differentiate(expr: Sym, by: Sym, fresh: Callable[[], Sym]) -> Sym:
    """The derivative by a symbol or by one member of a family, away from kinks. `fresh` makes a new index."""
    head = by if by.is_Symbol else by.func
    done: dict[Sym, Sym] = {}

    def slope(part: Sym) -> Sym:
        if part not in done:
            done[part] = rule(part) if part.has(head) else sp.S.Zero
        return done[part]

    def rule(part: Sym) -> Sym:
        args = part.args
        match part:
            case sp.Symbol():
                return sp.S.One
            case AppliedUndef() if not any(index.has(head) for index in args):
                return sp.Mul(*(n.is_zero(mine - theirs) for mine, theirs in zip(args, by.args, strict=True)))
            case sp.Add():
                return sp.Add(*map(slope, args))
            case sp.Mul():
                return sp.Add(*(sp.Mul(*args[:k], slope(factor), *args[k + 1 :]) for k, factor in enumerate(args)))
            case sp.Pow():
                base, exponent = args
                by_base = exponent * base ** (exponent - 1) * slope(base) if base.has(head) else 0
                return by_base + (part * sp.log(base) * slope(exponent) if exponent.has(head) else 0)
            case n.Absolute() | sp.Abs():
                return n.signum(args[0]) * slope(args[0])
            case n.IsZero() | n.IsPositive():
                return sp.S.Zero
            case n.Guarded():
                return n.Guarded(args[0], args[1], slope(args[2]), slope(args[3]))
            case n.Folded() if not args[2].has(head, sp.oo, -sp.oo):
                return of_fold(part)
            case n.InverseEntry():
                grid, row, column = args
                return -over_entries(grid, lambda a, b: n.InverseEntry(grid, row, a) * n.InverseEntry(grid, b, column))
            case n.Det():
                return part * over_entries(args[0], lambda a, b: n.InverseEntry(args[0], b, a))
            case n.Called():
                return sp.Add(*(of_argument(part, position) for position in range(len(args[1]))))
            case sp.polygamma() if not args[0].has(head):
                return part.fdiff(2) * slope(args[1])
        if isinstance(part, SMOOTH):
            return part.fdiff() * slope(args[0])
        raise OutOfReach(f"no rule for the derivative of {type(part).__name__}")

    def of_fold(fold: Sym) -> Sym:
        operation, index, span, body = fold.args
        if operation.name == "sum":
            return n.summed(index, span, slope(body))
        if operation.name == "product" and isinstance(span, n.Between):
            chosen = fresh()
            here = n.is_zero(index - chosen)
            others = n.Folded(operation, index, span, here + (1 - here) * body)
            if body.is_nonzero:
                others = fold / body.xreplace({index: chosen})
            return n.summed(chosen, span, slope(body).xreplace({index: chosen}) * others)
        raise OutOfReach("no rule for the derivative of a greatest value")

    def over_entries(grid: Sym, weight: Callable[[Sym, Sym], Sym]) -> Sym:
        """The chain rule through a whole matrix."""
        a, b = fresh(), fresh()
        row, column, rows, columns, body = grid.args
        change = slope(body).xreplace({row: a, column: b})
        inner = n.summed(b, n.Between(sp.S.One, columns), weight(a, b) * change)
        return n.summed(a, n.Between(sp.S.One, rows), inner)

    def of_argument(call: Sym, position: int) -> Sym:
        name, arguments, entry, partials = call.args

        def partial(row: Sym, column: Sym) -> Sym:
            return n.Called(name, arguments, entry, sp.Tuple(*partials, sp.Tuple(position, row, column)))

        argument = arguments[position]
        return over_entries(argument, partial) if isinstance(argument, n.Grid) else partial(1, 1) * slope(argument)

    return slope(expr)
