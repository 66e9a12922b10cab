"""Shapes that do not conform."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, pairwise

from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.shapes import shape_of
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.editor import Editor
from melon_proofs.notes.evidence.edits import described, likeliest
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Side, Step, readings
from melon_proofs.reading.scope import Declaration, names_in
from melon_proofs.reading.spaces import space_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_MODEL = s.Letter(r"\Xi")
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


def unlike_declared_shape(step: Step, scope: Scope) -> Iterator[Reason]:
    """A product of declared arrays is said to have a shape that it has not. A row and a column count as alike."""
    product, space = step.left.syntax, space_of(step.right.syntax)
    names = [name for name in names_in(product) if not isinstance(name.stem, s.Word)]
    shapes = [found.shape if (found := scope.declaration_of(name)) else () for name in names]
    is_matrix_product = isinstance(product, s.Run) and not any(product.signs) and not any(applications(product))
    if step.relation != r"\in" or not (space and space.shape and is_matrix_product and all(shapes)):
        return
    sizes = [size for size in space.shape if size != s.Digits("1")]
    if not sizes or not set(sizes) <= {size for shape in shapes for size in shape} or len(sizes) > 2:
        return
    scope = replace(scope, definitions=(), conditions=()).declaring(Declaration(Name(_MODEL), shape=tuple(sizes)))
    models = (_MODEL, s.Script(_MODEL, upper=TRANSPOSE_MARKS[0]))[: 3 - len(sizes)]
    fits = (likeliest(Step(step.left, "=", Side("", model)), scope) for model in models)
    if (alone := likeliest(Step(step.left, "=", step.left), scope)) and not any(fits):
        rows, columns = map(to_latex, shape_of(alone.left))
        yield Suspects.SHAPE_DIFFERS(product=s.spell(product), shape=rf"{rows} \times {columns}")


def lost_transposes(side: Syntax, step: tuple[Syntax, Syntax]) -> Iterator[Reason]:
    """v M v or v v, where the step's transposes show that v is a column and that products are those of matrices."""
    turned = (x for x in s.descend(*step) if isinstance(x, s.Script) and x.upper in TRANSPOSE_MARKS)
    bare = (replace(x, upper=None) if x.lower else x.base for x in turned)
    columns = {x for x in bare if (name := name_of(x)) and name.is_bold and not name.is_capital}
    for run in (node for node in s.descend(side) if isinstance(node, s.Run) and not any(node.signs)):
        arrays = [item for item in run.items if any(name.is_bold for name in names_in(item))]
        is_plain = all(name_of(x) or isinstance(x, s.Script) and name_of(x.base) for x in arrays)
        ends = [arrays[0], arrays[-1]] if is_plain and len(arrays) > 1 else []
        are_vectors = all(x in columns or (name_of(x) and getattr(s.base_of(x), "text", "") == "x") for x in ends)
        are_matrices = all(name.is_capital for name in names_in(*map(s.base_of, arrays[1:-1])))
        if are_vectors and are_matrices and not columns.isdisjoint(ends):
            yield Suspects.TRANSPOSE_LOST(place=s.spell(s.run_of(arrays)), vector=s.spell(arrays[0]))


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
