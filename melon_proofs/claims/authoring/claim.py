"""A claim: its statements, and all that a lesson tells about them."""

import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from melon_proofs.claims.authoring.canvas import Canvas
from melon_proofs.claims.authoring.sources import Erratum, Source, as_ranges
from melon_proofs.claims.authoring.statements import Conclusion, Fact, Formula, Link, Passage, Passages, Slip
from melon_proofs.claims.authoring.words import Text, Words, words
from melon_proofs.symbolic.lemmas import LEMMAS

Rows = TypeVar("Rows", bound=Callable[[], Iterable[Iterable[Any]]])
Drawing = TypeVar("Drawing", bound=Callable[[Canvas], None])


@dataclass(frozen=True)
class Table:
    caption: Words
    columns: tuple[Words, ...]
    rows: Callable[[], Iterable[Iterable[Any]]]


@dataclass(frozen=True)
class Figure:
    caption: Words
    draw: Callable[[Canvas], None]


class Claim(Formula):
    """A titled result. Its own chain, if it has one, is its first statement; `formula` and `fact` add others."""

    def __init__(
        self,
        id: str,
        *,
        en: str = "",
        zh: str = "",
        question: Text = "",
        says: Text = "",
        source: Source | str = "",
        errata: Sequence[Erratum] = (),
        given: Sequence[str] = (),
        where: Sequence[str] = (),
        chain: Sequence[str | Link] = (),
        slips: Sequence[str | Slip] = (),
        numbers: Mapping[str, Any] | None = None,
        quantity: str = "",
        opening: Passages = (),
        closing: Passages = (),
        keywords: Sequence[Text] = (),
    ) -> None:
        # An id becomes a file name and part of a command.
        if not re.fullmatch(r"\w[\w.-]{0,99}", id):
            raise ValueError(f"the id of a claim is up to 100 letters, digits, dots and dashes, not {id!r}")
        super().__init__(words(says), given, where, chain, slips, numbers, quantity, opening, closing)
        self.id, self.title, self.question = id, Words(en, zh) or Words(id), words(question)
        self.keywords = tuple(map(words, [keywords] if isinstance(keywords, str) else keywords))
        self._source = Source(text=source) if isinstance(source, str) else source
        self._concluded: tuple[Formula | Fact | Passage, str] | None = None
        caller = traceback.extract_stack(limit=2)[0]
        self.file, self.line = caller.filename, caller.lineno or 1
        self.tables: list[Table] = []
        self.figures: list[Figure] = []
        self._errata = tuple(errata)
        self._further: list[Formula | Fact] = []

    def __repr__(self) -> str:
        return f"Claim({self.id!r})"

    @property
    def statements(self) -> list[Formula | Fact]:
        return [self, *self._further] if self.chain or self.witnesses or self.slips else list(self._further)

    @property
    def source(self) -> Source:
        """Its equations are those whose numbers stand on its lines, if any do."""
        tagged = [tag for passage in self.passages for tag in passage.tags]
        tagged += [tag for statement in self.statements if isinstance(statement, Formula) for tag in statement.tags]
        return replace(self._source, equations=as_ranges(tagged) or self._source.equations)

    @property
    def passages(self) -> list[Passage]:
        return [passage for statement in self.statements for side in self.passages_of(statement) for passage in side]

    def passages_of(self, statement: Formula | Fact) -> tuple[tuple[Passage, ...], tuple[Passage, ...]]:
        """Those before it and those after it. A claim with no chain of its own puts its passages round the rest."""
        first, last = self.statements[0], self.statements[-1]
        if first is self:
            return statement.opening, statement.closing
        opening, closing = self.opening if statement is first else (), self.closing if statement is last else ()
        return opening + statement.opening, statement.closing + closing

    @property
    def conclusion(self) -> Conclusion | None:
        if self._concluded is None:
            return Conclusion(0) if len(self.statements) == 1 else None
        return self._conclusion_at(*self._concluded)

    def concludes(self, part: Formula | Fact | Passage, *, lemma: str = "") -> None:
        """Names the statement, or the passage round one, that says what the title says."""
        if lemma and lemma not in LEMMAS:
            raise ValueError(f"the prover has no lemma {lemma!r}; it has {', '.join(LEMMAS)}")
        self._conclusion_at(part, lemma)
        self._concluded = part, lemma

    def _conclusion_at(self, part: Formula | Fact | Passage, lemma: str) -> Conclusion:
        for place, statement in enumerate(self.statements):
            if part is statement or any(part in side for side in self.passages_of(statement)):
                return Conclusion(place, part if isinstance(part, Passage) else None, lemma)
        raise ValueError(f"{self.id} concludes with something that is no part of it")

    @property
    def errata(self) -> tuple[Erratum, ...]:
        of_slips = [slip.erratum for statement in self.statements for slip in statement.slips if slip.erratum]
        return tuple(dict.fromkeys([*self._errata, *of_slips]))

    def formula(
        self,
        *,
        en: str = "",
        zh: str = "",
        given: Sequence[str] = (),
        where: Sequence[str] = (),
        chain: Sequence[str | Link],
        slips: Sequence[str | Slip] = (),
        numbers: Mapping[str, Any] | None = None,
        inherit: bool = True,
        quantity: str = "",
        opening: Passages = (),
        closing: Passages = (),
    ) -> Formula:
        """A further formula, under the claim's conditions and definitions (if it `inherit`s them) and its own."""
        formula = Formula(Words(en, zh), given, where, chain, slips, numbers, quantity, opening, closing)
        if inherit:
            formula.given, formula.where = self.given + formula.given, self.where + formula.where
            formula.setting_tags = self.setting_tags | formula.setting_tags
        self._further.append(formula)
        return formula

    def fact(
        self,
        *,
        en: str = "",
        zh: str = "",
        expected: Any = None,
        always: Callable[..., Any] | None = None,
        sometimes: Callable[..., Any] | None = None,
        slips: Sequence[Any] = (),
        opening: Passages = (),
        closing: Passages = (),
    ) -> Fact:
        """A statement in words: the value that is `expected`, or a property that holds `always` or `sometimes`."""
        fact = Fact(Words(en, zh), expected, always, sometimes, slips, opening, closing)
        self._further.append(fact)
        return fact

    def table(self, *, en: str = "", zh: str = "", columns: Sequence[Text]) -> Callable[[Rows], Rows]:
        """Decorates a function that computes the rows of a worked example."""

        def add(rows: Rows) -> Rows:
            self.tables.append(Table(Words(en, zh), tuple(map(words, columns)), rows))
            return rows

        return add

    def figure(self, *, en: str = "", zh: str = "") -> Callable[[Drawing], Drawing]:
        """Decorates a function that draws on a Canvas."""

        def add(draw: Drawing) -> Drawing:
            self.figures.append(Figure(Words(en, zh), draw))
            return draw

        return add
