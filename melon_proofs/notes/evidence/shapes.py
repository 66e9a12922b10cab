"""Shapes that do not conform."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.editor import Editor
from melon_proofs.notes.evidence.edits import described, likeliest
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_MOST_EDITS = 16


def in_declared_shapes(step: Step, scope: Scope) -> Iterator[Reason]:
    """A clash that a transpose or a swap of factors mends. For any other, a declaration is likelier out of date."""
    sides = step.left.syntax, step.right.syntax
    arrays = {declaration.name.root for declaration in scope.declarations if declaration.shape}
    products = (node for node in s.descend(step.right.syntax) if isinstance(node, s.Run))
    if not any(sum(bool(s.stems(factor) & arrays) for factor in product.items) > 1 for product in products):
        return
    if any(isinstance(node, s.Grid) for node in s.descend(*sides)):
        return  # the sizes of blocks are seldom declared
    scope = replace(scope, definitions=(), conditions=())
    name = name_of(step.left.syntax)
    is_defined_here = name is not None and scope.declaration_of(name, name.family) is None

    def compared(own: Step) -> Step:
        return replace(own, left=own.right) if is_defined_here else own  # whose shape would be a guess

    try:
        readings(compared(step), scope, most=1)
    except NoMeaning as error:
        if isinstance(error, IllShaped) and error.declared:
            editor = Editor(step, scope, on_left=False)
            edits = (edit for edit in editor.edits() if edit.kind in ("transpose", "order"))
            for mended, *_ in editor.made(islice(edits, _MOST_EDITS)):
                if likeliest(compared(mended), scope):
                    yield described(step, mended, Suspects.SHAPES_CLASH).because(error.reason)


def _size(node: Syntax) -> tuple[int, int] | None:
    """Of a matrix that is written out in full. A capital or a bold letter in it may be a block."""
    script = s.scripted(node)
    grid = script.base.body if isinstance(script.base, s.Group) and script.base.opener in "([" else script.base
    if not isinstance(grid, s.Grid) or grid.environment not in ("bmatrix", "pmatrix") or s.DOTS in s.descend(grid):
        return None
    if any(name.is_bold or name.is_capital for name in names_in(grid)) or script.primes:
        return None
    size = len(grid.rows), len(grid.rows[0])
    return (size[1], size[0]) if script.upper in TRANSPOSE_MARKS else size


def in_written_matrices(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """Matrices that are written out must fit where they are multiplied, and have as many rows where they are added."""
    clashes: list[tuple[tuple[int, int], tuple[int, int]]] = []
    for node in s.descend(left, right):
        if isinstance(node, s.Run) and not any(node.signs):
            sizes = pairwise(map(_size, node.items))
            clashes += [(one, other) for one, other in sizes if one and other and one[1] != other[0]]
    terms = [term for side in (left, right) for term in (side.items if isinstance(side, s.Terms) else (side,))]
    leading = [size for term in terms if not any(getattr(term, "signs", ())) and (size := _size(s.factors(term)[0]))]
    clashes += [(one, other) for one, other in pairwise(leading) if one[0] != other[0]]
    for one, other in clashes:
        yield Suspects.MATRICES_CLASH(one=f"{one[0]} × {one[1]}", other=f"{other[0]} × {other[1]}")
