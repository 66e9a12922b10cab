"""Which rows of a display go on with the row above, and where a statement ends."""

import re
from collections.abc import Sequence

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.brackets import Item, Nest
from melon_proofs.latex.parser import split
from melon_proofs.latex.tokens import Token, is_chinese

ROW = "\\\\"
GOES_ON = "goes on"  # the style of a row break in an environment that is meant for one equation
SPACING = ("&", r"\quad")
JOINING = v.ADDITIVE | v.MULTIPLICATIVE | v.LOGICAL | v.RELATIONS
BREAKS = (",", ";", ".", r"\Rightarrow", r"\forall", r"\exists")
CONDITION_WORDS = frozenset(
    ("s.t.", "s.t", "subject to", "such that", "where", "for", "for all", "with", "if", "when", "as", "given")
)
_FUNCTIONS = frozenset("PpqfghEHI")
_OPENS_REMARK = re.compile(
    "(?:by|since|because|using|from|see|let|where) |令|由于|因为|根据|利用|用到|其中|这里|假设|公式|关系|代入|详?见|将",
    re.I,
)


def joined_rows(items: list[Item]) -> list[Item]:
    """The items with a row break only where a new statement starts."""
    rows = [(row_break, row) for row_break, row in split(items, (ROW,)) if _content(row)]
    joined: list[Item] = []
    head: list[Item] = []  # the first row of the statement at hand
    relates = False
    for number, (row_break, row) in enumerate(rows):
        content = _content(row)
        last = next((item.text for item in reversed(joined) if item.text not in SPACING), None)
        first = content[0].text
        following = _content(rows[number + 1][1])[0].text if number + 1 < len(rows) else ""
        # A row that starts with a minus sign and holds a relation is an equation of its own, unless it is indented.
        own_equation = first == "-" and row[0].text not in SPACING and _relates(content)
        if last is not None and ((first in JOINING and not own_equation) or last in JOINING - {"*"}):
            if first in v.RELATIONS:
                _drop_remark(joined)
            elif last not in JOINING:
                _drop_last_column(joined, len(rows[number - 1][1]))
            joined += content[1:] if first == last else row
        elif last not in (None, *BREAKS) and _is_factor(content) and _goes_on(row_break, row, head, relates, following):
            _drop_last_column(joined, len(rows[number - 1][1]))
            while joined and joined[-1].text in SPACING:
                joined.pop()
            joined += row[row.index(content[0]) :]
        else:
            joined += [row_break, *row] if row_break and joined else row
            head, relates = row, False
        relates |= _relates(content)
    return joined


def _content(row: list[Item]) -> list[Item]:
    return [item for item in row if item.text not in SPACING]


def _relates(items: Sequence[Item]) -> bool:
    return len(split(items, v.RELATIONS)) > 1


def _goes_on(row_break: Item | None, row: list[Item], head: list[Item], relates: bool, following: str) -> bool:
    """Whether a row without a leading operator is the rest of a product."""
    content, opening = _content(row), _content(head)[0]
    is_indented = _indentation(row) > _indentation(head)
    is_one_equation = isinstance(row_break, Token) and row_break.style == GOES_ON
    if not relates:  # the left side is not yet over, unless it is a heading or an objective
        is_begun = isinstance(opening, Nest) or opening.kind != "word" and opening.text != r"\dots"
        return is_begun and (is_indented or is_one_equation or following in v.RELATIONS and not _relates(content))
    if _relates(content):
        signs = {sign.text for sign, _ in split(content, v.RELATIONS) if sign}
        is_bracket = isinstance(content[0], Nest) and content[0].opener != "|"  # |A| = 1 starts anew
        return is_indented and is_bracket and signs == {"="}
    # Alone it would say nothing, unless it starts a chain that the next row goes on with.
    return is_indented or following not in JOINING


def _indentation(row: list[Item]) -> int:
    return next(at for at, item in enumerate(row) if item.text not in SPACING)


def _is_factor(content: list[Item]) -> bool:
    """Whether a row starts as mathematics does, and not as a remark, a condition or the number of an equation."""
    start = split(content, v.RELATIONS)[0][1]
    if not start or start[0].text in (r"\dots", "&") or any(item.text in BREAKS for item in start):
        return False
    inside = list(start[0].items) if isinstance(start[0], Nest) and len(start) == 1 else []
    if _relates(inside) or len(inside) == 1 and isinstance(inside[0], Token) and inside[0].kind != "letter":
        return False
    words = [(item, after) for items in (start, inside) for item, after in zip(items, [*items[1:], None], strict=False)]
    return not any(_is_remark(item, after) for item, after in words)


def _is_remark(item: Item, after: Item | None) -> bool:
    if not isinstance(item, Token) or item.kind != "word" or item.text in v.OPERATOR_WORDS | v.METRICS:
        return False
    return item.style == "prose" or is_chinese(item.text) or after is None or after.text not in ("( )", "[ ]", "_", "^")


def without_remark(side: list[Item]) -> list[Item]:
    """Without the words in brackets at its end, unless they are the argument of a function, as in P(rain)."""
    last = side[-1] if len(side) > 1 and side[-2].text not in JOINING | {"^", "_"} else None
    inside = last.items if isinstance(last, Nest) and last.opener == "(" else ()
    words = [x for x in inside if isinstance(x, Token) and x.kind == "word" and (x.style or is_chinese(x.text))]
    if isinstance(last, Token) and last.kind == "word" and last.text[0] + last.text[-1] == "()":
        return side[:-1]
    if not words:
        return side
    at = len(side) - 2
    while at > 1 and side[at - 1].text in ("^", "_"):
        at -= 2
    head = side[at]
    may_be_applied = isinstance(head, Token) and head.kind in ("letter", "word") and head.text != "const"
    is_power = side[-3:-2] and side[-3].text == "^" and head.text not in _FUNCTIONS
    is_remark = not may_be_applied or is_power or (inside[0] is words[0] and _OPENS_REMARK.match(words[0].text))
    return side[:-1] if is_remark else side


def _drop_remark(items: list[Item]) -> None:
    """Drop what stands after the end of a row's formula, such as (5) or a reason, where the chain goes on."""
    del items[_end_of_side(items, 0) :]


def _drop_last_column(items: list[Item], row_length: int) -> None:
    """The same where a side goes on. Then only a column of its own is surely a remark."""
    end = _end_of_side(items, max(len(items) - row_length, 0))
    if end < len(items) and items[end].text == "&":
        del items[end:]


def _end_of_side(items: list[Item], earliest: int) -> int:
    backwards = range(len(items) - 1, earliest - 1, -1)
    start = next((at + 1 for at in backwards if items[at].text in v.RELATIONS or items[at].text == ROW), earliest)
    return next((at for at in range(start, len(items)) if ends_statement(items, at)), len(items))


def ends_statement(items: Sequence[Item], at: int) -> bool:
    item = items[at]
    if at and items[at - 1].text in ("^", "_"):
        return False
    if item.text == ROW or item.text in BREAKS:
        return True
    is_word = isinstance(item, Token) and item.kind == "word"
    if not is_word and item.text not in SPACING:
        return False
    before = next((items[i].text for i in range(at - 1, -1, -1) if items[i].text not in SPACING), ROW)
    after = next((items[i].text for i in range(at + 1, len(items)) if items[i].text not in SPACING), ROW)
    if not is_word:
        return before not in JOINING | {ROW} and after not in JOINING and not _awaits_body(items, at)
    is_operand = all(text in JOINING or text in (ROW, "^", "_", "( )", *BREAKS) for text in (before, after))
    is_remark = (
        isinstance(item, Token) and (item.style == "prose" or item.text in CONDITION_WORDS) and before not in JOINING
    )
    return is_remark or (is_chinese(item.text) and not is_operand)


def _awaits_body(items: Sequence[Item], at: int) -> bool:
    r"""Whether the items before end in an operator such as \min_w, whose body comes after the gap."""
    while at > 0 and items[at - 1].text in SPACING:
        at -= 1
    while at > 1 and items[at - 2].text in ("_", "^"):
        at -= 2
    return at > 0 and (items[at - 1].text in v.OPERATOR_WORDS or items[at - 1].text in v.BIG_OPERATORS)
