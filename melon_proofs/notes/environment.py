"""Pass 4: the facts in force at each relation. They end with the structure that holds them, and hang on no verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from melon_proofs import limits
from melon_proofs.formula.problem import Conventions
from melon_proofs.latex import syntax as s
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.notes import language
from melon_proofs.notes.facts import (
    Extent,
    Fact,
    Origin,
    Sort,
    Span,
    Statement,
    assumed,
    is_recursive,
    said_in,
    span_of,
    stated_by,
)
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.notes.provisos import with_provisos
from melon_proofs.notes.regions import BlockKind, Place
from melon_proofs.notes.roles import Act, Link, chains_in
from melon_proofs.notes.sides import defines, has_chance, letters_of
from melon_proofs.reading.chance.facts import IID
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Definition, names_in

_SELF_CONTAINED = (BlockKind.EXAMPLE, BlockKind.EXERCISE, BlockKind.SOLUTION, BlockKind.ALGORITHM)
_MOST_EXPLAINING = 12  # chains after a formula that may explain it
RECENT = 3  # sentences
_NEAR = 8
_PASSAGE = (30, 8)  # formulas before and after


@dataclass(frozen=True)
class Environment:
    facts: tuple[Fact, ...]  # oldest first
    distant: frozenset[Fact]  # from another section or paragraph: used only where a name cannot do without them
    earlier_rows: tuple[Fact, ...]  # of other sections: put in only where a step has one of their sides as written
    lapsed: frozenset[Fact]  # later words may have taken them back, so that they neither prove nor refute
    near_hints: frozenset[Property]  # the properties that the last few sentences, or the next, mention
    qualified: tuple[tuple[Name, str], ...]  # what the last few sentences, or the next, say of letters in other words
    hints: frozenset[Property]  # that the note has mentioned so far
    mentions: Mapping[str, int]  # in how many other formulas each letter stands, up to just after this one
    convention: str  # words that make the section's arithmetic unusual
    agreed: Conventions  # those that words have settled, such as the base of log
    cited: frozenset[str]  # the labels that this sentence or the last refers to
    passage: tuple[Formula, ...]  # the formulas near it in its section, and itself
    lead_in: Sentence | None  # the sentence before, if that has no display and no relation of its own
    forgotten: frozenset[str]  # the letters of conditions and declarations that would be in force, but for the limit

    def has_ended(self, assumption: Fact) -> bool:
        """Whether it was taken back, has given way to another case, or was said in words in another section."""
        if assumption in self.facts:
            return assumption in self.lapsed
        rivals = (x for x in self.facts if x.extent is Extent.CASE and x.span.formula > assumption.span.formula)
        is_worded = assumption.origin is Origin.PROSE and assumption.extent is Extent.SECTION
        return is_worded or any(x.sort is Sort.CONDITION and x.subjects == assumption.subjects for x in rivals)


@dataclass(frozen=True)
class Entry:
    """A formula with the environment of each of its chains."""

    formula: Formula
    chains: tuple[tuple[tuple[Link, ...], Environment], ...]
    errors: tuple[Unread | NoMeaning, ...]  # of its comments


def entries_of(sentences: Sequence[Sentence]) -> Iterator[Entry]:
    statements = with_provisos([Statement(links, stated_by(links)) for links in chains_in(sentences)])
    mentioned = [language.hints_in(sentence) for sentence in sentences]
    near = [frozenset[Property]().union(*mentioned[max(at - _NEAR, 0) : at + 2]) for at in range(len(sentences))]
    said = [list(said_in(sentence, near[sentence.number])) for sentence in sentences]
    qualifiers = [list(language.qualifiers_in(sentence)) for sentence in sentences]
    formulas = [formula for sentence in sentences for formula in sentence.formulas]
    known: list[Fact] = []
    dropped: dict[str, Fact] = {}
    lapsed: frozenset[Fact] = frozenset()
    lasting: dict[str, int] = {}
    hints: set[Property] = set()
    at, section, convention = 0, 0, ""
    mentions = Counter(
        letter for sentence in sentences[:2] for formula in sentence.formulas for letter in formula.letters
    )
    for sentence in sentences:
        for ahead in sentences[sentence.number + 2 : sentence.number + 3]:
            mentions.update(letter for formula in ahead.formulas for letter in formula.letters)
        hints |= mentioned[sentence.number]
        nearby = near[sentence.number]
        around = qualifiers[max(sentence.number - RECENT, 0) : sentence.number + 2]
        qualified = tuple((name, words) for own in around for letter, words in own if (name := name_of(letter)))
        if sentence.formulas and sentence.formulas[0].region.place.section != section:
            section, convention = sentence.formulas[0].region.place.section, ""
        convention = convention or language.convention_in(sentence)
        lasting |= language.agreements_in(sentence)
        agreed = lasting | language.units_in(sentence)
        lapsed = lapsed.intersection(known).union(_taken_back(known, sentence))
        for fact in said[sentence.number]:
            known = _with(known, fact)
        cited = frozenset(sentence.references | sentences[max(sentence.number - 1, 0)].references)
        following = sentences[sentence.number + 1 : sentence.number + 3] if sentence.formulas else ()
        explaining = takewhile(lambda later: not language.opens_next_topic(later), following)
        said_after = [fact for later in explaining for fact in said[later.number]]
        for formula in sentence.formulas:
            span = span_of(sentence, formula)
            known, errors = _with_comments(_within_limit(known, dropped), formula, span)
            chains = []
            while at < len(statements) and statements[at].links[0].formula is formula:
                links = statements[at].links
                known = _within_limit([fact for fact in known if not _is_over(fact, links[0])], dropped)
                after = [fact for fact in said_after if _is_same_paragraph(fact.span.place, span.place)]
                after += _explaining(links[0], statements[at + 1 : at + 1 + _MOST_EXPLAINING])
                after = [fact for fact in after if not _is_next_case(fact, known, sentence)]
                chains.append(
                    (
                        links,
                        Environment(
                            *_in_force(known, after, span, lapsed),
                            lapsed,
                            nearby,
                            qualified,
                            nearby | hints,
                            mentions - Counter(formula.letters),
                            convention,
                            tuple(agreed.items()),
                            cited,
                            _passage(formula, formulas),
                            _lead_in(sentence, sentences),
                            frozenset(letter for letter, fact in dropped.items() if _is_in_force(fact, span)),
                        ),
                    )
                )
                for fact in statements[at].facts:
                    known = _with(known, fact)
                at += 1
            yield Entry(formula, tuple(chains), errors)


def _passage(formula: Formula, formulas: Sequence[Formula]) -> tuple[Formula, ...]:
    near = formulas[max(formula.number - _PASSAGE[0], 0) : formula.number + _PASSAGE[1] + 1]
    return tuple(other for other in near if other.region.place.section == formula.region.place.section)


def _lead_in(sentence: Sentence, sentences: Sequence[Sentence]) -> Sentence | None:
    if not sentence.number or sentence.formulas[0].region.heading:
        return None
    before = sentences[sentence.number - 1]
    return None if any(formula.region.display or formula.region.has_relation for formula in before.formulas) else before


def _with_comments(
    known: list[Fact], formula: Formula, span: Span
) -> tuple[list[Fact], tuple[Unread | NoMeaning, ...]]:
    errors: list[Unread | NoMeaning] = []
    for latex in formula.region.assume:
        try:
            for fact in assumed(latex, span):
                known = _with(known, fact)
        except (Unread, NoMeaning) as error:
            errors.append(error)
    return known, tuple(errors)


def _is_over(fact: Fact, link: Link) -> bool:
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


def _taken_back(known: Sequence[Fact], sentence: Sentence) -> Iterator[Fact]:
    """After "in general", "X and Y are not independent" or "now let f be the sine"."""
    is_general = language.retracts_all(sentence)
    freed, anew = (
        set[str]().union(*map(letters_of, names))
        for names in (language.retracted_in(sentence), language.reintroduced_in(sentence))
    )
    for fact in (fact for fact in known if fact.origin is not Origin.COMMENT) if is_general or freed or anew else ():
        content = fact.content
        is_law = isinstance(content, s.Related) and content.signs[1] == r"\sim" and content.items[1] != IID
        if fact.is_assumption and not is_law and (is_general or fact.subjects & freed):
            yield fact
        elif fact.subjects & anew and not _is_same_paragraph(fact.span.place, sentence.formulas[0].region.place):
            yield from [fact] if fact.collection is None or fact.is_assumption else []


def _is_next_case(later: Fact, known: Sequence[Fact], sentence: Sentence) -> bool:
    """In "when n = 5, F; when n = 10, G", the second value says nothing of F."""
    values = (fact for fact in known if fact.sort is Sort.VALUE and fact.span.sentence == sentence.number)
    return later.sort is Sort.VALUE and any(_is_replaced(fact, later) for fact in values)


def _explaining(link: Link, later: Sequence[Statement]) -> Iterator[Fact]:
    """What is said of a formula's letters right after it, as in `..., x > 0` and "where z = ..."."""
    here = link.formula.region.place
    for statement in later:
        other = statement.links[0]
        gap, there = other.sentence.number - link.sentence.number, other.formula.region.place
        if other.formula is link.formula:
            explains = other.mood is Mood.EXPLAINING or other.chain.lead not in ("\\\\", r"\Rightarrow")
            if other.chain.lead in ("\\\\", r"\Rightarrow") and not explains:
                yield from (fact for fact in statement.facts if fact.sort is Sort.DECLARATION)
                continue
        elif (
            gap > 2
            or (there.section, there.row) != (here.section, here.row)
            or other.mood is not Mood.EXPLAINING
            and (other.formula.region.display or other.mood.is_concluded)
        ):
            return
        else:
            is_condition = not gap and other.mood is not Mood.EQUALITY_CASE and other.mood.is_imposed
            is_agreed = other.mood is Mood.LAID_DOWN and there.paragraph == here.paragraph
            is_range = (
                not gap
                and other.mood is Mood.PLAIN
                and other.role.act is Act.DECLARES
                and other.relation in (r"\in", r"\sim")
            )
            explains = other.mood is Mood.EXPLAINING or is_condition or is_agreed or is_range
        if explains:
            own = {x.definition.name for x in (link,) if x.definition}
            for fact in statement.facts:
                is_own = isinstance(fact.content, Definition) and fact.content.name in own
                is_side_equation = other.mood in (Mood.EXPLAINING, Mood.SUPPOSED) and not other.definition
                if not is_own and (fact.sort is not Sort.ROW or is_side_equation):
                    yield fact


def _in_force(
    known: list[Fact], after: list[Fact], span: Span, lapsed: frozenset[Fact]
) -> tuple[tuple[Fact, ...], frozenset[Fact], tuple[Fact, ...]]:
    """The facts, those of them that are distant, and the rows of earlier sections."""
    for fact in after:
        known = _with(known, fact)
    facts, distant, rows = [], set(), []
    for fact in known:
        is_later_value = fact.sort is Sort.VALUE and fact.span.sentence > span.sentence
        if fact in after and not is_later_value or _is_in_force(fact, span) and not is_later_value:
            facts.append(fact)
        elif is_later_value or _is_remembered(fact, span.place):
            facts.append(fact)
            distant.add(fact)
        elif fact.sort is Sort.ROW and fact.extent is Extent.SECTION and not _is_shut_in(fact.span.place, span.place):
            rows.append(fact)
    return tuple(facts), frozenset(distant) | lapsed, tuple(rows)


def _is_same_paragraph(one: Place, other: Place) -> bool:
    return (one.section, one.paragraph, one.row, one.item) == (other.section, other.paragraph, other.row, other.item)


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


def _is_in_force(fact: Fact, span: Span) -> bool:
    there, here = fact.span.place, span.place
    if fact.extent is Extent.NOTE:
        return True
    if _is_shut_in(there, here):
        return False
    if fact.extent is Extent.SENTENCE:
        return fact.span.sentence == span.sentence
    if fact.extent in (Extent.CASE, Extent.PARAGRAPH):
        return fact.span.sentence == span.sentence or _is_same_paragraph(there, here)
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


def _with(known: list[Fact], fact: Fact) -> list[Fact]:
    anew = _variables_anew(fact)
    kept = [old for old in known if not _is_replaced(old, fact) and not (anew and _is_of_namesake(old, fact, anew))]
    # An update such as k = k + 1 leaves its name unknown.
    if not (isinstance(fact.content, Definition) and is_recursive(fact.content)):
        kept.append(fact)
    return kept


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


def _within_limit(known: list[Fact], dropped: dict[str, Fact]) -> list[Fact]:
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
