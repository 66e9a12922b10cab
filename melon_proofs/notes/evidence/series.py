"""Terms, items or statements that are written alike, and of which one is out of step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import is_offset, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import bound_by
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_SMALLEST_COPY = 5  # in letters and numbers


@dataclass(frozen=True)
class Leaf:
    text: str
    owner: str = ""  # the letter in whose script it stands

    @property
    def is_number(self) -> bool:
        return self.text.isdigit()


@dataclass(frozen=True)
class Member:
    outline: tuple[object, ...]
    leaves: tuple[Leaf, ...]


@lru_cache(maxsize=512)
def _member(item: Syntax) -> Member:
    outline: list[object] = []
    leaves: list[Leaf] = []

    def visit(node: Syntax, owner: str) -> None:
        if isinstance(node, s.Letter | s.Digits) or (owner and isinstance(node, s.Terms) and is_offset(node)):
            outline.append("#")
            leaves.append(Leaf(s.spell(node), owner))
        elif isinstance(node, s.Script):
            visit(node.base, owner)
            own = s.spell(node.base) if isinstance(node.base, s.Letter | s.Digits | s.Word) else owner
            for mark, slots in (("_", script_items(node.lower)), ("^", (node.upper,) if node.upper else ())):
                outline.append(mark)
                for slot in slots:
                    is_pair = mark == "_" and isinstance(slot, s.Digits) and len(slot.text) == 2
                    for part in map(s.Digits, s.spell(slot)) if is_pair else (slot,):
                        visit(part, own)
        elif s.parts(node):
            outline.append((type(node), getattr(node, "name", ""), getattr(node, "signs", ())))
            for part in s.parts(node):
                visit(part, owner)
        else:
            outline.append(node)

    visit(item, "")
    return Member(tuple(outline), tuple(leaves))


def odd_members(items: Sequence[Syntax]) -> Iterator[tuple[Syntax, Reason]]:
    """Of three or more that are numbered along, the one that breaks a pattern which all the others keep."""
    outlines = Counter(_member(item).outline for item in items if item != s.DOTS)
    alike = [item for item in items if outlines[_member(item).outline] >= 3]
    if len({_member(item).outline for item in alike}) != 1:
        return
    columns = list(zip(*(_member(item).leaves for item in alike), strict=True))
    counter = next(filter(_counts, columns), None)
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


def unlike_normalisers(side: Syntax) -> Iterator[Reason]:
    """A denominator sums the numerator over a new index, but one factor keeps the old."""
    for node in s.descend(side):
        match node:
            case s.Command(r"\frac", (top, s.Run((s.Script(s.Sign(r"\sum")) as total, *term)))):
                one, other = _member(s.run_of(s.factors(top))), _member(s.run_of(term))
                pairs = list(zip(one.leaves, other.leaves, strict=True)) if one.outline == other.outline else []
                changes = {(old.text, new.text) for old, new in pairs if old.text != new.text}
                for old, new in changes if len(changes) == 1 else ():
                    kept = next((leaf for leaf, same in pairs if leaf.text == same.text == old), None)
                    renamed = {leaf.owner for leaf, other in pairs if leaf.text != other.text}  # p_ii beside p_ij
                    if kept and kept.owner not in renamed and [new] == list(map(s.spell, bound_by(total))):
                        yield Suspects.HALF_RENAMED(old=old, new=new, place=kept.owner or kept.text)


def half_renamed(earlier: Syntax, copy: Syntax) -> Iterator[Reason]:
    """A statement copies the one before it with another index, but one family keeps the old index."""
    one, other = _member(earlier), _member(copy)
    if one.outline != other.outline or len(one.leaves) < _SMALLEST_COPY:
        return
    pairs = list(zip(one.leaves, other.leaves, strict=True))
    changed = {old: new.text for old, new in pairs if old.text != new.text}
    if len({(old.text, new) for old, new in changed.items()}) != 1:
        return
    old, new = next(iter(changed.items()))
    kept = [leaf for leaf, same in pairs if leaf.owner and leaf.text == same.text == old.text]
    is_listed = any(s.DOTS in node.items for node in s.descend(copy) if isinstance(node, s.Listing))  # x_1, ..., x_n
    is_label = bool(kept) and kept[0].owner == "H" and ":" in s.separators(s.parts(copy)[0])  # H_0: b_1 = 0
    is_copy = not (is_label or is_listed or new in (f"{old.text}+1", f"{old.text}-1"))  # n_{i+1} may well go with W_i
    if old.owner and is_copy and len(kept) == 1 and kept[0] not in changed:
        yield Suspects.HALF_RENAMED(old=old.text, new=new, place=kept[0].owner)
