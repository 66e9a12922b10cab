"""Each formula or checkable statement of the two study notes, with the claim that tests it."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files

from melon_proofs.claims.authoring.words import Words, words


@dataclass(frozen=True)
class Noted:
    note: str  # A or B
    section: Words  # as the note numbers it
    statement: Words
    claim: str  # an id


def noted_statements() -> list[Noted]:
    """In the order of the notes."""
    stored = tomllib.loads(files(__package__).joinpath("study_notes.toml").read_text("utf-8"))
    return [
        Noted(section["note"], words(section["place"]), Words(en, zh), claim)
        for section in stored["section"]
        for en, zh, claim in section["statements"]
    ]
