"""The terms of the book, in English and Chinese: the study notes' in terms.toml, then a file for each chapter."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from melon_proofs.book.chapters import CHAPTERS
from melon_proofs.claims.authoring.words import Words


@dataclass(frozen=True)
class Term:
    name: Words
    meaning: Words
    claim: str  # the id of the claim that teaches it, or nothing


@dataclass(frozen=True)
class Topic:
    title: Words
    terms: tuple[Term, ...]


def topics() -> list[Topic]:
    paths = (files(__package__).joinpath(f"{name}.toml") for name in ("terms", *CHAPTERS))
    stored = [topic for path in paths if path.is_file() for topic in tomllib.loads(path.read_text("utf-8"))["topic"]]
    return [Topic(Words(*topic["title"]), tuple(_term(*row) for row in topic["terms"])) for topic in stored]


def _term(en: str, zh: str, meaning_en: str, meaning_zh: str, claim: str = "") -> Term:
    return Term(Words(en, zh), Words(meaning_en, meaning_zh), claim)
