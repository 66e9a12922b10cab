"""The branches that TeX takes. A test that cannot be settled from the text leaves both branches in."""

import operator
import re
from collections.abc import Callable

from melon_proofs.notes.sources.macros.definitions import NO_VALUE, TRUE, Lookup, Macro
from melon_proofs.notes.sources.macros.stream import COMMAND, Stream, Token, spelt

_TESTS = {rf"\if{name}" for name in ("true", "false", "mmode", "defined", "x", "num", "")}
_ARGUMENT_TESTS: dict[str, Callable[[str], bool]] = {
    r"\IfBoolean": lambda text: text == TRUE.text,
    r"\IfNoValue": lambda text: text == NO_VALUE.text,
    r"\IfValue": lambda text: text != NO_VALUE.text,
    r"\IfBlank": lambda text: not text,
    # Ours, for beamer's overlays. Pieces that vanish again may be alternatives, which no slide shows side by side.
    r"\IfToLastSlide": lambda slides: slides == NO_VALUE.text or slides.endswith("-"),
}
_XPARSE = {test + branches for test in _ARGUMENT_TESTS for branches in ("TF", "T", "F")}
_CHOICES = {r"\@ifstar", r"\@ifnextchar", r"\@ifundefined", r"\ifdef", r"\ifundef", r"\ifthenelse", r"\iftoggle"}
CONDITIONALS = _TESTS | _XPARSE | _CHOICES | {r"\else", r"\fi", r"\unless", r"\settoggle"}

_BRANCH_EDGE = re.compile(rf"\\newif\s*\\if[A-Za-z@]+|(?:{COMMAND})(?: *\{{)?")
_COMPARISONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}


def opens_conditional(command: str, braced: bool) -> bool:
    r"""Whether a `\fi` belongs to it. The tests of packages, such as `\ifthenelse`, take arguments in braces."""
    return command in _TESTS or command.startswith(r"\if") and command != r"\iff" and not braced


class Conditionals:
    """The conditionals that are open, and the toggles that are set."""

    def __init__(self, lookup: Lookup, is_in_math: Callable[[], bool]) -> None:
        self._lookup, self._is_in_math = lookup, is_in_math
        self._open: list[bool] = []  # whether each was settled
        self._toggles: dict[str, bool] = {}

    def open_unsettled(self) -> None:
        self._open.append(False)

    def run(self, token: Token, stream: Stream) -> list[Token]:
        """Leaves the live branch next in the stream. What it cannot settle it returns, to stay in the text."""
        name = token.text
        if name in (r"\else", r"\fi"):
            is_settled = self._open[-1] if self._open else False
            if name == r"\fi" or is_settled:
                del self._open[-1:]
            if name == r"\else" and is_settled:
                _skip_branch(stream)
            return [] if is_settled else [token]
        if name == r"\settoggle":
            toggle = stream.word()
            self._toggles[toggle] = stream.word().lower() == "true"
            return []
        if name in _XPARSE or name in _CHOICES:
            return self._choose(token, stream)
        negated = name == r"\unless"
        test = stream.word() if negated else name
        holds = self._holds(test if test in _TESTS else self._value(test), stream)
        if holds is None or holds != negated or _skip_branch(stream) == r"\else":
            self._open.append(holds is not None)
        return [token] if holds is None else []

    def _holds(self, test: str, stream: Stream) -> bool | None:
        if test in (r"\iftrue", r"\iffalse"):
            return test == r"\iftrue"
        if test == r"\ifmmode":
            return self._is_in_math()
        if test == r"\ifdefined":
            return self._lookup(stream.word()) is not None
        if test == r"\ifx":
            first, second = stream.word(), stream.word()
            if first == second or self._lookup(first) and self._lookup(second):
                return self._value(first) == self._value(second)
            other = first if "undefined" in second else second if "undefined" in first else None
            return None if other is None else self._lookup(other) is None
        if test == r"\if":  # `\if0` is a common way to comment out
            first, second = self._value(stream.take().text.strip() or stream.word()), self._value(stream.take().text)
            return first == second if len(first) == 1 and len(second) <= 1 else False if first == "0" else None
        if test == r"\ifnum":
            return _compared(self._comparison(stream))
        return None

    def _comparison(self, stream: Stream) -> str:
        text = ""
        while re.fullmatch(r"[\d <=>-]+", piece := self._value((token := stream.take()).text) or token.text):
            text += piece
            if re.search(r"[<=>] *-?\d+ $", text):
                return text
        stream.put_back([token] if token.text else [])
        return text

    def _choose(self, token: Token, stream: Stream) -> list[Token]:
        name = token.text
        holds: bool | None
        if name in _XPARSE:
            holds = _ARGUMENT_TESTS[name.rstrip("TF")](stream.word())
            yes = stream.argument() if name.endswith(("T", "TF")) else []
            no = stream.argument() if name.endswith("F") else []
        else:
            subject = "*" if name == r"\@ifstar" else stream.word()
            yes, no = stream.argument(), stream.argument()
            holds = self._answer(name, subject, stream)
        if holds is None:
            stream.put_back([token._replace(text=" "), *yes, token._replace(text=" "), *no])
            return [token]
        stream.put_back(yes if holds else no)
        return []

    def _answer(self, name: str, subject: str, stream: Stream) -> bool | None:
        if name in (r"\@ifstar", r"\@ifnextchar"):
            is_next = stream.accept(subject)
            stream.put_back([Token(subject, stream.reach - 1, stream.reach)] * (is_next and name != r"\@ifstar"))
            return is_next
        if name in (r"\@ifundefined", r"\ifdef", r"\ifundef"):
            return (self._lookup("\\" + subject.lstrip("\\")) is None) != (name == r"\ifdef")
        if name == r"\iftoggle":
            switch = self._lookup(rf"\if{subject}")
            return (
                spelt(switch.body) == r"\iftrue"
                if switch and subject not in self._toggles
                else self._toggles.get(subject)
            )
        if found := re.fullmatch(r"(\\(?:not|NOT)\s*)?\\boolean\{(\w+)\}", subject):
            value = self._answer(r"\iftoggle", found[2], stream)
            return None if value is None else value != bool(found[1])
        if found := re.fullmatch(r"\\(?:equal\{([^{}]*)\}|isempty)\{([^{}]*)\}", subject):
            return self._value(found[1] or "") == self._value(found[2])
        return _compared(subject)

    def _value(self, text: str) -> str:
        macro: Macro | None = self._lookup(text)
        return (spelt(macro.body) if macro else text).strip()


def _compared(text: str) -> bool | None:
    found = re.fullmatch(r"\s*(-?\d{1,9})\s*([<=>])\s*(-?\d{1,9})\s*", text)
    return bool(_COMPARISONS[found[2]](int(found[1]), int(found[3]))) if found else None


def _skip_branch(stream: Stream) -> str:
    r"""Passes the dead branch, and returns the `\else` or `\fi` that ends it."""
    depth = 0
    while True:
        if stream.pending:
            command = stream.take().text
            braced = bool(stream.pending) and stream.pending[-1].text == "{"
        elif found := _BRANCH_EDGE.search(stream.text, stream.position):
            command, braced = found[0].rstrip(" {"), found[0].endswith("{")
            stream.position = found.start() + len(command)
        else:
            stream.position = len(stream.text)
            return r"\fi"
        if depth == 0 and command in (r"\else", r"\fi"):
            return command
        depth += opens_conditional(command, braced) - (command == r"\fi")
