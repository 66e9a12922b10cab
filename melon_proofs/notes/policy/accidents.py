"""Edits that make a step hold by accident: nobody would have meant what they give."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.notes.case import Typo
from melon_proofs.notes.sides import is_chance


def is_accident(typo: Typo) -> bool:
    tests = (_edits_prose, _edits_a_label, _transposes_no_factor, _squares_a_distance, _calls_a_moment)
    return any(test(typo) for test in tests)


def _edits_prose(typo: Typo) -> bool:
    """A phrase such as "terms of higher order" was read as a factor."""
    return any(isinstance(x, s.Word) and x.text.strip().count(" ") > 1 for x in s.descend(typo.edited_side[0]))


def _edits_a_label(typo: Typo) -> bool:
    """Nobody writes a first power, so the 1 of w^1 counts the vectors."""
    before, after = ([x for x in s.descend(side) if s.scripted(x).upper == s.Digits("1")] for side in typo.edited_side)
    return (
        typo.repair.kind in ("sign", "exponent")
        and len(before) > len(after)
        and all(name_of(s.base_of(x)) for x in before)
    )


def _transposes_no_factor(typo: Typo) -> bool:
    """It turns an argument among others, whose shape was only guessed."""
    before, after = (
        {x for node in s.descend(side) if s.is_comma_list(node) for x in s.parts(node)} for side in typo.edited_side
    )
    turned = (s.scripted(x).base for x in after - before)
    return typo.repair.kind == "transpose" and any(isinstance(x, s.Letter) and x in before for x in turned)


def _squares_a_distance(typo: Typo) -> bool:
    """The absolute and the squared loss often go by one name."""
    before, after = (
        sum(isinstance(x, s.Script) and getattr(x.base, "opener", "") == "|" for x in s.descend(side))
        for side in typo.edited_side
    )
    return typo.repair.kind == "exponent" and after > before and bool(typo.plan.definitions or typo.plan.continued)


def _calls_a_moment(typo: Typo) -> bool:
    """A formula for E(x) makes no function of E, so it says nothing of E(log x)."""
    moments = (x.name for x in typo.plan.definitions if x.arguments is not None and is_chance(x.name))
    return typo.repair.kind == "relation" and any(name.stem.text not in ("p", "P") for name in moments)
