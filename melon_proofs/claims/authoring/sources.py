"""Where a claim comes from, and what its sources get wrong."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, TypeAlias

from melon_proofs.claims.authoring.words import Text, Words, words

EQUATION = re.compile(r"([0-9]{1,3}|[A-Z])\.([0-9]{1,3})")
_TAG = re.compile(r"\s*\\tag\{([^{}]*)\}\s*$")


def untagged(latex: str) -> tuple[str, tuple[str, ...]]:
    r"""The line without the `\tag{3.27}` at its end, and what that tag lists: equation numbers, or any other mark."""
    if not (tag := _TAG.search(latex)):
        return latex, ()
    return latex[: tag.start()], tuple(filter(None, (part.strip(" ()") for part in tag[1].split(","))))


def equation_order(number: str) -> tuple[bool, str, int]:
    part, _, place = number.partition(".")
    return not part.isdigit(), part.zfill(3), int(place)


def as_ranges(numbers: Iterable[str]) -> str:
    """As `Source.equations` has them: "2.10, 2.12-2.17". A tag that is no equation number is left out."""
    ordered = sorted(set(filter(EQUATION.fullmatch, numbers)), key=equation_order)
    runs = groupby(enumerate(ordered), lambda pair: (pair[1].partition(".")[0], equation_order(pair[1])[2] - pair[0]))
    ends = ([number for _, number in run] for _, run in runs)
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(run) for run in ends)


@dataclass(frozen=True)
class Source:
    section: str = ""  # of the book: "2.3.2"
    equations: str = ""  # "2.10, 2.12-2.17"
    notes: str = ""  # "A 2.3.2; B 2.1"
    exercise: str = ""  # "3.7"
    text: str = ""  # any other source, in free words

    def equation_numbers(self) -> list[str]:
        """Each equation, with the ranges written out."""
        numbers = []
        for part in self.equations.split(","):
            if ends := EQUATION.findall(part):
                (chapter, first), (_, last) = ends[0], ends[-1]
                numbers += [f"{chapter}.{number}" for number in range(int(first), int(last) + 1)]
        return numbers


Grade: TypeAlias = Literal["official", "reprint", "rounding", "notes", "pumpkin-book", "ours", "caveat"]

GRADES: dict[Grade, Words] = {
    "official": Words("In the author's errata", "作者勘误表已收录"),
    "reprint": Words("Changed between printings; not seen in the author's errata", "各印次不同，未见于作者勘误表"),
    "rounding": Words("Rounding; not seen in the author's errata", "舍入差异，未见于作者勘误表"),
    "notes": Words("A slip in notes, not in the book", "笔记中的错误，并非原书之误"),
    "pumpkin-book": Words("Reported by pumpkin-book", "由南瓜书指出"),
    "ours": Words("Our own finding in a transcription; not acknowledged", "我们在转录本中的发现，未经作者确认"),
    "caveat": Words("Our own caveat; not an acknowledged error", "我们的提醒，并非已确认的错误"),
}


@dataclass(frozen=True)
class Erratum:
    grade: Grade
    printed: Words
    correct: Words
    at: Words = Words()  # the place in its source, which the grade names


def erratum(grade: Grade, *, printed: Text, correct: Text, at: Text = "") -> Erratum:
    if grade not in GRADES:
        raise ValueError(f"the grade of an erratum is one of {', '.join(GRADES)}, not {grade!r}")
    return Erratum(grade, words(printed), words(correct), words(at))
