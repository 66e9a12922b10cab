"""Every place at which the rest of the reader asks about chance."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import expectation, facts, probability, randomness
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions, scripts, variables
from melon_proofs.reading.runs import bracket_at, part
from melon_proofs.reasons import Reason
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.reading import Reading


def operand(cx: Context, run: s.Run, at: int) -> tuple[Expr, int] | None:
    """The expectation that starts here, and where the next factor starts."""
    head, group = s.scripted(run.items[at]), bracket_at(run, at + 1)
    if not randomness.is_expectation(cx, head, group):
        return None
    if group is None:
        return expectation.expectation(cx, head, part(run, at + 1)), len(run.items)
    value = scripts.raised(cx, expectation.expectation(cx, head, group.body), head.upper)
    return scripts.applied(cx, value, run.items[at + 1]), at + 2


def operand_end(cx: Context, run: s.Run, at: int) -> int | None:
    """Where the operand that starts here ends, if it is one of chance with its bracket."""
    group = bracket_at(run, at + 1)
    return at + 2 if group and randomness.is_expectation(cx, s.scripted(run.items[at]), group) else None


def lone_value(cx: Context, node: Syntax) -> Expr | None:
    return None


def call(cx: Context, name: Name, argument: Syntax) -> Expr | None:
    if definitions.find(cx, name, argument):
        return None
    if isinstance(name.stem, s.Word) and name.stem.text in randomness.MOMENTS:
        return expectation.covariance(cx, name.stem.text, argument)
    if name.root in randomness.CHANCE_LETTERS and randomness.uses_events(cx):
        return expectation.chance(cx, argument)
    return probability.from_table(cx, name, argument) if probability.is_probability(name, argument) else None


def is_probability_letter(name: Name) -> bool:
    return name.root in probability.LETTERS


def note_unknown_call(cx: Context, name: Name, argument: Syntax, template: str) -> None:
    """A probability that no table holds is at least not negative."""
    if probability.is_probability(name, argument):
        cx.mark(template, Kind.DENSITY)
        cx.restrict(template, Domain(low=Fraction(0)))
        if isinstance(s.listed(argument)[0], s.Related) and name.root not in s.stems(*cx.survey.conditions):
            cx.doubt(Chance.PROBABILITIES_UNNORMALISED())


def random_member(cx: Context, name: Name, template: str, indices: tuple[Expr, ...]) -> Expr | None:
    """The value of an undefined name, if it is random."""
    if outcome := randomness.outcome_of(cx, name):
        template = f"{template}({','.join('#' * len(outcome))})"
        cx.mark(template, Kind.RANDOM)
        return variables.unknown(cx, name, template, indices + outcome)
    return None


def is_random(cx: Context, name: Name) -> bool:
    return name in randomness.random_letters(cx)


def any_outcome(cx: Context) -> list[t.Bound]:
    """The outcome at which a condition is read, since it holds at all of them."""
    return [cx.bound(r"\omega", span) for _, span in randomness.spaces(cx)] if randomness.random_letters(cx) else []


def comparison(cx: Context, left: Syntax, relation: str, right: Syntax) -> t.Compare:
    """The step itself."""
    if relation == r"\sim":
        raise NoMeaning(Reading.RELATION_NOT_CHECKED(relation=relation))
    return cx.comparison(cx.read(left), relation, cx.read(right))


def settle(cx: Context, sides: Sequence[Expr]) -> None:
    """The last word, once the sides and the conditions have been read."""
    if t.INFINITY in sides and randomness.random_letters(cx):
        raise NoMeaning(Chance.MAY_BE_INFINITE())


def left_out_edges(cx: Context) -> list[str]:
    tables = cx.attempt.chance.joint_tables
    joint = [name for name in cx.attempt.chance.distributions if tables and len(tables.variables[name]) > 1]
    return [rf"{name.spelled}(\cdot) > 0" for name in joint]


def doubts(cx: Context) -> Iterator[Reason]:
    roots = s.stems(*cx.survey.formulas)
    for pair in cx.scope.subsets:
        if s.stems(*pair) & {name.root for name in randomness.random_letters(cx)}:
            yield Chance.EVENT_INCLUSION_UNUSED()
    for fact in cx.scope.independences:
        if any(not isinstance(item, s.Letter) for item in fact.items) and s.stems(fact) & roots:
            yield Reading.FACT_UNUSED(fact=s.spell(fact))
    if cx.dialect.gathered_facts:
        return
    for root in sorted(facts.distributed(cx.scope) & roots):
        yield Chance.LAW_UNUSED(name=root)
    for definition in cx.scope.definitions:
        if definition.name.root in randomness.CHANCE_LETTERS and definition.arguments and randomness.random_letters(cx):
            yield Reading.USED_ONLY_AS_WRITTEN(fact=definition.spelled)
    for group in facts.independent(cx.scope):
        if group not in cx.attempt.chance.used_independence and len(set(group) & roots) > 1:
            yield Reading.PERP_FOR_VECTORS()
    has_moments = any(name.stem.text in randomness.MOMENTS for name in cx.survey.names)
    if has_moments and Name(s.Letter(r"\sigma")) in cx.survey.calls.keys() - cx.survey.bare:
        yield Reading.SIGMA_MAY_BE_DEVIATION()
