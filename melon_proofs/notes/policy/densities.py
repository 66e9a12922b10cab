"""A wrong letter among probabilities, which no independence in a model could account for."""

from collections import Counter
from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications
from melon_proofs.notes.case import Case, Typo
from melon_proofs.notes.sides import is_chance
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_DENSITY = "p"
_NEVER_DENSITIES = frozenset("acijkmnostuvwxyz")  # q, f, b and the Greek letters often name one, and are given too
_Call = tuple[s.Script, s.Group]


def _letter(node: s.Syntax) -> str:
    base = s.base_of(node)
    return base.text if isinstance(base, s.Letter) else ""


def _entries(body: s.Syntax) -> Iterator[s.Syntax]:
    """The x, Y, y and w of p(x, Y = y | w)."""
    if isinstance(body, s.Listing | s.Related):
        for item in body.items:
            yield from _entries(item)
    else:
        yield body


def _looks_like_density(call: _Call) -> bool:
    head, group = call
    has_event = any(isinstance(item, s.Related) for item in s.listed(group.body))
    is_marked = has_event or not {r"\mid", ";"}.isdisjoint(s.separators(group.body))
    return is_marked or (isinstance(head.base, s.Letter | s.Word) and is_chance(Name(head.base)))


def _entries_in(*sides: s.Syntax) -> list[s.Syntax]:
    return [x for _, group in filter(_looks_like_density, applications(*sides)) for x in _entries(group.body)]


def _roles(*sides: s.Syntax) -> tuple[list[str], list[str]]:
    """The letters that name densities, and those that stand in them, as often as they do."""
    calls = filter(_looks_like_density, applications(*sides))
    return [_letter(head) for head, _ in calls], list(map(_letter, _entries_in(*sides)))


def _miscast(case: Case) -> Iterator[tuple[_Call, str]]:
    """The y(w | x) beside p(y | w), and the p(y | p) beside p(w), if the passage has no second such use."""
    heads, entries = _roles(*case.link.sides)
    if _DENSITY not in heads:
        return
    near = [chain.syntax for formula in case.environment.passage for chain in formula.chains]
    all_heads, all_entries = _roles(*near)
    letters = [node.text for node in s.descend(*case.link.sides) if isinstance(node, s.Letter)]
    calls = heads.count(_DENSITY)
    is_parameter = calls == 1 or letters.count(_DENSITY) > calls + 1 or all_entries.count(_DENSITY) > 1
    for call in filter(_looks_like_density, applications(*case.link.sides[bool(case.link.place) :])):
        head = _letter(call[0])
        if head in _NEVER_DENSITIES and head in entries and all_heads.count(head) == 1:
            yield call, head
        elif head in (_DENSITY, "q") and _DENSITY in map(_letter, _entries(call[1].body)) and not is_parameter:
            yield call, _DENSITY


def _repeats(side: s.Syntax) -> int:
    calls = (list(filter(_letter, _entries(group.body))) for _, group in applications(side))
    return sum(len(entries) - len(set(entries)) for entries in calls)


def _parts_twins(typo: Typo) -> bool:
    """As from r(x, x) to r(x, a)."""
    before, after = map(_repeats, typo.edited_side)
    return typo.repair.kind == "letter" and before > after == 0


def may_be_modelled(case: Case, typo: Typo) -> bool:
    """Independence and symmetry drop a factor, or change what a probability is of or is given. They do no more."""
    if typo.repair.kind == "factor":
        return True
    before, after = (Counter(_entries_in(side)) for side in typo.edited_side)
    is_stray = _parts_twins(typo) or any(_miscast(case))
    return before != after and not is_stray


def stray_letter(case: Case) -> Reason | None:
    if case.link.relation not in ("=", r"\propto"):
        return None
    for call, letter in _miscast(case):
        return Suspects.DENSITY_AND_VARIABLE(place=s.spell(s.run_of(call)), letter=letter)
    typo = case.typo if case.is_open and not case.said_before and any(map(_repeats, case.link.sides)) else None
    return typo.repair.why if typo and _parts_twins(typo) else None
