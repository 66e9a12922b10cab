"""One row for each named function. The evaluator and the prover compute them in their own ways."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.tree import ONE, TWO, Expr, FunctionName

REAL = Domain()
POSITIVE = Domain(low=Fraction(0), low_open=True)
NOT_NEGATIVE = Domain(low=Fraction(0))
_WITHIN_ONE = Domain(low=Fraction(-1), high=Fraction(1))
_INSIDE_ONE = Domain(low=Fraction(-1), high=Fraction(1), low_open=True, high_open=True)
_WITHIN_TWO = Domain(low=Fraction(-2), high=Fraction(2))
_FROM_ONE = Domain(low=Fraction(1))


@dataclass(frozen=True)
class Row:
    spellings: tuple[str, ...] = ()  # the words that name it, in lower case; none if it is written with a sign
    domain: Domain = REAL  # of the first argument. `definedness` has what an interval cannot say
    range: Domain = REAL  # holds every value, and may be wider than it need be
    derivative: Callable[..., Expr] | None = None  # by the first argument, away from kinks and jumps
    rational: bool = False  # it takes fractions to fractions
    branches: bool = False  # it has cases, or undoes a function on one branch only


def _of(name: FunctionName, *arguments: Expr) -> Expr:
    return t.Function(name, arguments)


def _square(x: Expr) -> Expr:
    return t.Power(x, TWO)


def _inverse(x: Expr) -> Expr:
    return t.Divide(ONE, x)


def _of_arcsine(x: Expr) -> Expr:
    return _inverse(_of("root", t.subtract(ONE, _square(x)), TWO))


def _of_root(x: Expr, degree: Expr) -> Expr:
    root = _of("root", x, degree)
    return _inverse(t.Multiply(TWO, root)) if degree == TWO else t.Divide(root, t.Multiply(degree, x))


def _of_erf(x: Expr) -> Expr:
    return t.Multiply(t.Divide(TWO, _of("root", t.Constant("pi"), TWO)), _of("exp", t.Negate(_square(x))))


FUNCTIONS: dict[FunctionName, Row] = {
    "exp": Row(("exp",), REAL, POSITIVE, lambda x: _of("exp", x)),
    "ln": Row(("ln",), POSITIVE, REAL, _inverse),
    "log": Row(("log", "lg"), POSITIVE, REAL, lambda x, base: _inverse(t.Multiply(x, _of("ln", base)))),
    "root": Row((), REAL, REAL, _of_root, branches=True),
    "abs": Row(("abs",), REAL, NOT_NEGATIVE, lambda x: _of("sign", x), rational=True, branches=True),
    "sign": Row(("sign", "sgn"), REAL, _WITHIN_ONE, lambda x: t.ZERO, rational=True, branches=True),
    "floor": Row(("floor",), REAL, REAL, lambda x: t.ZERO, rational=True, branches=True),
    "ceiling": Row(("ceil",), REAL, REAL, lambda x: t.ZERO, rational=True, branches=True),
    "factorial": Row((), NOT_NEGATIVE, _FROM_ONE, rational=True),
    "binomial": Row(rational=True),
    "gamma": Row((), POSITIVE, REAL, lambda x: t.Multiply(_of("gamma", x), _of("digamma", x))),
    "digamma": Row(("digamma",), POSITIVE),
    "erf": Row(("erf",), REAL, _INSIDE_ONE, _of_erf),
    "max": Row(("max",), rational=True, branches=True),
    "min": Row(("min",), rational=True, branches=True),
    "sin": Row(("sin",), REAL, _WITHIN_ONE, lambda x: _of("cos", x)),
    "cos": Row(("cos",), REAL, _WITHIN_ONE, lambda x: t.Negate(_of("sin", x))),
    "tan": Row(("tan",), REAL, REAL, lambda x: _inverse(_square(_of("cos", x)))),
    "arcsin": Row(("arcsin",), _WITHIN_ONE, _WITHIN_TWO, _of_arcsine, branches=True),
    "arccos": Row(("arccos",), _WITHIN_ONE, NOT_NEGATIVE, lambda x: t.Negate(_of_arcsine(x)), branches=True),
    "arctan": Row(("arctan",), REAL, _WITHIN_TWO, lambda x: _inverse(t.Add((ONE, _square(x)))), branches=True),
    "sinh": Row(("sinh",), REAL, REAL, lambda x: _of("cosh", x)),
    "cosh": Row(("cosh",), REAL, _FROM_ONE, lambda x: _of("sinh", x)),
    "tanh": Row(("tanh",), REAL, _INSIDE_ONE, lambda x: t.subtract(ONE, _square(_of("tanh", x)))),
    "trace": Row(("trace", "tr"), rational=True),
    "det": Row(("det",), rational=True),
    "rank": Row(("rank",), REAL, NOT_NEGATIVE, rational=True, branches=True),
}
BY_SPELLING = {spelling: name for name, row in FUNCTIONS.items() for spelling in row.spellings}
