r"""Spaces and leaders that are typed by hand, and part what stands beside them as \quad does."""

import re
from typing import NamedTuple

_WIDTHS = {  # in eighteenths of an em
    "\\ ": 6, "~": 6, r"\space": 6, r"\,": 3, r"\:": 4, r"\;": 5, r"\enspace": 9, r"\hfill": 18,
}  # fmt: skip
_UNITS = {"pt": 1.8, "mm": 5.1, "em": 18, "cm": 51, "in": 130}
_SPACE = re.compile(
    r"\s*(?:(?P<fixed>\\[ ,:;]|~|\\(?:enspace|space|hfill)(?![a-zA-Z]))"
    rf"|\\hspace\*?\s*\{{\s*(?P<length>\d*\.?\d+)\s*(?P<unit>{'|'.join(_UNITS)})\s*\}})",
    re.A,
)
_WIDE, _BESIDE_A_LABEL = 15, 10
_LABEL = r"(?:\((?:Eq\.?|式|公式)? ?(?:\d{1,3}(?:[.-]\d{1,3}){0,2}[a-z]?|\*{1,3})\)|\[\d{1,3}\])"
_ROW_END = r"[\s.,]*(?:$|\\\\|\\end)"
_LAST_LABEL = re.compile(rf"\s*{_LABEL}{_ROW_END}")
_FIRST_LABEL = re.compile(r"(?:^|\\\\)[\s&]*\((?:\d{1,2}|[a-h]|[ivx]{1,4})\)\s*$")
_LEADER = re.compile(rf"(?:\.{{4,}}|-{{3,}}|(?:\\[lc]?dots\s*){{2,}})(?=\s*{_LABEL}{_ROW_END})")
_DIFFERENTIAL = re.compile(r"\s*(?:d|\\(?:mathrm|text|rm)\s*\{?\s*d)\s*\}?\s*[a-zA-Z\\{]")


class Gap(NamedTuple):
    end: int
    parts: bool


def gap_at(text: str, start: int) -> Gap | None:
    if leader := _LEADER.match(text, start):
        return Gap(leader.end(), True)
    end, width = start, 0.0
    while space := _SPACE.match(text, end):
        end = space.end()
        width += _WIDTHS[space["fixed"]] if space["fixed"] else float(space["length"]) * _UNITS[space["unit"]]
    if end == start:
        return None
    if width < _BESIDE_A_LABEL or _DIFFERENTIAL.match(text, end):
        return Gap(end, False)
    has_label = _LAST_LABEL.match(text, end) or _FIRST_LABEL.search(text, max(start - 16, 0), start)
    return Gap(end, width >= _WIDE or bool(has_label))
