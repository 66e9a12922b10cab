"""The statements of a claim, as their author writes them. Nothing here is read or run until it is verified."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from melon_proofs.claims.authoring.sources import Erratum, untagged
from melon_proofs.claims.authoring.witness import Enlist, Witness
from melon_proofs.claims.authoring.words import Words


@dataclass(frozen=True)
class Link:
    """A line of a chain. With no `latex`, the engine derives it from the line before."""

    latex: str | None
    reason: Words = Words()
    in_terms_of: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()  # the equation numbers that stand on this line


def step(latex: str, *, en: str = "", zh: str = "") -> Link:
    """A relation and its right side, with the reason why it follows."""
    latex, tags = untagged(latex)
    return Link(latex, Words(en, zh), tags=tags)


def derived(*, en: str = "", zh: str = "", in_terms_of: Sequence[str] = ()) -> Link:
    """A step whose right side the engine finds, in the named quantities if any."""
    return Link(None, Words(en, zh), _several(in_terms_of))


@dataclass(frozen=True)
class Passage:
    """A line that a lesson shows, after its sentence, and that nothing checks. The lesson says so."""

    kind: Literal["definition", "prose"]
    latex: str
    text: Words
    tags: tuple[str, ...]


Passages: TypeAlias = Passage | Sequence[Passage]


def definition(latex: str, *, en: str = "", zh: str = "") -> Passage:
    """What is laid down, and so neither true nor false: a quantity, a model, a problem, an update rule."""
    latex, tags = untagged(latex)
    return Passage("definition", latex, Words(en, zh), tags)


def in_prose(latex: str, *, en: str = "", zh: str = "") -> Passage:
    """A result to which only these words lead."""
    latex, tags = untagged(latex)
    return Passage("prose", latex, Words(en, zh), tags)


@dataclass(frozen=True)
class Conclusion:
    """Where the title is stated: in a statement, or in a passage round it."""

    statement: int  # its place among the claim's statements
    passage: Passage | None = None
    lemma: str = ""  # the name of a lemma of the prover that says the same, so that the proof shows nothing new


@dataclass(frozen=True)
class Slip:
    wrong: Any  # LaTeX for a formula; a value or a predicate for a fact
    description: Words = Words()
    given: tuple[str, ...] | None = None
    where: tuple[str, ...] = ()
    instead_of: str | None = None
    erratum: Erratum | None = None


def slip(
    wrong: Any,
    *,
    en: str = "",
    zh: str = "",
    given: Sequence[str] | None = None,
    where: Sequence[str] = (),
    instead_of: str | None = None,
    erratum: Erratum | None = None,
) -> Slip:
    """A mistake that must be refuted. `given` replaces all the conditions; `where` replaces or adds definitions."""
    return Slip(wrong, Words(en, zh), None if given is None else _several(given), _several(where), instead_of, erratum)


class Statement:
    def __init__(self, text: Words, slips: Sequence[Any], opening: Passages, closing: Passages) -> None:
        self.text, self.opening, self.closing = text, _several(opening), _several(closing)
        self.slips = tuple(item if isinstance(item, Slip) else Slip(item) for item in _several(slips))
        self.witnesses: list[Witness] = []
        self.by_enumeration = Enlist(self.witnesses, "enumeration")
        self.by_simulation = Enlist(self.witnesses, "simulation")
        self.by_property = Enlist(self.witnesses, "property")
        self.by_precision = Enlist(self.witnesses, "precision")
        self.by_running = Enlist(self.witnesses, "running")


class Formula(Statement):
    def __init__(
        self,
        text: Words,
        given: Sequence[str],
        where: Sequence[str],
        chain: Sequence[str | Link],
        slips: Sequence[str | Slip],
        numbers: Mapping[str, Any] | None,
        quantity: str,
        opening: Passages,
        closing: Passages,
    ) -> None:
        super().__init__(text, slips, opening, closing)
        conditions, definitions = ([untagged(latex) for latex in _several(lines)] for lines in (given, where))
        self.given, self.where = (tuple(latex for latex, _ in lines) for lines in (conditions, definitions))
        self.setting_tags = {latex: tags for latex, tags in conditions + definitions if tags}
        self.chain = tuple(item if isinstance(item, Link) else step(item) for item in _several(chain))
        self.numbers, self.quantity = numbers, quantity

    @property
    def tags(self) -> list[str]:
        return [tag for tags in (*self.setting_tags.values(), *(link.tags for link in self.chain)) for tag in tags]


class Fact(Statement):
    def __init__(
        self,
        text: Words,
        expected: Any,
        always: Callable[..., Any] | None,
        sometimes: Callable[..., Any] | None,
        slips: Sequence[Any],
        opening: Passages,
        closing: Passages,
    ) -> None:
        if sum(part is not None for part in (expected, always, sometimes)) != 1:
            raise TypeError("a fact takes exactly one of expected, always and sometimes")
        super().__init__(text, slips, opening, closing)
        self.expected, self.always, self.sometimes = expected, always, sometimes


def _several(items: Any) -> tuple[Any, ...]:
    """One text stands for a list of one, and not for its letters."""
    return (items,) if isinstance(items, str | Link | Slip | Passage) else tuple(items)
