"""A fact of a note: what it says, where and by whom it was said, and how far it reaches."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import combinations
from typing import NamedTuple, TypeAlias

from melon_proofs.formula.tree import fill
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import Name, name_of
from melon_proofs.notes import language
from melon_proofs.notes.language import Distribution, Law, Mood, Predication, Property
from melon_proofs.notes.outline import Formula, Sentence
from melon_proofs.notes.regions import Place
from melon_proofs.notes.roles import Act, Link
from melon_proofs.notes.sides import as_definition, has_chance, is_bound, is_constant, letters_of
from melon_proofs.reading import habits
from melon_proofs.reading.chance.facts import IID
from melon_proofs.reading.dialect import NOTES
from melon_proofs.reading.readings import Step, statements_of
from melon_proofs.reading.scope import Definition, Scope, head_of, names_in
from melon_proofs.reading.spaces import FUNCTIONS, Noun

Content: TypeAlias = Definition | s.Related
_REALS = s.Letter("R", "bb")
_NUMBER_SETS = [s.Letter(letter, font) for letter in "RZNQ" for font in ("bb", "bold")]
_TWO = s.Digits("2")
_LAWS: dict[Law | None, str] = {
    Law.STANDARD_NORMAL: "N(0, 1)",
    Law.NORMAL: "N({mean}, {variance})",
    Law.POISSON: r"\mathrm{{Poisson}}({first})",
    Law.BERNOULLI: r"\mathrm{{Bernoulli}}({first})",
    Law.BINOMIAL: r"\mathrm{{Binomial}}({first}, {second})",
    Law.EXPONENTIAL: r"\mathrm{{Exp}}({first})",
    Law.UNIFORM: "U{interval}",
}
_OF_MATRICES = (Property.SYMMETRIC, Property.SKEW, Property.DIAGONAL, Property.ORTHOGONAL, Property.IDEMPOTENT)
_STATED_AS = {
    Property.SYMMETRIC: "{{{0}}}^T = {0}",
    Property.SKEW: "{{{0}}}^T = -{0}",
    Property.DIAGONAL: "{{{0}}}^T = {0}",
    Property.UNIT: "{{{0}}}^T {0} = 1",
    Property.IDEMPOTENT: "{0} {0} = {0}",
    Property.SINGULAR: r"\det({0}) = 0",
    Property.CENTRED: r"\mathbb{{E}}[{0}] = 0",
    Property.POSITIVE: "{0} > 0",
    Property.NEGATIVE: "{0} < 0",
    Property.NON_NEGATIVE: r"{0} \ge 0",
    Property.WHOLE: r"{0} \in \mathbb{{Z}}",
}


class Sort(Enum):
    DEFINITION = auto()
    VALUE = auto()  # a letter gets a number
    DECLARATION = auto()  # a shape, a domain, a law, independence
    NOUN = auto()  # what words call a letter: a matrix of no stated size, a function of x
    CONDITION = auto()  # a bound, or a property such as symmetry
    ROW = auto()  # a relation from which later ones may follow
    GOAL = auto()  # what is to be shown: never a premise


class Origin(Enum):
    COMMENT = auto()
    FORMULA = auto()
    PROSE = auto()


class Extent(Enum):
    SENTENCE = auto()
    CASE = auto()  # its paragraph, up to the next sentence that supposes something
    PARAGRAPH = auto()
    SECTION = auto()
    NOTE = auto()


@dataclass(frozen=True)
class Span:
    place: Place
    sentence: int
    formula: int
    line: int


@dataclass(frozen=True, eq=False)
class Fact:
    content: Content
    sort: Sort
    span: Span
    origin: Origin
    extent: Extent
    links: tuple[Link, ...] = ()  # the steps on which it rests
    row: Step | None = None  # the content as it is written, for a row or a goal
    is_concluded: bool = False  # it is another formula for its name, and leaves the earlier ones standing
    provisos: tuple[s.Related, ...] = ()  # the values of its indices and arguments for which it is stated

    @property
    def first_side(self) -> s.Syntax:
        return self.content.head if isinstance(self.content, Definition) else self.content.items[0]

    @property
    def is_assumption(self) -> bool:
        """Whether it narrows its letters for a while, as a bound, a law or independence does. A shape does not."""
        if self.sort is Sort.DECLARATION:
            return self.collection is None or isinstance(self.collection, s.Group)
        is_imposed = bool(self.links) and self.links[0].mood in (Mood.LAID_DOWN, Mood.SUPPOSED)
        return self.sort is Sort.CONDITION or (is_imposed and (self.sort is Sort.ROW or has_chance(self.first_side)))

    @property
    def spelled(self) -> str:
        return self.content.spelled if isinstance(self.content, Definition) else s.spell(self.content)

    @property
    def collection(self) -> s.Syntax | None:
        """The set in which it says that its first side lies."""
        return (
            self.content.items[1] if isinstance(self.content, s.Related) and self.content.signs[1] == r"\in" else None
        )

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The letters that it is about."""
        if isinstance(self.content, Definition):
            return frozenset({self.content.name.stem.text.lower()})
        items, signs = self.content.items, self.content.signs
        about = items[:1] if signs[1] in (r"\in", r"\sim", r"\to") else items
        in_scripts = {x.stem.text for name in names_in(*about) for x in names_in(*name.slots)}
        letters = frozenset().union(*map(letters_of, about))
        return letters - in_scripts or letters


class Statement(NamedTuple):
    """One chain, and what it adds to the note."""

    links: tuple[Link, ...]
    facts: list[Fact]


def span_of(sentence: Sentence, formula: Formula) -> Span:
    return Span(formula.region.place, sentence.number, formula.number, formula.region.line)


def assumed(latex: str, span: Span) -> list[Fact]:
    """What a `melon: assume` comment states. Raises Unread or NoMeaning."""
    found: list[Fact] = []
    for statement in statements_of(latex):
        Scope(dialect=NOTES).assuming(statement)
        is_equation = statement.signs[1:] in (("=",), (":=",)) and not s.is_comma_list(statement.items[1])
        definition = as_definition(*statement.items) if is_equation else None
        if definition and not is_recursive(definition):
            found.append(Fact(definition, Sort.DEFINITION, span, Origin.COMMENT, Extent.NOTE))
        else:
            sort = Sort.CONDITION if statement.signs[1] in v.COMPARISONS else Sort.DECLARATION
            found.append(Fact(statement, sort, span, Origin.COMMENT, Extent.NOTE))
    return found


def is_recursive(definition: Definition) -> bool:
    return Scope().is_circular(definition)


def said_in(sentence: Sentence, near_hints: Collection[Property]) -> Iterator[Fact]:
    """What its words say of its symbols."""
    if not sentence.formulas:
        return
    span = span_of(sentence, sentence.formulas[0])
    extent = Extent.CASE if language.is_conditional(sentence) else Extent.SECTION
    shapes = list(language.shapes_in(sentence))
    if dimension := language.dimension_in(sentence):
        vectors = dict.fromkeys(name.syntax for name in _names_used(sentence) if name.is_bold and not name.is_capital)
        shapes += [(vector, s.Digits(str(dimension))) for vector in vectors]
    for name, size in shapes:
        declaration = s.Related((name, s.Script(_REALS, upper=size)), ("", r"\in"))
        yield Fact(declaration, Sort.DECLARATION, span, Origin.PROSE, Extent.SECTION)
    for statement in (x for said in language.distributions_in(sentence) for x in _of_distribution(said)):
        definition = as_definition(*statement.items) if statement.signs[1] == "=" else None
        yield Fact(
            definition or statement, Sort.DEFINITION if definition else Sort.DECLARATION, span, Origin.PROSE, extent
        )
    predications = [said for said in language.predications_of(sentence) if said.is_asserted]
    for name, collection in dict.fromkeys(_called(sentence, predications)):
        yield Fact(s.Related((name, collection), ("", r"\in")), Sort.NOUN, span, Origin.PROSE, extent)
    if Property.MATRIX in near_hints:
        for capital in _plain_capitals(x for x in _names_used(sentence) if x.root in habits.MATRICES_IN_PRODUCTS):
            guess = s.Related((capital.syntax, Noun.LIKELY_MATRIX.value), ("", r"\in"))
            yield Fact(guess, Sort.NOUN, span, Origin.PROSE, Extent.SENTENCE)
    for predication in predications:
        if predication.property is Property.IID:
            alike = s.Related((predication.subjects[-1], IID), ("", r"\sim"))
            yield Fact(alike, Sort.DECLARATION, span, Origin.PROSE, extent)
        for statement in (statement for latex in _stated(predication) for statement in _parsed(latex)):
            sort = Sort.CONDITION if statement.signs[1] in v.COMPARISONS else Sort.DECLARATION
            yield Fact(statement, sort, span, Origin.PROSE, extent)


def _names_used(sentence: Sentence) -> Iterable[Name]:
    return names_in(*(chain.syntax for formula in sentence.formulas for chain in formula.chains))


def _called(sentence: Sentence, predications: Iterable[Predication]) -> Iterator[tuple[s.Syntax, s.Syntax]]:
    """Each letter with its set, in so many words or by a property that only a matrix has. Bold shows its own shape."""
    for letter, noun in language.nouns_in(sentence):
        if (name := name_of(letter)) and not (name.font and noun in (Noun.VECTOR, Noun.MATRIX)):
            yield letter, noun.value
    implied = (x for predication in predications if predication.property in _OF_MATRICES for x in predication.subjects)
    yield from ((name.syntax, Noun.MATRIX.value) for name in _plain_capitals(filter(None, map(name_of, implied))))
    yield from ((letter, s.Script(FUNCTIONS, variable)) for letter, variable in language.dependences_in(sentence))


def _plain_capitals(names: Iterable[Name]) -> Iterator[Name]:
    return (name for name in dict.fromkeys(names) if name.is_capital and not name.font)


def _of_distribution(said: Distribution) -> Iterator[s.Related]:
    names = list(filter(None, map(name_of, said.subjects)))
    if not names or any(name.is_bold for name in names) or has_chance(*said.parameters.values()):
        return
    if cumulative := said.parameters.get("cumulative"):
        yield from _of_cumulative(cumulative, names[0])
        return
    values = {part: s.spell(value) for part, value in said.parameters.items()}
    if values.get("second") in ("n", "N", "m"):  # the number of trials comes first
        values |= {"first": values["second"], "second": values["first"]}
    if deviation := said.parameters.get("deviation"):
        values["variance"] = s.spell(
            s.Script(deviation if name_of(deviation) else s.Group("(", ")", deviation), upper=_TWO)
        )
    for x in [fill(names[0].family, ["i"])] if _is_whole_family(names) else [name.spelled for name in names]:
        with suppress(KeyError):  # a parameter is not given
            yield from _parsed(rf"{x} \sim {_LAWS[said.law].format_map(values)}")
            continue
        yield from _parsed(rf"\mathbb{{E}}[{x}] = {values['mean']}") if "mean" in values else ()
        yield from _parsed(rf"\mathrm{{Var}}({x}) = {values['variance']}") if "variance" in values else ()


def _of_cumulative(function: s.Syntax, variable: Name) -> list[s.Related]:
    head = head_of(function)
    is_plain = head is not None and head[0].stem.text in ("F", "G") and variable.is_capital and not variable.slots
    return _parsed(rf"{head[0].spelled}(t) = P({variable.spelled} \le t)") if head and is_plain else []


def _parsed(latex: str) -> list[s.Related]:
    try:
        return list(statements_of(latex))
    except Unread:  # a name too odd to be written out again
        return []


def _is_whole_family(names: list[Name]) -> bool:
    """As X_1, ..., X_n is, once its dots are left out."""
    is_one_family = len({name.family for name in names}) == 1 and len(names[0].slots) == 1
    return is_one_family and names[0].is_numbered and not names[-1].is_numbered


def _stated(predication: Predication) -> list[str]:
    names: list[Name] = list(filter(None, map(name_of, predication.subjects)))
    spelled = [name.spelled for name in names]
    match predication.property:
        case Property.ORTHOGONAL if all(name.is_capital for name in names):
            return [f"{{{x}}}^T {x} = I" for x in spelled]
        case Property.ORTHOGONAL:
            return [f"{{{x}}}^T {y} = 0" for x, y in combinations(spelled, 2)]
        case Property.COMMUTING:
            return [f"{x} {y} = {y} {x}" for x, y in combinations(spelled, 2)]
        case Property.INDEPENDENT if _is_whole_family(names):
            return [r" \perp ".join(fill(names[0].family, [index]) for index in "ij")]
        case Property.INDEPENDENT:
            return [r" \perp ".join(spelled)] if len(spelled) > 1 else []
    template = _STATED_AS.get(predication.property)
    return [template.format(x) for x in spelled] if template else []


def stated_by(links: Sequence[Link]) -> list[Fact]:
    """What one chain adds to the note, were it right."""
    first = links[0]
    if first.clause.denial or first.mood is Mood.MENTIONED:
        return []
    is_case = first.mood is Mood.SUPPOSED or (first.clause.is_conditional and not first.formula.region.display)
    extent = Extent.SENTENCE if first.mood is Mood.EQUALITY_CASE else Extent.CASE if is_case else Extent.SECTION
    span = span_of(first.sentence, first.formula)

    def fact(content: Content, sort: Sort, resting_on: Sequence[Link], row: Step | None = None) -> Fact:
        reach = Extent.PARAGRAPH if sort is Sort.VALUE and extent is Extent.SECTION else extent
        where = replace(span, line=resting_on[-1].line)
        return Fact(content, sort, where, Origin.FORMULA, reach, tuple(resting_on), row, first.mood.is_concluded)

    def row(start: int, end: int, sort: Sort = Sort.ROW) -> Fact:
        relation = links[end].relation if links[end].relation in v.COMPARISONS else "="
        step = Step(links[start].step.left, relation, links[end].step.right)
        return fact(
            s.Related((step.left.syntax, step.right.syntax), ("", relation)), sort, links[start : end + 1], step
        )

    equalities = _equalities(links)
    if first.mood is Mood.GOAL and not _is_setting(first):
        return [row(0, equalities - 1, Sort.GOAL)] if equalities else []
    if set(first.chain.relations) == {r"\perp"} and isinstance(first.chain.syntax, s.Related):
        return [fact(first.chain.syntax, Sort.DECLARATION, links)]
    found: list[Fact] = []
    for link in (link for link in links if link.is_read and not (link.step.left.is_empty or link.step.right.is_empty)):
        if link.role.act in (Act.NAMES, Act.DEFINES) and link.relation not in (r"\approx", r"\propto"):
            for end in dict.fromkeys([link.place, max(link.place, equalities - 1)]):
                if definition := _definition(link, links[end]):
                    sort = Sort.DEFINITION if letters_of(definition.body) else Sort.VALUE
                    found.append(fact(definition, sort, links[link.place : end + 1]))
        elif link.role.act is Act.CLAIMS or link.relation in (r"\equiv", r"\approx", r"\propto"):
            continue
        elif link.relation == r"\to" and ":" not in s.separators(link.sides[0]):
            limit = replace(fact(link.statement, Sort.DECLARATION, [link]), extent=Extent.SENTENCE)
            found += [limit] if name_of(link.sides[0]) else []
        elif link.relation == r"\in" and not all(x == s.DOTS or head_of(x, True) for x in s.listed(link.sides[0])):
            continue  # the shape of an expression follows from those of its letters
        elif link.relation == r"\in" and name_of(link.sides[1]) and s.base_of(link.sides[1]) not in _NUMBER_SETS:
            found.append(replace(fact(link.statement, Sort.DECLARATION, [link]), extent=Extent.PARAGRAPH))
        elif link.relation not in v.COMPARISONS or s.is_comma_list(link.sides[1]) and link.relation == "=":
            found.append(fact(link.statement, Sort.DECLARATION, [link]))
        elif is_bound(link.statement) or s.is_comma_list(link.sides[0]):
            found.append(fact(link.statement, Sort.CONDITION, [link]))
        else:
            found.append(row(link.place, link.place))
    is_stated = first.is_lone and any(stated.sort is not Sort.DEFINITION for stated in found)
    if equalities and not is_stated and first.relation != r"\leftarrow":
        found.append(row(0, equalities - 1))
    elif (
        first.is_lone
        and first.is_read
        and first.role.act is Act.CLAIMS
        and first.relation in ("<", ">", r"\le", r"\ge")
    ):
        found.append(row(0, 0))
    return found


def _is_setting(link: Link) -> bool:
    """As the first formula is in "then the density of Y = g(X) is F", where F is displayed."""
    later = (formula for formula in link.sentence.formulas if formula.number > link.formula.number)
    is_named = link.is_lone and link.definition is not None and link.definition.arguments is None
    return (
        is_named
        and not link.formula.region.display
        and not link.clause.is_listed
        and any(x.region.display for x in later)
    )


def _equalities(links: Sequence[Link]) -> int:
    """How many links at the start of a chain work out its first side. A last `= 0` is imposed on them."""
    count = 0
    for link in links:
        is_imposed = link.place and link.role.act is Act.EQUATES and is_constant(link.sides[1])
        is_whole = link.is_read and link.role.act is not Act.DECLARES
        if link.relation not in ("=", ":=", r"\equiv") or is_imposed or not is_whole:
            break
        count += 1
    return count


def _definition(link: Link, last: Link) -> Definition | None:
    """The link's name, with the value that it has at this or a later link."""
    if link is last:
        return link.definition
    is_on_left = link.definition is not None and link.definition.body == link.sides[1]
    return as_definition(link.sides[0], last.sides[1]) if is_on_left else None
