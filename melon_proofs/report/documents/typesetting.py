"""What the formats share in setting LaTeX: whether it can be set at all, and where a long formula may break."""

import re
from functools import lru_cache

from math_core import LatexError, LatexToMathML

from melon_proofs.report.documents.page import one_line

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True)

# These would link, hide or recolour text, or change the meaning of the formulas that follow.
_NOT_MATHEMATICS = re.compile(
    r"\\(?:(?:re|provide)?(?:new)?command|[egx]?def|let|Declare[A-Za-z]+|(?:eq)?ref|label|tag|(?:text)?color|[hv]?phantom)"
    r"(?![A-Za-z])|`"
)

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.")
_OPENERS = {"{", r"\left", r"\begin", "(", "[", r"\{", r"\lvert", r"\lVert", r"\langle"}
_CLOSERS = {"}", r"\right", r"\end", ")", "]", r"\}", r"\rvert", r"\rVert", r"\rangle"}
_RELATIONS = {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\approx", r"\propto", r"\iff"}
_SIGNS = {"+", "-", r"\cdot", r"\times"}
_FOLDS = {r"\sum", r"\prod", r"\int"}
_SPACES = {r"\,", r"\;", r"\quad", r"\qquad"}
# What follows one of these belongs to it.
_BINDS = {"^", "_", ":", ",", r"\not", r"\left", r"\right", r"\big", r"\Big"} | _RELATIONS | _SIGNS
_SHORT = 24  # characters of LaTeX that fit on any screen


@lru_cache(maxsize=4096)
def mathml(latex: str) -> str | None:
    """The formula as a MathML element, or None if it must be shown as source."""
    if _NOT_MATHEMATICS.search(latex):
        return None
    try:
        return _CONVERTER.convert_with_local_state(one_line(latex), displaystyle=False)
    except LatexError:
        return None


def pieces(latex: str) -> list[str]:
    """The formula, cut where a line may break: browsers never break one themselves."""
    latex = one_line(latex).strip()
    if len(latex) <= _SHORT:
        return [latex]
    found, depth, previous = [""], 0, "="
    for token in _TOKEN.findall(latex):
        if depth == 0 and previous not in _BINDS and token in _RELATIONS | _SIGNS:
            found.append("{}")  # an empty left operand keeps the sign's spacing
        elif depth == 0 and previous not in _BINDS | _SPACES and token in _FOLDS | _SPACES:
            found.append("{}" if token in _FOLDS else "")
        if previous not in (r"\left", r"\right"):
            depth += (token in _OPENERS) - (token in _CLOSERS)
        found[-1] += token
        if token != " ":
            previous = "script" if previous in ("^", "_") else token
    return [piece.strip() for piece in found] if all(map(mathml, found)) else [latex]
