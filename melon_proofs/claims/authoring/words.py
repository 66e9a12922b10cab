"""Prose in English, Chinese or both. It may hold mathematics between dollar signs."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Language: TypeAlias = Literal["en", "zh"]


@dataclass(frozen=True)
class Words:
    en: str = ""
    zh: str = ""

    def __bool__(self) -> bool:
        return bool(self.en or self.zh)

    def pick(self, lang: str) -> str:
        """The text in that language or, failing that, in the other."""
        return (self.zh or self.en) if lang == "zh" else (self.en or self.zh)


Text: TypeAlias = str | tuple[str, str] | Words  # one text for both languages, or (English, Chinese)


def words(text: Text) -> Words:
    match text:
        case Words():
            return text
        case str():
            return Words(text, text)
        case (str(en), str(zh)):
            return Words(en, zh)
    raise TypeError(f"expected a text or a pair (English, Chinese), not {text!r}")
