"""A letter that nothing accounts for, where a letter that is accounted for goes unused."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import free_uses, letters_of
from melon_proofs.notes.evidence.passage import Passage
from melon_proofs.notes.outline import Formula
from melon_proofs.notes.sides import is_chance
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_UNDERSTOOD = frozenset(["e", "i", "d", "I", "E", "T", r"\pi", r"\Gamma", r"\Delta"])  # they need no introduction
_FEWEST_ARGUMENTS = 3  # of a function that lists all it depends on


def _strays(own: Formula, right: Syntax, passage: Passage) -> list[str]:
    """The free letters of the right side that stand nowhere else in the passage, but for functions and indices."""
    here = [node.text for node in s.descend(right) if isinstance(node, s.Letter)]
    calls = {getattr(head.base, "text", "") for head, _ in applications(right)}
    free = dict.fromkeys(use.letter for use in free_uses(right) if use.place is None)
    unknown = (x for x in free if x not in _UNDERSTOOD | calls and passage.letters[x] == here.count(x))
    return list(unknown) if len(passage.near) > 1 and not own.error else []


def _is_greek(letter: str) -> bool:
    return letter.startswith("\\")


def stray_arguments(own: Formula, left: Syntax, right: Syntax, passage: Passage) -> Iterator[Reason]:
    """A function lists its arguments, and its formula has one letter besides."""
    match s.factors(left):
        case (head, bracket) if (name := name_of(head)) and isinstance(group := s.base_of(bracket), s.Group):
            arguments = [node.text for node in s.listed(group.body) if isinstance(node, s.Letter)]
        case _:
            return
    strays = _strays(own, right, passage) if len(arguments) == len(s.listed(group.body)) > 1 else []
    if len(strays) != 1 or s.DOTS in s.descend(right) or is_chance(name):
        return  # what a probability is conditioned on may stand for many letters
    unused = [x for x in arguments if x.lower() not in letters_of(right)]
    free = {use.letter for use in free_uses(right)} - _UNDERSTOOD
    if len(unused) == 1 and _is_greek(unused[0]) == _is_greek(strays[0]):
        yield Suspects.ARGUMENT_UNUSED(argument=unused[0], other=strays[0])
    elif len(arguments) >= _FEWEST_ARGUMENTS and free == {*arguments, *strays}:
        yield Suspects.LETTER_FROM_NOWHERE(letter=strays[0], name=s.spell(left))


def unused_explanations(own: Formula, passage: Passage) -> Iterator[Reason]:
    """The words after a display explain a name that no formula has, and the display has a lookalike of it."""
    later = [formula for formula in passage.own.formulas if formula.number > own.number]
    explained = [name for formula in later for name in map(name_of, formula.subjects) if name]
    if not own.region.display or not explained or any(side.error for x in own.chains for side in x.sides):
        return
    here = list(names_in(*(chain.syntax for chain in own.chains)))
    for name in (name for name in explained if passage.names[name] == 1):
        twins = [x for x in dict.fromkeys(here) if passage.names[x] == here.count(x) and _looks_like(x, name)]
        if len(twins) == 1:
            yield Suspects.EXPLAINS_ANOTHER(explained=name.spelled, written=twins[0].spelled)


def _looks_like(written: Name, explained: Name) -> bool:
    """It differs only in its case, or both are plain Greek letters that nothing else speaks of."""
    ours, theirs = written.stem.text, explained.stem.text
    is_greek = _is_greek(ours) and _is_greek(theirs) and not written.is_scripted and ours not in _UNDERSTOOD
    return ours != theirs and written.slots == explained.slots and (ours.lower() == theirs.lower() or is_greek)
