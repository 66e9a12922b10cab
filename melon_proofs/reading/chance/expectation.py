"""Expectations, variances and the chances of events, plain or conditional."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term, sqrt
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import substitute
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance import decisions, events, facts, outcomes, randomness
from melon_proofs.reading.chance.named import densities, posteriors
from melon_proofs.reading.chance.named.draws import AnyDraw, NoClosedForm, draw_of
from melon_proofs.reading.chance.named.stated import law_in, stated_of
from melon_proofs.reading.chance.operators import Operator, Use
from melon_proofs.reading.chance.tables import joint, probability, weights
from melon_proofs.reading.chance.tables.layout import layout
from melon_proofs.reading.chance.tables.mentions import Slot, capital
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls
from melon_proofs.reasons.chance import Chance

Body: TypeAlias = Callable[[Context], Expr]
Mean: TypeAlias = Callable[[Context, Body], Expr]


def moment(cx: Context, use: Use) -> Expr:
    items, given = facts.split_at_bar(use.argument)
    most = 2 if use.operator in (Operator.COVARIANCE, Operator.CORRELATION) else 1
    if not set(s.separators(use.argument)) <= {"", ",", r"\mid"} or len(items) > most:
        raise NoMeaning(Chance.ARGUMENTS_OF_MOMENT())
    mean = _mean_of(cx, use, given)
    if use.operator is Operator.MEAN:
        return _shown(cx, use, mean(cx, lambda inner: inner.read(items[0])))
    if use.operator is Operator.COVARIANCE:
        return _shown(cx, use, _covariance(cx, mean, items[0], items[-1]))
    variances = [arithmetic.scalar(cx, _covariance(cx, mean, x, x), Chance.VARIANCE_PART()) for x in items]
    if use.operator is Operator.DEVIATION:
        return _shown(cx, use, sqrt(variances[0]).tree)
    return _shown(
        cx, use, (_covariance(cx, mean, items[0], items[-1]) / (sqrt(variances[0]) * sqrt(variances[-1]))).tree
    )


def _shown(cx: Context, use: Use, meaning: Expr) -> Expr:
    name = s.spell(replace(use.head, upper=None)) if use.head.lower else s.spell(use.head.base)
    if use.operator is Operator.MEAN:
        return shown(cx, r"\mathbb{E}" + name[name.find("_") :] * ("_" in name) + f"[{s.spell(use.argument)}]", meaning)
    return shown(cx, f"{name}({s.spell(use.argument)})", meaning)


def shown(cx: Context, spelled: str, meaning: Expr) -> Expr:
    """Under a sum, or among dots, the letters have other values, so the spelling would mislead."""
    has_dots = any(s.DOTS in s.parts(node) for node in s.descend(*cx.survey.sides) if not isinstance(node, s.Listing))
    return meaning if cx.bindings or has_dots else t.Notation(spelled, (), meaning)


def _covariance(cx: Context, mean: Mean, first: Syntax, second: Syntax) -> Expr:
    def times(left: Expr, right: Expr) -> Expr:
        return t.Multiply(left, right if is_scalar(right) else t.Transpose(right))

    def centre(node: Syntax) -> Expr:
        return mean(cx, lambda inner: inner.read(node))

    centres = centre(first), centre(second)
    if cx.attempt.chance.sources:  # this form has fewer terms to multiply out
        return t.subtract(mean(cx, lambda inner: times(inner.read(first), inner.read(second))), times(*centres))
    return mean(
        cx, lambda inner: times(t.subtract(inner.read(first), centres[0]), t.subtract(inner.read(second), centres[1]))
    )


def _mean_of(cx: Context, use: Use, given: tuple[Syntax, ...]) -> Mean:
    if decisions.is_process(cx):
        return partial(decisions.mean, given=given)
    if weight := weights.weight_of(cx, use):
        if set(given) - set(s.listed(weight.argument)):
            raise NoMeaning(Chance.VARYING_DISTRIBUTION())
        return partial(weighted, weight=weight)
    below = use.head.lower or s.NOTHING
    if s.stems(below) & cx.bindings.keys() - layout(cx).axes.keys():
        raise NoMeaning(Chance.VARYING_DISTRIBUTION())
    if not given:
        given = facts.split_at_bar(below)[1] or tuple(name.syntax for name in randomness.conditioned(cx, use))
    return partial(conditional, given=given, law=randomness.law_below(cx, use.head.lower))


def weighted(cx: Context, body: Body, weight: weights.Weight) -> Expr:
    """The mean under a distribution that is written out."""
    name = weight.letters[0]
    if weight.law:
        is_vector = name.is_bold or name.root in cx.survey.transposed
        return densities.mean_under(cx, draw_of(cx, weight.law, is_vector), name, body)
    if draw := lawful_draw(cx, weight):
        return densities.mean_under(cx, draw, name, body)
    indices: dict[str, t.Bound] = {}
    for letter in weight.letters:
        cx, indices[letter.spelled] = probability.bind(cx, letter)
        if capital(letter).spelled not in cx.bindings and letter.root in "xyz":  # as in E_{p(x)}[X]
            cx = cx.binding(capital(letter).spelled, indices[letter.spelled], cx.bindings[letter.spelled].element)
    argument = _at_letters(weight)
    if mention := probability.tabled(cx, weight.name, argument):
        share = probability.mass(cx, mention)[0]
    else:
        cx.doubt(Chance.PROBABILITIES_UNNORMALISED())
        for region in sorted(cx.survey.sets, key=lambda own: own.spelled):  # a sum over it may meet this one
            if region.root in habits.EVENTS:
                raise NoMeaning(Chance.VALUES_UNKNOWN())
            cx.assume(rf"{region.spelled} \text{{ holds every value of }} {name.spelled}")
        share = calls.call(cx, weight.name, argument)
    for letter in weight.letters:
        axis = layout(cx).axis_of(letter.syntax)
        if axis and axis.member:  # its values are the x_i of a sum
            value = cx.binding(s.spell(axis.member.slots[0]), indices[letter.spelled]).read(axis.member.syntax)
            cx = cx.binding(letter.spelled, value)
    return joint.summed_over(cx, indices, t.Multiply(share, body(cx)))


def _at_letters(weight: weights.Weight) -> Syntax:
    """The argument with Y in the place of Y = 1, if Y is what runs."""
    letters = [letter.syntax for letter in weight.letters]
    items = [x.items[0] if isinstance(x, s.Related) and x.items[0] in letters else x for x in s.listed(weight.argument)]
    return s.Listing(tuple(items), s.separators(weight.argument)) if len(items) > 1 else items[0]


def lawful_draw(cx: Context, weight: weights.Weight) -> AnyDraw | None:
    """The law of p(x), where x has a named one."""
    source = densities.source_of(cx, weight.name, weight.argument)
    return densities.of_source(cx, source[0]) if source else None


def conditional(cx: Context, body: Body, given: tuple[Syntax, ...], law: str) -> Expr:
    """A variable that is given is held at its value. An event that is given weighs the outcomes."""
    if not law and (updated := posteriors.posterior_mean(cx, body, given)):
        return updated
    found = layout(cx)
    places: dict[str, Expr] = {}
    fixed: dict[Expr, Expr] = {}
    held, happenings = [], []
    for item in given:
        is_valued = isinstance(item, s.Related) and item.signs[1:] == ("=",)
        variable, value = s.parts(item) if is_valued else (item, None)
        name = name_of(variable)
        if (
            name is None
            or (value is not None and events.is_random_value(value))
            or name_of(item) in randomness.named_events(cx)
        ):
            happenings.append(item)
        elif cx.scope.reach(name.stem) or s.stems(*name.slots) & cx.bindings.keys():
            raise NoMeaning(Chance.CONDITION_IS_DERIVED(name=name.spelled))
        elif stated := stated_of(cx, name):
            source = cx.read(variable)
            if not isinstance(source, t.Variable) or source.indices or not law_in(cx, stated.law):
                raise NoClosedForm(Chance.POSTERIOR_UNKNOWN())
            cx.attempt.chance.conditioned.add(source.name)
            held.append(name)
            fixed |= {source: arithmetic.aligned(cx, [source, cx.read(value)])[1]} if value else {}
        elif name.spelled in found.outcome and value is None:
            places[name.spelled] = outcomes.place(cx, name.spelled)
        elif name.spelled in found.outcome and value and found.axes[name.spelled].is_mentioned:
            places[name.spelled] = probability.place_of(cx, Slot(value, name), found.axes[name.spelled])
        else:
            happenings.append(item)
    mean = partial(outcomes.average, cx, held=outcomes.Held(places, tuple(held), law))
    if not happenings:
        return substitute(mean(body), fixed) if fixed else mean(body)

    def happens(inner: Context) -> Expr:
        return t.Indicator(events.all_of(inner, tuple(happenings)))

    return substitute(t.Divide(mean(lambda inner: t.Multiply(happens(inner), body(inner))), mean(happens)), fixed)


def chance(cx: Context, argument: Syntax, below: Syntax | None = None) -> Expr:
    law = randomness.law_below(cx, below)
    if law and below and s.stems(below) & cx.bindings.keys():
        raise NoMeaning(Chance.VARYING_DISTRIBUTION())
    if s.separators(argument).count(r"\mid") > 1 or set(s.separators(argument)) & {";", ":"}:
        raise NoMeaning(Chance.EVENT_UNCLEAR())
    items, given = facts.split_at_bar(argument)
    event = s.Listing(items, s.separators(argument)[: len(items)]) if len(items) > 1 else items[0]
    if r"\vee" in (joins := s.separators(argument)[len(items) + 1 :]):
        given = (s.Listing(given, ("", *joins)),)
    parameters = s.stems(*(law.law for law in facts.stated(cx.scope)))
    given = tuple(x for x in given if s.spell(x) not in parameters or stated_of(cx, name_of(x)))  # type: ignore[arg-type]

    def happens(inner: Context) -> Expr:
        return t.Indicator(events.condition(inner, event))

    if all(_fixes_continuous(cx, item) for item in given):
        meaning = conditional(cx, happens, given, law)
    else:

        def known(inner: Context) -> Term:
            return Term(t.Indicator(events.all_of(inner, given)))

        mean = partial(outcomes.average, cx, held=outcomes.Held(law=law))
        meaning = t.Divide(mean(lambda inner: (known(inner) * happens(inner)).tree), mean(lambda x: known(x).tree))
    return shown(cx, f"P({s.spell(argument)})", meaning)


def _fixes_continuous(cx: Context, item: Syntax) -> bool:
    """Whether the item gives the value of a source that others are drawn from, or that has no mass at any value."""
    name = name_of(item.items[0] if isinstance(item, s.Related) and item.signs[1:] == ("=",) else item)
    stated = name and stated_of(cx, name)
    spelled = law_in(cx, stated.law) if stated else None
    is_parent = name is not None and any(name.root in s.stems(x.law, *x.given) for x in facts.stated(cx.scope))
    return spelled is not None and (is_parent or not (spelled.law.whole or spelled.values))
