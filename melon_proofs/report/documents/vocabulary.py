"""The names and words that a claim's code uses, as its lesson shows them. They are in words.toml, beside its file."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.words import Language, Words
from melon_proofs.claims.checking.showing import prose_latex, text_latex
from melon_proofs.report.documents.page import DocumentError
from melon_proofs.report.documents.words import IN_FORMULAS

FILE_NAME = "words.toml"
_TEXT = re.compile(r"\\text\{( ?)([^{}]*?)( ?)\}")
_ITEM = re.compile(r"[^(),; ](?:[^(),;]*[^(),; ])?")
_SYMBOL = re.compile(r"\$[^$]+\$")


@dataclass(frozen=True)
class Vocabulary:
    entries: Mapping[str, Words] = field(default_factory=dict)  # by the word as \text shows it

    def in_formula(self, latex: str, language: Language) -> str:
        """A text with no entry of its own, such as (green, curly), is taken item by item."""

        def wording(word: str) -> str:
            entry = self.entries.get(text_latex(word), Words())
            return entry.zh if language == "zh" else entry.en

        def reworded(found: re.Match[str]) -> str:
            text = wording(found[2]) or _ITEM.sub(lambda item: wording(item[0]) or item[0], found[2])
            return found[0] if text == found[2] else "\\ " * len(found[1]) + prose_latex(text) + "\\ " * len(found[3])

        return _TEXT.sub(reworded, latex)

    def whole(self, text: Words) -> Words:
        """For a table's cell or a source. What its author wrote in both languages is left alone."""
        entry = self.entries.get(text_latex(text.en)) if text.en == text.zh else None
        return Words(entry.en or text.en, entry.zh or text.zh) if entry else text


def vocabulary_of(claim: Claim) -> Vocabulary:
    """The engine's words, then those for every claim of the folder, then the claim's own. Raises DocumentError."""
    path = Path(claim.file).with_name(FILE_NAME)
    try:
        stored = _parsed(path.read_bytes()) if path.is_file() else {}
    except (OSError, ValueError) as error:
        raise DocumentError(f"{path} cannot be read: {error}") from error
    shared = {word: entry for word, entry in stored.items() if not isinstance(entry, dict)}
    own = stored[claim.id] if isinstance(stored.get(claim.id), dict) else {}
    entries = {text_latex(phrase.en): Words(zh=phrase.zh) for phrase in IN_FORMULAS}
    return Vocabulary(entries | {text_latex(word): _entry(path, word, entry) for word, entry in (shared | own).items()})


@lru_cache(maxsize=32)
def _parsed(content: bytes) -> dict[str, Any]:
    return tomllib.loads(content.decode("utf-8-sig"))


def _entry(path: Path, word: str, entry: object) -> Words:
    match entry:
        case str(symbol) if _SYMBOL.fullmatch(symbol):
            return Words(symbol, symbol)
        case str(zh):
            return Words(zh=zh)
        case [str(en), str(zh)]:
            return Words(en, zh)
    raise DocumentError(f'{path}: {word} needs its Chinese in quotes, or a pair ["English", "Chinese"].')
