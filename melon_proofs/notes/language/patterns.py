"""Matching the tables of both languages against a sentence, whose formulas stand in it as slots."""

import re
from functools import cache

from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.language.chinese import CHINESE
from melon_proofs.notes.language.english import ENGLISH
from melon_proofs.notes.outline import FORMULA, NAME, SIZE, SLOTS, Formula, Sentence

GRAMMARS = (ENGLISH, CHINESE)
PLACEHOLDERS = {"⟨X⟩": NAME, "⟨S⟩": SIZE, "⟨I⟩": f"[{NAME}{FORMULA}]", "⟨F⟩": f"[{SLOTS}]", "⟨*⟩": SLOTS}
SLOT = re.compile(f"[{SLOTS}]")
LONGEST_CLAUSE = 300  # characters on either side of a formula


@cache
def pattern(*alternatives: str) -> re.Pattern[str]:
    text = "|".join(f"(?:{alternative})" for alternative in alternatives)
    for placeholder, slots in PLACEHOLDERS.items():
        text = text.replace(placeholder, slots)
    return re.compile(text, re.IGNORECASE)


def phrase_in(text: str, *alternatives: str) -> str:
    match = pattern(*alternatives).search(text)
    return " ".join(SLOT.sub("", match[0]).split()) if match else ""


def words_of(sentence: Sentence) -> str:
    """The sentence with its formulas between dollar signs, but for the displayed ones."""
    formulas = iter(sentence.formulas)
    return SLOT.sub(lambda _: "" if (f := next(formulas)).region.display else f"${f.region.latex}$", sentence.text)


def formulas_in(sentence: Sentence, start: int, end: int) -> tuple[Formula, ...]:
    first = len(SLOT.findall(sentence.text, 0, start))
    return sentence.formulas[first : first + len(SLOT.findall(sentence.text, start, end))]


def value_of(formula: Formula) -> Syntax | None:
    r"""Of \sigma^2 < \infty and of \mu = 3, the first side."""
    side = formula.chains[0].sides[0] if len(formula.chains) == 1 else None
    return None if side is None or side.error or side.is_empty else side.syntax
