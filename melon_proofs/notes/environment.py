"""Pass 4: the facts in force at each relation. They end with the structure that holds them, and hang on no verdict."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from melon_proofs.formula.problem import Conventions
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import Name, name_of
from melon_proofs.notes import language
from melon_proofs.notes.facts import (
    Extent,
    Fact,
    Origin,
    Sort,
    Span,
    Statement,
    assumed,
    said_in,
    span_of,
    stated_by,
)
from melon_proofs.notes.instances import as_instance
from melon_proofs.notes.language import Mood, Property
from melon_proofs.notes.lifetimes import (
    in_force,
    is_in_force,
    is_next_case,
    is_over,
    is_same_paragraph,
    left_in_item,
    taken_back,
    with_fact,
    within_limit,
)
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.notes.provisos import with_provisos
from melon_proofs.notes.roles import Act, Link, chains_in
from melon_proofs.notes.wordings import wordings_at
from melon_proofs.reading.calculus.wording import STATED_LAYOUT, Wording
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import Definition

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
    wordings: tuple[Fact, ...]  # how words say that it is to be read

    def has_ended(self, assumption: Fact) -> bool:
        """Whether it was taken back, has given way to another case, or was said in words in another section."""
        if assumption in self.facts or assumption in self.lapsed:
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
    lines: dict[str, int] = {}  # whether the vectors of a matrix are its rows or its columns, for the section
    adopted: Wording | None = None  # a layout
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
            section, convention, lines = sentence.formulas[0].region.place.section, "", {}
        convention = convention or language.convention_in(sentence)
        lasting |= language.agreements_in(sentence)
        lines |= language.lines_in(sentence)
        adopted = language.layout_in(sentence, is_lasting=True) or adopted
        layout = language.layout_in(sentence, is_lasting=False) or adopted
        agreed = lasting | lines | language.units_in(sentence) | ({STATED_LAYOUT: 0} if layout else {})
        lead_in = _lead_in(sentence, sentences) if sentence.formulas else None
        lapsed = lapsed.intersection(known).union(
            taken_back(known, sentence), left_in_item(known, sentences, sentence.number)
        )
        for fact in said[sentence.number]:
            known = with_fact(known, fact)
        cited = frozenset(sentence.references | sentences[max(sentence.number - 1, 0)].references)
        following = sentences[sentence.number + 1 : sentence.number + 3] if sentence.formulas else ()
        explaining = takewhile(lambda later: not language.opens_next_topic(later), following)
        said_after = [fact for later in explaining for fact in said[later.number]]
        for formula in sentence.formulas:
            span = span_of(sentence, formula)
            known, errors = _with_comments(within_limit(known, dropped), formula, span)
            chains = []
            while at < len(statements) and statements[at].links[0].formula is formula:
                known = within_limit([fact for fact in known if not is_over(fact, statements[at].links[0])], dropped)
                links, stated = as_instance(statements[at], (fact for fact in known if fact not in lapsed))
                after = [fact for fact in said_after if is_same_paragraph(fact.span.place, span.place)]
                after += _explaining(links[0], statements[at + 1 : at + 1 + _MOST_EXPLAINING])
                after = [fact for fact in after if not is_next_case(fact, known, sentence)]
                chains.append(
                    (
                        links,
                        Environment(
                            *in_force(known, after, span, lapsed),
                            lapsed,
                            nearby,
                            qualified,
                            nearby | hints,
                            mentions - Counter(formula.letters),
                            convention,
                            tuple(agreed.items()),
                            cited,
                            _passage(formula, formulas),
                            lead_in,
                            frozenset(letter for letter, fact in dropped.items() if is_in_force(fact, span)),
                            wordings_at(links[0], layout, lead_in),
                        ),
                    )
                )
                for fact in stated:
                    known = with_fact(known, fact)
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
                known = with_fact(known, fact)
        except (Unread, NoMeaning) as error:
            errors.append(error)
    return known, tuple(errors)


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
