"""Claims: statements with their witnesses and slips. A file of claims needs only these names; see docs/claims.md."""

from melon_proofs.claims.authoring.canvas import Canvas
from melon_proofs.claims.authoring.cases import Case, Cases, Draws
from melon_proofs.claims.authoring.claim import Claim
from melon_proofs.claims.authoring.draw import Draw
from melon_proofs.claims.authoring.printed import printed
from melon_proofs.claims.authoring.sources import Source, erratum
from melon_proofs.claims.authoring.statements import definition, derived, in_prose, slip, step
from melon_proofs.claims.authoring.witness import sweep
from melon_proofs.claims.authoring.words import Words

__all__ = [
    "Canvas",
    "Case",
    "Cases",
    "Claim",
    "Draw",
    "Draws",
    "Source",
    "Words",
    "definition",
    "derived",
    "erratum",
    "in_prose",
    "printed",
    "slip",
    "step",
    "sweep",
]
