"""What the folder's manifest keeps of each lesson, so that a later run of a few claims can still index them all."""

import inspect
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, get_args

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.sources import GRADES, Erratum, Source, as_ranges, erratum
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents.folder import digest
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.page import LANGUAGES, Formula, Page, every_block
from melon_proofs.report.documents.result import Footing, footing
from melon_proofs.results import Verdict


@dataclass(frozen=True)
class Summary:
    id: str
    language: Language
    origin: str  # a user's file as it was named, or nothing for the catalogue
    title: str
    verdict: Verdict
    section: str
    equations: str  # those that stand on its lines
    errata: tuple[tuple[str, ...], ...]  # the grade, what is printed, what is correct and, if it is known, where
    figures: int
    fingerprint: str
    # The first version of the manifest has none of these, and the pages that it records have no anchors.
    keywords: tuple[str, ...] = ()
    footing: Footing = ""
    has_anchors: bool = False

    def equation_numbers(self) -> list[str]:
        return Source(equations=self.equations).equation_numbers()

    def graded_errata(self) -> list[Erratum]:
        grades = {str(grade): grade for grade in GRADES}
        return [
            erratum(grades[grade], printed=printed, correct=correct, at="".join(at))
            for grade, printed, correct, *at in self.errata
        ]

    def stored(self) -> dict[str, Any]:
        return asdict(self)


def restored(stored: Mapping[str, Any]) -> Summary:
    """Raises KeyError, TypeError or ValueError if that is no stored summary."""
    errata = tuple(tuple(map(str, parts)) for parts in stored["errata"])
    keywords = tuple(map(str, stored.get("keywords", ())))
    summary = Summary(**{**stored, "verdict": Verdict(stored["verdict"]), "errata": errata, "keywords": keywords})
    Claim(summary.id)  # an id names files, so it must still be one
    summary.graded_errata()
    texts = (summary.origin, summary.title, summary.section, summary.equations)
    if summary.language not in LANGUAGES or summary.figures not in range(100) or {*map(type, texts)} != {str}:
        raise ValueError(stored)
    if summary.footing not in get_args(Footing):
        raise ValueError(stored)
    return summary


def origin_of(entry: Entry) -> str:
    return entry.path.as_posix() if entry.path else ""


def summarise(entry: Entry, result: ClaimResult, language: Language) -> Summary:
    page = lesson(entry.claim, result, language, sampled=False)
    formulas = (block for block in every_block(page.blocks) if isinstance(block, Formula))
    return Summary(
        result.id,
        language,
        origin_of(entry),
        result.title.pick(language),
        result.verdict,
        result.source.section,
        as_ranges(tag.text for formula in formulas for tag in formula.tags if tag.anchor),
        tuple(
            (found.grade, *(text.pick(language) for text in (found.printed, found.correct, found.at)))
            for found in result.errata
        ),
        len(entry.claim.figures) if result.verdict.holds else 0,
        _fingerprint(entry.claim, page),
        tuple(keyword.pick(language) for keyword in result.keywords),
        footing(result),
        has_anchors=True,
    )


def _fingerprint(claim: Claim, page: Page) -> str:
    """It changes when the lesson does, but not with the seed or a library's version.

    Tables may be sampled and a figure's bytes vary, so the files that compute them stand in for both.
    """
    functions = [*(table.rows for table in claim.tables), *(figure.draw for figure in claim.figures)]
    modules = dict.fromkeys(inspect.getmodule(function) for function in functions)
    code = b"".join(Path(module.__file__).read_bytes() for module in modules if module and module.__file__)
    return digest(markdown(page).encode() + code)
