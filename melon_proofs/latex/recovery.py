"""A formula that cannot be read whole is read row by row, so that a flaw or the limit on length costs one row."""

import re
from collections.abc import Iterator
from dataclasses import replace

from melon_proofs import limits
from melon_proofs.latex.brackets import Item, Nest, nested
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.rows import JOINING, ROW, SPACING
from melon_proofs.latex.tokens import Token, tokenize
from melon_proofs.latex.vocabulary import RELATIONS
from melon_proofs.reasons.parsing import Parsing

MATRICES = ("matrix", "bmatrix", "pmatrix", "vmatrix", "Vmatrix", "Bmatrix", "smallmatrix")

_MARK = re.compile(
    r"\\begin\s*\{(?:(?P<columns>array|alignat|alignedat)\*?\}(?:\[[tbc]\])?\s*\{[^{}]*\}|(?P<begin>[a-zA-Z]+)\*?\})"
    r"|(?P<end>\\end\s*\{[a-zA-Z]+\*?\})|(?P<row>\\\\)|\\.|[{}]|(?P<equals>(?<![:<>!=^_t])=(?![=:]))",
    re.DOTALL,
)
_NOTHING_SHOWN = re.compile(r"(?:\s|\\(?:label|tag)\{[^{}]*\})*+")
_ENDS_WORDS = re.compile(r"\s*[)\]]\s*=")  # the second formula of $P($red$) = a = b$
_PIECE = re.compile(r"\\[a-zA-Z]+|\\.|:=|[<>]=|\S")
ROW_BREAK = re.compile(r"\\\\\*?(?:\[[^\[\]]*\])?(?=\s*\S)")


def items_by_rows(latex: str) -> tuple[list[Item], dict[int, Unread]] | None:
    """The items, in which letters stand for a flawed row, and the flaws by the starts of those letters."""
    rows = list(rows_of(latex))
    if len(rows) < 2:
        return None
    items: list[Item] = []
    flaws: dict[int, Unread] = {}
    number = 0
    while number < len(rows):
        start, end, is_new = rows[number]
        items += [Token("symbol", ROW, start, start)] * is_new
        try:
            count, found = _read(latex, start, [end for _, end, _ in rows[number : number + limits.ROWS_IN_A_BRACKET]])
        except Unread as error:
            count, found = 1, _outline(latex, start, end)
            flaw = Unread(error.reason, latex, start + error.offset)
            flaws |= {item.start: flaw for item in found if isinstance(item, Token) and item.kind == "letter"}
        items += found
        number += count
    # A flaw that is in no statement with a relation would go untold.
    return (items, flaws) if any(item.text in RELATIONS for item in items) else None


def rows_of(latex: str) -> Iterator[tuple[int, int, bool]]:
    """Where each row starts and ends, and whether it is a new one: a row that is too long is cut at equals signs.

    So is one whose first side is only the end of a bracket.
    """
    start = depth = 0
    equals: list[int] = []
    for found in [*_MARK.finditer(latex), None]:
        name = found and (found["columns"] or found["begin"])
        is_layout = bool(found and name and name not in (*MATRICES, "cases") and not depth)
        is_layout = is_layout and bool(found and _NOTHING_SHOWN.fullmatch(latex, start, found.start()))
        if found is None or is_layout or not depth and (found["row"] or found["end"]):
            end = found.start() if found else len(latex)
            is_cut = end - start > limits.FORMULA_CHARACTERS or (not start and _ENDS_WORDS.match(latex))
            cuts = [start, *(equals if is_cut else ()), end]
            if not _NOTHING_SHOWN.fullmatch(latex, start + 2 * latex.startswith(ROW, start), end):
                yield from ((first, past, first == start) for first, past in zip(cuts, cuts[1:], strict=False))
            # A row keeps its break, which may be followed by a star or a gap.
            start, equals = (end if not found or found["row"] else found.end()), []
        elif found["equals"]:
            equals += [] if depth else [found.start()]
        else:
            depth = max(depth + bool(name or found[0] == "{") - bool(found["end"] or found[0] == "}"), 0)


def _read(latex: str, start: int, ends: list[int]) -> tuple[int, list[Item]]:
    """The items of a row, or of as many rows as a bracket spans, and how many that is."""
    errors: list[Unread] = []
    for count, end in enumerate(ends, 1):
        try:
            return count, [_shifted(item, start) for item in nested(latex[start:end])]
        except Unread as error:
            errors.append(error)
            if error.reason.code is not Parsing.NEVER_CLOSED:
                break
    raise errors[0]


def _shifted(item: Item, by: int) -> Item:
    if isinstance(item, Nest):
        item = replace(item, items=tuple(_shifted(inner, by) for inner in item.items))
    return replace(item, start=item.start + by, end=item.end + by)


def _outline(latex: str, start: int, end: int) -> list[Item]:
    """What ties a flawed row to its neighbours: the operators at its ends, and its first relation."""
    row_break = ROW_BREAK.match(latex, start, end)
    pieces = list(_PIECE.finditer(latex, row_break.end() if row_break else start, end))
    signs = [(piece, _sign(piece[0])) for piece in pieces]
    shown = [(piece, sign) for piece, sign in signs if sign not in SPACING] or signs
    depth, relation = 0, None
    for piece, sign in shown:
        depth += (piece[0] == "{") - (piece[0] == "}")
        relation = relation or (piece if sign in RELATIONS and depth <= 0 else None)
    kept = [shown[0][0], relation, shown[-1][0]]
    outline: list[Item] = [Token("symbol", "&", start, start)] * (signs[0][1] in SPACING)
    position = shown[0][0].start()
    for piece, sign in shown:
        if piece in kept and sign in JOINING:
            outline += [Token("letter", "x", position, piece.start())] * (position < piece.start())
            outline.append(Token("symbol", sign, *piece.span()))
            position = piece.end()
    return outline + [Token("letter", "x", position, end)] * bool(latex[position:end].strip(" \n&"))


def _sign(piece: str) -> str:
    """The one spelling of an operator, a relation or a space."""
    try:
        return "" if piece.isalnum() else next((token.text for token in tokenize(piece)), "&")
    except Unread:
        return ""
