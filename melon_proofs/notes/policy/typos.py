"""What may make one small edit our way round something unsaid, and no sign of a typo."""

from collections import Counter

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, name_of
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.environment import RECENT
from melon_proofs.notes.facts import Origin, Sort
from melon_proofs.notes.language import Mood
from melon_proofs.notes.policy.isolation import ignores_a_property, is_new, skips_a_zero
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import (
    has_chance,
    may_lose_letters,
    size_of,
    without_sign,
)
from melon_proofs.reading.readings import side_of
from melon_proofs.reading.scope import Definition, names_in

_LONGEST_QUANTITY = 4  # in parts
_SMALLEST_LINK = 5  # in parts; a shorter end of a calculation may be a value that is asked for
_SMALLEST_ROW = 20  # shorter equations to solve are often one edit from an identity
_ARITHMETIC = ("sign", "constant", "exponent")
_SYMMETRIC = ("K", "k", r"\kappa", "d")


def renames_unused_definition(case: Case, typo: Typo) -> bool:
    """Whether the edit takes away a name whose definition is at hand, but was not used."""
    used = {definition.head for definition in typo.plan.definitions}
    near = (fact.content for fact in case.environment.facts if fact not in case.environment.distant)
    unused = {content.head for content in near if isinstance(content, Definition)} - used
    if typo.rows or not typo.repair.on_left or not (ours := unused & set(s.descend(case.link.sides[0]))):
        return False
    return case.link.role.act is Act.CLAIMS and not ours <= set(s.descend(side_of(typo.repair.left).syntax))


def repeats_a_row(typo: Typo) -> bool:
    """Whether the edit only makes it an earlier row again. It is then the other case, as concave is beside convex."""
    mended = side_of(typo.repair.left).syntax, side_of(typo.repair.right).syntax
    return any(fact.row and (fact.row.left.syntax, fact.row.right.syntax) == mended for fact in typo.plan.facts)


def edits_a_known_quantity(case: Case, typo: Typo) -> bool:
    """Whether the edit is in a short side, such as DX, whose value a row that was not used has given."""
    side = case.link.sides[0 if typo.repair.on_left else 1]
    rows = (fact.row for fact in case.environment.facts if fact.sort is Sort.ROW and fact not in typo.grounds)
    is_short = bool(s.stems(side)) and size_of(side) <= _LONGEST_QUANTITY
    return is_short and any(row and (row.left.syntax, row.relation) == (side, "=") for row in rows)


def may_be_known(case: Case, typo: Typo) -> bool:
    """Whether the edit only makes up for something that the note has said elsewhere, and that was not used."""
    tests = (
        _scales_the_start,
        _restores_a_matrix,
        _rests_on_old_size,
        _uses_part_of_a_chain,
        _edits_a_sound_line,
        _cancels_a_name,
        _turns_a_bound_on_functions,
    )
    if typo.repair.kind not in ("sign", "constant") and ignores_a_property(case, typo.grounds):
        return True
    return any(test(case, typo) for test in tests) or skips_a_zero(case, typo.repair)


def misstates_a_consequence(case: Case, typo: Typo) -> bool:
    """An equation that nothing imposes is no condition, if one sign or number on its right makes the facts give it."""
    link = case.link
    if link.role.act is not Act.EQUATES or typo.rows or typo.repair.on_left or typo.repair.kind not in _ARITHMETIC:
        return False
    is_free = not link.mood.is_imposed or link.mood is Mood.EXPLAINING
    is_case = link.clause.is_conditional or link.clause.is_contrasted or link.clause.sets_to_zero
    return is_free and not is_case and size_of(link.sides[1]) >= (_SMALLEST_LINK if link.place else _SMALLEST_ROW)


def brings_a_letter(typo: Typo) -> bool:
    before, after = (Counter(names_in(side)) for side in typo.edited_side)
    return before != after


def _uses_part_of_a_chain(case: Case, typo: Typo) -> bool:
    """Of A u = A v = b only the end was put in, and the edit turns u into v."""
    before, after = map(set, map(names_in, typo.edited_side))
    firsts = (fact.links[0] for fact in typo.grounds if fact.links and fact.links[0].chain is not case.link.chain)
    unused = (side.syntax for link in firsts for side in link.chain.sides[: link.place])
    return bool((before - after).intersection(names_in(*unused)))


def _edits_a_sound_line(case: Case, typo: Typo) -> bool:
    return typo.repair.on_left and case.has_sound_left


def _cancels_a_name(case: Case, typo: Typo) -> bool:
    """A name that only the left side has may have a value that its author knows."""
    left, right = typo.plan.names
    return typo.repair.on_left and bool(left - right) and not typo.rows and not may_lose_letters(case.link.sides[0])


def _turns_a_bound_on_functions(case: Case, typo: Typo) -> bool:
    """The sign of an undefined function goes unsaid, and a condition on a random variable would make its event sure."""
    if typo.repair.kind != "relation":
        return False
    if has_chance(*case.link.sides):
        return any(fact.sort in (Sort.CONDITION, Sort.VALUE) for fact in typo.grounds)
    defined = {definition.name.stem for definition in typo.plan.definitions}
    calls = (head.base for head, group in applications(*case.link.sides) if name_of(group.body))
    return any(isinstance(head, s.Letter) and head not in defined for head in calls)


def _is_other_item(case: Case, typo: Typo) -> bool:
    """The items of a list often give one name a formula each."""
    definition, item = case.link.definition, case.link.formula.region.place.item
    own = (
        x for x in typo.grounds if definition and isinstance(x.content, Definition) and x.first_side == definition.head
    )
    return not case.link.place and item is not None and any(x.span.place.item not in (None, item) for x in own)


def _scales_the_start(case: Case, typo: Typo) -> bool:
    """The first side says what is worked out, so a letter that it lacks has more likely been put in for something."""
    return typo.repair.kind == "factor" and typo.repair.on_left and not case.link.place and brings_a_letter(typo)


def _restores_a_matrix(case: Case, typo: Typo) -> bool:
    """A matrix on one side only has more likely been written out than lost."""
    before, after = map(set, map(names_in, typo.edited_side))
    added = (name.stem.text.lower() for name in after - before if name.is_capital)
    return typo.repair.kind == "factor" and not all(is_new(case, letter) for letter in added)


def _rests_on_old_size(case: Case, typo: Typo) -> bool:
    """A size that was declared long ago may have grown, as p does by an intercept."""
    old = (f for f in typo.grounds if f.origin is not Origin.COMMENT and f.sort is Sort.DECLARATION)
    shapes = (f.content for f in old if case.link.sentence.number - f.span.sentence > RECENT)
    sizes = s.stems(*(s.scripted(x.items[1]).upper or s.NOTHING for x in shapes if isinstance(x, s.Related)))
    identities = (x for x in names_in(*case.link.sides) if x.stem.text == "I")
    return typo.repair.kind in ("constant", "index") and any(sizes & s.stems(*x.slots) for x in identities)


def is_row_of_a_system(case: Case, typo: Typo) -> bool:
    """x_2 = x_1 + x_3, below x_1 = x_2 / 2 in one display, is the next equation and no consequence."""
    link = case.link
    if link.role.act is not Act.NAMES or not link.definition or link.chain.lead != "\\\\" or not link.is_lone:
        return False
    above = (f.content for f in typo.grounds if f.span.formula == link.formula.number)
    return any(isinstance(x, Definition) and link.definition.name in set(names_in(x.body)) for x in above)


def is_another_formula(case: Case, typo: Typo) -> bool:
    """A new factor makes many a condition true, a kernel is symmetric, and another case may have the other sign."""
    link, repair = case.link, typo.repair
    before, after = typo.edited_side
    if _is_other_item(case, typo):
        return True
    if repair.kind == "factor" and s.stems(after) - s.stems(before) == {"E"}:
        return True  # it may be the identity
    if repair.kind == "factor" and link.role.act is Act.EQUATES and not case.is_claim and not typo.rows:
        return bool(s.stems(after) - s.stems(before))
    if repair.kind == "order" and kernels_in(before) != kernels_in(after):
        return True
    is_negated = repair.kind == "sign" and without_sign(link.sides[1]) != link.sides[1]
    return is_negated and link.role.act is Act.NAMES and link.is_lone and link.clause.is_conditional


def kernels_in(side: s.Syntax) -> list[s.Syntax]:
    calls = ((getattr(head.base, "text", ""), group.body) for head, group in applications(side))
    return [arguments for name, arguments in calls if name in _SYMMETRIC and len(s.listed(arguments)) == 2]


def only_restyles(typo: Typo) -> bool:
    """Whether the edit changes no more than the case or the font of a letter, as from Y to its value y."""

    def letters(*sides: s.Syntax) -> list[str]:
        return [node.text.lower() for node in s.descend(*sides) if isinstance(node, s.Letter)]

    before, after = typo.edited_side
    return typo.repair.kind == "letter" and letters(before) == letters(after)


def coins_a_name(typo: Typo) -> bool:
    """Whether another letter makes a shifted member, such as w_{t-1}, that neither the step nor its facts have."""
    step, repair = typo.plan.step, typo.repair
    contents = (fact.content for fact in typo.grounds)
    said = (part for x in contents for part in ((x.head, x.body) if isinstance(x, Definition) else (x,)))
    known = set(names_in(step.left.syntax, step.right.syntax, *said))
    mended = names_in(side_of(repair.left if repair.on_left else repair.right).syntax)
    slots = (slot for name in mended if name not in known for slot in name.slots)
    return repair.kind == "letter" and any(isinstance(slot, s.Terms) for slot in slots)


def pairs_a_value(typo: Typo) -> bool:
    """Whether the edit turns the Y = x of an event into Y = y."""

    def mismatches(side: s.Syntax) -> int:
        events = (node.items for node in s.descend(side) if isinstance(node, s.Related) and node.signs[1:] == ("=",))
        letters = ([getattr(s.base_of(item), "text", "") for item in items] for items in events)
        return sum(variable.isupper() and value.islower() and variable.lower() != value for variable, value in letters)

    before, after = map(mismatches, typo.edited_side)
    return before > after == 0
