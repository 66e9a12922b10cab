"""What a problem says of chance and its reading has left unused. A step with such a loose end is not refuted."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.vocabulary import OPERATOR_WORDS
from melon_proofs.reading.chance import events, facts, randomness
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.chance.operators import AVERAGES, Operator, uses
from melon_proofs.reading.chance.tables import weights
from melon_proofs.reading.chance.tables.layout import layout
from melon_proofs.reading.chance.tables.mentions import MAIN, letter_of, mentions
from melon_proofs.reading.context import Context
from melon_proofs.reasons import Reason
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.reading import Reading


def doubts(cx: Context) -> Iterator[Reason]:
    has_families = any(group.is_within_family for group in facts.independences(cx.scope))
    if cx.attempt.guesses.laws_set_aside and (facts.stated(cx.scope) or has_families):
        yield cx.attempt.guesses.laws_set_aside
    is_about_chance = bool(uses(cx) or mentions(cx).found or mentions(cx).has_events or cx.attempt.chance.sources)
    if is_about_chance or not cx.dialect.gathered_facts:
        yield from _in_laws(cx)
        yield from _in_independence(cx, is_about_chance)
    yield from _in_tables(cx)
    if any(use.operator not in AVERAGES for use in uses(cx)) and layout(cx).tables:
        yield from _in_measures(cx)
    if randomness.has_outcomes(cx):
        yield from _in_expectations(cx)


def _in_laws(cx: Context) -> Iterator[Reason]:
    texts = {name.stem.text.lower() for name in cx.survey.names}
    sources = {source.name for source in cx.attempt.chance.sources.values()}
    used = {name for name in cx.survey.names if stated_of(cx, name)}
    for statement in cx.scope.laws:
        law = facts.as_stated(statement)
        subjects = s.descend(statement.items[0]) if law is None else (name.stem for name in law.names)
        if not {x.text.lower() for x in subjects if isinstance(x, s.Letter)} & texts:
            continue
        if law is None or any(cx.scope.reach(name.stem) for name in law.names):
            yield Chance.LAW_UNUSED(name=s.spell(statement.items[0]))
        elif not any(facts.covers(subject, name) for subject in law.names for name in used | sources):
            head = s.base_of(s.factors(law.law)[0])  # X \sim f only gives the law a name
            is_only_named = isinstance(head, s.Letter) and head.text in "pqfgPQFD" and not cx.scope.reach(head)
            is_only_named |= law.law == s.NOTHING
            yield from [Chance.LAW_UNUSED(name=law.names[0].spelled)] if law.given or not is_only_named else []
    for name in cx.attempt.chance.on_outcomes.values():
        if any(source.stem.text.lower() == name.stem.text.lower() for source in sources):
            yield Chance.LAW_UNUSED(name=name.root)
        may_be_statistic = not cx.dialect.gathered_facts or name.stem.accents or name.root in "ST"
        if cx.scope.laws and may_be_statistic and name.root not in s.stems(*cx.scope.laws, *cx.scope.independences):
            yield Chance.MAY_BE_STATISTIC(name=name.spelled)


def _in_independence(cx: Context, is_about_chance: bool) -> Iterator[Reason]:
    state = cx.attempt.chance
    texts = {name.stem.text.lower() for name in cx.survey.names}
    for statement in cx.scope.independences:
        group = facts.as_independence(statement)
        present = [item for item in statement.items if {x.lower() for x in s.stems(item)} & texts]
        if len(present) < 2 or group in state.used_independence:
            continue
        if not is_about_chance:
            yield Reading.PERP_FOR_VECTORS()
        elif group is None or not all(stated_of(cx, name) for block in group.blocks for name in block):
            yield Reading.FACT_UNUSED(fact=s.spell(statement))


def _in_tables(cx: Context) -> Iterator[Reason]:
    """Tables are unrelated. But one may be given the other, and a policy is a part of the law of what it leads to."""
    found = mentions(cx).found
    given = s.stems(*(slot.value for mention in found for slot in mention.given))
    if cx.dialect.gathered_facts and layout(cx).tables:
        yield from _in_models(cx)
    for mention in (mention for mention in found if mention.letter != MAIN):
        drawn = {slot.value for other in found if other.letter == MAIN for slot in other.targets}
        is_part = mention.name.root == r"\pi" and any(slot.value in drawn for slot in mention.targets)
        if is_part or mention.name.root in given:
            yield Chance.TABLES_MAY_BE_TIED(name=mention.name.spelled)


def _in_models(cx: Context) -> Iterator[Reason]:
    """Notes relate their models in words, and say things of a variable's values that its numbering does not bear."""
    found = layout(cx)
    given = {slot.value for mention in mentions(cx).found for slot in mention.given if slot not in found.variable_of}
    models = sorted(s.spell(value) for value in given if s.spell(s.base_of(value)) in "mMH")
    if len(models) > 1:
        yield Chance.PARAMETER_LEFT_OUT(name=models[0])
    slots = [slot for mention in mentions(cx).found for slot in mention.targets]
    if {slot.variable.syntax for slot in slots if slot.variable} & {slot.value for slot in slots if not slot.variable}:
        yield Chance.VALUES_UNKNOWN()  # beside p(y = c), a p(y, x) may be short for p(y = c, x)
    tests = [name.lower for name in cx.survey.names if name.stem.text in "I1" and isinstance(name.lower, s.Related)]
    has_functions = any(definition.arguments for definition in cx.scope.reach(*cx.survey.sides))
    words = (name.stem for name in cx.survey.calls if isinstance(name.stem, s.Word))
    has_functions |= any(word.text not in OPERATOR_WORDS for word in words)
    if any(found.axis_of(test.items[0]) for test in tests) or (
        has_functions and any(x.member for x in found.axes.values())
    ):
        yield Chance.VALUES_UNKNOWN()


def _in_measures(cx: Context) -> Iterator[Reason]:
    """Beside an entropy, n may be the number of values, and p_i their probabilities."""
    compared = {s.spell(s.base_of(x)).lower() for use in uses(cx) for x in s.listed(use.argument)}
    compared |= s.stems(*(use.head for use in uses(cx)))
    for name in cx.survey.bare:
        is_count = name.spelled in "nNKMm" and name.spelled not in cx.survey.counters
        if is_count or (name.root in "pq" and name.root not in compared and name not in cx.survey.calls):
            yield Chance.VALUES_UNKNOWN()


def _in_expectations(cx: Context) -> Iterator[Reason]:
    found, random = layout(cx), set(cx.attempt.chance.on_outcomes.values()) or randomness.random_letters(cx)
    plain = [use for use in uses(cx) if use.operator in AVERAGES and not weights.weight_of(cx, use)]
    sigma = Name(s.Letter(r"\sigma"))
    if len(cx.survey.calls.get(sigma, ())) > sum(use.head.base == sigma.stem for use in uses(cx)) and any(
        use.operator is Operator.COVARIANCE for use in plain
    ):
        yield Reading.SIGMA_MAY_BE_DEVIATION()
    parameters = s.stems(*(law.law for law in facts.stated(cx.scope)))
    lone = [Name(x.argument) for x in plain if x.operator is not Operator.MEAN and isinstance(x.argument, s.Letter)]
    if any(name.root in parameters and not stated_of(cx, name) for name in lone):  # Var(p) may be a function of p
        yield Chance.NOTHING_IS_RANDOM()
    if len({use.head.lower for use in plain if use.head.lower}) > 1:
        yield Chance.EXPECTATIONS_DIFFER()
    if any(s.stems(*pair) & {name.root for name in random} for pair in cx.scope.subsets):
        yield Chance.EVENT_INCLUSION_UNUSED()
    if not random or (cx.attempt.chance.sources and not cx.attempt.chance.on_outcomes):
        return
    for definition in cx.scope.definitions:
        if definition.name.root in events.LETTERS and definition.arguments and not mentions(cx).values:
            yield Reading.USED_ONLY_AS_WRITTEN(fact=definition.spelled)
    for definition in cx.scope.definitions:
        spoken = {x.lower() for x in s.stems(definition.arguments or s.NOTHING, *definition.name.slots)}
        is_density = definition.name.root in "pfF" and definition.name.root not in s.stems(*cx.survey.sides)
        if is_density and spoken & {name.root.lower() for name in random}:
            yield Reading.FACT_UNUSED(fact=definition.spelled)
    calls = [(name, group.body) for name, groups in cx.survey.calls.items() for group in groups]
    letters = {
        letter_of(cx, name, argument) for name, argument in calls if not randomness.is_chance(cx, name, argument)
    }
    weighs_otherwise = len(plain) < sum(use.operator in AVERAGES for use in uses(cx)) and found.space is None
    if letters - {None, found.space} or weighs_otherwise or any(_is_untied_value(cx, name) for name in random):
        yield Chance.EXPECTATION_UNTIED()


def _is_untied_value(cx: Context, variable: Name) -> bool:
    """Whether a sum or an integral runs over the values of a random letter, with weights that no table holds."""
    if variable.spelled in layout(cx).axes and layout(cx).axes[variable.spelled].is_mentioned:
        return False
    known = mentions(cx)
    runs = {s.base_of(letter) for letter in known.summed | known.limited}
    lower = s.Letter(variable.stem.text.lower())
    has_list = variable.is_capital and any(name.stem == lower and name.slots for name in cx.survey.names)
    has_weights = any(name.root in ("p", "P", "f") for name in cx.survey.names - cx.survey.calls.keys() if name.slots)
    chances = (x for name, groups in cx.survey.calls.items() if name.root in events.LETTERS for x in groups)
    equations = [x for x in s.descend(*chances) if isinstance(x, s.Related) and x.signs[1] == "="]
    is_summed = any(variable.root in s.stems(x) and runs & set(s.descend(x.items[1])) for x in equations)
    return lower in runs or has_list or has_weights or is_summed
