"""What TeX would not typeset is blanked out of a file, character for character."""

import re
from dataclasses import dataclass

from melon_proofs.notes.sources.macros.stream import BLANKED

_UNTYPESET = re.compile(
    r"%(?P<comment>.*)"
    r"|\\begin *\{(?P<verbatim>[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|tikzpicture)\}"
    r"|\\(?:verb\*?|Verb|lstinline(?:\[[^\]\n]*+\])?|mintinline\{\w+\})"
    r"(?:(?P<mark>[^\sA-Za-z*{\[])(?P<marked>.{0,500}?)(?P=mark)|\{(?P<braced>[^{}\n]*+)\})"
    r"|\\(?:url|href)\{[^{}\n]*+\}"
    r"|^[ \t]*+(?P<stop>\\end *\{document\}|\\endinput\b)"
    r"|(?P<escape>\\[\\%])",
    re.MULTILINE,
)
_NO_CODE = ("comment", "filecontents", "filecontents*", "tikzpicture")


@dataclass(frozen=True)
class Typeset:
    text: str
    comments: dict[int, str]  # by their offsets
    code: dict[int, str]


def typeset(text: str) -> Typeset:
    kept: list[str] = []
    comments: dict[int, str] = {}
    code: dict[int, str] = {}
    position = 0
    while found := _UNTYPESET.search(text, position):
        start, end = found.span()
        if found["comment"] is not None:
            comments[start] = found["comment"]
        elif found["verbatim"]:
            close = text.find(rf"\end{{{found['verbatim']}}}", end)
            end = text.index("}", close) + 1 if close >= 0 else len(text)
            if found["verbatim"] not in _NO_CODE:
                code[start] = text[found.end() : max(close, 0) or end].partition("\n")[2]
        elif inline := found["marked"] or found["braced"]:
            code[start] = inline
        elif found["stop"]:
            end = len(text)
        blanked = found["escape"] or "\n".join(BLANKED * len(line) for line in text[start:end].split("\n"))
        kept += [text[position:start], blanked]
        position = end
    return Typeset("".join(kept) + text[position:], comments, code)
