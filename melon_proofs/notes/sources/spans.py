"""The stretches of a text that are not prose, and the markup other than TeX's that encloses them."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from melon_proofs.reasons import Reason


class Kind(Enum):
    INLINE = auto()
    DISPLAY = auto()
    COMMENT = auto()
    HIDDEN = auto()
    CODE = auto()
    SETUP = auto()  # hidden, but it may define macros
    INCLUDE = auto()
    LABEL = auto()
    REFERENCE = auto()


@dataclass(frozen=True)
class Span:
    kind: Kind
    start: int
    end: int
    inner_start: int
    inner_end: int
    refusal: Reason | None = None
    literal: bool = False  # whether it is written as code is, so that Markdown's escapes mean nothing in it
    labels: tuple[str, ...] = ()
    is_address: bool = False  # of a service that makes an image of it


@dataclass(frozen=True)
class Enclosure:
    kind: Kind
    opener: str
    closer: re.Pattern[str]
    one_line: bool = False
    is_address: bool = False


def _pair(kind: Kind, opener: str, closer: str, one_line: bool = False) -> Enclosure:
    return Enclosure(kind, opener, re.compile(closer, re.MULTILINE), one_line)


def _element(kind: Kind, name: str, attributes: str = "") -> Enclosure:
    return _pair(kind, rf"<{name}(?=[\s>]){attributes}[^<>]{{0,500}}>", rf"</{name}\s*>")


def _liquid(kind: Kind, name: str, arguments: str = "") -> Enclosure:
    return _pair(kind, rf"\{{%-? *{name}\b{arguments}[^\n]{{0,200}}?%\}}", rf"\{{%-? *end{name} *-?%\}}")


def _shortcode(kind: Kind, name: str, arguments: str = "") -> Enclosure:
    opener = rf"\{{\{{[<%] *{name}\b{arguments}[^\n]{{0,200}}?[>%]\}}\}}"
    return _pair(kind, opener, rf"\{{\{{[<%] */ *{name} *[>%]\}}\}}")


def _image(opener: str, closer: str) -> Enclosure:
    service = r"https?://latex\.codecogs\.com/[a-z]+\.(?:latex|image)\?"
    return Enclosure(Kind.INLINE, opener + service, re.compile(closer), one_line=True, is_address=True)


_ALT_TEXT = r"!\[(?:[^\[\]\n]++|\[[^\[\]\n]*+\]){0,40}+\]\("
_UNDELIMITED = r"(?![^\n}]{0,200}\}+\s*(?:\$|\\+[(\[]|\\begin))"  # else the tags only shield delimiters

HTML = (
    _pair(Kind.COMMENT, "<!--", "-->"),
    _element(Kind.DISPLAY, "script", r"""\s+type=["']math/tex; *mode=display"""),
    _element(Kind.INLINE, "script", r"""\s+type=["']math/tex"""),
    _element(Kind.SETUP, "script"),
    *(_element(Kind.HIDDEN, name) for name in ("code", "pre", "style", "textarea", "kbd", "samp", "del", "s")),
)
MARKDOWN = (
    *HTML,
    _element(Kind.DISPLAY, "d-math", r"\s+block"),
    _element(Kind.INLINE, "d-math"),
    # The address may hold brackets of its own, so it ends at the last before a space or the next image.
    _image(_ALT_TEXT, r"""(?: +"[^"\n]{0,2000}")?\)(?!(?:(?!!\[)[!-~]){0,2000}?\))"""),
    _image(r'<img\s(?:[^<>]{0,500}?\s)?src="', r'"(?:"[^"]*+"|[^<>"]){0,200}+>'),
    _pair(Kind.HIDDEN, r"~~(?=[^\s~])", r"~~", one_line=True),
    # A link's definition that nothing uses is the usual way to write a comment in plain Markdown.
    _pair(Kind.COMMENT, r"""\[(?://|comment|_)?\]: *(?:#|<>) *["'(]""", r"""["')] *$""", one_line=True),
    _pair(Kind.COMMENT, r"\{ */\*", r"\*/ *\}"),  # MDX
    _pair(Kind.COMMENT, r"\{#-?\s", r"-?#\}"),  # Jinja
    _pair(Kind.COMMENT, r"\{::comment\}", r"\{:/(?:comment)?\}"),  # kramdown
    _pair(Kind.COMMENT, r"\{%-?\s*#", r"-?%\}"),
    _pair(Kind.COMMENT, r"\{\{[<%-]? */\*", r"\*/ *[>%-]?\}\}"),  # Hugo
    *(pair(Kind.COMMENT, "comment") for pair in (_liquid, _shortcode)),
    *(pair(Kind.HIDDEN, name) for pair in (_liquid, _shortcode) for name in ("highlight", "codeblock", "mermaid")),
    *(pair(Kind.DISPLAY, "katex", _UNDELIMITED + " +display") for pair in (_liquid, _shortcode)),
    *(pair(Kind.INLINE, name, _UNDELIMITED) for pair in (_liquid, _shortcode) for name in ("katex", "math")),
    _pair(Kind.INCLUDE, r"\{\{< *include +", r" *>\}\}", one_line=True),  # Quarto
    _pair(Kind.INCLUDE, r"\{%-? *include(?:_relative|-markdown)? +", r" *-?%\}", one_line=True),
    _pair(Kind.INCLUDE, r"--8<-- +(?=\S)", r"$", one_line=True),  # MkDocs
    _pair(Kind.REFERENCE, r"(?:\{eq\}|:eq(?:ref)?:)`", "`", one_line=True),
    _pair(Kind.REFERENCE, r"\\@ref\(", r"\)", one_line=True),  # bookdown
    _pair(Kind.LABEL, r":eqlabel:`", "`", one_line=True),
)
