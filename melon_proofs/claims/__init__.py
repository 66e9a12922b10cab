"""Claims: statements with their witnesses and slips. A file of claims needs only these names; see docs/claims.md."""

from melon_proofs.claims.canvas import Canvas
from melon_proofs.claims.cases import Case, Cases, Draws
from melon_proofs.claims.claim import Claim
from melon_proofs.claims.draw import Draw
from melon_proofs.claims.printed import printed
from melon_proofs.claims.sources import Source, erratum
from melon_proofs.claims.statements import derived, slip, step
from melon_proofs.claims.witness import sweep
from melon_proofs.claims.words import Words

__all__ = [
    "Canvas",
    "Case",
    "Cases",
    "Claim",
    "Draw",
    "Draws",
    "Source",
    "Words",
    "derived",
    "erratum",
    "printed",
    "slip",
    "step",
    "sweep",
]
