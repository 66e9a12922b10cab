"""Every place at which the rest of the reader asks about chance."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.terms import Term
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import unknown_names, walk, without_notation
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant, head_of_function
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import (
    customary,
    decisions,
    events,
    expectation,
    facts,
    information,
    loose_ends,
    operators,
    outcomes,
    randomness,
)
from melon_proofs.reading.chance.named import covariances, densities, pairs, sources
from melon_proofs.reading.chance.named.draws import NoClosedForm, exact
from melon_proofs.reading.chance.named.spelling import law_at
from melon_proofs.reading.chance.tables import bundles, integrals, mentions, probability, sequences
from melon_proofs.reading.context import Context, Reread
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions, scripts
from melon_proofs.reading.runs import bracket_at, part
from melon_proofs.reading.scope import Scope
from melon_proofs.reasons import Reason
from melon_proofs.reasons.chance import Chance

P = ParamSpec("P")
T = TypeVar("T")


def _or_without_laws(hook: Callable[Concatenate[Context, P], T]) -> Callable[Concatenate[Context, P], T]:
    """Where the laws give no value, the reading starts again without them. What holds then holds under any law."""

    @wraps(hook)
    def guarded(cx: Context, /, *arguments: P.args, **named: P.kwargs) -> T:
        try:
            return hook(cx, *arguments, **named)
        except NoClosedForm as error:
            if cx.attempt.guesses.laws_set_aside:
                raise
            cx.attempt.guesses.laws_set_aside = error.reason
            raise Reread from None

    return guarded


def rephrased(left: Syntax, right: Syntax, scope: Scope) -> tuple[Syntax, Syntax, Scope]:
    sides = bundles.bundled(mentions.with_values_listed(left), mentions.with_values_listed(right), scope)
    return *sides, pairs.taken_apart(scope, sides)


@_or_without_laws
def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    """The operator, density, sum or integral of chance that starts here, and where the next factor starts."""
    head = s.scripted(run.items[at])
    if isinstance(head.base, s.Sign):
        return _over_values(cx, run, at)
    if use := operators.use_at(cx, run, at):
        return _value_of(cx, use), use.end
    name, power = head_of_function(head)
    if name is None or name.spelled in cx.bindings:
        return None
    spelled = law_at(run.items[at:])
    if spelled and spelled.point and not _is_defined(cx, name, bracket_at(run, at + 1)):
        last = run.items[at + spelled.length - 1]
        return scripts.applied(cx, densities.written(cx, spelled, spelled.point), last), at + spelled.length
    group = bracket_at(run, at + 1)
    if group and _is_probability(cx, name, group) and (value := call(cx, name, group.body)):
        return scripts.applied(cx, scripts.raised(cx, value, power), run.items[at + 1]), at + 2
    return None


def _is_probability(cx: Context, name: Name, group: s.Group) -> bool:
    """Whether this is a probability that might be taken for a product, as P[A] and Q(x) might."""
    if group.opener != "(":
        return name.root in events.LETTERS
    return name.root == "Q" and probability.tabled(cx, name, group.body) is not None


def _is_defined(cx: Context, name: Name, group: s.Group | None) -> bool:
    """A note's own formula for a named law is used where it fits the arguments as they are written."""
    found = group and definitions.find(cx, name, group.body)
    return bool(found) and not cx.dialect.gathered_facts


def _value_of(cx: Context, use: operators.Use) -> Expr:
    value = (expectation.moment if use.operator in operators.AVERAGES else information.measure)(cx, use)
    power = use.head.upper
    if power and use.operator is operators.Operator.DIVERGENCE and (constant(power) or 0) <= 0:
        if not operators.spells_kl(power):  # it names another divergence
            raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
        power = None
    return scripts.applied(cx, scripts.raised(cx, value, power), use.bracket)


def _over_values(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    if integral := integrals.integral_at(run, at):
        value = densities.weighted_by_factor(cx, integral, is_sum=False) or probability.integrated(cx, integral)
        return (value, integral.end) if value else None
    head = s.scripted(run.items[at])
    if head.base != s.Sign(r"\sum") or not head.lower or head.upper or at + 1 == len(run.items):
        return None
    body = part(run, at + 1)
    if value := densities.summed_by_factor(cx, head.lower, body):
        return value, len(run.items)
    if "/" not in run.signs[at:] and (value := probability.summed_as_declared(cx, head.lower, body)):
        return value, len(run.items)
    is_process = decisions.is_process(cx)
    lower = decisions.plain_subscript(head.lower) if is_process else probability.plain_subscript(cx, head.lower, body)
    if lower == head.lower:
        return None
    return cx.read(s.Run((replace(head, lower=lower), *run.items[at + 1 :]), ("", *run.signs[at + 1 :]))), len(
        run.items
    )


def operand_end(cx: Context, run: s.Run, at: int) -> int | None:
    """Where the operand that starts here ends, if it is an operator or a density."""
    if use := operators.use_at(cx, run, at):
        return use.end
    name, group = head_of_function(s.scripted(run.items[at]))[0], bracket_at(run, at + 1)
    if name and group and name.root == "Q" and _is_probability(cx, name, group):
        return at + 2
    spelled = law_at(run.items[at:])
    return at + spelled.length if spelled and spelled.point else None


def lone_value(cx: Context, node: Syntax) -> Expr | None:
    use = operators.in_angles(node)
    return _or_without_laws(_value_of)(cx, use) if use else None


@_or_without_laws
def call(cx: Context, name: Name, argument: Syntax) -> Expr | None:
    if decisions.is_process(cx):
        return decisions.call(cx, name, argument)
    if mention := probability.tabled(cx, name, argument):
        return probability.probability(cx, name, argument, mention)
    is_chance = randomness.is_chance(cx, name, argument)
    if definitions.find(cx, name, argument) and not (is_chance and mentions.mentions(cx).values):
        return None
    if mentions.mentions(cx).has_stretches and name.root in mentions.LETTERS:
        value = sequences.probability(cx, name, argument)
        if value:
            return value
    source = densities.source_of(cx, name, argument)
    draw = densities.of_source(cx, source[0]) if source else None
    if source and draw and not (is_chance and densities.is_event_of(draw)):
        point = cx.read(source[1])
        cx.attempt.chance.conditioned.update(unknown_names(point))
        return densities.density(cx, draw, Term(point)).tree
    if is_chance and (randomness.has_outcomes(cx) or densities.has_source(cx, argument)):
        return expectation.chance(cx, argument, name.lower)
    return customary.call(cx, name, argument)


def is_probability_letter(name: Name) -> bool:
    return name.root in mentions.LETTERS


def note_unknown_call(cx: Context, name: Name, argument: Syntax, template: str) -> None:
    """A probability that no table holds is at least not negative."""
    if name.root in mentions.LETTERS and mentions.letter_of(cx, name, argument):
        cx.mark(template, Kind.DENSITY)
        cx.restrict(template, Domain(low=Fraction(0)))
        if mentions.mentions(cx).has_stretches:
            cx.doubt(Chance.DEFINITIONS_SET_ASIDE())
        if isinstance(s.listed(argument)[0], s.Related) and name.root not in s.stems(*cx.survey.conditions):
            cx.doubt(Chance.PROBABILITIES_UNNORMALISED())


@_or_without_laws
def random_member(cx: Context, name: Name, template: str, indices: tuple[Expr, ...]) -> Expr | None:
    """The value of an undefined name, if chance gives it one."""
    if decisions.is_process(cx):
        return decisions.free_value(name)
    return (
        sources.member(cx, name, template, indices)
        or customary.value(cx, name)
        or outcomes.random_member(cx, name, template, indices)
        or probability.free_value(cx, name)
    )


def span_of(cx: Context, letter: str) -> t.Span | None:
    """What a sum over this letter runs over, if the letter stands for the value of a random variable."""
    return decisions.span_of(cx, letter) or probability.span_of(cx, letter)


def is_random(cx: Context, name: Name) -> bool:
    return name in cx.attempt.chance.on_outcomes.values()


def is_sample_mean(cx: Context, name: Name) -> bool:
    return customary.sample_mean(cx, name) is not None


def is_compared(cx: Context, name: Name) -> bool:
    """Whether the name is a distribution in an entropy or a divergence."""
    measures = (use for use in operators.uses(cx) if use.operator not in operators.AVERAGES)
    return any(name.syntax in s.listed(use.argument) for use in measures)


def any_outcome(cx: Context) -> list[t.Bound]:
    """The outcome at which a condition is read, since it holds at all of them."""
    return [] if decisions.is_process(cx) else outcomes.any_outcome(cx)


@_or_without_laws
def comparison(cx: Context, left: Syntax, relation: str, right: Syntax) -> t.Compare:
    """The step itself."""
    cx.attempt.chance.is_inequality = relation not in ("=", r"\propto", r"\approx")
    if relation == r"\sim":
        return densities.claimed(cx, left, right)
    return cx.comparison(cx.read(left), relation, cx.read(right))


@_or_without_laws
def settle(cx: Context, sides: Sequence[Expr]) -> None:
    """The last word, once the sides and the conditions have been read."""
    state = cx.attempt.chance
    if decisions.is_process(cx):
        return
    for definition in mentions.mentions(cx).values:
        _require_value(cx, without_notation(cx.read(definition.head)), exact(cx.read(definition.body)))
    is_finite_model = any(kind is Kind.DENSITY for kind in cx.attempt.kinds.values())
    if is_finite_model and any(Term(side).is_infinite for side in sides):
        raise NoMeaning(Chance.MAY_BE_INFINITE())
    if cx.dialect.gathered_facts:
        _list_facts(cx)
        _refuse_variance_of_parameter(cx, sides)
    if state.on_outcomes:
        letters = ", ".join(sorted({name.root for name in state.on_outcomes.values()}))
        cx.assume(letters + r" \text{ random, and the expectations exist}")
    if state.sources:
        covariances.settle(cx)
        sources.settle(cx)
        for node in dict.fromkeys(x for x in walk(*sides) if isinstance(x, t.Variable) and x.name in state.sources):
            densities.keep_to_support(cx, node)


def _refuse_variance_of_parameter(cx: Context, sides: Sequence[Expr]) -> None:
    """Beside p (1 - p), which no expectation encloses, Var(p) is a function of p and no variance of it."""
    variances = (use for use in operators.uses(cx) if use.operator is operators.Operator.COVARIANCE)
    letters = {use.argument.text for use in variances if isinstance(use.argument, s.Letter)} - set("XYZxyz")
    random = cx.attempt.chance.on_outcomes
    members = (x for x in walk(*sides) if isinstance(x, t.Variable) and x.name in random) if letters else ()
    if any(random[x.name].root in letters and isinstance(x.indices[-1], t.Variable) for x in members):
        raise NoMeaning(Chance.NOTHING_IS_RANDOM())


def _list_facts(cx: Context) -> None:
    """In notes, the facts that were used are listed, since the reader did not hand them over."""
    state = cx.attempt.chance
    drawn = {source.name for source in state.sources.values() if not source.is_local}
    for statement in cx.scope.laws:
        if (law := facts.as_stated(statement)) and drawn & set(law.names):
            cx.assume(s.spell(statement))
    for statement in cx.scope.independences:
        group = facts.as_independence(statement)
        if group and (group in state.used_independence or (group.is_within_family and group.blocks[0][0] in drawn)):
            cx.assume(s.spell(statement))


def _require_value(cx: Context, chance: Expr, value: Expr) -> None:
    """Without its denominator, a given conditional probability is linear in the table."""
    if isinstance(chance, t.Divide):
        cx.require(Term(chance.denominator) > 0)
        value = t.Multiply(value, chance.denominator)
        chance = chance.numerator
    cx.require(cx.comparison(chance, "=", value))


def left_out_edges(cx: Context) -> list[str]:
    return [rf"{label}(\cdot) > 0" for label in cx.attempt.chance.positive_tables]


def doubts(cx: Context) -> Iterator[Reason]:
    return iter(()) if decisions.is_process(cx) else loose_ends.doubts(cx)
