"""SymPy nodes of our own, for what stock SymPy lacks or would rewrite wrongly. None of them evaluates itself."""

from typing import Any, TypeAlias

import sympy as sp

from melon_proofs.formula.problem import Domain

Sym: TypeAlias = Any  # a SymPy expression
ONE = sp.S.One


class OutOfReach(Exception):
    """The formula is past what the prover can express, or past its budget. This says nothing about its truth."""


class Inert(sp.Expr):  # type: ignore[misc]
    is_commutative = True
    is_number = False

    def _eval_is_real(self) -> bool:
        return True


class IsZero(Inert):
    """(x): 1 if x = 0, else 0. Of a difference of indices, the Kronecker delta."""


class IsPositive(Inert):
    """(x): 1 if x > 0, else 0."""


class Absolute(Inert):
    """(x)."""


class Binomial(Inert):
    """(n, k)."""


class Guarded(Inert):
    """(guard, test, value, fallback): `value` where the guard is 1. Elsewhere it does not count, but must do no harm.

    A denominator inside a branch may be 0 outside the branch. It is `value` throughout if `test` is never 0, and
    otherwise `fallback` outside the branch, so that every part of a lowered formula is defined everywhere.
    """


class Between(Inert):
    """(low, high): the whole numbers that an index takes."""


class Functions(Inert):
    """(key, low, high, guard, *values): the functions into `values` from the keys in range whose guard is 1."""


class ValueAt(Inert):
    """(function, key)."""


class Folded(Inert):
    """(operation, index, span, body), where the span is a Between or Functions."""


class Grid(Inert):
    """(row, column, rows, columns, body): a whole matrix, as the argument of something that needs all of it."""


class InverseEntry(Inert):
    """(grid, row, column)."""


class Det(Inert):
    """(grid)."""


class Rank(Inert):
    """(grid)."""


class Called(Inert):
    """(name, arguments, entry, partials): an entry of an unknown function, or of a partial derivative of it.

    Each partial is (position of the argument, row, column).
    """


class Opaque(Inert):
    """(label, variable, body, *points): a limit or an integral, of which the prover knows nothing."""


def assumptions_of(domain: Domain) -> dict[str, bool]:
    """What SymPy may take for granted of a value in the domain."""
    low, high = (min(domain.values), max(domain.values)) if domain.values else (domain.low, domain.high)
    facts = {"integer" if domain.whole else "real": True}
    if low is not None and low >= 0:
        facts["positive" if low > 0 or (domain.low_open and not domain.values) else "nonnegative"] = True
    elif high is not None and high <= 0:
        facts["negative" if high < 0 or (domain.high_open and not domain.values) else "nonpositive"] = True
    return facts


def is_zero(value: Sym) -> Sym:
    return sp.Integer(int(value == 0)) if value.is_Rational else IsZero(value)


def is_positive(value: Sym) -> Sym:
    return sp.Integer(int(value.p > 0)) if value.is_Rational else IsPositive(value)


def absolute(value: Sym) -> Sym:
    return abs(value) if value.is_Rational else Absolute(value)


def signum(value: Sym) -> Sym:
    return is_positive(value) - is_positive(-value)


def summed(index: Sym, span: Sym, body: Sym) -> Sym:
    return body if body == 0 else Folded(sp.Symbol("sum"), index, span, body)


def is_sum(expr: Sym) -> bool:
    return isinstance(expr, Folded) and expr.args[0].name == "sum"


def stock(expr: Sym) -> Sym:
    """The same value in SymPy's own classes, for its limits, integrals and series."""
    if not expr.args:
        return expr
    if isinstance(expr, Grid | Functions | Called | Opaque):
        raise OutOfReach("SymPy has no such node")
    parts = [stock(part) for part in expr.args]
    match expr:
        case IsZero():
            return sp.Piecewise((1, sp.Eq(parts[0], 0)), (0, True))
        case IsPositive():
            return sp.Piecewise((1, parts[0] > 0), (0, True))
        case Absolute():
            return sp.Abs(parts[0])
        case Binomial():
            return sp.binomial(*parts)
        case Guarded():
            guard, test, value, fallback = parts
            return value if test.is_nonzero else guard * value + (1 - guard) * fallback
        case Folded():
            operation, index, span, body = parts
            if operation.name not in ("sum", "product"):
                raise OutOfReach("SymPy has no greatest value over an index")
            return (sp.Sum if operation.name == "sum" else sp.Product)(body, (index, *span.args))
    return expr.func(*parts)
