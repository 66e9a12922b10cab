"""From a formula as it is typed in Markdown to the LaTeX that its author means.

Many renderers take Markdown's escapes out before they typeset, so authors double their backslashes and escape `_` and
`*`. Others do not, so each formula must show which it was written for.
"""

import re
from html.entities import html5
from urllib.parse import unquote

from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

_ENTITY = re.compile(r"&(?:([A-Za-z]{2,20};)|#(\d{2,4});|#[xX]([\dA-Fa-f]{2,3});)|<br */?>")
_COMMAND = re.compile(r"(?<!\\)(?:\\\\)*+\\[A-Za-z]")
_DOUBLED_COMMAND = re.compile(r"(?<!\\)\\\\(?:[A-Za-z]{3}|(?:pi|mu|nu|xi|ln|l[et]|g[et]|ne|in|to|pm)(?![A-Za-z]))")
_ROW_BREAK = re.compile(r"(?<!\\)\\\\(?:[\s&\[]|$)")
_RUN = re.compile(r"(\\++)(.?)", re.DOTALL)
_ESCAPED_SIGN = re.compile(
    r"\\(?:text[a-z]*|mathrm|mathtt|operatorname) ?\{[^{}]*\}|\\\\"  # in a name it is the sign itself
    r"|(?<=[A-Za-z])\\_[A-Za-z]{3}|(?<![\\A-Za-z])[A-Za-z]{2,}+\\_[A-Za-z]{2}|\\([_*'])"
)
_PERCENT = re.compile(r"\\[\\%]|(?P<digit>\d ?)?%")
_AFTER_PER_CENT = re.compile(r"[ \t]*(?:[-+*/=<>≈×),}&]|\\[A-Za-z\\,;)]|[.,;。]?[ \t]*\Z)")
_IMAGE_SETTING = re.compile(r"\\(?:(?:dpi|bg|fn)(?:\{\w+\}|_[a-z]+)|inline(?![a-z]))|_\{\}")
_FRACTIONAL = re.compile(r"frac|/|\\div|\d\.\d")


def unescaped(latex: str) -> str:
    latex = _ENTITY.sub(_character, latex)
    if "\\\\" in latex:
        latex = _undoubled(latex)
    return _ESCAPED_SIGN.sub(lambda found: found[1] or found[0], latex) if "\\" in latex else latex


def from_address(query: str) -> str:
    """The LaTeX in the address of an image at CodeCogs, without what sets its size, font and background.

    An address holds no space, so some authors end a command with an empty subscript.
    """
    latex = _ENTITY.sub(_character, unquote(query).replace("&space;", " ").replace("&hash;", "#"))
    return " ".join(_IMAGE_SETTING.sub(" ", latex).split())


def _character(entity: re.Match[str]) -> str:
    if entity[1]:
        return html5.get(entity[1], entity[0]).replace("\n", " ")
    return chr(max(int(entity[2] or "0") or int(entity[3] or "0", 16), 32))


def _undoubled(latex: str) -> str:
    """Two backslashes are a row break, unless the sign after them could not start a row."""
    has_rows = bool(_ROW_BREAK.search(latex))
    is_doubled = "\\\\\\\\" in latex or "\\\\begin" in latex
    signs = ",;!:" + "{}" * bool(re.search(r"(?:\\(?:left|right|[bB]ig+[lr]?) ?\\\\[{}]|(?<!\\)\\\\\})", latex))
    if not has_rows and (is_doubled or "\\begin" not in latex):
        signs += "%#" + "|" * (latex.count("\\\\|") % 2 == 0)
    has_commands = not has_rows and not _COMMAND.search(latex) and bool(_DOUBLED_COMMAND.search(latex))

    def single(run: re.Match[str]) -> str:
        count, after = len(run[1]), run[2]
        if count == 2 and after and (after in signs or has_commands and after.isalpha()):
            return "\\" + after
        if count == 3 and after and after in "{}|" and not has_rows and "\\begin" not in latex:
            return "\\" + after
        return "\\\\" + after if count == 4 else run[0]

    return _RUN.sub(single, latex)


def without_comments(latex: str) -> tuple[str, Reason | None]:
    """A % starts a comment, as in TeX. After a digit, and before what goes on as a formula, it is per cent."""
    if "%" not in latex:
        return latex, None
    rows, doubt, has_per_cent = latex.split("\n"), None, False
    for number, row in enumerate(rows):
        for found in _PERCENT.finditer(row):
            if found[0].startswith("\\"):
                continue
            follows = found["digit"] and _AFTER_PER_CENT.match(row, found.end())
            ends_line = not row[found.end() :].strip() and number < len(rows) - 1
            is_spaced = bool(found["digit"]) and found["digit"].endswith(" ")
            if follows and (has_per_cent or not ends_line and (len(rows) == 1 or not is_spaced)):
                has_per_cent = True
                continue
            if follows and not is_spaced and _FRACTIONAL.search(latex):
                doubt = Sources.PERCENT_OR_COMMENT()
            rows[number] = row[: found.end() - 1]
            break
    return "\n".join(rows), doubt
