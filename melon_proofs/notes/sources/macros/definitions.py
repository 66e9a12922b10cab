"""What a macro is, and the commands that define one: those of TeX, LaTeX, xparse, amsmath and mathtools."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from melon_proofs.notes.sources.macros.stream import Stream, Token, on_one_line, spelt, tokens_of

NO_VALUE, TRUE, FALSE = Token("-NoValue-"), Token(r"\BooleanTrue"), Token(r"\BooleanFalse")


@dataclass(frozen=True)
class Parameter:
    """Optional if it has an opener, and then a flag such as a star if it has no closer."""

    opener: str = ""
    closer: str = ""
    default: tuple[Token, ...] = (NO_VALUE,)

    def read(self, stream: Stream) -> list[Token]:
        if not self.opener:
            return stream.until(self.closer) if self.closer else stream.argument()
        is_there = stream.accept(self.opener)
        if not self.closer:
            return [TRUE if is_there else FALSE]
        return stream.until(self.closer, self.opener) if is_there else list(self.default)


@dataclass(frozen=True)
class Macro:
    body: tuple[Token, ...]
    parameters: tuple[Parameter, ...] = ()

    def applied(self, use: Token, stream: Stream) -> list[Token]:
        """The body with the arguments that follow put in. Its own tokens come from where the macro is used."""
        stream.reach = use.end
        values = {f"#{number}": parameter.read(stream) for number, parameter in enumerate(self.parameters, 1)}
        made: list[Token] = []
        for token in self.body:
            value = values.get(token.text, [token._replace(text="#" if token.text == "##" else token.text, end=0)])
            stream.spend(len(value))
            made += (part if part.end else part._replace(start=use.start, end=stream.reach) for part in value)
            if token.text in values:
                values[token.text] = list(on_one_line(value))  # a second copy must not add lines
        return made


class Extent(Enum):
    GROUP = auto()
    NOTE = auto()  # also a new name: were the braces around it a group, it could not be used after them
    IF_NEW = auto()


@dataclass(frozen=True)
class Definition:
    name: str
    macro: Macro | None  # none if its parameters are of a kind that is not read
    extent: Extent


Lookup = Callable[[str], Macro | None]

_COMMANDS = r"(?:re)?newcommand|providecommand|DeclareRobustCommand|(?:re)?newrobustcmd"
_XPARSE = r"(?:New|Renew|Provide|Declare)(?:Expandable)?Document(?:Command|Environment)"
_COPIES = r"let|(?:New|Renew|Declare)CommandCopy|LetLtxMacro"
DEFINERS = (
    rf"{_COMMANDS}|{_XPARSE}|{_COPIES}|DeclareMathOperator|DeclarePairedDelimiter(?:XPP|X)?"
    r"|(?:re)?newenvironment|[gex]?def|newif|(?:ex|in)cludecomment|NewEnviron"
)
_STAR, _OPTION = Parameter("*"), Parameter("[", "]")
_BRACKETS = {"o": ["[", "]"], "g": ["{", "}"]}


def definitions(definer: str, stream: Stream, lookup: Lookup) -> Iterator[Definition]:
    """Reads what follows a defining command. An environment gives two macros, and a switch three."""
    starred = stream.accept("*")
    name, extent = stream.word(), _extent(definer)
    if definer == r"\newif":
        yield Definition(name, Macro(tokens_of(r"\iffalse")), extent)
        for value in ("true", "false"):
            yield Definition(f"\\{name[3:]}{value}", Macro(tokens_of(rf"\let{name}\if{value}")), extent)
    elif definer == r"\includecomment":
        yield Definition(rf"\begin{{{name}}}", None, extent)
    elif definer in (r"\excludecomment", r"\NewEnviron"):
        yield Definition(rf"\begin{{{name}}}", _swallowing(definer, name, stream), extent)
    elif re.fullmatch(_COPIES, definer[1:]):
        stream.accept("=")
        other = on_one_line(stream.argument())[-1:]
        copy = lookup(spelt(other)) or Macro(tuple(token._replace(final=True) for token in other))
        yield Definition(name, copy, extent)
    elif definer == r"\DeclareMathOperator":
        yield Definition(name, Macro(tokens_of(rf"\operatorname{'*' * starred}{{{_text(stream)}}}")), extent)
    elif definer.startswith(r"\DeclarePairedDelimiter"):
        yield Definition(name, _paired(definer, stream), extent)
    else:
        parameters = _parameters(definer, stream)
        body = on_one_line(stream.until("}") if definer.endswith("def") else stream.argument())
        macro = None if parameters is None else Macro(body, parameters)
        if definer.lower().endswith("environment"):
            closing = Macro(on_one_line(stream.argument()))
            yield Definition(rf"\begin{{{name}}}", macro, extent)
            yield Definition(rf"\end{{{name}}}", macro and closing, extent)
        else:
            yield Definition(name, macro, extent)


def _extent(definer: str) -> Extent:
    if definer.lower().startswith(r"\provide"):
        return Extent.IF_NEW
    is_global = definer.lower().startswith((r"\new", r"\declare", r"\gdef", r"\xdef"))
    return Extent.NOTE if is_global else Extent.GROUP


def _text(stream: Stream) -> str:
    return spelt(on_one_line(stream.argument()))


def _default(tokens: list[Token]) -> tuple[Token, ...]:
    return tuple(Token(token.text) for token in on_one_line(tokens))


def _parameters(definer: str, stream: Stream) -> tuple[Parameter, ...] | None:
    if definer.endswith("def"):
        text = "".join(spelt(stream.until("{")).split())
        return (Parameter(),) * (len(text) // 2) if "#1#2#3#4#5#6#7#8#9".startswith(text) else None
    if "Document" in definer:
        return _specified(_text(stream))
    count, default = spelt(stream.optional() or [Token("0")]).strip(), stream.optional()
    if not re.fullmatch("[0-9]", count):
        return None
    first = () if default is None else (replace(_OPTION, default=_default(default)),)
    return first + (Parameter(),) * (int(count) - len(first))


def _specified(specification: str) -> tuple[Parameter, ...] | None:
    """The parameters that xparse's letters stand for. A capital letter has a default."""
    stream = Stream(specification)
    stream.allowance = 4 * len(specification) + 4
    parameters = []
    while letter := stream.take().text:
        if letter in "mst":
            parameters.append(Parameter("" if letter == "m" else "*" if letter == "s" else stream.word()))
        elif letter.lower() in "odrg":
            opener, closer = _BRACKETS.get(letter.lower()) or [stream.word(), stream.word()]
            default = _default(stream.argument()) if letter.isupper() else (NO_VALUE,)
            parameters.append(Parameter(opener, closer, default))
        elif letter not in " +!":
            return None
    return tuple(parameters)


def _swallowing(definer: str, name: str, stream: Stream) -> Macro | None:
    """An environment that takes all that it holds as its last argument."""
    content = Parameter(closer=rf"\end{{{name}}}")
    if definer == r"\excludecomment":
        return Macro((), (content,))
    parameters, body = _parameters(definer, stream), on_one_line(stream.argument())
    if parameters is None:
        return None
    last = Token(f"#{len(parameters) + 1}")
    return Macro(tuple(last if token.text == r"\BODY" else token for token in body), (*parameters, content))


def _paired(definer: str, stream: Stream) -> Macro | None:
    """A delimiter of mathtools. It takes a star or a size before its own arguments."""
    has_body, has_ends = "X" in definer, definer.endswith("PP")
    count = spelt(stream.optional() or [Token("0")]).strip() if has_body else "1"
    before = _text(stream) if has_ends else ""
    left, right = _text(stream).strip() or ".", _text(stream).strip() or "."
    after = _text(stream) if has_ends else ""
    inner = _text(stream) if has_body else "#1"
    if not re.fullmatch("[0-7]", count):
        return None
    body = [token for part in (before, r"\left", left, inner, r"\right", right, after) for token in tokens_of(part)]
    shifted = {f"#{number}": Token(f"#{number + 2}") for number in range(1, 8)}
    return Macro(tuple(shifted.get(token.text, token) for token in body), (_STAR, _OPTION, *[Parameter()] * int(count)))
