"""A note's formulas, parsed, each with what the words around it suggest."""

import re
from collections import Counter
from dataclasses import dataclass, field

from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain, chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.notes import prose
from melon_proofs.notes.regions import Note, Region

_RELATION = re.compile(r"[=<>≤≥≠≈]|\\(?:[lg]eq?(?:slant|q)?|neq?|approx|simeq|propto|equiv|triangleq)(?![a-zA-Z])")
_NEARBY = 1500  # characters of prose in which a hint counts
_LONE_LETTER = re.compile(r"(?<![a-zA-Z'’])[b-zB-HJ-Z](?![a-zA-Z'’])")


@dataclass(frozen=True)
class Passage:
    region: Region
    number: int
    section: int
    chains: tuple[Chain, ...]
    error: Unread | None
    lead_in: str  # the words of its sentence that come right before it
    sentence: str  # all the words of its sentence before it, across the formulas there
    nearby: str  # the prose of its section just before it, and the sentence or two after it

    @property
    def has_relation(self) -> bool:
        return self.region.refusal is not None or _RELATION.search(self.region.latex) is not None


@dataclass
class Passages:
    all: list[Passage] = field(default_factory=list)
    mentions: Counter[str] = field(default_factory=Counter)  # how often each letter stands anywhere in the note

    def explaining(self, passage: Passage) -> list[Passage]:
        """The formulas of a "where ..." clause after this one."""
        later = self.all[passage.number + 1 : passage.number + 9]
        if not later or not prose.explains(later[0].region.before):
            return []
        end = next(
            (at for at, other in enumerate(later) if at and prose.ends_sentence(other.region.before)), len(later)
        )
        return later[:end]


def passages_of(note: Note) -> Passages:
    found = Passages()
    section, earlier, lead_in = 0, "", ""
    for number, region in enumerate(note.regions):
        section += region.heading
        earlier = ((earlier if not region.heading else "") + " " + region.before)[-_NEARBY:]
        in_list = number and not region.display and prose.is_connective(region.before)
        lead_in = lead_in if in_list else prose.last_sentence(region.before)
        following = "".join(later.after for later in note.regions[number : number + 6])
        chains, error = _parsed(region)
        sentence, nearby = prose.last_sentence(earlier), f"{earlier} {following[:300]}"
        found.all.append(Passage(region, number, section, chains, error, lead_in, sentence, nearby))
        found.mentions.update(mentions(*(side.syntax for chain in chains for side in chain.sides)))
        found.mentions.update(_LONE_LETTER.findall(region.before))
        if error or any(side.error for chain in chains for side in chain.sides):
            found.mentions.update(re.findall(r"\\[a-zA-Z]+|[a-zA-Z]", region.latex))
    return found


def mentions(*roots: s.Syntax) -> Counter[str]:
    """Letters by their text alone, since authors drop fonts and accents."""
    return Counter(node.text for node in s.descend(*roots) if isinstance(node, s.Letter | s.Word))


def _parsed(region: Region) -> tuple[tuple[Chain, ...], Unread | None]:
    if region.refusal:
        return (), Unread(region.refusal, region.latex, 0)
    try:
        return tuple(chains_of(region.latex)), None
    except Unread as error:
        return (), error
