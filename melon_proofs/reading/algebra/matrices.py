"""What brackets and bars do to vectors and matrices."""

from collections.abc import Sequence

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, TWO, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic, sets
from melon_proofs.reading.algebra.grids import from_cells, from_listing
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names.indices import split_slots
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons.parts import Part
from melon_proofs.reasons.reading import Reading

_LOGARITHMS = (s.Word("ln"), s.Word("log"))
_OTHERWISE = ("otherwise", "else", "否则", "其他", "其它")


def piecewise(cx: Context, rows: Sequence[Sequence[Syntax]]) -> Expr:
    cases = [[cell for cell in row if cell != s.NOTHING] for row in rows]
    cases = [list(s.listed(case[0])) if len(case) == 1 else case for case in cases]
    if any(len(case) != 2 for case in cases):
        raise NoMeaning(Reading.CASE_INCOMPLETE())
    values = arithmetic.aligned(cx, [cx.read(value) for value, _ in cases])
    last = cases[-1][1]
    has_default = isinstance(last, s.Word) and last.text.lower().strip(".") in _OTHERWISE
    branches = tuple(
        (cx.condition(case[1]), value)
        for case, value in zip(cases[: -1 if has_default else None], values, strict=False)
    )
    if not branches:
        raise NoMeaning(Reading.CASES_WITHOUT_CONDITION())
    return t.Piecewise(branches, values[-1] if has_default else None)


def bars(cx: Context, body: Syntax) -> Expr:
    """The size of a set, the determinant of a matrix, or an absolute value."""
    if sets.is_set(cx, body):
        return sets.size(cx, body)
    if isinstance(body, s.Grid):
        return determinant(cx, from_cells(cx, body.rows))
    name = name_of(body, any_upper=True)
    if name and not cx.scope.declaration_of(name) and not name.is_bold and name.spelled not in cx.bindings:
        is_defined = any(definition.name == name for definition in cx.scope.definitions)
        is_number = is_defined or _stands_outside_bars(cx, body)
        if name.font == "cal" or (name.stem.text in habits.SETS_IN_BARS and not is_number):
            label, indices = split_slots(cx, name)
            cx.attempt.set_sizes.add(f"|{label}|")
            return cx.counting(t.Variable(f"|{label}|", indices))
    value = cx.read(body)
    is_identity = name is not None and name.root == "I" and s.stems(*name.slots) & (habits.DIMENSIONS | habits.SIZES)
    is_covariance = name is not None and (name.stem.text == r"\Sigma" or is_identity)
    is_matrix = s.stems(body) & habits.MATRICES and _sizes_in_exponents(cx)
    if is_scalar(value) and (is_covariance or (is_matrix and cx.convention("bars", ("", "")))):
        arithmetic.promote(cx, value)
    if is_scalar(value):
        return t.Function("abs", (value,))
    if ONE not in cx.shape(value):
        return determinant(cx, value)
    cx.doubt(Reading.SINGLE_BARS_ON_VECTOR())
    return _norm(cx, value, None, squared=False)


def _stands_outside_bars(cx: Context, node: Syntax) -> bool:
    """Whether the letter is also used as a number. A set may be an argument, or have a label above it."""
    nodes = list(s.descend(*cx.survey.formulas))
    operands = [part for outer in nodes if isinstance(outer, s.Terms | s.Run | s.Command) for part in s.parts(outer)]
    is_squared = s.Script(node, upper=s.Digits("2")) in (*operands, *cx.survey.sides)
    return node in (*operands, *cx.survey.sides) or is_squared


def determinant(cx: Context, matrix: Expr) -> Expr:
    if is_scalar(matrix):
        arithmetic.promote(cx, matrix)
        return matrix
    arithmetic.square(cx, matrix, Part.DETERMINANT())
    if isinstance(matrix, t.Multiply) and all(isinstance(x, t.Variable) for x in (matrix.left, matrix.right)):
        rows, inner = cx.shape(matrix.left)
        is_free = ONE not in (rows, inner) and rows != inner and cx.sizes.is_open(inner)
        # Notes leave it unsaid. A statement that is handed over whole is about all shapes that fit.
        is_loose = cx.dialect.loose_shapes
        if is_free and (cx.convention("square factors", ("", "")) if is_loose else cx.choose("square factors")):
            cx.sizes.unify(rows, inner)  # it is listed with their shapes
    letters = _sizes_in_exponents(cx)
    if cx.sizes.is_open(size := cx.shape(matrix)[0]) and len(letters) == 1 and cx.convention("size", ("", "")):
        cx.sizes.unify(size, cx.counting(cx.read(s.Letter(letters[0]))))  # it is listed with the matrix's shape
    return t.Function("det", (matrix,))


def _sizes_in_exponents(cx: Context) -> list[str]:
    r"""The n of (2\pi)^{n/2} and of n \ln 2\pi, which is usually the size of a determinant beside it."""
    letters = set().union(*map(_exponent_letters, cx.survey.sides))
    return sorted(letters & habits.DIMENSIONS - cx.bindings.keys())


@s.remembered
def _exponent_letters(side: Syntax) -> frozenset[str]:
    scripts = (node for node in s.descend(side) if isinstance(node, s.Script))
    exponents = [node.upper for node in scripts if node.upper and not is_binder(node)]
    for items in map(s.factors, s.descend(side)):
        at = next((at for at, item in enumerate(items) if item in _LOGARITHMS), 0)
        exponents += items[:at] if s.stems(*items[at + 1 :]) == {r"\pi"} else ()
    return frozenset(s.stems(*exponents))


def norm(cx: Context, body: Syntax, kind: Syntax | None, squared: bool) -> Expr:
    value = cx.read(body)
    if is_scalar(value):
        arithmetic.promote(cx, value)
    return _norm(cx, value, kind, squared)


def _norm(cx: Context, value: Expr, kind: Syntax | None, squared: bool) -> Expr:
    kind = _usual_kind(kind)
    label = "" if kind is None else s.spell(kind)
    is_matrix = ONE not in cx.shape(value)
    if label in ("", "2", "F"):
        if is_matrix and label != "F":
            if any(_usual_kind(s.scripted(x).lower) == s.Letter("F") for x in _norms_in(cx)):
                raise NoMeaning(Reading.MATRIX_NORM_UNCLEAR())  # an author who writes both means two norms
            cx.assume(r"\|A\| = \|A\|_F")
            cx.doubt(Reading.MATRIX_NORM_UNCLEAR())
        squares = arithmetic.over_entries(cx, value, "sum", lambda x: t.Power(x, TWO))
        meaning = squares if squared else t.Function("root", (squares, TWO))
    elif not is_matrix and kind is not None and _is_weight(kind):
        column = value if cx.shape(value)[1] == ONE else t.Transpose(value)
        squares = arithmetic.product(cx, [t.Transpose(column), cx.read(kind), column])
        meaning = squares if squared else t.Function("root", (squares, TWO))
        cx.assume(r"\|x\|_A^2 = x^{\top} A x")
    else:
        is_order = isinstance(kind, s.Digits) or label in habits.NORM_ORDERS or kind == s.Sign(r"\infty")
        if is_matrix or kind is None or not is_order:
            raise NoMeaning(Reading.UNKNOWN_NORM(label=label))
        meaning = _p_norm(cx, value, kind)
        meaning = t.Power(meaning, TWO) if squared else meaning
    return t.Notation(r"\|#\|" + (f"_{{{label}}}" if label else "") + "^{2}" * squared, (value,), meaning)


def _norms_in(cx: Context) -> list[Syntax]:
    return [node for node in s.descend(*cx.survey.sides) if getattr(s.base_of(node), "opener", "") == r"\|"]


def _usual_kind(kind: Syntax | None) -> Syntax | None:
    r"""2 for \ell_2 and L^2, and F for the other marks of Frobenius."""
    match kind:
        case s.Script(s.Letter(r"\ell" | "l" | "L"), lower, upper) if (lower is None) != (upper is None):
            return lower or upper
        case s.Terms((s.Sign(r"\infty") as infinity,), ("+",)):
            return infinity
        case s.Letter("F") | s.Word("Fro" | "fro" | "Frob"):
            return s.Letter("F")
    return kind


def _is_weight(kind: Syntax) -> bool:
    base = s.base_of(kind)
    return isinstance(base, s.Letter) and Name(base).is_capital and base.font in ("", "bold")


def _p_norm(cx: Context, value: Expr, kind: Syntax) -> Expr:
    if kind == s.Digits("0"):
        return arithmetic.over_entries(cx, value, "sum", lambda x: t.Indicator(t.Compare(x, r"\ne", t.ZERO)))
    if kind in (s.Digits("1"), s.Sign(r"\infty")):
        operation = "sum" if kind == s.Digits("1") else "max"
        return arithmetic.over_entries(cx, value, operation, lambda x: t.Function("abs", (x,)))
    order = cx.read(kind)
    if isinstance(order, t.Variable) and order.name not in s.stems(*cx.survey.conditions):
        cx.require(t.Compare(order, r"\ge", ONE))
        cx.assume(rf"{order.name} \ge 1")
    total = arithmetic.over_entries(cx, value, "sum", lambda x: t.Power(t.Function("abs", (x,)), order))
    return t.Power(total, t.Divide(ONE, order))


def inner_product(cx: Context, listing: Syntax) -> Expr:
    if len(s.listed(listing)) != 2:
        raise NoMeaning(Reading.ANGLE_BRACKETS_NEED_VECTORS())
    first, second = (cx.read(item) for item in s.listed(listing))
    if is_scalar(first):
        arithmetic.promote(cx, first)
    first, second = arithmetic.aligned(cx, [first, second])
    meaning: Expr = (
        t.Multiply(first, t.Transpose(second)) if cx.shape(first)[0] == ONE else t.Multiply(t.Transpose(first), second)
    )
    if not is_scalar(meaning):
        meaning = t.Function("trace", (meaning,))
    return t.Notation(r"\langle #, # \rangle", (first, second), meaning)


def hadamard(cx: Context, operands: list[Expr]) -> Expr:
    if all(map(is_scalar, operands)):
        arithmetic.promote(cx, operands[0])
    operands = arithmetic.aligned(cx, operands)
    meaning = arithmetic.elementwise(cx, operands, lambda *entries: arithmetic.product(cx, entries))
    return t.Notation("(" + r" \odot ".join(["(#)"] * len(operands)) + ")", tuple(operands), meaning)


def kronecker(cx: Context, left: Expr, right: Expr) -> Expr:
    for operand in (left, right):
        if is_scalar(operand):
            arithmetic.promote(cx, operand)
    outer, inner = cx.shape(left), cx.shape(right)

    def entry(*places: Expr) -> Expr:
        blocks = [t.Function("ceiling", (t.Divide(place, size),)) for place, size in zip(places, inner, strict=True)]
        offsets = (t.Multiply(t.subtract(block, ONE), size) for block, size in zip(blocks, inner, strict=True))
        return t.Multiply(t.Entry(left, *blocks), t.Entry(right, *map(t.subtract, places, offsets)))

    rows, columns = (b if a == ONE else a if b == ONE else t.Multiply(a, b) for a, b in zip(outer, inner, strict=True))
    if ONE in outer + inner:
        cx.doubt(Reading.TENSOR_MAY_BE_OUTER())
    return t.Notation(r"((#) \otimes (#))", (left, right), arithmetic.table(cx, (rows, columns), entry))


def diagonal(cx: Context, argument: Syntax) -> Expr:
    vector = from_listing(cx, argument) if isinstance(argument, s.Listing) else cx.read(argument)
    if is_scalar(vector):
        arithmetic.promote(cx, vector)
    if is_scalar(vector) or ONE not in cx.shape(vector):
        raise NoMeaning(Reading.DIAG_NEEDS_VECTOR())
    column = vector if cx.shape(vector)[1] == ONE else t.Transpose(vector)
    size = shape_of(column)[0]
    meaning = arithmetic.table(
        cx,
        (size, size),
        lambda row, other: t.Multiply(t.Indicator(t.Compare(row, "=", other)), t.Entry(column, row, ONE)),
    )
    return t.Notation(r"\mathrm{diag}(#)", (column,), meaning)


def constant_array(cx: Context, digits: s.Digits, size: Syntax | None) -> Expr | None:
    """A bold 1 or 0, with the size in its subscript if it has one."""
    value = t.number(int(digits.text))
    if size is None:
        shape: t.Shape = (cx.sizes.fresh(digits.text), ONE)
        if value == t.ZERO:
            return value
        counts = sorted(name.spelled for name in cx.survey.bare if name.spelled in habits.SAMPLE_SIZES)
        if counts and cx.convention("ones", ("", rf"{s.spell(digits)} \in \mathbb{{R}}^{{{counts[0]}}}")):
            shape = (cx.counting(cx.read(s.Letter(counts[0]))), ONE)
        return t.Notation(s.spell(digits), (), arithmetic.table(cx, shape, lambda *_: value))
    size_letters = {*habits.ARRAY_SIZES, *cx.survey.counters} - cx.bindings.keys()
    is_size = isinstance(size, s.Run) or (constant(size) or 0) > 1 or s.spell(size) in size_letters
    if not is_size:
        return None
    sizes = [
        cx.counting(cx.read(item)) for item in (size.items if isinstance(size, s.Run) and size.signs[1] else [size])
    ]
    meaning = arithmetic.table(cx, (sizes[0], sizes[1] if len(sizes) > 1 else ONE), lambda *_: value)
    return t.Notation(s.spell(s.Script(digits, size)), (), meaning)
