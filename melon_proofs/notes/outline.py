"""Pass 1: a note's formulas, parsed, and its sentences with a slot for each formula."""

import re
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain, chains_of
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import name_of
from melon_proofs.latex.rows import ROW, SPACING
from melon_proofs.notes.regions import Note, Region

NAME, SIZE, FORMULA, DISPLAY = SLOTS = "\ue000\ue001\ue002\ue003"  # what stands for a formula in a sentence
_WITHOUT_SLOTS = str.maketrans("", "", SLOTS)
_FULL_STOP = re.compile(
    r"[。．！？!?；|]|(?<!\bi\.e)(?<!\be\.g)(?<!\bs\.t)(?<!\bi\.i\.d)(?<![eE]q)\.(?=\s|$)|(?<![,，\s])\s*\n\s*\n"
)
_ENDS_IN_STOP = re.compile(r"(?<!\\right)(?<![.\\])[.。](?:\s|\\end\{\w+\*?\}|\\(?:tag|label)\{[^{}]*\}|\\\\)*$")
_GOES_ON = re.compile(r"[a-z,，(（]|其中|这里|式中|此处|时|不成立|是|则|和|与|且")  # a sentence, after a display
_REFERENCE = re.compile(r"\\(?:eq)?ref\{([^{}]*)\}|[(（](\d[\d.]*)[)）]")
_MOST_SLOTS = 24  # prose without full stops is cut here, which keeps the passes linear


@dataclass(frozen=True)
class Formula:
    number: int
    region: Region
    chains: tuple[Chain, ...]
    error: Unread | None

    @property
    def subjects(self) -> tuple[s.Syntax, ...]:
        r"""The names of which prose can say something: A and B in `A, B`, and in `A, B \in \mathbb{R}^n`."""
        if self.region.display or len(self.chains) != 1:
            return ()
        chain = self.chains[0]
        items = tuple(item for item in s.listed(chain.sides[0].syntax) if item != s.DOTS)
        return items if all(map(name_of, items)) and len(chain.relations) <= 1 else ()

    @cached_property
    def letters(self) -> set[str]:
        """Whatever their font, accent and case."""
        if self.error or any(side.error for chain in self.chains for side in chain.sides):
            return set(re.findall(r"\\[a-z]+|[a-z]", self.region.latex.lower()))
        nodes = s.descend(*(chain.syntax for chain in self.chains))
        return {node.text.lower() for node in nodes if isinstance(node, s.Letter | s.Word)}

    @property
    def slot(self) -> str:
        if self.region.display:
            return DISPLAY
        whole = self.chains[0].syntax if self.chains else None
        if isinstance(whole, s.Run) and r"\times" in whole.signs:
            return SIZE
        return NAME if self.subjects else FORMULA


@dataclass(frozen=True)
class Sentence:
    number: int
    text: str
    formulas: tuple[Formula, ...]  # one for each slot of the text, in order

    @property
    def references(self) -> set[str]:
        """The labels and numbers of the formulas that it cites."""
        return {label for match in _REFERENCE.findall(self.text) for label in match if label}


def sentences_of(note: Note) -> list[Sentence]:
    """Every sentence, also those without a formula."""
    found: list[Sentence] = []
    text = ""
    formulas: list[Formula] = []

    def close() -> None:
        nonlocal text
        if text.strip():
            found.append(Sentence(len(found), " ".join(text.split()), tuple(formulas)))
        text = ""
        formulas.clear()

    def read(prose: str, before_display: bool) -> None:
        nonlocal text
        prose = prose.translate(_WITHOUT_SLOTS)
        # Blank lines set a display apart, and end no sentence.
        prose = prose.rstrip() if before_display else prose
        if text.endswith(DISPLAY):
            prose = prose.lstrip()
            if prose and not _GOES_ON.match(prose):
                close()
        first, *others = _FULL_STOP.split(prose)
        text += " " + first
        for piece in others:
            close()
            text = piece

    previous: Formula | None = None
    for number, region in enumerate(note.regions):
        if region.heading or len(formulas) == _MOST_SLOTS:
            close()
        read(region.before, region.display)
        previous = _parsed(number, region, previous)
        text += " " + previous.slot
        formulas.append(previous)
        if _ENDS_IN_STOP.search(region.latex[-200:]):
            close()
    read(note.regions[-1].after if note.regions else "", before_display=False)
    close()
    return found


@lru_cache(maxsize=4096)
def _chains(latex: str) -> tuple[Chain, ...]:
    """An editor has the same formulas parsed again at every keystroke."""
    return tuple(chains_of(latex))


def _parsed(number: int, region: Region, previous: Formula | None) -> Formula:
    if region.refusal:
        return Formula(number, region, (), Unread(region.refusal, region.latex, 0))
    try:
        chains = list(_chains(region.latex))
    except Unread as error:
        return Formula(number, region, (), error)
    # A display that starts with a relation, right after another, goes on with that one's chain.
    goes_on = chains and chains[0].sides[0].is_empty and region.display and not region.before.strip()
    if goes_on and chains[0].lead in ("", ROW, *SPACING) and previous and previous.chains:
        chains[0] = replace(chains[0], sides=(previous.chains[-1].sides[-1], *chains[0].sides[1:]))
    return Formula(number, region, tuple(chains), None)
