"""Expanding macros, without moving anything to another line and without losing where each character came from."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from melon_proofs import limits
from melon_proofs.notes.sources.blocks import block_kind
from melon_proofs.notes.sources.macros.conditionals import CONDITIONALS, Conditionals, opens_conditional
from melon_proofs.notes.sources.macros.definitions import DEFINERS, Definition, Extent, Macro, definitions
from melon_proofs.notes.sources.macros.inclusions import INCLUDERS, Inclusion, inclusions
from melon_proofs.notes.sources.macros.packages import PACKAGES, STANDARD
from melon_proofs.notes.sources.macros.stream import BLANKED, COMMAND, MATH_ENVIRONMENTS, GiveUp, Stream, Token, name_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.sources import Sources

_COMMAND = re.compile(COMMAND)
_COMMAND_OR_GROUP = re.compile(rf"{COMMAND}|[{{}}]|\$\$?")
_DEFINER = re.compile(rf"\\(?:{DEFINERS})")
_UNSEEN_GROUP = (r"\begingroup", r"\endgroup")
_PRIMITIVES = CONDITIONALS | INCLUDERS | {r"\global", *_UNSEEN_GROUP}
_MATH_GROUPS = {r"\[": r"\]", r"\(": r"\)", "$": "$", "$$": "$$"}
_GROUPS = {"{": "}", r"\bgroup": r"\egroup", r"\begingroup": r"\endgroup", **_MATH_GROUPS}
_ENDS_MATH = re.compile(rf"\$\$?|\\[\])]|\\end\{{{MATH_ENVIRONMENTS}\}}")
_PROGRAMMING = re.compile(r"@|\\(?:if(?!f$)|csname|expandafter|futurelet|mathchoice|mathpalette)")
_ENDS_IN_COMMAND = re.compile(r"\\[A-Za-z]+\Z")
_WANTS_ARGUMENT = re.compile(
    r"\\(?:sqrt|hat|bar|tilde|vec|dot|overline|wide(?:hat|tilde)|(?:[cdt]?frac|binom)\s*(?:\{(?:[^{}]|\{[^{}]*\})*\}|\d)?)\s*\Z"
)


class _Origin(NamedTuple):
    offset: int  # in the expansion
    start: int
    end: int
    is_copy: bool


class Expansion:
    """An expanded text, with the macros that were given up on and left as they stand."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._origins: list[_Origin] = []
        self._length = 0
        self._refusals: list[tuple[int, str, Reason]] = []

    @cached_property
    def text(self) -> str:
        return "".join(self._parts)

    def origin(self, offset: int) -> tuple[int, int]:
        """What a character was in the source: itself, or the use of the macro that made it."""
        found = self._origins[bisect_right(self._origins, offset, key=lambda origin: origin.offset) - 1]
        start = found.start + offset - found.offset
        return (start, start + 1) if found.is_copy else (found.start, found.end)

    def refusal(self, start: int = 0, end: int | None = None) -> tuple[int, str, Reason] | None:
        """The offset and the name of the first macro in a stretch that was given up on, and why."""
        index = bisect_left(self._refusals, start, key=lambda refusal: refusal[0])
        return next((found for found in self._refusals[index : index + 1] if end is None or found[0] < end), None)

    def recent(self) -> str:
        return "".join(part[-200:] for part in self._parts[-40:])[-200:]

    def add(self, text: str, start: int, end: int, refusal: Reason | None = None) -> None:
        if not text:
            return
        if self._parts and text[0].isalpha() and _ENDS_IN_COMMAND.search(self._parts[-1][-40:]):
            self.add(" ", start, start)  # it must not run into the name of a command
        if refusal:
            self._refusals.append((self._length, text, refusal))
        self._origins.append(_Origin(self._length, start, end, end - start == len(text)))
        self._parts.append(text)
        self._length += len(text)


class Macros:
    """The macros of one note. Expanding a text also learns the definitions in it.

    In TeX a definition ends with its group, and `grouped` is set. In MathJax it never does.
    """

    def __init__(self, grouped: bool = False, table: dict[str, Macro] | None = None) -> None:
        self._table = dict(_table_of(STANDARD) if table is None else table)
        self._pattern = _COMMAND_OR_GROUP if grouped else _COMMAND
        self._groups: list[tuple[str, dict[str, Macro | None]]] = []  # each closer, with what it restores
        self._is_global = False
        self._conditionals = Conditionals(self._table.get, self._is_in_math)
        self._endless: dict[str, Reason] = {}
        self._allowance = limits.NOTE_MACRO_TOKENS

    def copy(self, grouped: bool) -> "Macros":
        return Macros(grouped, self._table)

    def expand(self, text: str) -> Expansion:
        if not any(map(self._is_active, map(name_of, set(_COMMAND.findall(text))))):  # as in most formulas
            unchanged = Expansion()
            unchanged.add(text, 0, len(text))
            return unchanged
        (expansion,) = (piece for piece in self.pieces(text, cut=False) if isinstance(piece, Expansion))
        return expansion

    def pieces(self, text: str, cut: bool = True) -> Iterator[Expansion | Inclusion]:
        """The expanded text, cut at each inclusion. It is lazy, so the caller can bring in that file's macros."""
        stream, out, copied = Stream(text), Expansion(), 0
        while found := self._pattern.search(text, stream.position):
            name, stream.position = name_of(found[0]), found.end()
            if not self._is_active(name):
                self._pass(name, text.startswith("{", found.end()))
                continue
            out.add(text[copied : found.start()], copied, found.start())
            made = self._use(name, found.start(), stream, out.recent())
            if isinstance(made, Reason):
                stream.position = found.end()
                out.add(found[0], *found.span(), refusal=made)
                made = []
            # Line breaks of definitions, of unused arguments and of dead branches are made up for.
            lost = text.count("\n", found.start(), stream.position)
            for piece in made:
                if isinstance(piece, Token):
                    out.add(piece.text, piece.start, piece.end)
                    lost -= piece.text == "\n"
                elif cut:
                    yield out
                    yield piece
                    out = Expansion()
            copied = stream.position
            out.add(f"{BLANKED}\n" * lost + BLANKED * (lost > 0), copied, copied)
        out.add(text[copied:], copied, len(text))
        yield out

    def learn(self, text: str, start: int) -> int:
        """Reads the definition at `start`, and returns where it ends."""
        stream, found = Stream(text), _COMMAND.match(text, start)
        assert found
        return found.end() if isinstance(self._use(found[0], start, stream, ""), Reason) else stream.position

    def _is_active(self, name: str) -> bool:
        return name in self._table or name in _PRIMITIVES or len(name) > 3 and bool(_DEFINER.fullmatch(name))

    def _use(self, name: str, start: int, stream: Stream, before: str) -> list[Token | Inclusion] | Reason:
        """Expands one command of the text, and all that it leads to."""
        granted = min(limits.MACRO_TOKENS, self._allowance)
        if not granted:
            return Sources.MACROS_PAST_LIMIT(macro=name, limit=limits.NOTE_MACRO_TOKENS)
        if name in self._endless:
            return self._endless[name]
        stream.macro, stream.position, stream.allowance = name, start, granted
        try:
            return self._drain(stream, before)
        except GiveUp as error:
            if stream.allowance < 0 and stream.position - start < granted // 100:
                self._endless[name] = error.reason
            stream.pending = []
            return error.reason
        finally:
            self._allowance -= granted - max(stream.allowance, 0)

    def _drain(self, stream: Stream, before: str) -> list[Token | Inclusion]:
        made: list[Token | Inclusion] = []
        while True:
            token = stream.take()
            name = token.text
            if name in self._table and not token.final:
                body = self._table[name].applied(token, stream)
                recent = before + "".join(piece.text for piece in made[-40:] if isinstance(piece, Token))
                if _WANTS_ARGUMENT.search(recent[-200:]):
                    body = [token._replace(text="{"), *body, token._replace(text="}", end=stream.reach)]
                stream.put_back(body)
            elif name in CONDITIONALS:
                made += self._conditionals.run(token, stream)
            elif name in INCLUDERS:
                asked = inclusions(name, token.start, stream)
                made += asked
                for package in (each.name for each in asked if each.package_suffix and each.name in PACKAGES):
                    self._table.update(_table_of(PACKAGES[package]))
            elif name == r"\global":
                self._is_global = True
            elif _DEFINER.fullmatch(name):
                self._define(list(definitions(name, stream, self._table.get)))
            else:
                self._pass(name, bool(stream.pending) and stream.pending[-1].text == "{")
                made += [] if name in _UNSEEN_GROUP else [token]
            if not stream.pending:
                return made

    def _pass(self, name: str, braced: bool) -> None:
        """Notes the group or the conditional that a token opens or closes."""
        if opens_conditional(name, braced):
            self._conditionals.open_unsettled()
        elif self._pattern is _COMMAND:
            return
        elif self._groups and name == self._groups[-1][0]:
            for restored, macro in self._groups.pop()[1].items():
                self._set(restored, macro)
        elif name in _GROUPS and not (name == "$$" and self._groups and self._groups[-1][0] == "$"):  # as in $a$$b$
            self._groups.append((_GROUPS[name], {}))
        elif name.startswith(r"\begin{"):
            self._groups.append((name.replace("begin", "end", 1), {}))

    def _is_in_math(self) -> bool:
        """Outside TeX only formulas are expanded."""
        return self._pattern is _COMMAND or any(_ENDS_MATH.fullmatch(end) for end, _ in self._groups[-limits.NESTING :])

    def _define(self, found: list[Definition]) -> None:
        is_global, self._is_global = self._is_global, False
        is_read = all(each.macro and _COMMAND.fullmatch(each.name) and self._is_plain(each.macro) for each in found[:2])
        for each in found:
            if each.extent is Extent.IF_NEW and each.name in self._table:
                continue
            if is_global or each.extent is not Extent.GROUP:
                for _, restored in self._groups[-limits.NESTING :]:
                    restored.pop(each.name, None)
            elif self._groups:
                self._groups[-1][1].setdefault(each.name, self._table.get(each.name))
            self._set(each.name, _framed(each.name, each.macro) if is_read and each.macro else None)

    def _is_plain(self, macro: Macro) -> bool:
        """Whether a body is free of programming that is not followed. Other macros stay as they are written."""
        names = [token.text for token in macro.body]
        return names[:1] == [r"\let"] or all(self._is_active(name) or not _PROGRAMMING.search(name) for name in names)

    def _set(self, name: str, macro: Macro | None) -> None:
        self._endless.clear()
        if macro:
            self._table[name] = macro
        else:
            self._table.pop(name, None)


def _framed(name: str, macro: Macro) -> Macro:
    """An environment is a group. One such as `solution` also keeps its name, which tells what it holds."""
    if not name.endswith("}") or any(each.closer.startswith(r"\end") for each in macro.parameters):
        return macro
    opens = name.startswith(r"\begin")
    edge = Token(name, final=True) if block_kind(name.partition("{")[2][:-1]) else Token(_UNSEEN_GROUP[not opens])
    return Macro((edge, *macro.body) if opens else (*macro.body, edge), macro.parameters)


@cache
def _table_of(package: str) -> dict[str, Macro]:
    macros = Macros(table={})
    macros.expand(package)
    return macros._table
