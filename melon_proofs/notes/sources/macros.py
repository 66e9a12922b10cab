"""The author's macros: read where they are defined, and expanded without moving anything to another line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from melon_proofs import limits
from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

DEFINERS = (
    r"(?:re)?newcommand|providecommand|DeclareRobustCommand|DeclareMathOperator|DeclarePairedDelimiter"
    r"|(?:re)?newenvironment|[gex]?def|let"
)
REFUSED = "\0"  # an expansion holds the reason between two of these, in place of a macro that it gave up on

_TOKEN = re.compile(r"\\(?:begin|end)\{[A-Za-z]+\*?\}|\\[A-Za-z]+|\\[^\n]|#[1-9#]|.", re.DOTALL)
_COMMAND = re.compile(r"\\(?:begin|end)\{[A-Za-z]+\*?\}|\\[A-Za-z]+|\\[^\n]")
_DEFINER = re.compile(rf"\\(?:{DEFINERS})")
_INCLUDERS = {r"\input", r"\include", r"\subfile", r"\usepackage", r"\RequirePackage", r"\documentclass"}
_PROGRAMMING = re.compile(r"@|\\(?:if(?!f\b)|csname|expandafter|futurelet|mathchoice|mathpalette)")
_OPENS_MATH = re.compile(r"\$|\\\[|\\begin\{(?:equation|align|eqnarray|gather|multline|displaymath)")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_WANTS_ARGUMENT = re.compile(
    r"\\(?:sqrt|hat|bar|tilde|vec|dot|overline|wide(?:hat|tilde)|(?:[cdt]?frac|binom)\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\d)?)\s*\Z"
)


@dataclass(frozen=True)
class Inclusion:
    """A command that asks for another file."""

    command: str
    name: str
    braced: bool


@dataclass(frozen=True)
class _Macro:
    body: tuple[str, ...]
    arguments: int = 0
    default: tuple[str, ...] | None = None  # of the first argument, which is then optional
    starred: bool = False


class _Builtin(str):
    """A command with the meaning that it had before the author redefined it, as `\\let` keeps it."""


class _GiveUp(Exception):
    pass


class _Tokens:
    """The tokens of a text, with those that expansions have put back in front of it."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0
        self.pending: list[str] = []
        self.allowance = 0

    def take(self) -> str:
        self.allowance -= 1
        if self.allowance < 0:
            raise _GiveUp(f"expands without end, or to more than {limits.MACRO_TOKENS:,} tokens")
        if self.pending:
            return self.pending.pop()
        found = _TOKEN.match(self.text, self.position)
        if not found:
            return ""
        self.position = found.end()
        return found[0]

    def put_back(self, tokens: list[str]) -> None:
        self.pending += reversed(tokens)

    def accept(self, wanted: str) -> bool:
        position, from_text = self.position, not self.pending
        token = self.take()
        if token != wanted and from_text:
            self.position = position
        elif token != wanted:
            self.pending.append(token)
        return token == wanted

    def until(self, closer: str) -> list[str]:
        taken: list[str] = []
        depth = 0
        while (token := self.take()) != closer or depth:
            if not token:
                raise _GiveUp(f"lacks a closing {closer}")
            depth += (token == "{") - (token == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[str]:
        """A group or one token, after the line breaks that stood before it."""
        breaks = []
        while (token := self.take()).isspace():
            breaks += [token] if token == "\n" else []
        if token in ("", "}"):
            raise _GiveUp("lacks an argument")
        return breaks + (self.until("}") if token == "{" else [token])

    def optional(self) -> list[str] | None:
        while self.accept(" "):
            pass
        return self.until("]") if self.accept("[") else None


class Macros:
    """The macros of one note. Expanding a text also learns the definitions in it."""

    def __init__(self) -> None:
        self._table = {r"\ensuremath": _Macro(("#1",), 1), r"\xspace": _Macro(())}
        self._endless: dict[str, str] = {}
        self._allowance = limits.NOTE_MACRO_TOKENS

    def expand(self, text: str) -> str:
        return "".join(piece for piece in self.pieces(text) if isinstance(piece, str))

    def pieces(self, text: str) -> Iterator[str | Inclusion]:
        """The expanded text, cut at each inclusion. It is lazy, so the caller can bring in that file's macros."""
        tokens = _Tokens(text)
        out: list[str] = []
        while found := _COMMAND.search(text, tokens.position):
            name = found[0]
            _append(out, text[tokens.position : found.start()])
            if name not in self._table and name not in _INCLUDERS and not _DEFINER.fullmatch(name):
                _append(out, name)
                tokens.position = found.end()
                continue
            tokens.position = found.start()
            made = self._use(name, tokens, "".join(out[-12:])[-200:])
            for piece in made:
                if isinstance(piece, str):
                    _append(out, piece)
                else:
                    yield "".join(out)
                    yield piece
                    out = []
            # Line breaks of definitions, of unused arguments and of refused macros are made up for here.
            kept = sum(piece == "\n" for piece in made)
            _append(out, "\n" * (text.count("\n", found.start(), tokens.position) - kept))
        _append(out, text[tokens.position :])
        yield "".join(out)

    def learn(self, text: str, start: int) -> int:
        """Reads the definition at `start`, and returns where it ends."""
        tokens = _Tokens(text)
        tokens.position = start
        self._use(_TOKEN.findall(text[start : start + 40])[0], tokens, "")
        return tokens.position

    def _use(self, name: str, tokens: _Tokens, before: str) -> list[str | Inclusion]:
        """Expands one command of the text, and all that it leads to."""
        start = tokens.position
        tokens.allowance = granted = min(limits.MACRO_TOKENS, self._allowance)
        reason = self._endless.get(name)
        if not granted:
            reason = f"is past the limit of {limits.NOTE_MACRO_TOKENS:,} tokens of macros in one note"
        try:
            if reason is None:
                return self._drain(tokens, before)
        except _GiveUp as error:
            reason = str(error)
            if tokens.allowance < 0 and tokens.position - start < granted // 100:
                self._endless[name] = reason
        finally:
            self._allowance -= granted - max(tokens.allowance, 0)
        tokens.pending, tokens.position = [], start + len(name)
        return [f"{REFUSED}the macro {name} {reason}{REFUSED}"]

    def _drain(self, tokens: _Tokens, before: str) -> list[str | Inclusion]:
        made: list[str | Inclusion] = []
        while True:
            token = tokens.take()
            if isinstance(token, _Builtin):
                made.append(token)
            elif token in _INCLUDERS:
                made += _inclusions(token, tokens)
            elif _DEFINER.fullmatch(token):
                self._define(token, tokens)
            elif token in self._table:
                body = _substituted(self._table[token], tokens)
                recent = before + "".join(piece for piece in made[-40:] if isinstance(piece, str))
                tokens.put_back(["{", *body, "}"] if _WANTS_ARGUMENT.search(recent[-200:]) else body)
            else:
                made.append(token)
            if not tokens.pending:
                return made

    def _define(self, definer: str, tokens: _Tokens) -> None:
        starred = tokens.accept("*")
        name = "".join(tokens.argument()).strip()
        macro: _Macro | None
        if definer == r"\let":
            while tokens.accept(" ") or tokens.accept("="):
                pass
            other = tokens.take()
            macro = self._table.get(other, _Macro((_Builtin(other.strip()),)))
        elif definer == r"\DeclareMathOperator":
            macro = _Macro((r"\operatorname", *"*" * starred, "{", *_flat(tokens.argument()), "}"))
        elif definer == r"\DeclarePairedDelimiter":
            left, right = _flat(tokens.argument()), _flat(tokens.argument())
            macro = _Macro((r"\left", *left, "#2", r"\right", *right), 2, default=(), starred=True)
        elif definer.endswith("def"):
            parameters = "".join("".join(tokens.until("{")).split())
            body = _flat(tokens.until("}"))
            undelimited = "#1#2#3#4#5#6#7#8#9".startswith(parameters)
            macro = _Macro(body, len(parameters) // 2) if undelimited else None
        else:
            count, default = "".join(tokens.optional() or "0").strip(), tokens.optional()
            body = _flat(tokens.argument())
            counted = re.fullmatch("[0-9]", count)
            macro = _Macro(body, int(count), None if default is None else _flat(default)) if counted else None
        if definer.endswith("environment"):
            closing = _Macro(_flat(tokens.argument()))
            if macro and _OPENS_MATH.search("".join(macro.body)):
                self._table |= {rf"\begin{{{name}}}": macro, rf"\end{{{name}}}": closing}
        elif definer != r"\providecommand" or name not in self._table:
            self._endless.clear()
            self._table.pop(name, None)
            if macro and _COMMAND.fullmatch(name) and not _PROGRAMMING.search(" ".join(macro.body)):
                self._table[name] = macro


def refusal_in(expanded: str) -> Reason | None:
    parts = expanded.split(REFUSED, 2)
    return Sources.MACRO_REFUSED(message=parts[1]) if len(parts) > 1 else None


def _substituted(macro: _Macro, tokens: _Tokens) -> list[str]:
    if macro.starred:
        tokens.accept("*")
    arguments = []
    if macro.default is not None:
        given = tokens.optional()
        arguments.append(list(macro.default) if given is None else given)
    arguments += [tokens.argument() for _ in range(macro.arguments - len(arguments))]
    values = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    body: list[str] = []
    for token in macro.body:
        if token in values:
            body += values[token]
            values[token] = list(_flat(values[token]))  # a second copy must not add lines
        else:
            body.append("#" if token == "##" else token)
        if len(body) > tokens.allowance:
            break  # taking these runs out of allowance
    tokens.allowance -= len(body)
    return body


def _inclusions(command: str, tokens: _Tokens) -> list[Inclusion]:
    tokens.optional()
    if tokens.accept("{"):
        names = "".join(tokens.until("}")).split(",")
        return [Inclusion(command, name.strip().strip('"'), braced=True) for name in names]
    name = ""
    while (token := tokens.take()).strip() and token != "}" and not token.startswith("\\"):
        name += token
    tokens.put_back([token] if token else [])
    return [Inclusion(command, name, braced=False)]


def _flat(tokens: list[str]) -> tuple[str, ...]:
    return tuple(" " if token == "\n" else token for token in tokens)


def _append(out: list[str], text: str) -> None:
    """Adds text, which must not run into the name of a command before it."""
    if text:
        if out and text[0].isalpha() and _ENDS_IN_COMMAND.search(out[-1][-40:]):
            out.append(" ")
        out.append(text)
