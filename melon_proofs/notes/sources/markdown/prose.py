"""Markdown's prose without its markup."""

import re
from html import unescape

from melon_proofs.notes.sources.blocks import stressed

_TARGET = r"\((?:[^()\n]|\([^()\n]*+\)){0,500}+\)"
_MARKUP = re.compile(
    r"^(?:[ \t]*+(?:>|[-+*:~](?=[ \t])|\d{1,3}[.)](?=[ \t])|\#{1,6}(?=[ \t])"
    r"|\[![\w-]+\][-+]?|\[\^[^\]\s]+\]:))++[ \t]*+"
    r"|^[ \t]*+(?:[-=*_+|: ]{3,}+$|(?:!!!|\?\?\?\+?) ?[\w-]*|=== |\([\w:.-]+\)=$)"
    r"|^(?:import|export) .*(?:from ['\"]|=).*"
    r"|(?=[-*_\[\]!<&\\{:@])(?:"
    r"(?P<bold>\*\*|__)(?P<stressed>[^*_\n]{1,40})(?P=bold)"
    r"|(?P<reference>@eq-[\w-]+)|\[\]\(#(?P<target>[^()\s]+)\)"
    rf"|!\[[^\[\]\n]{{0,500}}\]{_TARGET}|\]{_TARGET}"
    r"|\[\^[^\]\s]{1,40}\]|\[(?=[^\[\]]{1,500}\](?:\(|\{[#.]))|\](?=\{[#.])"
    r"|\{%.{0,200}?%\}|\{\{[<%].{0,200}?[>%]\}\}|\{[#.:][^{}\n]{0,200}\}|(?:\{[\w:-]+\}|:[a-z_]+:)\Z"
    r"|(?P<tag></?[A-Za-z][\w.-]*+(?:\s[^<>]{0,500})?/?>)"
    r"|\\(?P<escaped>[*_#$|<>\[\]`])|(?P<entity>&#?\w{1,20};)"
    r"|\*{2,}+|(?<![\s\d])\*|\*(?![\s\d])|(?<!\w)_++|_++(?!\w))",
    re.MULTILINE,
)
_BREAKING_TAG = re.compile(r"</?(?:p|div|li|tr|h\d|details|summary|table|blockquote)\b")


def prose_of(text: str, start: int, end: int) -> str:
    pieces = []
    for found in _MARKUP.finditer(text, start, end):
        pieces += [text[start : found.start()], _shown(found)]
        start = found.end()
    return "".join(pieces) + text[start:end]


def _shown(found: re.Match[str]) -> str:
    match found.lastgroup:
        case "stressed":
            return stressed(found["stressed"])
        case "reference" | "target":
            return rf"\eqref{{{found[found.lastgroup].lstrip('@')}}}"
        case "tag":
            return "\n\n" if _BREAKING_TAG.match(found[0]) else " | " if found[0] == "</td>" else ""
        case "escaped" | "entity":
            return unescape(found[found.lastgroup])
    return ""
