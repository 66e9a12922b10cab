"""LaTeX to tokens. Layout is dropped, fonts go onto their letters, and each thing gets one spelling."""

import re
import unicodedata
from dataclasses import replace
from typing import Literal

from melon_proofs import limits
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.gaps import gap_at
from melon_proofs.latex.typed import partials_in, respelled
from melon_proofs.latex.words import is_word, spaced_word
from melon_proofs.reasons.parsing import Parsing
from melon_proofs.records import record

Kind = Literal[
    "number", "letter", "command", "word", "symbol", "shorthand"
]  # a shorthand, such as ², is LaTeX to expand


@record
class Token:
    kind: Kind
    text: str
    start: int
    end: int
    style: str = ""  # a letter's font, a bracket's side (left or right), or "prose" for a word that names nothing


_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_CHINESE = r"[\u3400-\u9fff]"
_PIECE = re.compile(rf"\s*(\\[a-zA-Z]+|\\.|\.\.\.+|:=|=:|==|<=|>=|s\.t\.?|{_CHINESE}+|\S)", re.S | re.A)
_NUMBER = re.compile(r"\d{1,3}(?:(?:\{,\}|\\,)\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+", re.A)
_DECIMAL_COMMA = re.compile(r"0\{,\}\d+|\d+\{,\}(?:\d{4,}|\d\d?(?!\d))", re.A)
_BARE_DECIMAL_COMMA = re.compile(r"\d+,\d\d?(?=\s*\\(?:cdot|times)\s*\d)", re.A)
_THREE_DOTS = re.compile(r"\\cdot\s*\\cdot\s*\\cdot(?![a-z])")
_AT_A_POINT = re.compile(r"\s*_\s*\{(?:[^{}=]|\{(?:[^{}]|\{[^{}]*\})*\})*=")
_CELL_STARTS = ("&", "\\\\", r"\begin")
_CELL_END = re.compile(r"\s*(?:&(?!\s*=)|\\\\|\\end)")
_END = re.compile(r"[\s.}]*(?:$|\\end)")
_ANGLES = re.compile(r"<[^<>=,&]{1,60},[^<>=,&]{1,60}>")
_SCRIPT_NEXT = re.compile(r"\s*(?:[\^_]|\\limits)")
_NUMBER_WITH_COMMAS = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?", re.A)
_LETTERS = re.compile(r"[a-zA-Z]+(?:\\_[a-zA-Z]+)*")
_SPACED_METRIC = re.compile(r"(?:[TF] ?[PN](?: ?R)?|F1)(?![a-zA-Z\d])")
_ENVIRONMENT = re.compile(r"\s*\{([a-zA-Z]+)\*?\}(?:\[[tbc]\])?")
_DIMENSION = r"[\d.]+\s*(?:pt|em|ex|mm|cm|in|bp|pc|mu|sp|dd|px)|[\d.]*\s*\\(?:jot|[a-z]*skip(?:amount)?|[a-z]+sep)"
_KERN = re.compile(rf"\s*\{{\s*-?(?:{_DIMENSION})\s*\}}|\s*-?(?:{_DIMENSION})")
_INLINE_CODE = re.compile(r"`(?:r|\{\w+\})\s[^`]*`")  # of R Markdown and Quarto
_COLOURED_TERM = re.compile(r"\{\s*\\color\s*\{[^{}]*\}\s*[-+]")
_OPTION = re.compile(r"\s*\[[^\]]*\]")
_ROW_GAP = re.compile(rf"\*?(?:\[\s*[-+]?(?:{_DIMENSION})(?:\s*(?:plus|minus)[^\]]*)?\s*\])?")
_KNOWN = (
    v.RELATIONS | v.ADDITIVE | v.MULTIPLICATIVE | v.LOGICAL | v.BIG_OPERATORS | v.MARKS | v.TWO_ARGUMENTS | v.ACCENTS
    | v.STRUCTURE | set(v.OPENERS) | set(v.OPENERS.values())
)  # fmt: skip
_NEGATED = {"=": r"\ne", r"\in": r"\notin"}  # the denial of another relation is kept as \not, and not checked
_TAKES_ARGUMENT = v.TWO_ARGUMENTS | v.ACCENTS | {"^", "_", r"\sqrt", r"\underbrace", r"\overbrace"}
_BEFORE_OPERAND = v.RELATIONS | v.ADDITIVE | v.MULTIPLICATIVE | set(v.OPENERS) | {"", ",", "&", "\\\\"}


def tokenize(latex: str) -> list[Token]:
    if len(latex) > limits.FORMULA_CHARACTERS:
        raise Unread(Parsing.FORMULA_TOO_LONG(limit=limits.FORMULA_CHARACTERS), latex, 0)
    return _Scanner(latex).scan()


def is_chinese(text: str) -> bool:
    return re.search(_CHINESE, text) is not None


class _Scanner:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.text = re.sub(r"[\u00a0\u2000-\u200b\u2060-\u2063\u3000]", " ", latex.translate(_FULL_WIDTH))
        self.partials = partials_in(self.text)
        self.at = 0
        self.tokens: list[Token] = []
        self.fonts = [""]  # one for each open brace
        self.next_font: str | None = None
        self.side = ""
        self.brackets = 0
        self.open_mids = 0
        self.grids = 0  # how many matrices are open
        self.angle_end = -1  # the place of the > that closes <x, y>
        self.lefts: list[int] = []  # for each open \left, the number of its token
        self.colour_ends: set[int] = set()  # the places of closing braces that end a colour and group nothing
        self.pending_start: int | None = None  # where the font or size of the next token began

    def scan(self) -> list[Token]:
        while found := _PIECE.match(self.text, self.at):
            self.at = found.end()
            if self.opens_coloured_term(found.start(1)) or self.read_gap(found.start(1)):
                continue
            if found.start(1) not in self.colour_ends and not self.read_typed(found.start(1)):
                self.read(found[1], found.start(1))
        return self.tokens

    def read_gap(self, start: int) -> bool:
        gap = gap_at(self.text, start) if self.text[start] in "\\~.-" else None
        if gap:
            self.at = gap.end
            if gap.parts and not self.brackets and self.last() not in _TAKES_ARGUMENT:
                self.emit("command", r"\quad", start)
        return gap is not None

    def read_typed(self, start: int) -> bool:
        begins_word = not self.text[start - 1 : start].isalpha() and self.next_font is None
        typed = respelled(self.text, start, begins_word and not self.is_in_label(start))
        if typed is None:
            return False
        self.at = typed.end
        try:
            first, *others = _Scanner(typed.latex).scan()
        except Unread as error:
            raise Unread(error.reason, self.latex, start) from None
        if others:
            self.emit("shorthand", typed.latex, start)
        else:
            self.emit(
                first.kind, first.text, start, first.style or (self.take_font() if first.kind == "letter" else "")
            )
        return True

    def is_in_label(self, start: int) -> bool:
        """Whether these are the letters of a subscript, like the p and i of x_{pi}. Those of x_{theta} are not."""
        letters = _LETTERS.match(self.text, start)
        is_short = letters is not None and len(letters[0]) < 3
        return is_short and self.in_subscript()

    def emit(self, kind: Kind, text: str, start: int, style: str = "") -> None:
        start = start if self.pending_start is None else self.pending_start
        self.tokens.append(Token(kind, text, start, self.at, style))
        self.side, self.pending_start = "", None

    def hold(self, start: int) -> None:
        self.pending_start = start if self.pending_start is None else self.pending_start

    def last(self) -> str:
        return self.tokens[-1].text if self.tokens else ""

    def read(self, piece: str, start: int) -> None:
        piece = r"\dots" if piece.startswith("...") else v.SYNONYMS.get(piece, piece)
        piece = r"\partial" if start in self.partials else piece
        if piece in v.END_OF_PROOF and _END.match(self.text, self.at):
            return
        if piece in v.LAYOUT or piece in v.CURRENCIES or (piece == "\\" and self.at == len(self.text)):
            return
        if number := _DECIMAL_COMMA.match(self.text, start) or self.bare_decimal_at(start):
            self.at = number.end()
            self.emit("number", re.sub(r"\D+", ".", number[0]), start)
        elif not self.side and (number := self.number_at(start)):
            self.at = number.end()
            self.emit("number", re.sub(r"[^\d.]", "", number[0]), start, self.take_font())
        elif piece.startswith("s.t"):
            self.emit("word", "s.t.", start, "prose")
        elif piece.isascii() and piece.isalpha():
            self.read_letters(start)
        elif is_chinese(piece):
            self.emit("word", piece, start)
        elif piece in v.GREEK or (piece := _greek(piece)) in v.GREEK:
            self.emit("letter", piece, start, self.take_font())
        elif piece.startswith("\\") and (piece not in _KNOWN or piece == r"\not"):
            self.read_command(piece, start)
        elif piece in _KNOWN:
            self.read_symbol(piece, start)
        elif code := _INLINE_CODE.match(self.text, start):
            self.at = code.end()
            self.emit("command", "`", start)
        else:
            raise Unread(Parsing.UNKNOWN_SYMBOL(symbol=ascii(piece)), self.latex, start)

    def bare_decimal_at(self, start: int) -> re.Match[str] | None:
        r"""As in 0,5 \cdot 4. Outside brackets, no list has such an item."""
        is_outside = not self.brackets and len(self.fonts) == 1 and self.last() not in (",", "^", "_")
        return _BARE_DECIMAL_COMMA.match(self.text, start) if is_outside else None

    def number_at(self, start: int) -> re.Match[str] | None:
        # Inside brackets, 100,200 is two numbers.
        grouped = _NUMBER_WITH_COMMAS.match(self.text, start)
        if grouped and (",0" in grouped[0] or (not self.brackets and len(self.fonts) == 1)):
            return grouped
        return _NUMBER.match(self.text, start)

    def take_font(self) -> str:
        font, self.next_font = self.next_font, None
        if font is not None:
            return font
        return "" if self.last() in ("_", "^") else self.fonts[-1]

    def read_symbol(self, piece: str, start: int) -> None:
        opener = self.lefts.pop() if self.side == "right" and self.lefts else None
        if piece == "|" and opener is not None and self.tokens[opener:][:1] and self.ends_a_value(opener):
            self.tokens[opener], piece = replace(self.tokens[opener], text=r"\left.", style=""), r"\right|"
        elif self.is_stroke(piece):
            self.side, self.pending_start = "", None
            return  # a stroke that draws a row or a column
        elif piece == "<" and self.last() in _BEFORE_OPERAND and (pair := _ANGLES.match(self.text, start)):
            piece, self.angle_end = r"\langle", pair.end() - 1
        elif start == self.angle_end:
            piece = r"\rangle"
        elif piece == "|" and _AT_A_POINT.match(self.text, self.at):
            piece = r"\mid"
        elif piece == "{":
            self.fonts.append(self.take_font())
        elif piece == "}" and len(self.fonts) > 1:
            self.fonts.pop()
        elif piece in v.OPENERS or piece in v.OPENERS.values():
            self.brackets += 1 if piece in v.OPENERS else -1
        elif piece == "\\\\" and (gap := _ROW_GAP.match(self.text, self.at)):
            self.at = gap.end()
        elif self.side and piece in "<>":
            piece = r"\langle" if piece == "<" else r"\rangle"
        elif piece == "=" and self.last() == "!" and self.text[start - 2 : start] == " !":
            piece, start = r"\ne", self.tokens.pop().start
        elif piece in (r"\perp", r"\dots") and self.last() == piece:
            start = self.tokens.pop().start
        elif dots := _THREE_DOTS.match(self.text, start):
            piece, self.at = r"\dots", dots.end()
        elif self.text.startswith("**", start) and self.last() not in ("^", "{", "*"):
            piece, self.at = "^", start + 2
        elif piece in (r"\bigcup", r"\bigcap") and not _SCRIPT_NEXT.match(self.text, self.at):
            piece = piece if self.last() in _BEFORE_OPERAND else piece.replace("big", "")
        elif piece in (r"\cup", r"\cap") and self.last() in _BEFORE_OPERAND and _SCRIPT_NEXT.match(self.text, self.at):
            piece = r"\big" + piece[1:]
        elif piece == r"\mid" and self.last() == piece:
            piece, start = r"\|", self.tokens.pop().start
        elif piece in (r"\mid", "|") and (self.open_mids or (piece != "|" and self.last() in _BEFORE_OPERAND)):
            piece, self.open_mids = "|", int(self.last() in _BEFORE_OPERAND)
        self.emit("command" if piece[1:].isalpha() else "symbol", piece, start, self.side)

    def is_stroke(self, piece: str) -> bool:
        is_alone = self.last().startswith(_CELL_STARTS) and _CELL_END.match(self.text, self.at) is not None
        return self.grids > 0 and piece in ("|", r"\mid", "-") and is_alone

    def ends_a_value(self, opener: int) -> bool:
        r"""Whether this is the bar of \left. f \right|_{x=a}, all in one row."""
        is_in_row = not any(token.text in ("\\\\", "&") for token in self.tokens[opener:])
        return self.tokens[opener].text == "." and is_in_row and _SCRIPT_NEXT.match(self.text, self.at) is not None

    def read_letters(self, start: int) -> None:
        alone = self.next_font is not None or self.last() in ("_", "^", r"\frac") or self.last() in v.ACCENTS
        font = self.take_font()
        if not alone and not font and (word := self.word_at(start)):
            self.at = start + len(word)
            self.emit_word(word.replace(" ", ""), start)
        else:
            self.emit("letter", self.text[start], start, font)

    def word_at(self, start: int) -> str | None:
        begins_run = not self.tokens or self.tokens[-1].end != start or self.tokens[-1].kind != "letter"
        begins_run = begins_run or (len(self.tokens) > 1 and self.tokens[-2].text in ("_", "^"))
        letters = _LETTERS.match(self.text, start)
        run = letters[0] if letters else ""
        if begins_run and (metric := _SPACED_METRIC.match(self.text, start)):
            return metric[0]
        if begins_run and (spaced := spaced_word(self.text, start)):
            return spaced
        if begins_run and is_word(run):
            return run
        return next((word for word in v.INNER_WORDS if run.startswith(word) and not self.in_subscript()), None)

    def in_subscript(self) -> bool:
        recent = [token.text for token in self.tokens[-3:] if token.kind != "letter"]
        return recent[-2:] == ["_", "{"] and self.last() != "}"

    def emit_word(self, word: str, start: int) -> None:
        if word in ("max", "min") and self.last() == "arg":
            word, start = "arg" + word, self.tokens.pop().start
        if word == "mod":
            self.emit("command", r"\bmod", start)
            return
        self.emit("word", word, start, "prose" if word.lower() in v.PROSE_WORDS or " " in word else "")

    def read_command(self, command: str, start: int) -> None:
        if command in v.SIZES:
            self.hold(start)
            self.side = {r"\left": "left", r"\right": "right"}.get(command, "")
            self.lefts += [len(self.tokens)] if self.side == "left" else []
        elif command in v.SIDED_BARS:
            self.emit("symbol", v.SIDED_BARS[command][0], start, v.SIDED_BARS[command][1])
        elif command in v.FONTS:
            self.hold(start)
            self.next_font = v.FONTS[command]
        elif command in v.FONT_SWITCHES:
            self.fonts[-1] = v.FONT_SWITCHES[command]
        elif command in v.DROPPED_WITH_ARGUMENT:
            self.raw_argument()
        elif command in (r"\eqno", r"\leqno"):
            self.at = len(self.text)
        elif command == r"\textcolor":
            self.read_colour()
        elif command in v.TEXT or command in v.UPRIGHT:
            self.read_text(command, start)
        elif command[1:] in v.OPERATOR_WORDS:
            self.emit_word(command[1:], start)
        elif command in (r"\R", r"\Re", r"\N", r"\Z", r"\E"):
            self.emit("letter", command[1], start, "bb")
        elif command in (r"\begin", r"\end") and (name := _ENVIRONMENT.match(self.text, self.at)):
            self.at = name.end()
            if command == r"\begin" and name[1] in ("array", "alignat", "alignedat", "subarray"):
                self.raw_argument()
            if name[1].endswith("matrix") or name[1] == "array":
                self.grids += 1 if command == r"\begin" else -1
            self.emit("command", f"{command}{{{name[1]}}}", start)
        elif command == r"\not" and (found := _PIECE.match(self.text, self.at)):
            self.at = found.end()
            self.emit("command", _NEGATED.get(found[1], r"\not"), start)
        elif command in (r"\xrightarrow", r"\xleftarrow", r"\xlongequal"):
            self.at = found.end() if (found := _OPTION.match(self.text, self.at)) else self.at
            self.raw_argument()
            self.emit("command", {r"\xrightarrow": r"\to", r"\xlongequal": "="}.get(command, r"\leftarrow"), start)
        elif command in (r"\hskip", r"\kern", r"\mkern", r"\mskip") and (found := _KERN.match(self.text, self.at)):
            self.at = found.end()
        else:
            raise Unread(Parsing.UNKNOWN_COMMAND(command=command), self.latex, start)

    def read_colour(self) -> None:
        r"""A colour groups nothing: a^2 \textcolor{red}{+ 2ab} is a sum."""
        self.raw_argument()
        opener = _PIECE.match(self.text, self.at)
        if opener and opener[1] == "{" and self.last() not in _TAKES_ARGUMENT:
            self.raw_argument()
            is_whole = _SCRIPT_NEXT.match(self.text, self.at) is not None
            self.colour_ends |= set() if is_whole else {self.at - 1}
            self.at = opener.start(1) if is_whole else opener.end()

    def opens_coloured_term(self, start: int) -> bool:
        r"""Whether this is the brace of loss {\color{red} + a}, which is no argument of the name. It is passed over."""
        is_after_name = bool(self.tokens) and self.tokens[-1].kind == "word" and self.last() not in v.OPERATOR_WORDS
        if not is_after_name or not _COLOURED_TERM.match(self.text, start):
            return False
        self.at = start
        self.raw_argument()
        self.colour_ends.add(self.at - 1)
        self.at = start + 1
        return True

    def raw_argument(self) -> str:
        found = _PIECE.match(self.text, self.at + self.text.startswith("*", self.at))
        if not found:
            raise Unread(Parsing.ARGUMENT_MISSING(), self.latex, len(self.text))
        self.at = found.end()
        if found[1] != "{":
            return found[1]
        depth = 1
        for brace in re.compile(r"\\.|[{}]", re.S).finditer(self.text, self.at):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                self.at = brace.end()
                return self.text[found.end() : brace.start()]
        raise Unread(Parsing.NEVER_CLOSED(bracket="{"), self.latex, found.start(1))

    def read_text(self, command: str, start: int) -> None:
        before = self.at
        content = " ".join(re.sub(r"\\[ ,;:!]|~", " ", self.raw_argument()).split())
        if command in v.UPRIGHT or content.replace(" ", "") in ("s.t.", "argmax", "argmin"):
            content = content.replace(" ", "")
        is_name = re.fullmatch(r"(?:[^\W_]|\\_|[.-])+", content) and not re.fullmatch(r"d[a-z]|[\d.]+", content)
        if not content:
            return
        if len(content) == 1 and content.isascii() and content.isalpha():
            self.emit("letter", content, start, self.take_font())
        elif not is_name and (command in v.UPRIGHT or re.fullmatch(r"(?:[\d.,;%\\€£¥]|\\\$)+|d[a-z]", content)):
            self.at = before + self.text.startswith("*", before)
            self.hold(start)
        else:
            self.next_font = None
            self.emit_word(re.sub(r"\\_|[#\\{}$%&^_]", lambda sign: r"\_" if "_" in sign[0] else "", content), start)


def _greek(character: str) -> str:
    name = unicodedata.name(character, "").replace("LAMDA", "LAMBDA").split() if len(character) == 1 else []
    if name[:1] != ["GREEK"]:
        return character
    return "\\" + (name[-1].capitalize() if "CAPITAL" in name else name[-1].lower())
