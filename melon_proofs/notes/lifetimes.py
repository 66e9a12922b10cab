"""How long a fact lasts: where it is in force, and what ends or replaces it."""

import re
from collections.abc import Iterator, Sequence

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, constant, name_of
from melon_proofs.notes import language
from melon_proofs.notes.facts import (
    Extent,
    Fact,
    Origin,
    Sort,
    Span,
    is_recursive,
)
from melon_proofs.notes.language import Mood
from melon_proofs.notes.outline import Sentence
from melon_proofs.notes.regions import BlockKind, Place
from melon_proofs.notes.roles import Link
from melon_proofs.notes.sides import defines, has_chance, is_measurement, letters_of
from melon_proofs.reading.chance.facts import IID
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reading.spaces import Noun

_COVARIANCES = ("cov", "corr", r"\rho")
_LONGEST_ITEM = 6  # sentences after its last formula
_OPENS_PARTS = re.compile(r"[:：]\s*\n")
_SELF_CONTAINED = (BlockKind.EXAMPLE, BlockKind.EXERCISE, BlockKind.SOLUTION, BlockKind.ALGORITHM)


def is_over(fact: Fact, link: Link) -> bool:
    """A new case ends the last one, and "for any A" ends an example and what was supposed of A."""
    if fact.origin is Origin.COMMENT:
        return False
    if fact.span.sentence == link.sentence.number:
        is_earlier_case = fact.extent is Extent.CASE and fact.span.formula < link.formula.number
        is_next = link.clause.is_otherwise or (fact.is_concluded and link.mood is Mood.SUPPOSED)
        return is_earlier_case and is_next and fact.sort in (Sort.CONDITION, Sort.ROW, Sort.VALUE)
    if fact.extent is Extent.CASE and (link.clause.is_conditional or link.clause.is_general):
        return True
    is_freed = fact.sort is Sort.CONDITION and bool(fact.subjects & link.arbitrary)
    return is_freed or (fact.sort is Sort.VALUE and link.clause.is_general)


def taken_back(known: Sequence[Fact], sentence: Sentence) -> Iterator[Fact]:
    """After "in general", "otherwise", "X and Y are not independent" or "now let f be the sine"."""
    is_general = language.retracts_all(sentence)
    freed, anew = (
        set[str]().union(*map(letters_of, names))
        for names in (language.retracted_in(sentence), language.reintroduced_in(sentence))
    )
    if language.leaves_the_case(sentence):
        yield from (fact for fact in known if fact.extent is Extent.CASE and fact.is_assumption)
    numbers = {x for name, noun in language.nouns_in(sentence) if noun is Noun.NUMBER for x in letters_of(name)}
    yield from (x for x in known if x.subjects & numbers and _is_label(x, sentence))
    for fact in (fact for fact in known if fact.origin is not Origin.COMMENT) if is_general or freed or anew else ():
        content = fact.content
        is_law = isinstance(content, s.Related) and content.signs[1] == r"\sim" and content.items[1] != IID
        if fact.is_assumption and not is_law and (is_general or fact.subjects & freed):
            yield fact
            yield from _concluded_from(fact, known)
        elif fact.subjects & anew and not is_same_paragraph(fact.span.place, sentence.formulas[0].region.place):
            yield from [fact] if fact.collection is None or fact.is_assumption else []


def left_in_item(known: Sequence[Fact], sentences: Sequence[Sentence], at: int) -> Iterator[Fact]:
    """What the item before assumed for a task or a conclusion of its own, once the sentence `at` opens another.

    A list of assumptions, the steps of one argument and the parts below a colon keep theirs.
    """
    sentence = sentences[at]
    if not sentence.formulas or sentence.formulas[0].region.place.item is None:
        return
    first = sentence.formulas[0].region
    earlier = (x for x in reversed(sentences[max(at - _LONGEST_ITEM, 0) : at]) if x.formulas)
    last = next(earlier, None)
    if last is None or not is_other_item(there := last.formulas[-1].region.place, first.place):
        return
    assumed = (x for x in known if x.is_assumption and x.origin is not Origin.COMMENT)
    own = [x for x in assumed if x.span.place.item == there.item and not (x.row and x.links[0].definition)]
    if own and not language.goes_on(sentence) and not _OPENS_PARTS.search(first.before):
        yield from own if language.is_self_contained(sentences[own[0].span.sentence : at]) else ()


def is_next_case(later: Fact, known: Sequence[Fact], sentence: Sentence) -> bool:
    """In "when n = 5, F; when n = 10, G", the second value says nothing of F."""
    values = (fact for fact in known if fact.sort is Sort.VALUE and fact.span.sentence == sentence.number)
    return later.sort is Sort.VALUE and any(_is_replaced(fact, later) for fact in values)


def in_force(
    known: list[Fact], after: list[Fact], span: Span, lapsed: frozenset[Fact]
) -> tuple[tuple[Fact, ...], frozenset[Fact], tuple[Fact, ...]]:
    """The facts, those of them that are distant, and the rows of earlier sections."""
    for fact in after:
        known = with_fact(known, fact)
    facts, distant, rows = [], set(), []
    for fact in (x for x in known if x not in lapsed or x.is_assumption or x.sort is not Sort.ROW):
        is_later_value = fact.sort is Sort.VALUE and fact.span.sentence > span.sentence
        if fact in after and not is_later_value or is_in_force(fact, span) and not is_later_value:
            facts.append(fact)
        elif is_later_value or _is_remembered(fact, span.place):
            facts.append(fact)
            distant.add(fact)
        elif fact.sort is Sort.ROW and fact.extent is Extent.SECTION and not _is_shut_in(fact.span.place, span.place):
            rows.append(fact)
    return tuple(facts), frozenset(distant) | lapsed, tuple(rows)


def _concluded_from(moment: Fact, known: Sequence[Fact]) -> Iterator[Fact]:
    """Proofs use the value of a moment in another form, so they do not record it among their premises."""
    if isinstance(moment.content, Definition) and is_measurement(moment.content):
        letters = letters_of(moment.content.arguments or s.NOTHING)
        later = (x for x in known if x.is_concluded and 0 <= x.span.sentence - moment.span.sentence <= 1)
        yield from (x for x in later if has_chance(x.first_side) and letters & letters_of(x.first_side))


def _is_label(fact: Fact, sentence: Sentence) -> bool:
    """Whether an earlier paragraph gave a letter its few values."""
    is_earlier = not is_same_paragraph(fact.span.place, sentence.formulas[0].region.place)
    return getattr(fact.collection, "opener", "") == r"\{" and is_earlier and fact.origin is not Origin.COMMENT


def is_same_paragraph(one: Place, other: Place) -> bool:
    return (one.section, one.paragraph, one.row, one.item) == (other.section, other.paragraph, other.row, other.item)


def is_other_item(one: Place, other: Place) -> bool:
    return None not in (one.item, other.item) and one.item != other.item


def _is_shut_in(there: Place, here: Place) -> bool:
    """Whether a fact was stated in another row of a table, or in an example that is over."""
    if there.row is not None and there.row != here.row:
        return True
    for block in there.blocks:
        is_solved_here = block.kind is BlockKind.EXERCISE and any(
            own.kind is BlockKind.SOLUTION and own.number == block.number + 1 for own in here.blocks
        )
        if block.kind in _SELF_CONTAINED and block not in here.blocks and not is_solved_here:
            return True
    return False


def is_in_force(fact: Fact, span: Span) -> bool:
    there, here = fact.span.place, span.place
    if fact.extent is Extent.NOTE:
        return True
    if _is_shut_in(there, here):
        return False
    if fact.extent is Extent.SENTENCE:
        return fact.span.sentence == span.sentence
    if fact.extent in (Extent.CASE, Extent.PARAGRAPH):
        return fact.span.sentence == span.sentence or is_same_paragraph(there, here)
    return there.section == here.section


def _is_remembered(fact: Fact, here: Place) -> bool:
    there = fact.span.place
    if fact.extent in (Extent.SENTENCE, Extent.CASE) or _is_shut_in(there, here):
        return False
    if fact.sort is Sort.VALUE:
        return there.section == here.section
    if fact.sort is Sort.DECLARATION and isinstance(fact.content, s.Related):
        # A plain small letter is a new letter in another section. A bold or capital one keeps its shape.
        names = list(names_in(fact.content.items[0]))
        is_shape = fact.content.signs[1] == r"\in" and s.scripted(fact.content.items[1]).upper is not None
        is_shape = is_shape and bool(s.stems(*s.parts(fact.content.items[1])[1:]))  # a size of 2 is an example's
        return is_shape and bool(names) and (names[0].is_bold or names[0].is_capital)
    return fact.sort is Sort.DEFINITION


def with_fact(known: list[Fact], fact: Fact) -> list[Fact]:
    anew = _variables_anew(fact)
    kept = [old for old in known if not _is_replaced(old, fact) and not (anew and _is_of_namesake(old, fact, anew))]
    if isinstance(fact.content, Definition) and is_recursive(fact.content):
        # An update such as k = k + 1 leaves its name unknown, and so what was worked out from its value.
        name = fact.content.name
        return [old for old in kept if not _is_worked_from(old, name)]
    return [*(old for old in kept if not _is_contradicted(old, fact)), fact]


def _is_worked_from(fact: Fact, name: Name) -> bool:
    """As g = 2w = 2 is from w."""
    if not fact.links or fact.sort not in (Sort.ROW, Sort.DEFINITION):
        return False
    sides = [side.syntax for side in fact.links[0].chain.sides]
    return len(sides) > 2 and not s.stems(sides[-1]) and name in names_in(*sides)


def _is_contradicted(old: Fact, new: Fact) -> bool:
    """Independence ends where a covariance other than 0 is laid down."""
    content = new.content
    if not (isinstance(content, Definition) and content.arguments and content.name.stem.text.lower() in _COVARIANCES):
        return False
    if not (isinstance(old.content, s.Related) and old.content.signs[1] == r"\perp") or old.origin is Origin.COMMENT:
        return False
    is_imposed = bool(new.links) and new.links[0].mood.is_imposed
    return is_imposed and bool(constant(content.body)) and set(s.listed(content.arguments)) <= set(old.content.items)


def _variables_anew(fact: Fact) -> set[Name]:
    """Those that "let X have this law" brings in."""
    content = fact.content
    if not isinstance(content, s.Related) or content.signs[1] != r"\sim" or content.items[1] == IID:
        return set()
    is_laid_down = fact.links[0].mood is Mood.LAID_DOWN if fact.links else fact.origin is Origin.PROSE
    return set(filter(None, map(name_of, s.listed(content.items[0])))) if is_laid_down else set()


def _is_of_namesake(old: Fact, new: Fact, variables: set[Name]) -> bool:
    """Whether an earlier paragraph gave these letters another law, formula or moment."""
    if old.origin is Origin.COMMENT or old.span.place.paragraph == new.span.place.paragraph:
        return False
    side = old.first_side
    if isinstance(old.content, s.Related) and old.content.signs[1] == r"\sim":
        return old.content.items[1] != IID and not variables.isdisjoint(names_in(side))
    if has_chance(side):
        value = old.content.body if isinstance(old.content, Definition) else old.content.items[-1]
        about, others = map(_averaged, (side, value))
        return bool(about) and about <= variables and not (others and others <= about)  # else it is a general rule
    return old.sort in (Sort.DEFINITION, Sort.ROW) and bool(new.links) and name_of(side) in variables


def _averaged(side: s.Syntax) -> set[Name]:
    return {name for _, group in applications(side) for name in names_in(group) if name.is_capital}


def within_limit(known: list[Fact], dropped: dict[str, Fact]) -> list[Fact]:
    """Without the oldest. `dropped` gets, for each letter, the last condition or declaration that went."""
    kept = list(known)
    while len(kept) > limits.FACTS_IN_FORCE:
        oldest = next((old for old in kept if old.origin is not Origin.COMMENT), kept[0])
        kept.remove(oldest)
        if oldest.sort in (Sort.CONDITION, Sort.DECLARATION):
            dropped |= dict.fromkeys(oldest.subjects, oldest)
    return kept


def _is_replaced(old: Fact, new: Fact) -> bool:
    if old.subjects != new.subjects or (old.origin is Origin.COMMENT and new.origin is not Origin.COMMENT):
        return False
    if old.links and new.links and old.links[0].chain is new.links[0].chain:
        return False
    if new.extent in (Extent.SENTENCE, Extent.CASE) and old.sort is Sort.DEFINITION and old.extent is Extent.SECTION:
        return False  # a case only hides a definition
    if isinstance(old.content, Definition):
        if isinstance(new.content, Definition):
            is_kept = (
                new.is_concluded and old.sort is Sort.DEFINITION and old.span.place.section == new.span.place.section
            )
            return not is_kept and _renames(new.content, old.content)
        return old.sort is Sort.VALUE and new.sort is Sort.CONDITION and old.content.head in new.content.items
    if isinstance(new.content, Definition):  # an array that is written out shows its own shape
        is_array = any(isinstance(node, s.Grid | s.Listing) for node in s.descend(new.content.body))
        is_earlier = old.sort is Sort.DECLARATION and old.span.place.paragraph != new.span.place.paragraph
        return is_array and is_earlier and old.content.items[0] == new.content.head
    if old.sort is not new.sort:
        return False
    if old.content == new.content:
        return True
    if new.sort is Sort.DECLARATION:
        is_same_kind = old.content.signs == new.content.signs and old.span.sentence != new.span.sentence
        return (
            is_same_kind
            and old.content.items[0] == new.content.items[0]
            and new.content.signs[1] != r"\perp"
            and IID not in old.content.items + new.content.items
        )
    if new.sort is Sort.CONDITION and "=" not in old.content.signs + new.content.signs:
        is_listed = new.span.sentence == old.span.sentence and new.span.formula - old.span.formula <= 1
        names = [set(filter(None, map(name_of, fact.items))) for fact in (old.content, new.content)]
        return names[0] == names[1] and not is_listed and new.origin is old.origin is not Origin.COMMENT
    return False


def _renames(new: Definition, old: Definition) -> bool:
    """Whether the new definition is of the same thing. f(2) = 5 leaves f(x) as it is, and p(x|y) leaves p(x)."""
    if new.head == old.head:
        return True
    if new.arguments is not None and new.name.upper != old.name.upper:
        return False  # its inverse
    is_derivative = old.name.primes > new.name.primes and new.arguments == old.arguments is not None
    if not defines(new, old.name) or (new.name.primes != old.name.primes and not is_derivative):
        return False
    if new.arguments is None or old.arguments is None:
        return new.arguments is None or bool(s.stems(new.arguments))
    parameters = s.stems(new.arguments) & s.stems(new.body)
    is_general = all(name_of(item) for item in s.listed(new.arguments)) and parameters == s.stems(new.arguments)
    return (
        is_general and s.separators(new.arguments) == s.separators(old.arguments) and new.name.stem.text not in "pPqE"
    )
