"""LaTeX as one line of Unicode mathematics, for a terminal. Any text gives a result, and no result is active."""

import re
import unicodedata
from collections import deque
from dataclasses import dataclass
from typing import Literal

from melon_proofs import limits
from melon_proofs.report import math_text_symbols as symbols

_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|\s+|.", re.DOTALL)
_INLINE_MATH = re.compile(r"\$([^$]+)\$")
_ONE_OPERAND = re.compile(r"[\d.]+|[TF][PN]|.!|\|[^|]+\|")
_Kind = Literal["atom", "word", "sign", "relation", "comma", "open", "close", "fraction", "space"]


def inert(text: str) -> str:
    """The text on one line, with a visible stand-in for each character that could steer a terminal."""
    return "".join(" " if c in "\t\n\r" else "\ufffd" if _steers(c) else c for c in text)


def prose_text(text: str) -> str:
    """A sentence with `$...$` in it."""
    return inert(_INLINE_MATH.sub(lambda found: math_text(found[1]), text))


def math_text(latex: str) -> str:
    reader = _Reader(latex)
    pieces = reader.pieces()
    while reader.tokens:  # after a stray closing brace
        pieces += reader.pieces()
    return inert(_joined(pieces))


def _steers(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")


@dataclass(frozen=True)
class _Piece:
    text: str
    kind: _Kind = "atom"


class _Reader:
    def __init__(self, latex: str) -> None:
        self.tokens = deque(_TOKEN.findall(latex))
        self.depth = 0
        self.environments: list[str] = []

    def pieces(self, until: str = "}") -> list[_Piece]:
        found: list[_Piece] = []
        while self.tokens and (token := self.tokens.popleft()) != until:
            if token in ("^", "_"):
                base = found.pop() if found else _Piece("")
                found.append(_scripted(base, token, self.argument()))
            elif token == "{":
                group = self.nested(token)
                found += [_Piece(_enclosed(group))] if self.tokens and self.tokens[0] == "^" else group
            else:
                found += self.nested(token)
        return found

    def argument(self) -> list[_Piece]:
        self._skip_spaces()
        return self.nested(self.tokens.popleft()) if self.tokens else []

    def nested(self, token: str) -> list[_Piece]:
        if self.depth > limits.NESTING:
            return [_Piece(token)]
        self.depth += 1
        pieces = self._starting_with(token)
        self.depth -= 1
        return pieces

    def _starting_with(self, token: str) -> list[_Piece]:
        name = token[1:] if token.startswith("\\") and len(token) > 1 else None
        if token == "{":
            return self.pieces()
        if token in ("&", "\\\\"):
            return [self._separator(token)]
        if token == "~":
            return [_Piece(" ", "space")]
        if token.isspace() or name in symbols.LAYOUT:
            if name in ("left", "right") and self.tokens and self.tokens[0] == ".":
                self.tokens.popleft()
            return []
        return self._command(name) if name else [_symbol(token)]

    def _command(self, name: str) -> list[_Piece]:
        match name:
            case "frac" | "dfrac" | "tfrac" | "cfrac":
                return [_fraction(self.argument(), self.argument())]
            case "binom" | "dbinom" | "tbinom":
                return [_Piece(f"C({_joined(self.argument())}, {_joined(self.argument())})")]
            case "sqrt":
                degree = ""
                if self.tokens and self.tokens[0] == "[":
                    degree = _scripted(_Piece(""), "^", self._bracketed()).text
                radicand = _enclosed(self.argument())
                has_power = radicand[-1:] in symbols.SUPERSCRIPTS.values()
                return [_Piece(f"{degree}√({radicand})" if has_power else f"{degree}√{radicand}")]
            case "text" | "textrm" | "textit" | "textbf" | "mbox":
                return [_Piece(self._words())]
            case "operatorname" | "mathop":
                return [_Piece(_joined(self.argument()), "word")]
            case "tag" | "label" | "color" | "textcolor":
                self._words()
                return []
            case "begin" | "end":
                return self._environment(name, self._words())
            case "colon":
                return [_Piece(":", "comma")]
            case "not":
                return [_Piece(unicodedata.normalize("NFC", _joined(self.argument()) + "\u0338"), "relation")]
            case _ if name in symbols.ACCENTS:
                return [_Piece(_enclosed(self.argument()) + symbols.ACCENTS[name])]
            case _ if name in symbols.FONTS:
                return [_Piece(symbols.styled(piece.text, name), piece.kind) for piece in self.argument()]
            case _ if name in symbols.WORDS:
                return [_Piece(symbols.WORDS[name], "word")]
            case "quad" | "qquad" | " " | ";" | "," | ":":
                return [_Piece(" ", "space")]
        known = symbols.character(name)
        return [_symbol(known) if known else _Piece("\\" + name, "word")]

    def _environment(self, edge: str, name: str) -> list[_Piece]:
        opening, closing = symbols.ENVIRONMENTS.get(name, ("", ""))
        if edge == "end":
            del self.environments[-1:]
            return [_Piece(closing, "close")] if closing else []
        self.environments.append(name)
        if name == "array":
            self._words()
        return [_Piece(opening, "open")] if opening else []

    def _separator(self, token: str) -> _Piece:
        if self.environments and self.environments[-1] in symbols.ENVIRONMENTS:
            return _Piece("," if token == "&" else ";", "comma")
        return _Piece(" ", "space")

    def _bracketed(self) -> list[_Piece]:
        self.tokens.popleft()
        return self.pieces(until="]")

    def _words(self) -> str:
        """A braced argument, as it is written."""
        self._skip_spaces()
        words: list[str] = []
        open_braces = 0
        while self.tokens:
            token = self.tokens.popleft()
            open_braces += {"{": 1, "}": -1}.get(token, 0)
            if token not in ("{", "}"):
                words.append(token[1:] if len(token) == 2 and token[0] == "\\" else token)
            if open_braces <= 0:
                break
        return "".join(words)

    def _skip_spaces(self) -> None:
        while self.tokens and self.tokens[0].isspace():
            self.tokens.popleft()


def _symbol(text: str) -> _Piece:
    text = symbols.CHARACTERS.get(text, text)
    kinds: dict[_Kind, str] = {
        "sign": "+−±∓×·÷∗⊙⊗∘∪∩∖∧∨",
        "relation": "=<>≤≥≠≈≡∝∼≃≻≽⪰≺⪯∈∉⊂⊆⊃⊇→←⇒⇔↦≜≫≪∣⊥",
        "comma": ",;",
        "open": "([{⟨⌊⌈",
        "close": ")]}⟩⌋⌉",
    }
    return _Piece(text, next((kind for kind, members in kinds.items() if text in members), "atom"))


def _fraction(top: list[_Piece], bottom: list[_Piece]) -> _Piece:
    above, below = _joined(top), _joined(bottom)
    outer = _outermost(top)
    has_terms = any(piece.kind == "sign" and piece.text != "·" for piece in outer[1:])
    if has_terms or any(piece.kind in ("word", "fraction") for piece in outer):
        above = f"({above})"
    differential = above[:1] in ("d", "∂") and below[:1] == above[:1] and len(bottom) == 2
    return _Piece(f"{above}/{below if differential else _enclosed(bottom)}", "fraction")


def _outermost(pieces: list[_Piece]) -> list[_Piece]:
    """The pieces outside brackets. A bracketed run counts as its last piece."""
    found, depth = [], 0
    for piece in pieces:
        depth += {"open": 1, "close": -1}.get(piece.kind, 0)
        if depth <= 0:
            found.append(piece)
    return found


def _enclosed(pieces: list[_Piece]) -> str:
    """As one operand."""
    text = _joined(pieces)
    single = len(_outermost(pieces)) <= 1 and not (len(pieces) == 1 and pieces[0].kind == "fraction")
    return text if single or _ONE_OPERAND.fullmatch(text) else f"({text})"


def _scripted(base: _Piece, mark: str, script: list[_Piece]) -> _Piece:
    compact = _joined(script).replace(" ", "")
    small = symbols.SUPERSCRIPTS if mark == "^" else symbols.SUBSCRIPTS
    if base.kind == "word" and mark == "_" and base.text == "lim":
        return _Piece(f"lim({compact})", "word")
    text = f"({base.text})" if base.kind == "fraction" else base.text
    if all(character in small for character in compact):
        text += "".join(small[character] for character in compact)
    else:
        text += mark + (f"({_joined(script)})" if len(script) == 1 and len(compact) > 1 else _enclosed(script))
    return _Piece(text, "atom" if base.kind == "fraction" else base.kind)


def _joined(pieces: list[_Piece]) -> str:
    parts = []
    edge = _Piece("", "open")
    for before, piece, after in zip([edge, *pieces], pieces, [*pieces[1:], _Piece("", "close")], strict=False):
        parts.append(_spaced(before, piece, after))
    return re.sub(" +", " ", "".join(parts)).strip()


def _spaced(before: _Piece, piece: _Piece, after: _Piece) -> str:
    follows_operand = before.kind in ("atom", "close", "fraction")
    match piece.kind:
        case "relation":
            return piece.text + " " if before.text == ":" else f" {piece.text} "
        case "atom" if piece.text == ":" and after.text == "=":
            return " :"
        case "sign" if follows_operand and piece.text != "·":
            return f" {piece.text} "
        case "comma":
            return piece.text + " "
        case "word":
            called = after.kind == "open" and piece.text.isalpha() and piece.text.isascii()
            return " " * follows_operand + piece.text + " " * (not called and after.kind != "close")
        case "fraction" if before.kind == "word" and before.text[:1].isalpha() and before.text[:3] != "lim":
            return f"({piece.text})"
        case "fraction" if follows_operand or after.kind in ("atom", "open", "word", "fraction", "space"):
            return f"({piece.text})"
        case "atom" if re.search(r"[\^_]\w$", piece.text) and after.kind == "atom":
            return piece.text + " "
        case "atom" if piece.text.startswith("√") and after.kind in ("atom", "open"):
            return piece.text + "·"
    return piece.text
