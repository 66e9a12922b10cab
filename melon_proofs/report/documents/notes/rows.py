"""An author's formula as rows that can each be typeset alone, and so can wrap and carry a verdict."""

import re

from melon_proofs.latex.recovery import ROW_BREAK, rows_of
from melon_proofs.report.documents.typesetting import balanced, mathml

# What only numbers, colours or spaces a formula, and the typesetter's names for what it knows by another.
_RESPELT = {
    r"\\(?:label|color|textcolor|[hv]?phantom|[hv]space\*?)\s*\{(?:[^{}]|\{[^{}]*\})*\}": " ",
    r"\\(?:nonumber|notag|hfill|small|[lL]arge|normalsize|footnotesize)(?![A-Za-z])": " ",
    r"\\tag\*?\s*\{([^{}]*)\}": r"\\qquad\\text{(\1)}",
    r"\\(?:eq)?ref\{[^{}]*\}": "(*)",
    r"\\textcircled\s*\{([^{}]*)\}": r"\\text{(\1)}",
    r"\\dots[bcm](?![A-Za-z])": r"\\dots",
    r"\\substack\s*\{((?:[^{}]|\{[^{}]*\})*)\}": r"{\\begin{smallmatrix}\1\\end{smallmatrix}}",
    r"\\(?:mbox|hbox|textnormal)(?![A-Za-z])": r"\\text",
    r"\\cr(?![A-Za-z])": r"\\\\",
    r"\\(?:mathbbm|mathds)(?![A-Za-z])": r"\\mathbb",
    r"\\(?:pmb|bold)(?![A-Za-z])": r"\\boldsymbol",
    r"\\(begin|end)\{(?:split|align\*?|eqnarray\*?)\}": r"\\\1{aligned}",
    r"(?<!\\)%": r"\\%",
}
_PIECE = re.compile(r"\\(?:begin|end)\b|\\.|[{}]|&+", re.DOTALL)
_SIGN = r"[-+=<>:]|\\(?:[lg]eq?|approx|equiv|propto|sim|times|cdot|quad|qquad)\b"
_ALIGNS = re.compile(rf"\s*(?:{_SIGN}|$)")
_ENDS_OPEN = re.compile(rf"(?:^|{_SIGN})\s*$")


def shown(latex: str) -> str:
    for pattern, replacement in _RESPELT.items():
        latex = re.sub(pattern, replacement, latex)
    return balanced(latex.strip())


def shown_rows(latex: str) -> list[tuple[int, str]]:
    """Each with the offset at which it ends. A formula whose rows cannot be set apart stays whole."""
    parts = [(end, _unaligned(latex[start:end].replace(r"\hline", ""))) for start, end, _ in rows_of(latex)]
    rows = [(end, row) for end, part in parts if (row := shown(part))]
    is_whole = not rows or not all(mathml(row) for _, row in rows) and mathml(shown(latex))
    return [(len(latex), shown(latex))] if is_whole else rows


def _unaligned(row: str) -> str:
    """Without its row break, and with a gap in place of each `&` that parts columns."""
    row_break = ROW_BREAK.match(row)
    row, depth = row[row_break.end() :] if row_break else row, 0

    def unmarked(piece: re.Match[str]) -> str:
        nonlocal depth
        depth += (piece[0] in ("{", r"\begin")) - (piece[0] in ("}", r"\end"))
        if depth or not piece[0].startswith("&"):
            return piece[0]
        return " " if _ALIGNS.match(row, piece.end()) or _ENDS_OPEN.search(row[: piece.start()][-20:]) else r"\quad "

    return _PIECE.sub(unmarked, row)
