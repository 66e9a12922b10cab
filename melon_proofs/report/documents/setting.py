"""The conditions and definitions of each statement. What the page has set out already is not repeated."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from melon_proofs.claims.outcomes import StatementResult
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.readings import steps_of
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Formula, Math, Paragraph, joined
from melon_proofs.report.documents.voice import Voice

_WORTH_REFERRING_TO = 3  # conditions; fewer are quicker to read again


class Settings:
    """`of` is called for each statement in turn."""

    def __init__(self, voice: Voice, display: Callable[[str, Sequence[str]], Formula]) -> None:
        self._voice, self._display = voice, display
        self._conditions: list[tuple[str, ...]] = []  # of each earlier statement
        self._definitions: dict[str, str] = {}  # the latest of each name
        self._tagged: set[tuple[str, tuple[str, ...]]] = set()

    def of(self, statement: StatementResult) -> Iterator[Block]:
        new_tags = {latex: tags for latex, tags in statement.setting_tags.items() if (latex, tags) not in self._tagged}
        self._tagged |= new_tags.items()
        yield from self._given(statement.given, new_tags)
        yield from self._where(statement.where, new_tags)

    def _given(self, given: tuple[str, ...], tags: dict[str, tuple[str, ...]]) -> Iterator[Block]:
        voice = self._voice
        included = [earlier for earlier in self._conditions if set(earlier) <= set(given)]
        same = max((earlier for earlier in included if len(earlier) >= _WORTH_REFERRING_TO), key=len, default=())
        parts = [voice.say(words.AS_IN, number=str(self._conditions.index(same) + 1))] if same else []
        parts += [(Math(latex),) for latex in given if latex not in (*same, *tags)]
        self._conditions.append(given)
        if given:
            yield Paragraph(voice.labelled(words.CONDITIONS, joined(parts, voice.plain(words.SEMICOLON))))
        yield from (self._display(latex, tags[latex]) for latex in given if latex in tags)

    def _where(self, where: tuple[str, ...], tags: dict[str, tuple[str, ...]]) -> Iterator[Block]:
        """As in a book, a name keeps the meaning that it was last given."""
        new = [latex for latex in where if self._definitions.get(_name_of(latex)) != latex or latex in tags]
        self._definitions |= {_name_of(latex): latex for latex in new}
        yield from [Paragraph(self._voice.labelled(words.DEFINITIONS))] if new else []
        yield from (self._display(latex, tags.get(latex, ())) for latex in new)


def _name_of(definition: str) -> str:
    with suppress(Unread):
        return steps_of(definition)[0].left.text
    return definition
