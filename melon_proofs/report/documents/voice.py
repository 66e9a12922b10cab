"""The small pieces of text from which a lesson is put together, in one language."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from melon_proofs.claims.authoring.words import Language, Words
from melon_proofs.reasons import Reason
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Badge, Inline, Math, Paragraph, Strong, Text, joined, prose
from melon_proofs.report.documents.words import Phrase
from melon_proofs.results import Verdict

SOME_NUMBER = "⋯"
_LONG_DECIMAL = re.compile(r"-?\d+\.\d{4,}(?: \\times 10\^\{-?\d+\})?")
_MOST_DECIMALS = 8


@dataclass(frozen=True)
class Voice:
    """Without `sampled`, a lesson leaves out whatever another seed or library version could change."""

    language: Language
    sampled: bool = True

    def say(self, phrase: Phrase, **parts: Inline | Text) -> Text:
        return phrase.text(self.language, **parts)

    def plain(self, phrase: Phrase, **parts: str) -> str:
        return phrase.plain(self.language, **parts)

    def prose(self, text: Words) -> Text:
        return prose(text.pick(self.language))

    def paragraphs(self, text: Words) -> list[Paragraph]:
        """A blank line starts another."""
        return [Paragraph(prose(part)) for part in re.split(r"\n\s*\n", text.pick(self.language)) if part.strip()]

    def badge(self, verdict: Verdict) -> Badge:
        return words.badge(verdict, self.language)

    def label(self, text: str) -> str:
        return self.plain(words.LABELLED, label=text, text="").strip()

    def labelled(self, label: Phrase, text: Inline | Text = (), **parts: str) -> Text:
        return self.say(words.LABELLED, label=Strong(self.plain(label, **parts)), text=text)

    def sentences(self, *texts: Text) -> Text:
        return joined(filter(None, texts), self.plain(words.SPACE))

    def formulas(self, formulas: Iterable[str]) -> Text:
        return joined(((Math(latex),) for latex in formulas), self.plain(words.SEMICOLON))

    def values(self, at: Mapping[str, str]) -> Text:
        equations = (f"{name} = {_cut_short(value)}" for name, value in at.items())
        return joined(((Math(latex),) for latex in equations), self.plain(words.COMMA))

    def count(self, number: int) -> str:
        return f"{number:,}" if self.sampled else SOME_NUMBER

    def cases(self, number: int, many: Phrase = words.CASES) -> str:
        if not self.sampled:
            return SOME_NUMBER
        return self.plain(words.ONE_CASE) if number == 1 else self.plain(many, count=self.count(number))

    def engine_says(self, reason: Reason | None) -> list[Paragraph]:
        if not reason or not self.sampled:
            return []
        return [Paragraph(self.say(words.ENGINE_SAYS, reason=prose(reason.text(self.language))))]


def are_random(values: Iterable[str]) -> bool:
    """Whether they hold more long decimals than anyone follows by hand."""
    return len(_LONG_DECIMAL.findall(" ".join(values))) > _MOST_DECIMALS


def _cut_short(value: str) -> str:
    """Nobody follows a large table of random decimals by hand, so only its first ones are shown."""
    numbers = re.findall(rf"{_LONG_DECIMAL.pattern}|-?[\d.]+", value)
    is_plain_list = re.fullmatch(r"(?:\\(?:begin|end)\{pmatrix\}|\\dots|[-\d.,()&\\ ])*", _LONG_DECIMAL.sub("", value))
    return rf"({numbers[0]}, {numbers[1]}, \dots)" if are_random([value]) and is_plain_list else value
