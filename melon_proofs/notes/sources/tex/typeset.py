"""What TeX would not typeset is blanked out of a file, character for character."""

import re

from melon_proofs.notes.sources.macros.stream import BLANKED

_UNTYPESET = re.compile(
    r"%(?P<comment>.*)"
    r"|\\begin *\{(?P<verbatim>[BL]?[Vv]erbatim\*?|lstlisting|minted|comment|alltt|filecontents\*?|tikzpicture)\}"
    r"|\\(?:verb\*?|Verb|lstinline(?:\[[^\]\n]*+\])?|mintinline\{\w+\})"
    r"(?:(?P<mark>[^\sA-Za-z*{\[]).{0,500}?(?P=mark)|\{[^{}\n]*+\})"
    r"|\\(?:url|href)\{[^{}\n]*+\}"
    r"|^[ \t]*+(?P<stop>\\end *\{document\}|\\endinput\b)"
    r"|(?P<escape>\\[\\%])",
    re.MULTILINE,
)


def typeset(text: str) -> tuple[str, dict[int, str]]:
    """The blanked text, and the comments by their offsets."""
    kept: list[str] = []
    comments: dict[int, str] = {}
    position = 0
    while found := _UNTYPESET.search(text, position):
        start, end = found.span()
        if found["comment"] is not None:
            comments[start] = found["comment"]
        elif found["verbatim"]:
            close = text.find(rf"\end{{{found['verbatim']}}}", end)
            end = text.index("}", close) + 1 if close >= 0 else len(text)
        elif found["stop"]:
            end = len(text)
        blanked = found["escape"] or "\n".join(BLANKED * len(line) for line in text[start:end].split("\n"))
        kept += [text[position:start], blanked]
        position = end
    return "".join(kept) + text[position:], comments
