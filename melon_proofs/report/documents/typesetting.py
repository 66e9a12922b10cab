"""What the formats share in setting LaTeX: whether it can be set at all, and where a long formula may break."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from melon_proofs.report.documents.page import Formula, one_line

_CONVERTER = LatexToMathML(allow_unreliable_rendering=True)

# These would link, hide or recolour text, or change the meaning of the formulas that follow.
_NOT_MATHEMATICS = re.compile(
    r"\\(?:(?:re|provide)?(?:new)?command|[egx]?def|let|Declare[A-Za-z]+|(?:eq)?ref|label|tag|(?:text)?color|[hv]?phantom)"
    r"(?![A-Za-z])|`"
)

_COMBINING_ARROW = re.compile("<mo[^<>]*>\u20d7</mo>")  # Chromium sets it to the left of its letter
_RAISED_PRIME = re.compile("<mo>([′″‴]</mo></ms(?:ubs)?up>)")
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|.")
_GROUPS = dict.fromkeys(["{", r"\left", r"\begin"], 1) | dict.fromkeys(["}", r"\right", r"\end"], -1)
_BRACKETS = dict.fromkeys(["(", "[", r"\{", r"\lvert", r"\lVert", r"\langle"], 1)
_BRACKETS |= dict.fromkeys([")", "]", r"\}", r"\rvert", r"\rVert", r"\rangle"], -1)
_RELATIONS = {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\approx", r"\propto", r"\iff"}
_SIGNS = {"+", "-", r"\cdot", r"\times"}
_FOLDS = {r"\sum", r"\prod", r"\int"}
_SPACES = {"\\ ", r"\,", r"\;", r"\quad", r"\qquad"}
# What follows one of these belongs to it.
_BINDS = {"^", "_", ":", ",", "(", "[", r"\{", r"\not", r"\left", r"\right", r"\big", r"\Big"} | _RELATIONS | _SIGNS
_SHORT = 24  # characters of LaTeX that fit on any screen
_NAME = 2  # symbols, too few to be left by themselves at the end of a line
_WIDE = 26  # symbols; a wider piece may not fit on a phone, and may also break inside its brackets
_DEEPEST = 4  # brackets
_UNSEEN = re.compile(r"[{}^_ ]|\\(?:left|right|d?frac|text|math[a-z]+|boldsymbol|bm|hat|bar|tilde|operatorname)")
_LONG_TEXT = re.compile(rf"\\text\{{([^{{}}\\]{{{_WIDE},}})\}}")
_ALIGNED = re.compile(r"\\begin\{aligned\}((?:(?!\\begin).)*)\\end\{aligned\}")
_TALL = re.compile(r"\\(?:d?frac|sum|prod|int|binom)(?![a-z])")


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> str | None:
    """The formula as an inline MathML element, or None if it must be shown as source."""
    if _NOT_MATHEMATICS.search(latex):
        return None
    try:
        element = _CONVERTER.convert_with_local_state(one_line(latex), displaystyle=display)
    except LatexError:
        return None
    element = _COMBINING_ARROW.sub('<mo class="arrow" stretchy="false">→</mo>', element)
    element = _RAISED_PRIME.sub(r'<mo class="prime">\1', element)
    return element.replace('<math display="block"', '<math displaystyle="true"', 1)


def balanced(latex: str) -> str:
    r"""A side that is cut from its chain may have lost an invisible \left. or \right. at its edge."""
    depths = [0, *accumulate({r"\left": 1, r"\right": -1}.get(token, 0) for token in _TOKEN.findall(latex))]
    return r"\left. " * -min(depths) + latex + r" \right." * (depths[-1] - min(depths))


def pieces(latex: str) -> list[str]:
    """The formula, cut where a line may break: browsers never break one themselves."""
    latex = one_line(latex).strip()
    if len(latex) <= _SHORT:
        return [latex]
    found = [part for piece in _cut(_LONG_TEXT.sub(_word_by_word, latex), 0) for part in _narrowed(piece)]
    if found[1:] and _width(found[0]) <= _NAME:
        found[:2] = [f"{found[0]} {found[1].removeprefix('{}')}"]
    return found if all(map(mathml, found)) else [latex]


def sides(latex: str) -> list[list[str]]:
    r"""The pieces of the formula in runs: a new one after each widest gap or, with no gap, at each relation."""
    runs: list[list[str]] = []
    found = pieces(latex)
    gap = r"\qquad" if r"\qquad" in latex else r"\quad"
    has_clauses = any(piece.endswith(gap) for piece in found)
    for before, piece in zip(["", *found], found, strict=False):
        is_relation = _RELATIONS.intersection(_TOKEN.findall(piece.removeprefix("{}").lstrip())[:1])
        if not runs or (before.endswith(gap) if has_clauses else is_relation):
            runs.append([])
        runs[-1].append(piece)
    return runs


def side_by_side(formulas: Iterable[Formula]) -> list[Formula]:
    """Short formulas that have no number share a line, as they would in a book."""
    lines: list[Formula] = []
    for formula in formulas:
        both = rf"{lines[-1].latex}; \qquad {formula.latex}" if lines else ""
        if both and not (formula.tags or lines[-1].tags) and _width(both) <= 2 * _WIDE and mathml(both):
            lines[-1] = Formula(both)
        else:
            lines.append(formula)
    return lines


def rows(latex: str) -> list[str]:
    """Aligned rows cannot wrap, so if one is far too wide for a phone, they give up their alignment."""
    aligned = _ALIGNED.fullmatch(one_line(latex).strip())
    found = [re.sub(r"(?<!\\)&", " ", row).strip() for row in aligned[1].split("\\\\")] if aligned else []
    return found if any(_width(row) > 2 * _WIDE for row in found) and all(map(mathml, found)) else [latex]


def _word_by_word(text: re.Match[str]) -> str:
    return "\\ ".join(rf"\text{{{word}}}" if word else "" for word in text[1].split(" "))


def _narrowed(piece: str, level: int = 1) -> list[str]:
    """Cut inside its brackets, one level after another, until its parts fit."""
    if _width(piece) <= _WIDE or level > _DEEPEST:
        return [piece]
    return [part for inner in _cut(_opened(piece), level) for part in _narrowed(inner, level + 1)]


def _width(latex: str) -> int:
    return sum(not _UNSEEN.fullmatch(token) for token in _TOKEN.findall(latex))


def _opened(piece: str) -> str:
    r"""Nothing can break between \left and \right, so round a wide group they become brackets of a fixed size."""
    tokens, depth, start = _TOKEN.findall(piece), 0, 0
    for at, token in enumerate(tokens):
        start = at if depth == 0 else start
        depth += _GROUPS.get(token, 0)
        inside = "".join(tokens[start + 2 : at]) if depth == 0 and token == r"\right" else ""
        if _width(inside) > _WIDE and not re.search(r"\\(?:begin|middle)|\\(?:left|right) ?\.", piece):
            size = r"\bigg" if _TALL.search(inside) else r"\big"
            tokens[start], tokens[at] = f"{size}l", f"{size}r"
    return "".join(tokens)


def _cut(latex: str, level: int) -> list[str]:
    """Outside all groups, and inside at most `level` brackets."""
    found, groups, brackets, previous = [""], 0, 0, "="
    for token in _TOKEN.findall(latex.removeprefix("{}")):
        if groups == 0 and brackets <= level and token != " ":
            if previous not in _BINDS and token in _RELATIONS | _SIGNS | _FOLDS:
                found.append("{}")  # an empty left operand keeps the sign's spacing
            elif previous in _SPACES or (previous == "," and level and token not in _SPACES):
                found.append("")
        if previous not in (r"\left", r"\right"):
            groups += _GROUPS.get(token, 0)
            brackets += _BRACKETS.get(token, 0)
        found[-1] += token
        if token != " ":
            previous = "script" if previous in ("^", "_") else token
    found[0] = "{}" * latex.startswith("{}") + found[0]
    *others, last = (piece if piece.endswith("\\ ") else piece.rstrip() for piece in found)
    return [*(piece + "{}" * piece.endswith(",") for piece in others), last]
