"""Equalities between numbers in prose. A piece of a longer formula must never be taken for one."""

import re
from collections.abc import Iterator

_RUN = re.compile(r"(?:[0-9+\-−*×·/÷^()=≈% \t]|(?<=[0-9])\.(?=[0-9])|(?<=[0-9]),(?=[0-9]{3}(?![0-9])))++")
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?%?")
_OPERATOR = re.compile(r"[+\-−*×·/÷^]")
_SIDE = re.compile(r"(?:\(|(?<![^(])-)*+n\)*+(?:(?:[-+*]|\*-)(?:\(-?)*+n\)*+)*+")
_JOINED_BEFORE = re.compile(
    r"(?:[A-Za-z0-9_\\{}\[\]|!'<>~&#\0\u200b]|[^\x00-\x7f\u3000-\u9fff“”‘’•]|[0-9][.,:]|(?<![\w)])\.|\.\.|[0-9]的|[乘除加减]以?|根号)\Z"
)
_JOINED_AFTER = re.compile(
    r"[A-Za-z_\\{\[|!'<>~&\0\u200b万亿千百余成折乘除加减]|[^\x00-\x7f\u3000-\u9fff“”‘’]|[.,:][0-9]|\.\.|的[0-9平立]|分之"
)
_OPERATOR_BEFORE = re.compile(
    r"(?:\b(?:[b-zB-HJ-Z]|log\d*|lg|ln|exp|sqrt|sin|cos|tan|of|times|plus|minus|over|mod|choose)|[^\w\s,.:;。、•]|\.\.)\Z"
)
_OPERATOR_AFTER = re.compile(
    r"\(?(?:[b-zB-HJ-Z]|mod|modulo|rem|remainder|times|plus|minus|over|squared|percent|hundred|thousand|[mb]illion"
    r"|dozen|pi|log|ln|sqrt|in binary|in base)\b|[万亿千百余\\\0…]|\.\."
)


def equalities(row: str, start: int = 0) -> Iterator[tuple[int, int]]:
    """Where a line, from `start` on, equates a calculation with a number or with another calculation."""
    for run in _RUN.finditer(row, start):
        if "=" not in run[0]:
            continue
        first, past = _trimmed(row, run.start(), run.end())
        before, after = row[max(start, first - 20) : first], row[past : past + 20]
        if row.startswith("=", first):  # `x = 3*4 = 12`: what follows the first sign stands alone
            first, before = _trimmed(row, first + 1, past)[0], ""
        joined = _JOINED_BEFORE.search(before) or _JOINED_AFTER.match(after)
        spaced = _OPERATOR_BEFORE.search(before.rstrip(" \t(")) or _OPERATOR_AFTER.match(after.lstrip())
        subtracted = row.startswith(("-", "−"), first) and before.strip() and not before.rstrip().endswith(":")
        if not (joined or spaced or subtracted) and _is_calculation(row[first:past]):
            yield first, past


def as_latex(equality: str) -> str:
    """Spells what LaTeX would read otherwise: exponents of several digits, per cent, and commas in numbers."""
    equality = re.sub(r"\^\s*([-−]?[0-9.]{2,}|[-−][0-9]|\([^()]*\))", r"^{\1}", equality.replace(",", ""))
    return equality.replace("%", r"\%")


def _trimmed(row: str, first: int, past: int) -> tuple[int, int]:
    """Without the spaces at the ends, and the brackets that belong to the prose."""
    unclosed = row.count("(", first, past) - row.count(")", first, past)
    while first < past:
        if row[first] in " \t" or row[first] == "(" and unclosed > 0 and row[past - 1] not in "( \t":
            unclosed -= row[first] == "("
            first += 1
        elif row[past - 1] in " \t(" or row[past - 1] == ")" and unclosed < 0:
            unclosed += (row[past - 1] == ")") - (row[past - 1] == "(")
            past -= 1
        elif row[first] == "(" and row[past - 1] == ")" and not re.search("[()]", row[first + 1 : past - 1]):
            first, past = first + 1, past - 1
        else:
            break
    return first, past


def _is_calculation(text: str) -> bool:
    shape = _OPERATOR.sub(lambda found: "-" if found[0] in "-−" else "*", _NUMBER.sub("n", text))
    sides = re.split("[=≈]", "".join(shape.split()))
    well_formed = all(_SIDE.fullmatch(side) and side.count("(") == side.count(")") for side in sides)
    labelled = re.search(r"(?<![0-9.,])0[0-9]", text)  # dates, codes and binary digits
    return len(sides) > 1 and well_formed and not labelled and any(side.count("n") > 1 for side in sides)
