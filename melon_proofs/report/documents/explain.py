"""The lesson as plain text, for output that is not a terminal of our own."""

import io

from rich.console import Console

from melon_proofs.claims import Claim
from melon_proofs.claims.outcomes import ClaimResult
from melon_proofs.claims.words import Language
from melon_proofs.report.documents.console import renderable
from melon_proofs.report.documents.lesson import lesson


def lesson_text(claim: Claim, result: ClaimResult, language: Language = "en", width: int = 100) -> str:
    buffer = io.StringIO()
    console = Console(file=buffer, width=width, color_system=None, force_jupyter=False)
    console.print(renderable(lesson(claim, result, language)), crop=False)
    return "".join(line.rstrip() + "\n" for line in buffer.getvalue().splitlines())
