"""What may make a failure our misreading, and not the author's mistake."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, constant
from melon_proofs.notes import rounding
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.facts import Origin, Sort
from melon_proofs.notes.language import Property
from melon_proofs.notes.policy.notations import are_plain_numbers, other_notation
from melon_proofs.notes.provisos import is_harmless
from melon_proofs.notes.roles import Act
from melon_proofs.notes.sides import (
    families_of,
    is_instance,
    letters_of,
)
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import Definition, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.notes import Notes
from melon_proofs.results import Verdict

_MOST_FACTS = 2  # that are likelier than one edit


def excuse(case: Case) -> tuple[str, ...]:
    """Facts at which the note hints, and under which the step holds. Against one edit, only a hint nearby counts."""
    if case.typo:
        return () if _restores_an_inverse(case.typo) else against_an_edit(case, case.typo)
    is_false = case.link.role.act is Act.CLAIMS and case.failure.verdict is Verdict.REFUTED
    return case.excuse(case.closest, case.environment.hints) if is_false else ()


def against_an_edit(case: Case, typo: Typo) -> tuple[str, ...]:
    plan, hints = typo.plan, case.environment.near_hints - _idle_hints(typo)
    facts = case.excuse(plan, hints) or case.excuse(replace(plan, facts=(*plan.facts, *typo.rows)), hints)
    return facts if len(facts) <= _MOST_FACTS or case.link.relation != "=" else ()


def _restores_an_inverse(typo: Typo) -> bool:
    """Symmetric and orthogonal together would make Q its own inverse, which nobody uses without saying so."""
    before, after = (
        [
            x.upper
            for x in s.descend(side)
            if isinstance(x, s.Script) and x.upper and getattr(x.base, "text", "").isupper()
        ]
        for side in typo.edited_side
    )
    inverses = [sum(constant(upper) == -1 for upper in uppers) for uppers in (before, after)]
    return len(after) > len(before) and inverses[1] > inverses[0]


def _idle_hints(typo: Typo) -> set[Property]:
    """An author who knows a term to be 0 leaves it out, and one who takes A to be symmetric does not transpose it."""
    if typo.repair.kind in ("sign", "constant", "exponent"):
        return {Property.INDEPENDENT, Property.CENTRED, Property.ORTHOGONAL, Property.UNIT}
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
    if words := _setting_of_function(case):
        return Notes.IN_A_SETTING(words=words)
    if _puts_in_numbers(case):
        return Notes.NUMBERS_PUT_IN()
    if Property.EXPANSION in case.environment.near_hints and link.relation == "=" and _loses_a_function(link.sides):
        return Notes.MAY_BE_EXPANSION()
    if other := other_notation(case):
        return other
    if sums_known_members(case):
        return Notes.SOME_MEMBERS_KNOWN()
    if link.relation != "=" or any(link.letters):
        return None
    if are_plain_numbers(link.sides):
        return Notes.PLAIN_NUMBERS()
    return Notes.ROUND_NUMBER() if case.ask(rounding.is_rounded, case.closest) else None


def _may_be_special_case(case: Case) -> bool:
    """Whether a point, a sign or another formula for a name could make a difference. To plain algebra none does."""
    link, (left, right) = case.link, case.obligations.needed.letters
    earlier = (fact for fact in case.obligations.needed.facts if fact.span.sentence < link.sentence.number)
    has_basis = any(x.origin is not Origin.COMMENT and (x.sort is Sort.DEFINITION or x.is_assumption) for x in earlier)
    has_kink = any(
        getattr(x, "opener", "") == "|" or getattr(x, "name", "") == r"\sqrt" for x in s.descend(*link.sides)
    )
    return has_basis or (bool(left) and (has_kink or not right))


def _setting_of_function(case: Case) -> str:
    """After "for positive inputs, f(x) = x", the point of f(-1) may lie outside what the formula is for."""
    at_points = {head.base for head, group in applications(*case.link.sides) if not letters_of(group.body)}
    earlier = (x for x in case.obligations.needed.facts if x.links and x.span.sentence < case.link.sentence.number)
    used = (
        x for x in earlier if isinstance(own := x.content, Definition) and own.arguments and own.name.stem in at_points
    )
    return next(filter(None, (fact.links[0].clause.setting for fact in used)), "")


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
