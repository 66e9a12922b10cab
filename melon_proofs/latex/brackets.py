"""Tokens to nests: matching brackets, environments and bars."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TypeAlias

from melon_proofs import limits
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import Token, tokenize
from melon_proofs.reasons.parsing import Parsing

BARS = ("|", r"\|")
_AWAITS_OPERAND = v.RELATIONS | v.ADDITIVE | v.MULTIPLICATIVE | v.LOGICAL | {",", ";", "&", "\\\\"}


@dataclass(frozen=True, slots=True)
class Nest:
    opener: str
    closer: str
    items: tuple[Item, ...]
    start: int
    end: int

    @property
    def text(self) -> str:
        """Equal to no token's text, so that items can be told apart by text alone."""
        return self.opener + " " + self.closer

    @property
    def environment(self) -> str | None:
        return self.opener[7:-1] if self.opener.startswith(r"\begin") else None


Item: TypeAlias = Token | Nest


def nested(latex: str) -> tuple[Item, ...]:
    stack: list[tuple[Token, list[Item]]] = []
    items: list[Item] = []
    for token in tokenize(latex):
        if token.kind == "word":
            items.append(token)
        elif token.text in v.OPENERS or token.text.startswith(r"\begin"):
            if len(stack) >= limits.NESTING:
                raise Unread(Parsing.NESTED_TOO_DEEP(limit=limits.NESTING), latex, token.start)
            stack.append((token, items))
            items = []
        elif token.text == "." and token.style and not (token.style == "right" and _top(stack) == r"\{"):
            continue  # \left. and \right. only balance a bracket that spans rows
        elif token.text in v.OPENERS.values() or token.text.startswith(r"\end") or (token.text == "." and token.style):
            if not stack or not _closes(_top(stack), token.text, items):
                raise Unread(Parsing.CLOSES_NOTHING(bracket=token.text), latex, token.start)
            opener, outer = stack.pop()
            outer.append(Nest(opener.text, token.text, _pair_bars(items, latex), opener.start, token.end))
            items = outer
        else:
            items.append(token)
    if stack:
        raise Unread(Parsing.NEVER_CLOSED(bracket=_top(stack)), latex, stack[-1][0].start)
    return _pair_bars(items, latex)


def _top(stack: list[tuple[Token, list[Item]]]) -> str:
    return stack[-1][0].text if stack else ""


def _closes(opener: str, closer: str, items: list[Item]) -> bool:
    if opener + closer in ("(]", "[)"):
        return any(item.text == "," for item in items)
    return closer in (".", v.OPENERS.get(opener), opener.replace(r"\begin", r"\end"))


def _pair_bars(items: list[Item], latex: str) -> tuple[Item, ...]:
    """Bars that enclose something become nests. A bar without a partner stays, as in P(x|y) and KL(p||q)."""
    if not any(item.text in BARS for item in items):
        return tuple(items)
    items = _join_double_bars(items)
    left = {bar: sum(item.text == bar for item in items) for bar in BARS}
    stack: list[tuple[Token, list[Item]]] = []
    done: list[Item] = []
    for item, after in zip(items, [*items[1:], None], strict=True):
        if isinstance(item, Nest) or item.text not in BARS:
            done.append(item)
            continue
        left[item.text] -= 1
        follows_operand = _ends_operand(done)
        to_close = sum(opener.text == item.text for opener, _ in stack)
        is_unpaired = not left[item.text] or (follows_operand and (left[item.text] - to_close) % 2 == 0)
        if _top(stack) == item.text and item.style != "left" and (follows_operand or not left[item.text]):
            opener, outer = stack.pop()
            outer.append(Nest(item.text, item.text, tuple(done), opener.start, item.end))
            done = outer
        elif item.style == "right" or is_unpaired or (after and after.text == "_"):
            done.append(item)
        elif len(stack) >= limits.NESTING:
            raise Unread(Parsing.NESTED_TOO_DEEP(limit=limits.NESTING), latex, item.start)
        else:
            stack.append((item, done))
            done = []
    if stack:
        raise Unread(Parsing.NEVER_CLOSED(bracket=_top(stack)), latex, stack[-1][0].start)
    return tuple(done)


def _ends_operand(items: list[Item]) -> bool:
    is_script = len(items) > 1 and items[-2].text in ("^", "_")
    return is_script or (bool(items) and items[-1].text not in _AWAITS_OPERAND)


def _join_double_bars(items: list[Item]) -> list[Item]:
    """|| is a norm's bar, except where it ends one absolute value and starts the next, or nests one in another."""
    bars = [at for at, item in enumerate(items) if item.text == "|"]
    places = set(bars)
    second_halves: set[int] = set()
    singles = 0
    for count, at in enumerate(bars):
        if at in second_halves:
            continue
        closes = len(second_halves) % 2 == 1
        later = bars[count + 2 : count + 4]
        has_partner = not later or (len(later) == 2 and later[1] == later[0] + 1)
        if at + 1 in places and not singles and (closes or has_partner):
            second_halves.add(at + 1)
        else:
            singles += -1 if singles and _ends_operand(items[max(at - 2, 0) : at]) else 1
    return [
        replace(item, text=r"\|", end=items[at + 1].end)
        if isinstance(item, Token) and at + 1 in second_halves
        else item
        for at, item in enumerate(items)
        if at not in second_halves
    ]
