"""Edits that make a step hold by accident: nobody would have meant what they give."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.policy.typos import brings_a_letter
from melon_proofs.notes.sides import is_chance, is_constant


def is_accident(case: Case, typo: Typo) -> bool:
    tests = (_edits_prose, _edits_a_label, _transposes_no_factor, _satisfies_a_condition, _calls_a_moment)
    return any(test(case, typo) for test in tests)


def _edits_prose(case: Case, typo: Typo) -> bool:
    """A phrase such as "terms of higher order" was read as a factor."""
    return any(isinstance(x, s.Word) and x.text.strip().count(" ") > 1 for x in s.descend(typo.edited_side[0]))


def _edits_a_label(case: Case, typo: Typo) -> bool:
    """Nobody writes a first power, so the 1 of w^1 counts the vectors."""
    before, after = ([x for x in s.descend(side) if s.scripted(x).upper == s.Digits("1")] for side in typo.edited_side)
    return typo.repair.kind == "exponent" and len(before) > len(after) and all(name_of(s.base_of(x)) for x in before)


def _transposes_no_factor(case: Case, typo: Typo) -> bool:
    """It turns an argument among others, whose shape was only guessed."""
    before, after = (
        {x for node in s.descend(side) if s.is_comma_list(node) for x in s.parts(node)} for side in typo.edited_side
    )
    turned = (s.scripted(x).base for x in after - before)
    return typo.repair.kind == "transpose" and any(isinstance(x, s.Letter) and x in before for x in turned)


def _satisfies_a_condition(case: Case, typo: Typo) -> bool:
    """Something is set to a constant. A product for a sum, a new letter or an inverse makes many such true."""
    repair, value = typo.repair, case.link.sides[1]
    if not repair.on_left or typo.rows or not is_constant(value):
        return False
    is_inverted = repair.kind == "exponent" and constant(value) is None  # it says that a matrix is orthogonal
    is_emptied = repair.kind == "operator" and constant(value) == 0
    return is_inverted or is_emptied or (repair.kind == "factor" and brings_a_letter(typo))


def _calls_a_moment(case: Case, typo: Typo) -> bool:
    """A formula for E(x) makes no function of E, so it says nothing of E(log x)."""
    moments = (x.name for x in typo.plan.definitions if x.arguments is not None and is_chance(x.name))
    return typo.repair.kind == "relation" and any(name.stem.text not in ("p", "P") for name in moments)
