"""The items on either side of dots must follow one pattern."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance.facts import split_at_bar
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

Outline = tuple[str, ...]  # an item's tokens, with a gap for each index


def broken_patterns(side: Syntax) -> Iterator[Reason]:
    for before, last in _dotted(side):
        members = [*before[-2:], last]
        if _breaks(members) or (_ends_differ(*members) if len(before) == 1 else _has_other_factors(*members)):
            yield Suspects.PATTERN_BREAKS(items=", ".join(map(s.spell, (*members[:-1], s.DOTS, last))))


def clashing_ends(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """A family runs from 1 to one letter in one list, and to another in the next."""
    ends: dict[Name, Name] = {}
    fractions = (side for side in (left, right) if isinstance(side, s.Command) and side.name == r"\frac")
    if any(all(s.DOTS in s.descend(half) for half in fraction.arguments) for fraction in fractions):
        return  # a part of a sum over the whole of it
    for before, last in _dotted(left, right):
        starts = {name for name in names_in(*before) if name.lower == s.Digits("1")}
        for name in names_in(last):
            start = replace(name, lower=s.Digits("1"))
            is_end = isinstance(name.lower, s.Letter) and name.lower.text not in "ijt" and name not in names_in(*before)
            if is_end and start in starts and ends.setdefault(start, name) != name:
                yield Suspects.ENDS_DIFFER(one=ends[start].spelled, other=name.spelled)


def _dotted(*sides: Syntax) -> Iterator[tuple[Sequence[Syntax], Syntax]]:
    """For each list, sum, product, row or column with dots in one place: the items before them, and the one after."""
    for node in s.descend(*sides):
        for items in _sequences(node):
            if items.count(s.DOTS) == 1 and 0 < (gap := items.index(s.DOTS)) < len(items) - 1:
                yield items[:gap], items[gap + 1]


def _sequences(node: Syntax) -> Iterator[Sequence[Syntax]]:
    if isinstance(node, s.Listing):
        yield from split_at_bar(node)
    elif isinstance(node, s.Terms | s.Run):
        yield node.items
    elif isinstance(node, s.Grid):
        yield from node.rows
        if len(set(map(len, node.rows))) == 1:
            yield from zip(*node.rows, strict=True)


def _taken_apart(item: Syntax) -> tuple[Outline, list[Syntax]]:
    """Its outline, and its indices."""
    outline: list[str] = []
    indices: list[Syntax] = []

    def visit(node: Syntax) -> None:
        if isinstance(node, s.Script):
            visit(node.base)
            is_label = isinstance(node.upper, s.Group)
            own = [part for slot in script_items(node.lower) for part in _indices_in(slot)]
            own += [node.upper.body] if isinstance(node.upper, s.Group) else []
            indices.extend(own)
            outline.extend(["#"] * len(own) + (["^" + s.spell(node.upper)] if node.upper and not is_label else []))
        elif s.parts(node):
            for sign, part in zip(getattr(node, "signs", [""] * len(s.parts(node))), s.parts(node), strict=True):
                outline.extend([sign] if sign else [])
                visit(part)
        else:
            outline.append(s.spell(node))

    visit(item)
    return tuple(outline), indices


def _indices_in(slot: Syntax) -> list[Syntax]:
    """Two indices may stand side by side, as in x_{12} and x_{i(p-1)}."""
    match slot:
        case s.Digits(text) if len(text) == 2:
            return list(map(s.Digits, text))
        case s.Run((s.Letter() | s.Digits() as first, s.Group(body=s.Terms() as second))):
            return [first, second]
        case s.Group(body=s.Terms() as index):
            return [index]
    return [slot]


def _alike(members: list[Syntax]) -> bool:
    return len({_taken_apart(member)[0] for member in members}) == 1


def _columns(members: list[Syntax]) -> list[tuple[str, ...]]:
    """For each index, its value in each member."""
    indices = [_taken_apart(member)[1] for member in members]
    return list(zip(*(map(s.spell, own) for own in indices), strict=True)) if len(set(map(len, indices))) == 1 else []


def _two_break(members: list[Syntax]) -> bool:
    """One index runs from a number to a letter, while another changes from one number to another."""
    columns = _columns(members) if _alike(members) else []
    runs = any(first.isdigit() and last.isalpha() for first, last in columns)
    return runs and any(first.isdigit() and last.isdigit() and first != last for first, last in columns)


def _ends_differ(first: Syntax, last: Syntax) -> bool:
    """As in a_1, ..., b_n."""
    one, other = _taken_apart(first)[0], _taken_apart(last)[0]
    runs = any(start == "1" and end.isalpha() for start, end in _columns([first, last]))
    return runs and len(one) == len(other) and not any("^" in token for token in one) and _one_apart(one, other)


def _has_other_factors(first: Syntax, second: Syntax, last: Syntax) -> bool:
    """As in a_1 x_1 + a_2 x_2 + ... + a_n, or with the next term run into the last. A polynomial's may lose a power."""
    outline, rest = _taken_apart(first)[0], _taken_apart(last)[0]
    is_counted = _alike([first, second]) and _columns([first, second]).count(("1", "2")) > 1
    is_product = len(s.factors(first)) == 2 and not any("^" in token for token in outline)
    is_shorter = _taken_apart(s.factors(first)[0])[0] == rest and bool(_taken_apart(s.factors(first)[-1])[1])
    is_longer = len(s.factors(last)) == 3 and _alike([first, s.run_of(s.factors(last)[:2])])
    return is_counted and is_product and (is_shorter or is_longer)


def _breaks(members: list[Syntax]) -> bool:
    if len(members) == 2:
        return _two_break(members)
    columns = _columns(members)
    ends = {last for *start, last in columns if start == ["1", "2"] and not last.isdigit()}
    if _alike(members):
        skips = any(start == ["1", "3"] and last.isalpha() for *start, last in columns)
        repeats = members[0] == members[1] and any(a.isdigit() and c.isalpha() for a, _, c in columns)
        return skips or repeats or len(ends) > 1 or (bool(ends) and any(_stalls(column, ends) for column in columns))
    outlines = [_taken_apart(member)[0] for member in members]
    return bool(ends) and len(set(outlines)) == 2 and _one_apart(*set(outlines))


def _stalls(column: tuple[str, ...], ends: set[str]) -> bool:
    """An index changes just once. It may end at a letter of its own, as the second of a flattened matrix does."""
    return len(set(column)) == 2 and (column[-1] in ends or column[-1].isdigit())


def _one_apart(one: Outline, other: Outline) -> bool:
    """One letter is another, or a power is lost."""
    if len(one) == len(other):
        return sum(a != b for a, b in zip(one, other, strict=True)) == 1
    short, long = sorted((one, other), key=len)
    return any(long[:at] + long[at + 1 :] == short for at, token in enumerate(long) if token.startswith("^"))
