"""Whether a failing step stands by itself, or may lean on something that the note says elsewhere."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, applications, name_of
from melon_proofs.notes.case import Case
from melon_proofs.notes.discharge import Repair
from melon_proofs.notes.environment import RECENT
from melon_proofs.notes.facts import Fact, Origin, Sort
from melon_proofs.notes.language import Property
from melon_proofs.notes.sides import (
    families_of,
    has_chance,
    has_escaped_index,
    has_operator,
    has_shadowed_index,
    is_derivative,
    letters_of,
    may_lose_letters,
    size_of,
)
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import free_letters, names_in

_FEW_MENTIONS = 4  # other formulas that have a letter
_TRANSPOSES = (*TRANSPOSE_MARKS, s.Letter("t"))
_LONGEST_PROPERTY = 8  # in parts


def ignores_a_property(case: Case, grounds: tuple[Fact, ...]) -> bool:
    """Whether the passage has an equation in nothing but the step's capitals, such as H^2 = H, that was not used."""
    capitals = {name.root for name in names_in(*case.link.sides) if name.is_capital}
    used = [case.link.chain, *(link.chain for fact in grounds for link in fact.links)]
    chains = (x for formula in case.environment.passage for x in formula.chains if x.relations == ("=",))
    short = (x.syntax for x in chains if x not in used and size_of(x.syntax) <= _LONGEST_PROPERTY) if capitals else ()
    return any(letters <= capitals for equation in short if (letters := s.stems(equation) - {"I", "T"}))


def may_rest_on_words(case: Case) -> bool:
    """Terms that are dropped may be known to vanish, and probabilities may factor by a model's independence.

    A law that is named, but tied to no letter, may relate their moments.
    """
    left, right = (set(s.signed_terms(side)) for side in case.link.sides)
    is_modelled = Property.INDEPENDENT in case.environment.hints or len(conditionals(case)) > 1
    is_modelled |= sum(r"\mid" in s.separators(group.body) for _, group in applications(case.link.sides[1])) > 1
    has_no_law = not any(fact.sort is Sort.DECLARATION for fact in case.closest.facts)
    is_modelled |= has_no_law and Property.NAMED_LAW in case.environment.near_hints
    dropped = (term for _, term in left - right)
    may_vanish = right < left and any(
        has_operator(x) or not all(is_new(case, y) for y in letters_of(x)) for x in dropped
    )
    return may_vanish or (has_chance(*case.link.sides) and is_modelled)


def conditionals(case: Case) -> set[s.Syntax]:
    """The letters of its conditional distributions, which a model may tie together in any way."""
    return {head.base for head, group in applications(*case.link.sides) if r"\mid" in s.separators(group.body)}


def is_self_contained(case: Case) -> bool:
    """Whether all that the note has said of the step's names went into judging it."""
    plan, link, point = case.closest, case.link, case.failure.counterexample
    if link.is_universal and not case.other_reading and case.environment.distant.isdisjoint(plan.facts):
        return True
    if case.other_reading or may_rest_on_words(case) or not uses_all_facts(case):
        return False
    if ignores_a_property(case, plan.grounds):
        return False
    if _may_follow_a_recurrence(case) or any(skips_a_zero(case, repair) for _, repair in case.repairs):
        return False
    if point is None and any(fact.sort is Sort.DECLARATION for fact in plan.facts) and not has_recent_shapes(case):
        return False  # its letters may have been given new shapes in words that we do not know
    if may_be_no_identity(case):
        return False
    is_placed = all(letter in case.bounded or is_new(case, letter) for letter in plan.letters[0] | plan.letters[1])
    if link.relation != "=" and not is_placed and not (point and point.left == point.right):
        return False
    left, right = plan.names
    if has_escaped_index(*link.sides):  # if it does both ways, a row's sum is said to be a column's
        return len(right - left) == 1 and not has_escaped_index(*link.sides[::-1])
    if has_escaped_index(s.NOTHING, link.sides[0]) and has_escaped_index(*link.sides[::-1]):
        return len(left - right) == 1 and right <= left
    may_lose = may_lose_letters(link.sides[0])
    lost = (left - right) & families_of(link.sides[0])  # it may be 0, or have been replaced by its value
    is_instance = any(s.DOTS in s.descend(x.body) for x in plan.definitions) and bool(left - right)  # of a pattern
    return (may_lose or not (lost or is_instance)) and all(_is_stray(case, name) for name in right - left)


def may_be_no_identity(case: Case) -> bool:
    """Whether its form or its sentence suggests that it is not meant for all values, as we read it."""
    link = case.link
    if _is_bare_function(case) or _singles_out_a_member(link.sides[0]) or _may_be_differential_equation(case):
        return True
    return has_shadowed_index(*link.sides) or (any(link.letters) and _leans_on_its_sentence(case))


def _is_much_spoken_of(case: Case) -> bool:
    """Whether the note has one of its letters in so many formulas that we may have missed what it said of that."""
    left, right = case.closest.letters
    return not case.link.is_universal and any(
        case.environment.mentions.get(letter, 0) > _FEW_MENTIONS for letter in left | right
    )


def maybe_said(case: Case) -> set[Property]:
    """The usual facts that may have been said in other words. That a letter is 0 or 1 would excuse any wrong power."""
    return set(Property) - {Property.LABELS} if _is_much_spoken_of(case) else set()


def speaks_for_itself(case: Case) -> bool:
    """Whether a failure that no edit mends is evidence. Beyond school notation, it mostly comes of a custom."""
    plan = case.closest
    if not _is_much_spoken_of(case):
        return True
    sides = case.link.sides
    defined = {definition.name.stem for definition in plan.definitions}
    calls = (pair for pair in applications(*sides) if not standard_name(pair[0].base) and pair[0].base not in defined)
    has_call = any(group.opener != "(" or not isinstance(group.body, s.Terms) for _, group in calls)
    has_array = any(name.is_bold or name.is_capital for names in plan.names for name in names)
    has_marks = any(
        isinstance(x, s.Grid) or x == s.DOTS or s.scripted(x).upper in _TRANSPOSES for x in s.descend(*sides)
    )
    return not (
        has_call
        or has_array
        or has_marks
        or has_chance(*sides)
        or any(name.primes for name in plan.names[0] | plan.names[1])
    )


def _is_bare_function(case: Case) -> bool:
    """After r(A) = n, the r of r < n is likelier another letter."""
    functions = (x.name.syntax for x in case.closest.definitions if x.arguments is not None)
    return any(function in case.link.sides for function in functions)


def _may_be_differential_equation(case: Case) -> bool:
    """An undefined function stands on both sides, and its derivative on one only."""
    sides = case.link.sides
    left, right = ({x.base for x, group in applications(side) if name_of(group.body)} for side in sides)
    has_function = any(isinstance(head, s.Letter) for head in left & right) and not case.closest.definitions
    return has_function and len({any(map(is_derivative, s.descend(side))) for side in sides}) == 2


def _singles_out_a_member(side: s.Syntax) -> bool:
    """A derivative by s_i of a formula with s_0 is meant for the other members."""
    if not is_derivative(side):
        return False
    members = [name for name in names_in(side) if len(name.slots) == 1]
    numbered = {name.family for name in members if name.is_numbered}
    return any(name.family in numbered and s.stems(*name.slots) & free_letters(side) for name in members)


def _may_follow_a_recurrence(case: Case) -> bool:
    """Whether a sequence that the note speaks of elsewhere has a shifted member on one side only."""
    left, right = (set(names_in(side)) for side in case.link.sides)
    shifted = (name for name in left ^ right if any(isinstance(slot, s.Terms) for slot in name.slots))
    return any(not is_new(case, name.stem.text.lower()) for name in shifted)


def _leans_on_its_sentence(case: Case) -> bool:
    """Whether the text cites a formula that was not used, or goes on about letters that a usual fact would mend."""
    link = case.link
    used = (step.formula for fact in case.closest.grounds for step in fact.links)
    if case.environment.cited - {label for formula in (*used, link.formula) for label in formula.region.labels}:
        return True
    later = (formula for formula in link.sentence.formulas if formula.number > link.formula.number)
    named = {letter for formula in later if formula.subjects for letter in formula.letters} - link.arbitrary
    return bool(named & (link.letters[0] | link.letters[1])) and bool(case.excuse(case.closest, Property))


def skips_a_zero(case: Case, repair: Repair) -> bool:
    """Where the passage has an initial value such as y_0 = 0, a sum may begin at 0 or at 1."""
    if repair.kind != "bound":
        return False
    chains = (chain for formula in case.environment.passage for chain in formula.chains if chain.relations == ("=",))
    return any(s.scripted(x.sides[0].syntax).lower == x.sides[1].syntax == s.Digits("0") for x in chains)


def has_recent_shapes(case: Case) -> bool:
    """Whether the step's shapes come of facts, all of them from the last few sentences or from comments."""
    facts = [fact for fact in case.closest.facts if fact.sort not in (Sort.CONDITION, Sort.NOUN)]
    ages = (case.link.sentence.number - fact.span.sentence for fact in facts if fact.origin is not Origin.COMMENT)
    older = (
        fact for fact in facts if case.link.sentence.number - fact.span.sentence > 1 or fact.sort is not Sort.VALUE
    )
    return bool(facts) and case.environment.distant.isdisjoint(older) and all(age <= RECENT for age in ages)


def uses_all_facts(case: Case) -> bool:
    """Whether the definitions that it was judged with are recent, and none of its letters has another."""
    plan, environment = case.closest, case.environment
    letters = plan.letters[0] | plan.letters[1]
    for fact in (fact for fact in environment.facts if fact.sort in (Sort.DEFINITION, Sort.VALUE, Sort.ROW)):
        is_recent = fact.origin is Origin.COMMENT or case.link.sentence.number - fact.span.sentence <= RECENT
        if fact in plan.grounds:
            if not is_recent or fact in environment.distant:
                return False
        elif fact.sort is Sort.VALUE:
            if has_chance(fact.first_side) and has_chance(*case.link.sides) and letters_of(fact.first_side) <= letters:
                return False  # the step may have put in the value of a mean
        elif fact not in environment.distant and fact.subjects <= letters:
            is_used = any(fact.links[:1] == other.links[:1] for other in plan.grounds)
            is_identity = set(fact.links) <= case.docket.identities and fact.sort is Sort.ROW
            if fact.subjects and not is_used and not is_identity and (fact.sort is Sort.DEFINITION or is_recent):
                return False
    return True


def is_new(case: Case, letter: str) -> bool:
    """Whether the note has the letter nowhere but in this formula and in those that it was judged with."""
    used = {fact.span.formula: fact.links[0].formula for fact in case.closest.grounds if fact.links}
    accounted = sum(letter in formula.letters for formula in used.values() if formula is not case.link.formula)
    return case.environment.mentions.get(letter, 0) <= accounted


def _is_stray(case: Case, name: Name) -> bool:
    """Whether a name on the right only is a slip, and no other way of writing what the left side has."""
    link, letter = case.link, name.stem.text.lower()
    others = (x for chain in link.formula.chains for x in chain.sides if x not in (link.step.left, link.step.right))
    is_elsewhere = any(letter in letters_of(side.syntax) for side in others)
    is_twin = letter in case.closest.letters[0] or bool(name.stem.accents) or isinstance(name.stem, s.Word)
    is_index = any(name.syntax in other.slots for other in names_in(*link.sides))
    return is_new(case, letter) and not (is_elsewhere or is_twin or is_index)
