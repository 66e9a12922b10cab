"""The small pieces of text from which a lesson is put together, in one language."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from melon_proofs.claims.words import Language, Words
from melon_proofs.report.documents import words
from melon_proofs.report.documents.page import Badge, Inline, Math, Paragraph, Strong, Text, joined, prose
from melon_proofs.report.documents.words import Phrase
from melon_proofs.results import Verdict

SOME_NUMBER = "⋯"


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

    def badge(self, verdict: Verdict) -> Badge:
        return words.badge(verdict, self.language)

    def label(self, text: str) -> str:
        return self.plain(words.LABELLED, label=text, text="").strip()

    def labelled(self, label: Phrase, text: Inline | Text = (), **parts: str) -> Text:
        return self.say(words.LABELLED, label=Strong(self.plain(label, **parts)), text=text)

    def sentences(self, *texts: Text) -> Text:
        return joined(filter(None, texts), self.plain(words.SPACE))

    def latex(self, value: str) -> str:
        """LaTeX that the engine wrote, with its words in this language."""
        for phrase in words.IN_FORMULAS:
            value = value.replace(rf"\text{{{phrase.en}}}", rf"\text{{{self.plain(phrase)}}}")
        return value.replace(r"\colon ", r"\colon~")

    def formulas(self, formulas: Iterable[str]) -> Text:
        return joined(((Math(self.latex(latex)),) for latex in formulas), self.plain(words.SEMICOLON))

    def values(self, at: Mapping[str, str]) -> Text:
        return joined(((Math(self.latex(f"{name} = {value}")),) for name, value in at.items()), self.plain(words.COMMA))

    def count(self, number: int) -> str:
        return f"{number:,}" if self.sampled else SOME_NUMBER

    def cases(self, number: int, many: Phrase = words.CASES) -> str:
        if not self.sampled:
            return SOME_NUMBER
        return self.plain(words.ONE_CASE) if number == 1 else self.plain(many, count=self.count(number))

    def engine_says(self, reason: str | None) -> list[Paragraph]:
        return [Paragraph(self.say(words.ENGINE_SAYS, reason=prose(reason)))] if reason and self.sampled else []
