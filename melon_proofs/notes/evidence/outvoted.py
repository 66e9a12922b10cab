"""A long expression that a note has once, and several times more but for one slip."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.differences import Change, difference
from melon_proofs.notes.sides import size_of
from melon_proofs.reading.scope import names_in

Place = TypeVar("Place")
_SMALLEST = 14  # in parts; shorter expressions differ by one edit on purpose
_USUAL = 4  # times that a name is written in its note


def odd_copies(sides: Sequence[tuple[Place, Syntax]]) -> Iterator[tuple[Place, Place, Change]]:
    """The place of each odd copy, with that of a usual one."""
    places: dict[Syntax, list[Place]] = {}
    for place, side in sides:
        for node in dict.fromkeys(node for node in s.descend(side) if s.parts(node) and size_of(node) >= _SMALLEST):
            places.setdefault(node, []).append(place)
    alike: dict[tuple[str, ...], list[Syntax]] = {}
    for node in places:
        alike.setdefault(_letters(node), []).append(node)
    names = Counter(names_in(*(side for _, side in sides)))
    for copies in (copies for letters, copies in alike.items() if letters):  # plain numbers are examples
        usual = [node for node in copies if len(places[node]) > 1]
        for odd in (node for node in copies if len(places[node]) == 1):
            for other in (other for other in usual if places[odd][0] not in places[other]):
                if change := _slip(odd, other, names):
                    yield places[odd][0], places[other][0], change


def _letters(node: Syntax) -> tuple[str, ...]:
    """What a slip leaves alone: the stems of the names, whatever their case."""
    return tuple(name.stem.text.lower() for name in names_in(node))


def _slip(odd: Syntax, usual: Syntax, names: Mapping[Name, int]) -> Change | None:
    """A sign or a square deep inside, or a name that the note has nowhere else. Other changes make other quantities."""
    change = difference(odd, usual)
    if change is None or change.kind is None:
        return None
    ours, theirs = Counter(names_in(odd)), Counter(names_in(usual))
    if ours == theirs:
        return change if _is_inside(odd, usual, change) else None
    match list(ours - theirs), list(theirs - ours):
        case [old], [new] if names[old] == 1 and names[new] >= _USUAL and _is_misspelt(old, new):
            return Change(change.kind, old.spelled, new.spelled)
    return None


def _is_inside(odd: Syntax, usual: Syntax, change: Change) -> bool:
    """Whether a later term of an inner sum has another sign, or a term of a long sum has lost its square."""
    sums = [[node for node in s.descend(x) if isinstance(node, s.Terms) and len(node.items) > 1] for x in (odd, usual)]
    pairs = [(one, other) for one, other in zip(*sums, strict=False) if one != other]
    if change.kind == "sign":
        is_inner = bool(pairs) and pairs[-1][0] is not odd and pairs[-1][0].signs[1:] != pairs[-1][1].signs[1:]
        # n - 1 and n + 1 are both usual, and a sum may stand beside its conjugate.
        return is_inner and all(map(s.stems, pairs[-1][0].items)) and pairs[-1][1] not in sums[0]
    squares = [sum(s.scripted(node).upper == s.Digits("2") for node in s.descend(x)) for x in (odd, usual)]
    is_lost = change.kind == "exponent" and squares[0] + 1 == squares[1] and size_of(odd) < size_of(usual)
    return is_lost and any(size_of(one) >= _SMALLEST for one, _ in pairs)


def _is_misspelt(old: Name, new: Name) -> bool:
    """A hat, a font, a number or a shift marks another quantity on purpose."""
    if old.stem == new.stem:
        is_plain = all(isinstance(slot, s.Letter) and slot.text in "ijkmnt" for slot in (*old.slots, *new.slots))
        return is_plain and bool(new.slots) and old.primes == new.primes
    return old.stem.text != new.stem.text and (old.lower, old.upper) == (new.lower, new.upper) and old.is_scripted
