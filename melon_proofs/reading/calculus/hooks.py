"""All that the rest of reading asks of calculus."""

from collections.abc import Sequence

from melon_proofs.formula.problem import Problem
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.calculus import (
    approximations,
    constants,
    dependents,
    derivatives,
    extrema,
    integrals,
    layers,
    leibniz,
    operands,
    optima,
    orders,
    rephrasing,
    rules,
    surveying,
)
from melon_proofs.reading.calculus.state import Conclude
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Scope
from melon_proofs.reasons.calculus import Calculus


def rephrased(left: Syntax, relation: str, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax, Scope]:
    left, right = rephrasing.with_closing_dx(left), rephrasing.with_closing_dx(right)
    left, right = rephrasing.without_primes(left, right, scope)
    if relation == "=":
        left, right = rephrasing.differentiated(left, right)
    return extrema.with_constraints_assumed(*layers.with_layers_named(left, right, scope))


def statement(cx: Context, left: Syntax, relation: str, right: Syntax, conclude: Conclude) -> Problem | None:
    """A step that says something other than that two values stand in a relation."""
    surveying.note_derivatives(cx)
    if found := optima.statement(cx, left, relation, right, conclude):
        return found
    match relation:
        case "=":
            return orders.order(cx, left, right, conclude) or constants.up_to_a_term(cx, left, right, conclude)
        case r"\in":
            return orders.order(cx, left, right, conclude)
        case r"\propto":
            return constants.up_to_a_factor(cx, left, right, conclude)
        case r"\approx":
            return orders.order(cx, left, right, conclude) or approximations.approximation(cx, left, right, conclude)
        case r"\sim":
            return approximations.equivalence(cx, left, right, conclude)
    return None


def settle(cx: Context, sides: Sequence[Expr]) -> None:
    """The last word on a step, once its sides have been read."""
    dependences = cx.attempt.calculus.dependences
    if len(dependences) > 1 and not any(dependences):
        raise NoMeaning(Calculus.LETTERS_INDEPENDENT())
    if not cx.attempt.calculus.moving and any(constants.is_constant(cx, x) for x in s.descend(*cx.survey.sides)):
        cx.doubt(Calculus.CONSTANT_UNCLEAR())
    if len(sides) == 2 and not cx.dialect.gathered_facts:
        cx.attempt.declared |= rules.generic_functions(cx, *sides)


def command(cx: Context, node: s.Command) -> Expr | None:
    return optima.value(cx, node) or operands.fraction(cx, node)


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    return operands.operand(cx, run, at)


def reaches_on(item: Syntax) -> bool:
    return operands.reaches_on(item)


def primed(cx: Context, name: Name, argument: Syntax, primes: int) -> Expr:
    return derivatives.at_point(cx, name, argument, primes, "'")


def differential(items: Sequence[Syntax]) -> int | None:
    return integrals.differential(items)


def evaluated(cx: Context, body: Syntax, ends: s.Script) -> Expr:
    return integrals.evaluated(cx, body, ends)


def between_ends(cx: Context, script: s.Script) -> Expr | None:
    if isinstance(script.base, s.Group) and integrals.is_between_ends(cx, script):
        return integrals.evaluated(cx, s.Group("(", ")", script.base.body), script)
    return None


def dependent(cx: Context, name: Name) -> Expr | None:
    return dependents.value_of(cx, name)


def is_differentiated_by(cx: Context, name: Name) -> bool:
    """Whether a derivative is taken by this name or by one of its family, so that its superscript is no power."""
    found = leibniz.derivatives_in(*cx.survey.formulas) if cx.survey.varied else ()
    return any(by.name and by.name.family == name.family for by, _ in found)
