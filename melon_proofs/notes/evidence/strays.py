"""A letter in a function's formula that neither its arguments nor its passage account for."""

from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import free_uses, written_letters
from melon_proofs.notes.evidence.passage import Passage
from melon_proofs.notes.sides import is_chance
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_UNDERSTOOD = frozenset(["e", "i", "d", "I", "E", "T", r"\pi", r"\Gamma", r"\Delta"])  # they need no introduction
_FEWEST_ARGUMENTS = 3  # of a function that lists all it depends on


def _strays(right: Syntax, passage: Passage) -> list[str]:
    """The free letters of the right side that stand nowhere else in the passage, but for functions and indices."""
    here = [node.text for node in s.descend(right) if isinstance(node, s.Letter)]
    calls = {getattr(head.base, "text", "") for head, _ in applications(right)}
    free = dict.fromkeys(use.letter for use in free_uses(right) if use.place is None)
    unknown = (x for x in free if x not in _UNDERSTOOD | calls and passage.letters[x] == here.count(x))
    return list(unknown) if len(passage.near) > 1 else []


def _is_greek(letter: str) -> bool:
    return letter.startswith("\\")


def stray_arguments(left: Syntax, right: Syntax, passage: Passage) -> Iterator[Reason]:
    """A function lists its arguments, and its formula has one letter besides."""
    match s.factors(left):
        case (head, bracket) if (name := name_of(head)) and isinstance(group := s.base_of(bracket), s.Group):
            arguments = [node.text for node in s.listed(group.body) if isinstance(node, s.Letter)]
        case _:
            return
    strays = _strays(right, passage) if len(arguments) == len(s.listed(group.body)) > 1 else []
    if len(strays) != 1 or s.DOTS in s.descend(right) or is_chance(name):
        return  # what a probability is conditioned on may stand for many letters
    unused = [x for x in arguments if x.lower() not in written_letters(right)]
    free = {use.letter for use in free_uses(right)} - _UNDERSTOOD
    if len(unused) == 1 and _is_greek(unused[0]) == _is_greek(strays[0]):
        yield Suspects.ARGUMENT_UNUSED(argument=unused[0], other=strays[0])
    elif len(arguments) >= _FEWEST_ARGUMENTS and free == {*arguments, *strays}:
        yield Suspects.LETTER_FROM_NOWHERE(letter=strays[0], name=s.spell(left))
