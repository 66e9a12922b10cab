"""The statements of a claim, as their author writes them. Nothing here is read or run until it is verified."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from melon_proofs.claims.authoring.sources import Erratum
from melon_proofs.claims.authoring.witness import Enlist, Witness
from melon_proofs.claims.authoring.words import Words


@dataclass(frozen=True)
class Link:
    """A line of a chain. With no `latex`, the engine derives it from the line before."""

    latex: str | None
    reason: Words = Words()
    in_terms_of: tuple[str, ...] = ()


def step(latex: str, *, en: str = "", zh: str = "") -> Link:
    """A relation and its right side, with the reason why it follows."""
    return Link(latex, Words(en, zh))


def derived(*, en: str = "", zh: str = "", in_terms_of: Sequence[str] = ()) -> Link:
    """A step whose right side the engine finds, in the named quantities if any."""
    return Link(None, Words(en, zh), _several(in_terms_of))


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
    def __init__(self, text: Words, slips: Sequence[Any]) -> None:
        self.text = text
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
    ) -> None:
        super().__init__(text, slips)
        self.given, self.where, self.numbers = _several(given), _several(where), numbers
        self.chain = tuple(item if isinstance(item, Link) else Link(item) for item in _several(chain))


class Fact(Statement):
    def __init__(
        self,
        text: Words,
        expected: Any,
        always: Callable[..., Any] | None,
        sometimes: Callable[..., Any] | None,
        slips: Sequence[Any],
    ) -> None:
        if sum(part is not None for part in (expected, always, sometimes)) != 1:
            raise TypeError("a fact takes exactly one of expected, always and sometimes")
        super().__init__(text, slips)
        self.expected, self.always, self.sometimes = expected, always, sometimes


def _several(items: Any) -> tuple[Any, ...]:
    """One text stands for a list of one, and not for its letters."""
    return (items,) if isinstance(items, str | Link | Slip) else tuple(items)
