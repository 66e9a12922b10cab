"""The conditions and definitions of each statement. What the page has set out already is not repeated."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from melon_proofs.claims.outcomes import StatementResult
from melon_proofs.latex.errors import Unread
from melon_proofs.reading.readings import steps_of
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Block, Formula, Math, Paragraph, Text, joined
from melon_proofs.report.documents.typesetting import side_by_side
from melon_proofs.report.documents.voice import Voice

_WORTH_REFERRING_TO = 3  # conditions; fewer are quicker to read again


class Settings:
    """`of` is called for each statement in turn."""

    def __init__(self, voice: Voice, display: Callable[[str, Sequence[str]], Formula]) -> None:
        self._voice, self._display = voice, display
        self._conditions: list[tuple[str, ...]] = []  # of each earlier statement
        self._definitions: dict[str, tuple[str, int]] = {}  # the latest of each name, and the statement that shows it
        self._in_force: tuple[str, ...] = ()  # the definitions of the latest formula
        self._tagged: set[tuple[str, tuple[str, ...]]] = set()

    def of(self, statement: StatementResult) -> Iterator[Block]:
        new_tags = {latex: tags for latex, tags in statement.setting_tags.items() if (latex, tags) not in self._tagged}
        self._tagged |= new_tags.items()
        yield from self._given(statement.given, new_tags)
        yield from self._where(statement.where, new_tags)
        self._in_force = statement.where if statement.lines else self._in_force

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
        """A definition runs on into the next statement unsaid. After one that does without it, it is recalled."""
        voice, new = self._voice, []
        recalled: dict[int, list[Text]] = {}
        for latex in where:
            shown, number = self._definitions.get(name := _name_of(latex), ("", 0))
            if shown != latex or latex in tags:
                new.append(latex)
                self._definitions[name] = latex, len(self._conditions)
            elif latex not in self._in_force:
                recalled.setdefault(number, []).append((Math(name),))
        references = [
            voice.say(words.DEFINED_IN, names=joined(names, voice.plain(words.LIST_COMMA)), number=str(number))
            for number, names in recalled.items()
        ]
        if new or references:
            yield Paragraph(voice.labelled(words.DEFINITIONS, joined(references, voice.plain(words.SEMICOLON))))
        yield from side_by_side(self._display(latex, tags.get(latex, ())) for latex in new)


def _name_of(definition: str) -> str:
    with suppress(Unread):
        return steps_of(definition)[0].left.text
    return definition
