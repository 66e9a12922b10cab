"""A claim: its statements, and all that a lesson tells about them."""

import re
import traceback
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from melon_proofs.claims.authoring.canvas import Canvas
from melon_proofs.claims.authoring.sources import Erratum, Source
from melon_proofs.claims.authoring.statements import Fact, Formula, Link, Slip
from melon_proofs.claims.authoring.words import Text, Words, words

Rows = TypeVar("Rows", bound=Callable[[], Iterable[Iterable[Any]]])
Drawing = TypeVar("Drawing", bound=Callable[[Canvas], None])


@dataclass(frozen=True)
class Table:
    caption: Words
    columns: tuple[Words, ...]
    rows: Callable[[], Iterable[Iterable[Any]]]


@dataclass(frozen=True)
class Figure:
    name: str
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
    ) -> None:
        # An id becomes a file name and part of a command.
        if not re.fullmatch(r"\w[\w.-]{0,99}", id):
            raise ValueError(f"the id of a claim is up to 100 letters, digits, dots and dashes, not {id!r}")
        super().__init__(words(says), given, where, chain, slips, numbers)
        self.id, self.title, self.question = id, Words(en, zh) or Words(id), words(question)
        self.source = Source(text=source) if isinstance(source, str) else source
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
    ) -> Formula:
        """A further formula, under the claim's conditions and definitions (if it `inherit`s them) and its own."""
        formula = Formula(Words(en, zh), given, where, chain, slips, numbers)
        if inherit:
            formula.given, formula.where = self.given + formula.given, self.where + formula.where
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
    ) -> Fact:
        """A statement in words: the value that is `expected`, or a property that holds `always` or `sometimes`."""
        fact = Fact(Words(en, zh), expected, always, sometimes, slips)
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
            self.figures.append(Figure(draw.__name__.replace("_", "-"), Words(en, zh), draw))
            return draw

        return add
