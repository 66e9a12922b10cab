"""The lesson as plain text, for pytest's output."""

from melon_proofs.claims import Claim
from melon_proofs.claims.authoring.words import Language
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.report.documents.console import terminal_text
from melon_proofs.report.documents.lesson import lesson


def lesson_text(claim: Claim, result: ClaimResult, language: Language = "en", width: int = 100) -> str:
    return terminal_text(lesson(claim, result, language), width).plain + "\n"
