"""TeX's tokens, read from a text one at a time. Each knows the stretch of the text that it came from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from melon_proofs import limits
from melon_proofs.reasons import Explained
from melon_proofs.reasons.sources import Sources

BLANKED = "\0"  # stands for each character of a comment, so that offsets stay as they are in the file
COMMAND = r"\\(?:begin|end) *\{[A-Za-z]+\*?\}|\\[A-Za-z@]+|\\[^\n]"
MATH_ENVIRONMENTS = (
    r"(?:equation|x{0,2}alignat|align|flalign|eqnarray|IEEEeqnarray|gather|multline|dmath|dgroup|displaymath|math|empheq"
    r"|aligned|alignedat|gathered|split|(?:d|(?:sub)?num)?cases|d?array|[pbBvV]?matrix)\*?"
)

_TOKEN = re.compile(rf"{COMMAND}|#[1-9#]|\0+|\$\$|.", re.DOTALL)


class Token(NamedTuple):
    text: str
    start: int = 0
    end: int = 0
    final: bool = False  # it keeps the meaning that it had before the author redefined it

    @property
    def is_space(self) -> bool:
        return self.text.isspace() or self.text.startswith(BLANKED)


class GiveUp(Explained):
    """A macro cannot be expanded."""


class Stream:
    """The tokens of a text, with those that expansions have put back in front of it."""

    def __init__(self, text: str) -> None:
        self.text, self.position = text, 0
        self.pending: list[Token] = []
        self.macro = ""  # the command of the text that is being expanded
        self.allowance = 0  # of tokens that it may still take
        self.reach = 0  # the furthest end of the tokens that were taken

    def take(self) -> Token:
        """The next token, which is empty at the end."""
        self.spend(1)
        if self.pending:
            token = self.pending.pop()
        elif found := _TOKEN.match(self.text, self.position):
            token, self.position = Token(name_of(found[0]), *found.span()), found.end()
        else:
            return Token("", self.position, self.position)
        self.reach = max(self.reach, token.end)
        return token

    def spend(self, tokens: int) -> None:
        self.allowance -= tokens
        if self.allowance < 0:
            raise GiveUp(Sources.MACRO_WITHOUT_END(macro=self.macro, limit=limits.MACRO_TOKENS))

    def put_back(self, tokens: Sequence[Token]) -> None:
        self.pending += reversed(tokens)

    def accept(self, wanted: str, past_lines: bool = False) -> bool:
        """Takes the next token that is no space if it is the wanted one, and otherwise takes nothing."""
        position, reach, waiting = self.position, self.reach, len(self.pending)
        taken = [self.take()]
        while taken[-1].is_space and (past_lines or taken[-1].text != "\n"):
            taken.append(self.take())
        if taken[-1].text == wanted:
            return True
        self.position, self.reach = position, reach
        self.put_back(taken[:waiting])
        return False

    def until(self, closer: str, opener: str = "") -> list[Token]:
        """The tokens before the closer. One inside braces, or one that pairs with a further opener, is passed."""
        taken: list[Token] = []
        braces = nested = 0
        while (token := self.take()).text != closer or braces or nested:
            if not token.text:
                raise GiveUp(Sources.MACRO_LACKS_CLOSER(macro=self.macro, closer=closer))
            braces += (token.text == "{") - (token.text == "}")
            if opener not in ("", "{", closer) and not braces:
                nested += (token.text == opener) - (token.text == closer)
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        """A group or one token, after the line breaks that stood before it."""
        breaks = []
        while (token := self.take()).is_space:
            breaks += [token] if token.text == "\n" else []
        if token.text in ("", "}"):
            raise GiveUp(Sources.MACRO_LACKS_ARGUMENT(macro=self.macro))
        return breaks + (self.until("}") if token.text == "{" else [token])

    def word(self) -> str:
        return spelt(self.argument()).strip()

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.accept("[", past_lines=True) else None


def name_of(command: str) -> str:
    r"""The one spelling of `\begin {align}` and `\begin{align}`."""
    return command.replace(" ", "") if command.endswith("}") else command


def spelt(tokens: Iterable[Token]) -> str:
    return "".join(token.text for token in tokens).replace(BLANKED, "")


def on_one_line(tokens: Iterable[Token]) -> tuple[Token, ...]:
    return tuple(token._replace(text=" ") if token.is_space else token for token in tokens)


def tokens_of(text: str) -> tuple[Token, ...]:
    return tuple(Token(piece) for piece in _TOKEN.findall(text))
