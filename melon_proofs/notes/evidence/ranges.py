"""A size or an index that the passage round a step does not have."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS, operators_in
from melon_proofs.notes.evidence.passage import Passage
from melon_proofs.reading.scope import bound_by, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_INDICES = frozenset("ijk")
_ANGLES = frozenset([r"\pi", r"\omega", r"\Omega", r"\theta", r"\varphi", r"\phi"])
_USUAL = 4  # times that a name is written in its passage
_HORIZONS = ("T", "t", "H")  # an average over time is meant in the limit
_NORMALISERS = ("Z", "C", "c", r"\lambda", r"\tau")


@dataclass(frozen=True)
class Range:
    family: str
    end: str


def _size_in(node: Syntax | None) -> str:
    """The n of n, or of n - 1."""
    if isinstance(node, s.Terms) and len(node.items) == 2 and isinstance(node.items[1], s.Digits):
        node = node.items[0]
    return node.text if isinstance(node, s.Letter) else ""


@s.remembered
def _ranges(side: Syntax) -> tuple[Range, ...]:
    """Of its sums and its dots. One that ends at i or j, or starts at a letter, is a part of the family."""
    found: list[Range] = []
    for node in s.descend(side):
        sequences = [node.items] if isinstance(node, s.Run | s.Terms | s.Listing) else getattr(node, "rows", [])
        for items in sequences:
            for at, item in enumerate(items[:-1]):
                script = s.scripted(item)
                is_whole = script.base in FOLDS and not s.stems(*s.parts(script.lower or s.NOTHING)[1:])
                if is_whole and (end := _size_in(script.upper)) and isinstance(node, s.Run):
                    names = (name for name in names_in(*items[at + 1 :]) if [name.lower] == bound_by(script))
                    found += [Range(name.stem.text, end) for name in names]
                elif item == s.DOTS and s.DOTS not in items[at + 1 :]:
                    before = set(names_in(*items[:at]))
                    starts = {x.stem for x in before if x.is_numbered}
                    names = (x for x in names_in(items[at + 1]) if x.stem in starts and x not in before)
                    found += [Range(x.stem.text, end) for x in names if (end := _size_in(x.lower))]
    return tuple(own for own in dict.fromkeys(found) if own.end not in ("i", "j", "t"))


def other_ends(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """A family runs to a letter here, and to another all round."""
    for own in _ranges(side):
        in_sentence = Counter(other for formula in passage.sentence for other in _ranges(formula))
        around = Counter(other for formula in passage.formulas for other in _ranges(formula))
        for other in (other for other in around if other.family == own.family and other != own):
            is_lone = passage.letters[own.end] == 1 < passage.letters[other.end]
            is_near = other in in_sentence or own.end.lower() == other.end.lower()
            if (is_lone and is_near) or (around[own] == 1 and in_sentence[other] > 1):
                yield Suspects.RANGE_DIFFERS(family=own.family, here=own.end, elsewhere=other.end)


def miscounted_means(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """A sum is divided by its count in another case, or by a letter that stands nowhere else."""
    for run in (node for node in s.descend(side) if isinstance(node, s.Run)):
        is_nested = sum(s.base_of(item) == s.Sign(r"\sum") for item in run.items) > 1  # groups, and their members
        for share, total in pairwise(run.items):
            match share, total:
                case s.Command(r"\frac", (s.Digits("1"), divisor)), s.Script(s.Sign(r"\sum"), upper=upper):
                    by, count = _size_in(divisor), _size_in(upper)
                    is_astray = passage.is_astray(by) and by not in _NORMALISERS and passage.letters[count] > 1
                    is_astray &= not is_nested
                    if by and count and by != count and (by.lower() == count.lower() or is_astray):
                        yield Suspects.MEAN_MISCOUNTED(operator=s.spell(total), divisor=s.spell(divisor))


def means_off_by_one(side: Syntax) -> Iterator[Reason]:
    """A sum from 0 to n is divided by n, or by 2n. A term with the index as a factor is 0 at the start."""
    for items in (node.items for node in s.descend(side) if isinstance(node, s.Run)):
        for at, (share, total) in enumerate(pairwise(items)):
            match share, total:
                case s.Command(r"\frac", (s.Digits("1"), divisor)), s.Script(
                    s.Sign(r"\sum"), s.Related((index, s.Digits("0")), ("", "=")), s.Letter() as count
                ) if s.factors(divisor) in ((count,), (s.Digits("2"), count)):
                    term = items[at + 2 :]
                    is_data = any(index in name.slots for name in names_in(*term)) and index not in term
                    if is_data and count.text not in _HORIZONS:
                        yield Suspects.MEAN_OFF_BY_ONE(operator=s.spell(total), divisor=s.spell(count))


def indices_astray(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """A term of a sum has a subscript or an exponent that nothing near it accounts for."""
    for operator, term, _ in operators_in(side):
        scripts = (node for node in s.descend(*term) if isinstance(node, s.Script) and not is_binder(node))
        for script in (x for x in scripts if operator.base in FOLDS and operator.lower and not _is_phase(x)):
            for node in s.descend(*s.parts(script)[1:]):
                if isinstance(node, s.Letter) and node.text in _INDICES and passage.is_astray(node.text):
                    yield Suspects.INDEX_FROM_NOWHERE(index=node.text, place=s.spell(script))


def _is_phase(script: s.Script) -> bool:
    """The j of e^{-2 pi j k / N} is imaginary."""
    return script.base == s.Letter("e") and not _ANGLES.isdisjoint(s.stems(script))


def odd_subscripts(sides: Sequence[Syntax], passage: Passage) -> Iterator[Reason]:
    """`sides` has a step's two sides and the next. A name of the middle one is a usual name with another subscript."""
    before, here, *after = (Counter(names_in(side)) for side in sides)
    binders = (node for node in s.descend(sides[1]) if isinstance(node, s.Script) and is_binder(node))
    bound = {part for binder in binders for part in s.descend(*bound_by(binder))}
    for name in here if s.DOTS not in s.descend(*sides) else ():
        is_plain = (name.lower is None or isinstance(name.lower, s.Letter)) and name.stem.text != "I"  # of any size
        if name in before or not is_plain or {name.stem, name.lower} & bound or passage.names[name] > 1:
            continue
        for usual in (other for other in before if replace(other, lower=name.lower) == name):
            is_kept = usual in here or any(usual in names for names in after)
            if isinstance(usual.lower, s.Letter) and is_kept and passage.names[usual] >= _USUAL:
                yield Suspects.SUBSCRIPT_DIFFERS(name=name.spelled, usual=usual.spelled)
