"""What may make a failure our misreading, and not the author's mistake."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, applications, name_of
from melon_proofs.notes import diagnosis
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.discharge import Repair
from melon_proofs.notes.environment import RECENT
from melon_proofs.notes.facts import Fact, Origin, Sort
from melon_proofs.notes.language import Property
from melon_proofs.notes.provisos import is_harmless
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import (
    families_of,
    has_chance,
    has_escaped_index,
    has_operator,
    has_shadowed_index,
    is_derivative,
    is_instance,
    letters_of,
    may_lose_letters,
    size_of,
    without_sign,
)
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import free_letters, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import Verdict

_FEW_MENTIONS = 4  # other formulas that have a letter
_TRANSPOSES = (*TRANSPOSE_MARKS, s.Letter("t"))
_UNITS = frozenset(
    [
        "m",
        "mm",
        "cm",
        "km",
        "nm",
        "g",
        "mg",
        "kg",
        "s",
        "ms",
        "h",
        "min",
        "Hz",
        "kHz",
        "MHz",
        "GHz",
        "B",
        "KB",
        "MB",
        "GB",
        "TB",
        "W",
        "kW",
        "J",
        "kJ",
        "L",
        "mL",
        "ml",
    ]
)
_LONGEST_PROPERTY = 8  # in parts
_MOST_FACTS = 2  # that are likelier than one edit


def excuse(case: Case) -> tuple[str, ...]:
    """Facts at which the note hints, and under which the step holds. Against one edit, only a hint nearby counts."""
    if case.typo:
        plan, hints = case.typo.plan, case.environment.near_hints - _idle_hints(case.typo)
        facts = case.excuse(plan, hints) or case.excuse(replace(plan, facts=(*plan.facts, *case.typo.rows)), hints)
        return facts if len(facts) <= _MOST_FACTS or case.link.relation != "=" else ()
    is_false = case.link.role.act is Act.CLAIMS and case.failure.verdict is Verdict.REFUTED
    return case.excuse(case.closest, case.environment.hints) if is_false else ()


def _idle_hints(typo: Typo) -> set[Property]:
    """An author who knows a term to be 0 leaves it out, and one who takes A to be symmetric does not transpose it."""
    if typo.repair.kind in ("sign", "constant", "exponent"):
        return {Property.INDEPENDENT, Property.CENTRED, Property.ORTHOGONAL}
    before, after = (
        {node.base for node in s.descend(side) if isinstance(node, s.Script) and node.upper in TRANSPOSE_MARKS}
        for side in typo.edited_side
    )
    return {Property.SYMMETRIC} if typo.repair.kind == "transpose" and before == after else set()


def looseness(case: Case) -> Reason | None:
    """Why the relation may not be meant exactly, or for all the values at which it was tried."""
    link = case.link
    if case.obligations.lacks_conditions:
        return Notes.TOO_MANY_CONDITIONS()
    if link.formula.region.claim:
        return None
    if link.formula.region.latex.startswith((r"\overset", r"\stackrel"), link.chain.offsets[link.place]):
        return Notes.CITES_REASON()
    if words := (link.clause.looseness if link.relation != r"\approx" else "") or case.environment.convention:
        return Notes.NOT_EXACT(words=words)
    if said := _unused_property(case):
        return said
    if stale := next((fact for fact in case.obligations.needed.facts if fact in case.environment.lapsed), None):
        return Notes.MAY_HAVE_LAPSED(line=str(stale.span.line))
    if link.clause.setting and not link.place and _may_be_special_case(case):
        return Notes.IN_A_SETTING(words=link.clause.setting)
    if _puts_in_numbers(case):
        return Notes.NUMBERS_PUT_IN()
    if Property.EXPANSION in case.environment.near_hints and link.relation == "=" and _loses_a_function(link.sides):
        return Notes.MAY_BE_EXPANSION()
    if has_two_products(link.sides):
        return Notes.TWO_PRODUCTS()
    if _may_be_numbered(link.sides[0]) and not link.place:
        return Notes.ITEM_NUMBER()
    if _has_blocks(link.sides):
        return Notes.MAY_BE_BLOCKS()
    if _has_own_prime(case) or _is_indexed_as_in_code(link.sides):
        return Notes.MAY_BE_NAMES()
    if _multiplies_shapes(link.sides):
        return Notes.MAY_BE_SHAPES()
    if _converts_units(link.sides):
        return Notes.MAY_BE_UNITS()
    if may_be_sets(case):
        return Notes.MAY_BE_SETS()
    if sums_known_members(case):
        return Notes.SOME_MEMBERS_KNOWN()
    if link.relation != "=" or any(link.letters):
        return None
    if all(isinstance(s.base_of(side), s.Digits) and not s.scripted(side).upper for side in link.sides):
        return Notes.PLAIN_NUMBERS()
    if any(_is_binary(node) for node in s.descend(*link.sides)):
        return Notes.PLAIN_NUMBERS()
    if all(map(_is_plain_table, link.sides)):  # rows are being reduced
        return Notes.PLAIN_NUMBERS()
    return Notes.ROUND_NUMBER() if case.ask(diagnosis.is_rounded, case.closest) else None


def _may_be_special_case(case: Case) -> bool:
    """Whether a point, a sign or another formula for a name could make a difference. To plain algebra none does."""
    link, (left, right) = case.link, case.obligations.needed.letters
    earlier = (fact for fact in case.obligations.needed.facts if fact.span.sentence < link.sentence.number)
    has_basis = any(x.origin is not Origin.COMMENT and (x.sort is Sort.DEFINITION or x.is_assumption) for x in earlier)
    has_kink = any(
        getattr(x, "opener", "") == "|" or getattr(x, "name", "") == r"\sqrt" for x in s.descend(*link.sides)
    )
    return has_basis or (bool(left) and (has_kink or not right))


def _puts_in_numbers(case: Case) -> bool:
    """In f(2) = x^2 = 2^2, the numbers say what the letters are. An earlier example may have had others."""
    link, point = case.link, s.factors(case.link.sides[0])[-1]
    if case.after and isinstance(point, s.Group) and not s.stems(point) and is_instance(*case.after.link.sides):
        return True
    values = (x for x in case.obligations.needed.facts if x.sort is Sort.VALUE and x.origin is not Origin.COMMENT)
    return any(x.span.sentence != link.sentence.number for x in values) and is_instance(*link.sides) and not case.typo


def _loses_a_function(sides: tuple[s.Syntax, s.Syntax]) -> bool:
    """Whether a power of e, a named function or a factorial is on the left only, and nothing stands for the rest."""

    def functions(side: s.Syntax) -> set[str | None]:
        nodes = list(s.descend(side))
        factorials = {x.name for x in nodes if isinstance(x, s.Command) and x.name == "!"}
        return {"exp" if x == s.Letter("e") else standard_name(x) for x in nodes} | factorials

    is_whole = any(node in (s.DOTS, s.Sign(r"\infty")) for node in s.descend(*sides))
    return bool(functions(sides[0]) - functions(sides[1]) - {None}) and bool(letters_of(sides[1])) and not is_whole


def ignores_a_property(case: Case, grounds: tuple[Fact, ...]) -> bool:
    """Whether the passage has an equation in nothing but the step's capitals, such as H^2 = H, that was not used."""
    capitals = {name.root for name in names_in(*case.link.sides) if name.is_capital}
    used = [case.link.chain, *(link.chain for fact in grounds for link in fact.links)]
    chains = (x for formula in case.environment.passage for x in formula.chains if x.relations == ("=",))
    short = (x.syntax for x in chains if x not in used and size_of(x.syntax) <= _LONGEST_PROPERTY) if capitals else ()
    return any(letters <= capitals for equation in short if (letters := s.stems(equation) - {"I", "T"}))


def _unused_property(case: Case) -> Reason | None:
    qualified = case.environment.qualified
    used = set(names_in(*case.link.sides, *(x.body for x in case.obligations.needed.definitions))) if qualified else ()
    return next((Notes.PROPERTY_UNUSED(name=x.spelled, words=words) for x, words in qualified if x in used), None)


def sums_known_members(case: Case) -> bool:
    """After a_k = 0 for k > 2, a sum over a_k has terms of both kinds, and a reading gives them one value or none."""
    values = (x for x in case.environment.facts if x.sort is Sort.VALUE and not all(map(is_harmless, x.provisos)))
    known = {name for fact in values for name in families_of(fact.first_side)}
    summed = (side for side in case.link.sides if any(map(is_binder, s.descend(side))))
    return bool(known) and any(name.slots for side in summed for name in known & families_of(side))


def is_other_notation(case: Case) -> bool:
    sides = case.link.sides
    if any(map(_is_binary, s.descend(*sides))) or _has_own_prime(case) or _is_indexed_as_in_code(sides):
        return True
    tests = (_has_blocks, _converts_units, _multiplies_shapes)
    return may_be_sets(case) or _may_be_numbered(sides[0]) or any(test(sides) for test in tests)


def _has_own_prime(case: Case) -> bool:
    """As in "a new matrix A'", where the prime transposes nothing."""
    alone = (x for formula in case.link.sentence.formulas if not formula.region.has_relation for x in formula.subjects)
    return any(s.scripted(name).primes and name in set(s.descend(*case.link.sides)) for name in alone)


def _is_indexed_as_in_code(sides: tuple[s.Syntax, ...]) -> bool:
    """As scores[0, 1] is."""
    calls = ((head.base, group) for head, group in applications(*sides) if group.opener == "[")
    return any(isinstance(head, s.Word) and s.Digits("0") in s.listed(group.body) for head, group in calls)


def _converts_units(sides: tuple[s.Syntax, ...]) -> bool:
    """As 6 m = 600 cm does."""
    letters = ([x.text for x in s.factors(side) if isinstance(x, s.Letter | s.Word)] for side in sides)
    units = {"".join(own) for own in letters}
    return len(units) > 1 and units <= _UNITS and all(isinstance(x, s.Run) for x in sides)


def _multiplies_shapes(sides: tuple[s.Syntax, ...]) -> bool:
    """As (3 × 4)(4 × 2) = 3 × 2 does."""
    shapes = [s.unbracketed(part) for part in (*s.factors(sides[0]), sides[1])]
    return len(shapes) > 2 and all(isinstance(x, s.Run) and x.signs == ("", r"\times") for x in shapes)


def _may_be_numbered(side: s.Syntax) -> bool:
    """As (2)(uv)' is, in a list of rules."""
    first, *rest = s.factors(s.signed_terms(side)[0][1])
    is_number = isinstance(first, s.Group) and isinstance(first.body, s.Digits) and first.body.text.isdigit()
    return is_number and bool(s.stems(*rest))


def _has_blocks(sides: tuple[s.Syntax, ...]) -> bool:
    """O is a block of zeros. Beside blocks I, the other entries have sizes that we do not know."""
    cells = [cell for node in s.descend(*sides) if isinstance(node, s.Grid) for cell in s.parts(node)]
    return s.Letter("O") in cells or (s.Letter("I") in cells and has_chance(*cells))


def may_be_sets(case: Case) -> bool:
    """As in A - B = A - AB: only sums and products of capitals, of which the passage takes unions or intersections."""
    leaves = [node for node in s.descend(*case.link.sides) if not isinstance(node, s.Terms | s.Run | s.Group)]
    if not all(isinstance(leaf, s.Letter) and leaf.text.isupper() for leaf in leaves) or has_chance(*case.link.sides):
        return False
    sides = (side.syntax for formula in case.environment.passage for chain in formula.chains for side in chain.sides)
    joined = (node for node in s.descend(*sides) if {r"\cup", r"\cap"} & set(getattr(node, "signs", ())))
    return bool(s.stems(*joined) & s.stems(*leaves))


def _is_binary(node: s.Syntax) -> bool:
    return isinstance(node, s.Digits) and len(node.text) > 2 and node.text[0] == "0" and set(node.text) == {"0", "1"}


def _is_plain_table(side: s.Syntax) -> bool:
    """A matrix of numbers, with nothing to work out."""
    grid = side.body if isinstance(side, s.Group) and side.opener in ("(", "[") else side
    if not isinstance(grid, s.Grid) or grid.environment == "vmatrix":
        return False
    cells = map(without_sign, s.parts(grid))
    return all(isinstance(cell, s.Digits) or _is_plain_table(cell) for cell in cells)


def has_two_products(sides: tuple[s.Syntax, ...]) -> bool:
    runs = (node for node in s.descend(*sides) if isinstance(node, s.Run) and s.stems(node))
    return {"*", r"\cdot"} <= {sign for run in runs for sign in run.signs}


def may_rest_on_words(case: Case) -> bool:
    """Terms that are dropped may be known to vanish, and probabilities may factor by a model's independence."""
    left, right = (set(s.signed_terms(side)) for side in case.link.sides)
    is_modelled = Property.INDEPENDENT in case.environment.hints or len(conditionals(case)) > 1
    is_modelled |= sum(r"\mid" in s.separators(group.body) for _, group in applications(case.link.sides[1])) > 1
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
    if _is_bare_function(case) or _singles_out_a_member(link.sides[0]) or _may_be_differential_equation(case):
        return False
    if has_shadowed_index(*link.sides) or (any(link.letters) and _leans_on_its_sentence(case)):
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
