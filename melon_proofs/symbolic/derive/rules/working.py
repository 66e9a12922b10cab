"""Applying rules until none is left. One line applies one rule, at every place where it fits."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import map_parts
from melon_proofs.reasons import Reason
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import is_same
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import put, size, written
from melon_proofs.symbolic.derive.algebra.terms import neat, with_plus_first
from melon_proofs.symbolic.derive.display import Ends, Total
from melon_proofs.symbolic.derive.rules import derivatives, gradients, tidying
from melon_proofs.symbolic.derive.rules.rule import Rewrite, Rule, Rules, equation, math

DIFFERENTIATING = (
    *derivatives.TAKING_APART,
    *gradients.RULES,
    *derivatives.LOOKING_UP,
    *derivatives.LAST_RESORT,
    *gradients.LAST_RESORT,
)


@dataclass(frozen=True)
class Worked:
    """A line, equal to the one before it, and what is known by then."""

    why: Reason
    value: Expr
    known: Known


def worked(expr: Expr, rules: Rules, known: Known) -> list[Worked]:
    lines: list[Worked] = []
    seen = [expr := neat(expr)]
    while len(lines) < limits.DERIVED_LINES and size(expr) <= limits.DERIVED_SYMBOLS:
        options = _next_lines(expr, rules, known)
        line = next((line for line in options if not any(is_same(line.value, old) for old in seen)), None)
        if line is None:
            break
        lines.append(line)
        seen.append(expr := line.value)
        known = line.known
    return [*lines[:-1], *(replace(last, value=with_plus_first(last.value)) for last in lines[-1:])]


def at_once(expr: Expr, rules: Rules, known: Known) -> Expr:
    lines = worked(expr, rules, known)
    return lines[-1].value if lines else neat(expr)


def tidied(expr: Expr, known: Known) -> Expr:
    return at_once(expr, tidying.RULES, known)


def derivative_of(expr: Expr, variable: Expr, known: Known) -> Expr | None:
    """For a rule that differentiates on the way, without showing how."""
    assert isinstance(variable, t.Variable | t.Bound | t.Entry)
    value = at_once(t.Derivative(expr, variable), (*DIFFERENTIATING, *tidying.RULES), known)
    return None if any(isinstance(node, t.Derivative) for node in written(value)) else value


def at_a_point(derivative: t.Derivative, known: Known) -> Rewrite | None:
    x, point = derivative.variable, derivative.at
    slope = derivative_of(derivative.body, x, known) if point and is_scalar(x) else None
    if point is None or slope is None:
        return None
    return Rewrite(By.DERIVATIVE_THERE(slope=math(slope), at=equation(x, point)), put(slope, x, point))


def along_a_tie(name: t.Notation, known: Known) -> Rewrite | None:
    if isinstance(name, Total):
        return Rewrite(By.TOTAL_DERIVATIVE(), name.meaning)
    match name.meaning:
        case t.Negate(t.Divide(t.Derivative(), t.Derivative())):
            rate = at_once(name.meaning, (*DIFFERENTIATING, *tidying.RULES), known)
            return Rewrite(By.RATE_OF_TIE(fact=equation(name, rate)), rate)
    return None


def is_unworked(node: t.Node) -> bool:
    """The derivative of an unknown function is as far as one can get."""
    if isinstance(node, t.Derivative):
        return not isinstance(node.body, t.Call) and not (
            isinstance(node.body, t.Derivative) and not is_unworked(node.body)
        )
    return isinstance(node, t.Limit | t.Integral)


def _next_lines(expr: Expr, rules: Rules, known: Known) -> Iterator[Worked]:
    for rule in rules:
        done: list[Rewrite] = []
        value = _applied(expr, rule, known, done)
        if done:
            needs = [need for rewrite in done for need in rewrite.needs]
            yield Worked(_together([rewrite.why for rewrite in done]), neat(value), known.assuming(needs))


def _applied(node: Any, rule: Rule, known: Known, done: list[Rewrite]) -> Any:
    """From the outside in, but a derivative, limit or integral waits for those inside it."""
    is_waiting = is_unworked(node) and any(is_unworked(part) or isinstance(part, Ends) for part in written(node.body))
    if isinstance(node, rule.kind) and not is_waiting and (found := rule.apply(node, known)):
        is_like_the_others = not done or found.why.code is done[0].why.code
        if is_like_the_others and neat(found.value) != node and not any(map(known.rules_out, found.needs)):
            done.append(found)
            return found.value
    if not rule.inside_too or isinstance(node, t.Notation | t.Variable | t.Bound | t.Number | t.Table):
        return node
    return map_parts(node, lambda part: _applied(part, rule, known, done))


def _together(reasons: list[Reason]) -> Reason:
    """One rule at several places names the formulas of each."""
    slots = zip(*(reason.arguments for reason in reasons), strict=True)
    joined = ((pairs[0][0], ", ".join(dict.fromkeys(str(value) for _, value in pairs))) for pairs in slots)
    return replace(reasons[0], arguments=tuple(joined))
