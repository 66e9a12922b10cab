"""Block rules for what MyST, Pandoc, Quarto, bookdown and MkDocs add to CommonMark."""

import re
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from melon_proofs import limits
from melon_proofs.notes.sources.blocks import block_kind

_FENCE = re.compile(r"(`{3,}(?=[^`]*$|\{[\w:-]+\})|~{3,}|:{3,})[ \t]*(.*)")
_DIRECTIVE = re.compile(r"\{(=?[\w:-]+)([^{}]*)\}[ \t]*(.*)")
_ADMONITION = re.compile(r'(?:!!!|\?\?\?\+?) ?[\w"]|===[!+]{0,2} +"')
_ITEM = re.compile(
    r"(?:[:~]|\[\^[^\]\s]+\]:|\((?:[A-Za-z#]|\d{1,3}|[ivx]{2,5}|[IVX]{2,5}|@[\w-]*)\)"
    r"|(?:[a-z#]|[ivx]{2,5}|[IVX]{2,5})[.)]|[A-Z](?:\)|\. ))[ \t]+(?=\S)"
)
_MATH = {"math", "katex", "tex-math"}
_CODE_NAMES = """
    code code-block code-cell code-cell-ipython3 sourcecode literalinclude parsed-literal doctest testcode testoutput
    jupyter-execute ipython mermaid graphviz dot tikz uml plot toctree bibliography index raw comment embed
    r python julia bash sh sql js ojs css c cpp rcpp stan octave matlab cat verbatim
"""
CODE = frozenset(_CODE_NAMES.split())
_RAW = {"=latex", "=tex", "=html", "asis", "block", "block2"}


@dataclass(frozen=True)
class Fenced:
    """What the line that opens a fence says."""

    name: str
    attributes: str = ""
    argument: str = ""

    @property
    def is_math(self) -> bool:
        return self.name in _MATH


def fenced(info: str) -> Fenced:
    if directive := _DIRECTIVE.match(info):
        return Fenced(directive[1].lower(), directive[2], directive[3].strip())
    return Fenced(info.partition(" ")[0].lower().strip("{.}"), info)


def parser(suffix: str) -> MarkdownIt:
    made = MarkdownIt("commonmark", {"maxNesting": 2 * limits.NESTING})
    made.block.ruler.before("fence", "division", _division, {"alt": ["paragraph", "blockquote", "list"]})
    made.block.ruler.before("fence", "indented", _indented, {"alt": ["paragraph"]})
    made.options["has_chunks"] = suffix in (".qmd", ".rmd")
    return made.disable("html_block") if suffix == ".mdx" else made


@cache
def block_parser(suffix: str) -> MarkdownIt:
    return parser(suffix).disable(["inline", "text_join", "reference"])


def unindented(text: str, suffix: str) -> str:
    """MDX has no indented code, so that what tags hold can be indented."""
    return re.sub(r"(?m)^(?: {4}| {0,3}\t)[ \t]*", "   ", text) if suffix == ".mdx" else text


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _holds_prose(marker: str, info: str, has_chunks: bool) -> bool:
    """In R Markdown and Quarto a name in braces is a language, and in MyST it is a directive."""
    opened, is_directive = fenced(info), bool(_DIRECTIVE.match(info))
    if opened.name == "raw" and is_directive:
        return opened.argument in ("latex", "html")
    if opened.is_math or opened.name in ("include", "eval-rst") or is_directive and opened.name in CODE:
        return False
    if marker.startswith(":") or opened.name.startswith("ad-"):  # the second is Obsidian's
        return True
    is_known = opened.name in _RAW or block_kind(opened.name) is not None
    return is_directive and (is_known or not has_chunks and not opened.attributes)


def _division(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A fence around prose. Its two lines are blocks of their own, and what is between is parsed as usual."""
    found = _FENCE.match(_line(state, line))
    if not found or state.is_code_block(line):
        return False
    marker, info = found[1], found[2].strip()
    unclosed: list[str] = state.env.setdefault("divisions", [])
    closes = not info and bool(unclosed) and (marker.startswith(unclosed[-1]) or marker[0] == unclosed[-1][0] == ":")
    opens = bool(info) and _holds_prose(marker, info, state.md.options["has_chunks"])
    if not (closes or opens or marker.startswith(":")):
        return False
    if silent:
        return True
    state.line = line + 1
    token = state.push("division_start" if opens else "division_end" if closes else "fence", "", 0)
    if opens:
        unclosed.append(marker)
    elif closes:
        unclosed.pop()
    elif info:  # a fence of colons around code or math
        last = next((at for at in range(line + 1, end) if _line(state, at).startswith(marker)), end)
        token.content, state.line = state.getLines(line + 1, last, state.sCount[line], True), min(last + 1, end)
    token.info, token.markup, token.map = info, marker, [line, state.line]
    return True


def _indented(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """An admonition, a footnote, a definition or an item of a lettered list: what is indented below it is no code."""
    text = _line(state, line)
    item = _ITEM.match(text)
    if not (item or _ADMONITION.match(text)) or state.is_code_block(line):
        return False
    if silent:
        return True
    saved = state.blkIndent, state.tShift[line], state.sCount[line]
    token = state.push("list_item_open" if item else "admonition_open", "", 1)
    state.blkIndent = state.sCount[line] + min(item.end() if item else 4, 4)
    state.tShift[line] += item.end() if item else 0
    state.sCount[line], state.line = state.blkIndent, line + 1
    state.md.block.tokenize(state, line if item else line + 1, end)
    state.blkIndent, state.tShift[line], state.sCount[line] = saved
    state.push("list_item_close" if item else "admonition_close", "", -1)
    token.info, token.map = text, [line, state.line]
    return True
