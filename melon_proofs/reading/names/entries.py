"""Subscripts that pick an entry: x_i of the vector x, and a_{ij} of the matrix A, where those are in use."""

from dataclasses import replace
from functools import lru_cache

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import (
    INDEX_LETTERS,
    Name,
    capital_of,
    could_index,
    script_items,
    slice_of,
    with_digits_apart,
)
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import names_in
from melon_proofs.reading.sizes import linear
from melon_proofs.reasons.reading import Reading


def entry_of(cx: Context, name: Name) -> Expr | None:
    declaration = cx.scope.declaration_of(name, name.family)
    if name.family in cx.attempt.guesses.promoted or (declaration and declaration.shape):
        return None
    if slice_of(name.lower) and replace(name, lower=None) in cx.survey.bare:
        return picked(cx, cx.read(replace(name, lower=None).syntax), name.lower)
    for owner, slots in (*_owners(name), *_plain_vector(cx, name)):
        function = cx.bindings[owner.spelled].value if owner.spelled in cx.bindings else None
        if isinstance(function, t.Bound) and isinstance(cx.attempt.spans.get(function), t.Maps) and len(slots) == 1:
            return t.Lookup(function, cx.counting(cx.index(slots[0])))
        if function is None and (not _is_in_use(cx, owner) or _is_made_of(cx, owner, name)):
            continue
        letters = {*INDEX_LETTERS, *cx.survey.counters, *cx.bindings, *habits.FURTHER_INDICES, *_picking(cx)}
        if not all(isinstance(slot, s.Digits) or s.stems(slot) & letters for slot in slots):
            continue
        matrix = cx.read(owner.syntax)
        if is_scalar(matrix) or (ONE in cx.shape(matrix)) != (len(slots) == 1):
            continue
        if name.is_bold and len(slots) == 1 and not cx.choose(("bold entry", name.family), fallback=True):
            continue
        if isinstance(matrix, t.Variable):
            cx.attempt.entry_names[matrix.name] = name.family
            if declaration:
                cx.restrict(matrix.name, declaration.domain)
        if len(slots) == 1:
            _size_from_numbers(cx, name, matrix)
        return _subscripted(cx, matrix, slots)
    return None


def _picking(cx: Context) -> set[str]:
    """The letters that pick an entry of a bracket, like the i and b of [UV]_{ib}."""
    scripts = (node for node in s.descend(*cx.survey.sides) if isinstance(node, s.Script))
    pairs = (script_items(script.lower) for script in scripts if isinstance(script.base, s.Group))
    return s.stems(*(slot for pair in pairs if len(pair) == 2 for slot in pair))


@lru_cache(maxsize=4096)
def _owners(name: Name) -> list[tuple[Name, tuple[Syntax, ...]]]:
    """What the name could be an entry of, with the subscripts that would pick it."""
    slots = script_items(with_digits_apart(name).lower)
    if not isinstance(name.stem, s.Letter) or len(slots) not in (1, 2) or not all(map(could_index, slots)):
        return []
    text = name.stem.text
    fonts = [name.font] if name.is_bold else ["bold", "arrow", ""]
    stems = [replace(name.stem, text=x, font=font) for x in (text, capital_of(text))[: len(slots)] for font in fonts]
    owners = [(replace(name, stem=stem, lower=None), slots) for stem in stems]
    if len(slots) == 2 and not name.is_bold:  # x_{ij} is also entry j of the vector x_i
        owners.append((replace(name, stem=replace(name.stem, font="bold"), lower=slots[0]), slots[1:]))
    return owners


def _plain_vector(cx: Context, name: Name) -> list[tuple[Name, tuple[Syntax, ...]]]:
    """The x_i of x_{ij}, where that is known to be a vector although it is not bold."""
    slots = script_items(with_digits_apart(name).lower)
    if len(slots) != 2 or name.is_bold or not all(map(could_index, slots)):
        return []
    owner = replace(name, lower=slots[0])
    declaration = cx.scope.declaration_of(owner, owner.family)
    is_promoted = not cx.attempt.guesses.promoted.isdisjoint((owner.family, owner.spelled))
    return [(owner, slots[1:])] if (len(declaration.shape) == 1 if declaration else is_promoted) else []


def _is_in_use(cx: Context, owner: Name) -> bool:
    if owner in cx.survey.names:
        return owner in cx.survey.bare
    if owner.slots and any(other.family == owner.family for other in cx.survey.names):
        return True
    # In notes, a vector that the step does not mention may be long out of date.
    is_defined = any(d.name == owner and d.arguments is None for d in cx.scope.definitions)
    return not cx.dialect.gathered_facts and (
        is_defined or any(d.name == owner and d.shape for d in cx.scope.declarations)
    )


def _is_made_of(cx: Context, owner: Name, name: Name) -> bool:
    """Whether the owner is defined by its entries, as in x = (x_1; ...; x_n)."""
    own = [definition for definition in cx.scope.definitions if definition.name.family == owner.family]
    used = names_in(*(definition.body for definition in own))
    return any(d in cx.expanding for d in own) or any(x.stem.text == name.stem.text and x.lower for x in used)


def picked(cx: Context, matrix: Expr, lower: Syntax | None) -> Expr:
    """The entry, row or column that a subscript names."""
    if is_scalar(matrix):
        arithmetic.promote(cx, matrix)
    if (sliced := slice_of(lower)) is None:
        return _subscripted(cx, matrix, script_items(lower))
    if ONE in cx.shape(matrix) or not could_index(sliced[1]):
        raise NoMeaning(Reading.NO_SUCH_ENTRY())
    meaning, place = line(cx, matrix, *sliced)
    shown = t.Notation("#_{:,#}" if sliced[0] else "#_{#,:}", (matrix, place), meaning)
    is_turned = not sliced[0] and cx.convention("row slice", ("", r"\text{a row of a matrix is written as a column}"))
    return t.Transpose(shown) if is_turned else shown


def line(cx: Context, matrix: Expr, axis: int, slot: Syntax) -> tuple[Expr, Expr]:
    """A row (axis 0) or a column of the matrix, and its index."""
    rows, columns = shape_of(matrix)
    place = _index_along(cx, slot, (rows, columns)[axis])
    if axis:
        return arithmetic.table(cx, (rows, ONE), lambda row, _: t.Entry(matrix, row, place)), place
    return arithmetic.table(cx, (ONE, columns), lambda _, column: t.Entry(matrix, place, column)), place


def _index_along(cx: Context, slot: Syntax, size: Expr) -> Expr:
    index = cx.counting(cx.index(slot), least=None)
    span = cx.attempt.spans.get(index) if isinstance(index, t.Bound) else None
    if isinstance(span, t.Range) and span.low == ONE:
        form = linear(span.high)
        if isinstance(span.high, t.Variable | t.Number):
            cx.sizes.unify(size, span.high)
        elif form and cx.sizes.is_open(cx.sizes.resolved(size)) and not any(isinstance(x, t.Bound) for x in form):
            cx.sizes.unify(size, span.high)
            cx.require(t.Compare(ONE, r"\le", span.high))
    return index


def _size_from_numbers(cx: Context, name: Name, vector: Expr) -> None:
    """Where x_1 and x_2 are all the entries that are written, x may well have just those. Its shape is listed."""
    slots = {other.slots[0] for other in cx.survey.names if other.stem == name.stem and len(other.slots) == 1}
    size = next(size for size in cx.shape(vector) if size != ONE)
    are_all = len(slots) > 1 and slots == {s.Digits(str(at + 1)) for at in range(len(slots))}
    if are_all and cx.sizes.is_open(size) and cx.convention("numbered entries", ("", "")):
        cx.sizes.unify(size, t.number(len(slots)))


def _subscripted(cx: Context, matrix: Expr, slots: tuple[Syntax, ...]) -> Expr:
    if len(slots) == 1 and isinstance(slots[0], s.Digits) and len(slots[0].text) == 2 and ONE not in cx.shape(matrix):
        slots = tuple(map(s.Digits, slots[0].text))
    sizes = [size for size in shape_of(matrix) if size != ONE]
    if len(sizes) != len(slots) or not all(map(could_index, slots)):
        raise NoMeaning(Reading.NO_SUCH_ENTRY())
    indices = [_index_along(cx, slot, size) for slot, size in zip(slots, sizes, strict=True)]
    if len(indices) == 1:
        indices.insert(1 if shape_of(matrix)[1] == ONE else 0, ONE)
    return t.Entry(matrix, *indices)
