"""The finite space of outcomes that random letters live on, and averages over it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.reading.chance import events, facts, randomness
from melon_proofs.reading.chance.named import averaging, sources
from melon_proofs.reading.chance.named.draws import NoClosedForm
from melon_proofs.reading.chance.operators import AVERAGES, Operator, uses
from melon_proofs.reading.chance.tables import joint, probability
from melon_proofs.reading.chance.tables.layout import Axis, domain_of, layout
from melon_proofs.reading.chance.tables.mentions import mentions
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import variables
from melon_proofs.reasons.chance import Chance


@dataclass(frozen=True)
class Held:
    """What a conditional expectation keeps fixed."""

    places: Mapping[str, Expr] = field(default_factory=dict)
    sources: tuple[Name, ...] = ()
    law: str = ""  # which of several the outcomes follow


def any_outcome(cx: Context) -> list[t.Bound]:
    found = layout(cx)
    return [cx.bound(r"\omega" + "'" * at, found.axes[x].span) for at, x in enumerate(found.outcome)]


def place(cx: Context, variable: str) -> Expr:
    """Where the outcome at hand lies along a variable. Outside all expectations it is any outcome."""
    found = layout(cx)
    at = found.outcome.index(variable)
    if variable in cx.bindings and isinstance(cx.bindings[variable].value, t.Bound):
        return cx.bindings[variable].value
    if cx.outcome:
        return cx.outcome[at]
    free, span = t.Variable(r"\omega" + "'" * at), found.axes[variable].span
    cx.mark(free.name, Kind.INDEX, written=False)
    cx.restrict(free.name, domain_of(span))
    if isinstance(span, t.Range):
        cx.require(t.Compare(free, r"\le", span.high))
    return free


def value_at(cx: Context, axis: Axis, at: Expr) -> Expr:
    """The value that has this number on an axis of a table."""
    if axis.member:
        value = cx.binding(s.spell(axis.member.slots[0]), at).read(axis.member.syntax)
    elif axis.element:
        value = variables.unknown(cx, axis.element, axis.element.root + "^{[#]}", (at,))
    else:
        value = at
        if isinstance(axis.span, t.Range) and axis.name.spelled in layout(cx).outcome:
            cx.assume(rf"{axis.name.spelled} \in \{{1, 2, \dots\}}")
    return value


def random_member(cx: Context, name: Name, template: str, indices: tuple[Expr, ...]) -> Expr | None:
    """A random letter is a family of values over the outcomes: over its own axis, or else over all."""
    if randomness.key(name) not in randomness.random_letters(cx):
        return None
    if _has_only_moments(cx):
        if indices:
            raise NoClosedForm(Chance.LAW_UNUSED(name=name.spelled))
        return sources.with_moments(cx, name)
    found = layout(cx)
    own = next((x for x in found.outcome if x and facts.covers(found.axes[x].name, name)), None)
    if own and (found.axes[own].is_mentioned or isinstance(found.axes[own].span, t.Values)):
        value = probability.as_used(cx, name, found.axes[own], place(cx, own))
    else:
        if own is None and any(found.axes[x].name.family == name.family for x in found.outcome) and indices:
            cx.doubt(Chance.VARIABLE_CHANGES_WITH_INDEX())
        if own and facts.is_family(found.axes[own].name):
            cx.assume(rf"\text{{what is said of }} {own} \text{{ holds of all of them together}}")
        outcome = tuple(place(cx, x) for x in ([own] if own else found.outcome))
        template = f"{template}({','.join('#' * len(outcome))})"
        cx.mark(template, Kind.RANDOM)
        value = variables.unknown(cx, name, template, indices + outcome)
    if isinstance(value, t.Variable):
        cx.attempt.chance.on_outcomes[value.name] = name
        _may_be_count(cx, name, value)
    return value


def _may_be_count(cx: Context, name: Name, value: t.Variable) -> None:
    r"""P(S > 60) = P(S \ge 61) holds of a total of dice, which a note may say only in words."""
    is_open = mentions(cx).has_events and not cx.attempt.chance.is_inequality and not cx.scope.declaration_of(name)
    if is_open and not events.is_lone_event(name.syntax) and cx.choose("counts"):
        cx.assume(rf"{name.root} \in \mathbb{{N}}")
        cx.restrict(value.name, Domain(whole=True, low=Fraction(0)))
        for threshold in s.stems(*cx.survey.sides) & set("abckmnstx"):
            cx.restrict(threshold, Domain(whole=True))


def _has_only_moments(cx: Context) -> bool:
    """Whether variances are given, and only plain moments are asked. Outcomes that have them are hard to find."""
    if cx.attempt.guesses.laws_set_aside or mentions(cx).found or mentions(cx).has_events:
        return False
    if any(use.head.lower or facts.split_at_bar(use.argument)[1] or use.operator not in AVERAGES for use in uses(cx)):
        return False
    given = set(s.descend(*(condition for condition in cx.survey.conditions if "=" in condition.signs)))
    return any(
        use.operator is not Operator.MEAN and use.bracket in given and use.head.base in given for use in uses(cx)
    )


def average(cx: Context, body: Callable[[Context], Expr], held: Held = Held()) -> Expr:  # noqa: B008
    found = layout(cx)
    running = {x: point for x, point in zip(found.outcome, any_outcome(cx), strict=True) if x not in held.places}
    points = {**held.places, **running}
    inner = replace(cx, outcome=tuple(points[x] for x in found.outcome) or None)
    for variable in found.outcome:
        axis = found.axes[variable]
        if axis.is_mentioned and not axis.member:  # so that f(X) is the f(x) of a sum over x
            inner = inner.binding(variable, points[variable], axis.element)
            value = value_at(cx, axis, points[variable])
            cx.attempt.chance.on_outcomes |= {value.name: axis.name} if isinstance(value, t.Variable) else {}
    value = body(inner)
    if not found.outcome and not cx.attempt.chance.sources:
        cx.doubt(Chance.NOTHING_IS_RANDOM())
    if held.law and (found.space or cx.attempt.chance.sources):
        raise NoMeaning(Chance.EXPECTATIONS_DIFFER())
    held_names = [*held.sources, *(found.axes[x].name for x in held.places)]
    value = averaging.averaged(inner, value, held_names)
    present = {node for node in walk(value) if isinstance(node, t.Bound | t.Variable)}
    if (set(cx.outcome or ()) - set(held.places.values())) & present:
        raise NoMeaning(Chance.VARYING_DISTRIBUTION())
    running = {x: point for x, point in running.items() if point in present}
    if not running:
        return value
    weight = joint.conditional(cx, _space(cx, held.law), running, held.places)
    return joint.summed_over(cx, running, t.Multiply(weight, value))


def _space(cx: Context, law: str) -> joint.Table:
    found = layout(cx)
    if found.space is None:
        return joint.Table(rf"\mathbb{{P}}^{{{law}}}" if law else r"\mathbb{P}", tuple(found.outcome), is_written=False)
    return probability.table_of(cx, next(x for x in mentions(cx).found if x.letter == found.space))


def has_entropy(cx: Context) -> bool:
    """A capital H is the entropy of masses."""
    return any(use.operator is Operator.ENTROPY and use.head.base != s.Letter("h") for use in uses(cx))
