"""Matrices that are written out: in entries or in blocks, with dots or with blanks."""

from collections.abc import Sequence

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic, dots
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.reading import Reading

Rows = Sequence[Sequence[Syntax]]


def from_cells(cx: Context, rows: Rows) -> Expr:
    if (entries := _diagonal_with_dots(rows)) is not None:
        return cx.read(s.run_of([s.Word("diag"), s.Group("(", ")", entries)]))
    rows = _without_blank_lines(rows)
    if len(rows) == 1:
        return _line(cx, rows[0], as_column=False)
    if not any(s.DOTS in row for row in rows) and len(set(map(len, rows))) == 1:
        cells = [[t.ZERO if cell == s.NOTHING else cx.read(cell) for cell in row] for row in rows]
        return _joined(cx, [_joined(cx, list(row), as_column=False) for row in _as_blocks(cx, cells)], as_column=True)
    are_dots = [set(row) <= {s.DOTS, s.NOTHING} for row in rows]
    lines = [None if is_dots else _line(cx, row, False) for row, is_dots in zip(rows, are_dots, strict=True)]
    return _joined(cx, lines, as_column=True)


def _without_blank_lines(rows: Rows) -> Rows:
    """A row or a column of blanks held only the strokes that draw a vector."""
    kept = [row for row in rows if set(row) != {s.NOTHING}] or rows
    used = {at for row in kept for at, cell in enumerate(row) if cell != s.NOTHING}
    return [[cell for at, cell in enumerate(row) if at in used] or row for row in kept]


def _as_blocks(cx: Context, cells: list[list[Expr]]) -> list[list[Expr]]:
    """Blocks of a row have one height, and those of a column one width. A 0 takes its size from them."""
    if all(is_scalar(cell) for row in cells for cell in row):
        return cells
    heights = [_common_size(cx, row, 0) for row in cells]
    widths = [_common_size(cx, column, 1) for column in zip(*cells, strict=True)]
    return [
        [
            t.Notation("0", (), arithmetic.table(cx, (height, width), lambda *_: t.ZERO)) if cell == t.ZERO else cell
            for cell, width in zip(row, widths, strict=True)
        ]
        for row, height in zip(cells, heights, strict=True)
    ]


def _common_size(cx: Context, line: Sequence[Expr], axis: int) -> Expr:
    blocks = [cell for cell in line if cell != t.ZERO]
    size = next((own for block in blocks if (own := cx.shape(block)[axis]) != t.ONE), t.ONE)
    for block in blocks:
        if is_scalar(block) and size != t.ONE:
            arithmetic.promote(cx, block)
        arithmetic.match_sizes(cx, size, shape_of(block)[axis], Reading.BLOCKS_MISFIT)
    return size


def _diagonal_with_dots(rows: Rows) -> s.Listing | None:
    """The diagonal of a square grid that has dots on it, and only zeros, blanks and dots off it."""
    if len(rows) < 3 or any(not at < len(row) <= len(rows) for at, row in enumerate(rows)):
        return None
    entries = tuple(row[at] for at, row in enumerate(rows))
    others = {cell for at, row in enumerate(rows) for column, cell in enumerate(row) if column != at}
    is_diagonal = s.DOTS in entries and others <= {s.DOTS, s.NOTHING, s.Digits("0")}
    return s.Listing(entries, ("", *[","] * (len(rows) - 1))) if is_diagonal else None


def from_listing(cx: Context, listing: s.Listing, is_transposed: bool = False) -> Expr:
    """(a; b) is a column. (a, b) is a row, unless only a column fits and its author has not transposed it."""
    separators = set(listing.signs[1:])
    if separators not in ({","}, {";"}):
        raise NoMeaning(Reading.LIST_WITHOUT_VALUE(text=s.spell(listing)))
    cx.attempt.has_tuple |= separators == {","} and not cx.dialect.loose_shapes
    as_column = separators == {";"} or (not is_transposed and bool(cx.choose("a tuple is a column", fallback=True)))
    return _line(cx, listing.items, as_column)


def _line(cx: Context, cells: Sequence[Syntax], as_column: bool) -> Expr:
    return _joined(cx, [None if cell == s.DOTS else cx.read(cell) for cell in cells], as_column)


def _joined(cx: Context, cells: list[Expr | None], as_column: bool) -> Expr:
    present = [cell for cell in cells if cell is not None]
    if None in cells:
        first, second, *more = dots.stretches(present, dots.gaps_in([cell is None for cell in cells]))
        if more:
            raise NoMeaning(Reading.DOTS_IN_SEVERAL_PLACES())
        present = dots.lined_up(cx, first, second, as_column)
    if len(present) == 1:
        return present[0]
    across = 1 if as_column else 0
    for cell in present[1:]:
        mine, theirs = shape_of(present[0])[across], shape_of(cell)[across]
        arithmetic.match_sizes(cx, mine, theirs, lambda: Reading.BLOCKS_MISFIT())
    if not as_column:
        return t.Matrix((tuple(present),))
    rows = [cell.rows[0] for cell in present if isinstance(cell, t.Matrix) and len(cell.rows) == 1]
    if len(rows) == len(present) and all(is_scalar(entry) for row in rows for entry in row):
        return t.Matrix(tuple(rows))
    return t.Matrix(tuple((cell,) for cell in present))
