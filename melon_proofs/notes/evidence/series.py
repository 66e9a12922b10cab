"""Terms, items, entries or statements that are written alike, and of which one is out of step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import is_offset
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.members import Leaf, member_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

Cell = tuple[int, int]  # row and column
_MOST_ENTRIES = 64  # each is compared with all the others


@dataclass(frozen=True)
class PowerTerm:
    """Such as w_3 x^2, or x^2 w_{t+3}."""

    term: Syntax
    family: Syntax
    number: int
    base: Syntax | None
    power: int


def odd_members(items: Sequence[Syntax]) -> Iterator[tuple[Syntax, Reason]]:
    """Of three or more that are numbered along, the one that breaks a pattern which all the others keep."""
    outlines = Counter(member_of(item).outline for item in items if item != s.DOTS)
    alike = [item for item in items if outlines[member_of(item).outline] >= 3]
    if len({member_of(item).outline for item in alike}) != 1:
        return
    columns = list(zip(*(member_of(item).leaves for item in alike), strict=True))
    counter = next(filter(_counts, columns), None)
    if not counter:
        yield from _odd_labels(alike, columns)
    for column in columns if counter and len(columns) > 2 else ():
        commonest = Counter(leaf.text for leaf in column).most_common(1)[0][0]
        # An index follows the count, and a letter stays. A number that stands free is a coefficient.
        patterns = [[leaf.text for leaf in counter or ()]] if column[0].owner else []
        patterns += [] if any(leaf.is_number for leaf in column) else [[commonest] * len(column)]
        for usual in patterns:
            odd = [at for at, leaf in enumerate(column) if leaf.text != usual[at]]
            if len(odd) == 1:
                item, old, new = alike[odd[0]], column[odd[0]].text, usual[odd[0]]
                yield item, Suspects.OUT_OF_STEP(place=s.spell(item), old=old, new=new)


def _odd_labels(items: Sequence[Syntax], columns: Sequence[tuple[Leaf, ...]]) -> Iterator[tuple[Syntax, Reason]]:
    """Each has a letter of its own, which labels a name in it too. But one has the label of another."""
    texts = [[leaf.text for leaf in column] for column in columns]
    for own in (own for own in texts if len(set(own)) == len(own) and all(x.lstrip("\\").isalpha() for x in own)):
        for labels in (labels for labels, column in zip(texts, columns, strict=True) if column[0].owner):
            odd = [at for at, label in enumerate(labels) if label != own[at]]
            if len(odd) == 1 and labels[odd[0]] in own:
                at = odd[0]
                yield items[at], Suspects.OUT_OF_STEP(place=s.spell(items[at]), old=labels[at], new=own[at])


def _counts(column: tuple[Leaf, ...]) -> bool:
    """Whether a script goes 1, 2, 3 or 1, 2, n or n, n-1, 1."""
    first, second = column[:2]
    is_by_one = first.is_number and second.is_number and abs(int(first.text) - int(second.text)) == 1
    is_stepping = is_by_one or second.text == f"{first.text}-1"
    return bool(first.owner) and is_stepping and len({leaf.text for leaf in column}) == len(column)


def out_of_step(side: Syntax) -> Iterator[Reason]:
    for node in s.descend(side):
        if isinstance(node, s.Terms | s.Listing) and len(node.items) > 2:
            yield from (reason for _, reason in odd_members(node.items))
        if isinstance(node, s.Terms):
            yield from _stalled_powers(node.items)
        elif isinstance(node, s.Grid) and node.environment != "cases":
            yield from _odd_entries(node)


def _stalled_powers(terms: Sequence[Syntax]) -> Iterator[Reason]:
    """The power of a letter goes up with the coefficients' count, but once it repeats another term's."""
    series = list(filter(None, map(_as_power_term, terms)))
    if len(series) < 3 or len({x.family for x in series}) > 1 or len({x.base for x in series} - {None}) != 1:
        return
    powers = [x.power for x in series]
    lag, kept = Counter(x.number - x.power for x in series).most_common(1)[0]
    is_counted = {b.number - a.number for a, b in pairwise(series)} in ({1}, {-1})
    for x in series if is_counted and kept == len(series) - 1 and (max(powers) > 1 or s.DOTS in terms) else ():
        if x.base and x.power != x.number - lag >= 0 and powers.count(x.power) > 1:
            old, new = (s.Script(x.base, upper=s.Digits(str(n)) if n != 1 else None) for n in (x.power, x.number - lag))
            yield Suspects.OUT_OF_STEP(place=s.spell(x.term), old=s.spell(old), new=s.spell(new))


def _as_power_term(term: Syntax) -> PowerTerm | None:
    match sorted(map(s.scripted, s.factors(term)), key=lambda factor: factor.lower is None):
        case [s.Script(family, lower, None), *rest] if lower and is_offset(lower):
            sign, count = s.signed_terms(lower)[-1]
            is_number = isinstance(count, s.Digits) and s.spell(count).isdigit() and sign in ("+", "-")
            number = int(sign + s.spell(count)) if is_number else 0
            match rest:
                case []:
                    return PowerTerm(term, family, number, None, 0)
                case [s.Script(s.Letter() | s.Group() as base, None, None)]:
                    return PowerTerm(term, family, number, base, 1)
                case [s.Script(base, None, s.Digits(power))] if power.isdigit():
                    return PowerTerm(term, family, number, base, int(power))
    return None


def _odd_entries(grid: s.Grid) -> Iterator[Reason]:
    """One index goes with the row and another with the column, in all entries but one."""
    rows = [row for row in grid.rows if s.stems(*row)]
    entries = {(i, j): entry for i, row in enumerate(rows) for j, entry in enumerate(row) if s.stems(entry)}
    is_whole = len(set(map(len, rows))) == 1 and 4 <= len(entries) <= _MOST_ENTRIES
    if not is_whole or len({member_of(entry).outline for entry in entries.values()}) != 1:
        return
    leaves = {cell: member_of(entry).leaves for cell, entry in entries.items()}
    for cell, own in leaves.items():
        others = [{at: x[slot].text for at, x in leaves.items() if at != cell} for slot in range(len(own))]
        going = [found for texts in others if (found := _going_by(texts, cell))]
        is_mirrored = cell[0] != cell[1] and entries.get((cell[1], cell[0])) == entries[cell]  # of a symmetric matrix
        if len(going) < len(own) or not {0, 1} <= {axis for axis, _ in going} or is_mirrored:
            continue
        odd = [(leaf, text) for leaf, (axis, text) in zip(own, going, strict=True) if leaf.text != text]
        if odd and all(leaf.owner for leaf, _ in odd):
            old, new = ",".join(leaf.text for leaf, _ in odd), ",".join(text for _, text in odd)
            yield Suspects.OUT_OF_STEP(place=s.spell(entries[cell]), old=old, new=new)


def _going_by(texts: dict[Cell, str], cell: Cell) -> tuple[int | None, str] | None:
    """The axis that the texts go with, if they change at all, and what the cell would then have."""
    if len(values := set(texts.values())) == 1:
        return None, values.pop()
    for axis in (0, 1):
        lines = {at[axis]: text for at, text in texts.items()}
        if len(lines) == len(values) and cell[axis] in lines and all(lines[at[axis]] == texts[at] for at in texts):
            return axis, lines[cell[axis]]
    return None
