"""What the folder's manifest keeps of each lesson, so that a later run of a few claims can still index them all."""

import inspect
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from melon_proofs.book.loader import Entry
from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.sources import GRADES, Erratum, Source, erratum
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents.folder import digest
from melon_proofs.report.documents.lesson import lesson
from melon_proofs.report.documents.markdown import markdown
from melon_proofs.report.documents.page import LANGUAGES
from melon_proofs.results import Verdict


@dataclass(frozen=True)
class Summary:
    id: str
    language: Language
    origin: str  # a user's file as it was named, or nothing for the catalogue
    title: str
    verdict: Verdict
    section: str
    equations: str
    errata: tuple[tuple[str, str, str], ...]  # the grade, what is printed, what is correct
    figures: int
    fingerprint: str

    def equation_numbers(self) -> list[str]:
        return Source(equations=self.equations).equation_numbers()

    def graded_errata(self) -> list[Erratum]:
        grades = {str(grade): grade for grade in GRADES}
        return [erratum(grades[grade], printed=printed, correct=correct) for grade, printed, correct in self.errata]

    def stored(self) -> dict[str, Any]:
        return asdict(self)


def restored(stored: Mapping[str, Any]) -> Summary:
    """Raises KeyError, TypeError or ValueError if that is no stored summary."""
    errata = tuple((str(grade), str(printed), str(correct)) for grade, printed, correct in stored["errata"])
    summary = Summary(**{**stored, "verdict": Verdict(stored["verdict"]), "errata": errata})
    Claim(summary.id)  # an id names files, so it must still be one
    summary.graded_errata()
    texts = (summary.origin, summary.title, summary.section, summary.equations)
    if summary.language not in LANGUAGES or summary.figures not in range(100) or {*map(type, texts)} != {str}:
        raise ValueError(stored)
    return summary


def origin_of(entry: Entry) -> str:
    return entry.path.as_posix() if entry.path else ""


def summarise(entry: Entry, result: ClaimResult, language: Language) -> Summary:
    return Summary(
        result.id,
        language,
        origin_of(entry),
        result.title.pick(language),
        result.verdict,
        result.source.section,
        result.source.equations,
        tuple((found.grade, found.printed.pick(language), found.correct.pick(language)) for found in result.errata),
        len(entry.claim.figures) if result.verdict.holds else 0,
        _fingerprint(entry.claim, result, language),
    )


def _fingerprint(claim: Claim, result: ClaimResult, language: Language) -> str:
    """It changes when the lesson does, but not with the seed or a library's version.

    Tables may be sampled and a figure's bytes vary, so the files that compute them stand in for both.
    """
    functions = [*(table.rows for table in claim.tables), *(figure.draw for figure in claim.figures)]
    modules = dict.fromkeys(inspect.getmodule(function) for function in functions)
    code = b"".join(Path(module.__file__).read_bytes() for module in modules if module and module.__file__)
    return digest(markdown(lesson(claim, result, language, sampled=False)).encode() + code)
