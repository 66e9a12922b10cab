"""The terms of the two study notes, in English and Chinese."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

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
    stored = tomllib.loads(files(__package__).joinpath("terms.toml").read_text("utf-8"))
    return [Topic(Words(*topic["title"]), tuple(_term(*row) for row in topic["terms"])) for topic in stored["topic"]]


def _term(en: str, zh: str, meaning_en: str, meaning_zh: str, claim: str = "") -> Term:
    return Term(Words(en, zh), Words(meaning_en, meaning_zh), claim)
