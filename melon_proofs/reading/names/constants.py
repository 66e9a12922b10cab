"""Letters with a standard value, unless the problem uses them otherwise: e, pi, I, unit vectors and delta."""

from itertools import pairwise

from melon_proofs.formula import tree as t
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance.randomness import random_letters
from melon_proofs.reading.context import Context
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reasons.reading import Reading


def standard_constant(cx: Context, name: Name) -> Expr | None:
    declared = cx.scope.declaration_of(name)
    is_square_i = name.stem.text == "I" and declared is not None and declared.shape[:1] * 2 == declared.shape != ()
    if (declared and not is_square_i) or name.primes or name.upper or name.stem.accents:
        return None
    if name.spelled == "e" and not _is_varied(cx, name) and not _is_error_vector(cx, name):
        return None if name in random_letters(cx) else t.Constant("e")
    if name.spelled == r"\pi" and not _is_varied(cx, name) and not _is_probability(cx, name):
        return t.Constant("pi")
    if _is_basis_vector(cx, name):
        place = cx.counting(cx.index(name.slots[0]), least=None)
        shape = cx.sizes.named("n_{e}"), t.ONE
        unit = arithmetic.table(cx, shape, lambda row, _: t.Indicator(t.Compare(row, "=", place)))
        if not isinstance(place, t.Bound):
            cx.require(t.And((t.Compare(t.ONE, r"\le", place), t.Compare(place, r"\le", shape[0]))))
        elif isinstance(span := cx.attempt.spans.get(place), t.Range) and span.low == t.ONE:
            cx.sizes.unify(shape[0], span.high)
        return t.Notation(name.family, (place,), unit)
    if name.stem.text in ("I", "Id") and (is_square_i or _is_identity(cx, name)):
        written = s.factors(name.lower)[0] if name.lower else declared.shape[0] if declared else None
        size = cx.counting(cx.read(written)) if written else cx.sizes.fresh("I")
        identity = arithmetic.table(cx, (size, size), lambda row, column: t.Indicator(t.Compare(row, "=", column)))
        return t.Notation(name.spelled, (), identity)
    if name.stem.text == r"\delta" and len(name.slots) == 2 and all(is_index(cx, name, slot) for slot in name.slots):
        cx.assume(r"\delta_{ij} = \mathbb{I}(i = j)")
        if cx.dialect.loose_letters:
            cx.doubt(Reading.DELTA_UNCLEAR())
        row, column = (cx.counting(cx.index(slot), least=None) for slot in name.slots)
        return t.Notation(r"\delta_{#,#}", (row, column), t.Indicator(t.Compare(row, "=", column)))
    return None


def _is_basis_vector(cx: Context, name: Name) -> bool:
    """Among vectors, e_i is as often the i-th unit vector as it is an error or an eigenvector."""
    if name.stem.text != "e" or len(name.slots) != 1 or Name(name.stem) in cx.survey.names:
        return False
    in_norm = any(
        isinstance(x, s.Group) and x.opener == r"\|" and x.body == name.syntax for x in s.descend(*cx.survey.sides)
    )
    is_vector = name.is_bold or name.root in cx.survey.transposed or in_norm or _follows_capital(cx, name)
    is_indexed = isinstance(name.slots[0], s.Digits) or is_index(cx, name, name.slots[0])
    return is_vector and is_indexed and bool(cx.convention("basis", ("", rf"({name.root}_i)_j = \delta_{{ij}}")))


def _follows_capital(cx: Context, name: Name) -> bool:
    pairs = (pair for node in s.descend(*cx.survey.sides) for pair in pairwise(s.factors(node)))
    return any(second == name.syntax and s.stems(first) & habits.MATRICES for first, second in pairs)


def is_plain_array(cx: Context, name: Name) -> bool:
    """In AB = BA, the capitals are likelier matrices than numbers. Beside a transpose they are no numbers."""
    if name not in cx.survey.plain_arrays:
        return False
    return not cx.choose("plain letters are numbers", fallback=cx.survey.shows_matrices)


def _is_identity(cx: Context, name: Name) -> bool:
    is_among_matrices = cx.survey.has_matrices or bool({name.spelled, name.family} & cx.attempt.guesses.promoted)
    is_matrix = name.font in ("bold", "arrow", "bb") or is_among_matrices or is_plain_array(cx, name)
    is_indexed = len(name.slots) > 1 or bool(s.stems(*name.slots) & (cx.bindings.keys() | habits.MEMBER_NUMBERS))
    return is_matrix and not is_indexed


def _is_varied(cx: Context, name: Name) -> bool:
    """Whether a condition compares the letter with a number, or a partial derivative is taken by it."""
    if any(name.stem in c.items and s.stems(c) == {name.root} for c in cx.survey.conditions):
        return True
    return any(name.stem in _after_partial(formula) for formula in cx.survey.formulas)


@s.remembered
def _after_partial(formula: s.Syntax) -> frozenset[s.Syntax]:
    pairs = (node.items for node in s.descend(formula) if isinstance(node, s.Run) and node.signs == ("", ""))
    return frozenset(second for first, second in pairs if first == s.Sign(r"\partial"))


def _is_error_vector(cx: Context, name: Name) -> bool:
    """Whether e is transposed and never raised to a power. A plain T may be a power all the same."""
    nodes = s.descend(*cx.survey.formulas)
    uppers = {x.upper for x in nodes if isinstance(x, s.Script) and x.base == name.stem and x.upper and not x.lower}
    if not uppers or not uppers <= set(TRANSPOSE_MARKS):
        return False
    if uppers != {s.Letter("T")}:
        return True
    has_bare_e = any(name.stem in s.factors(node) for node in s.descend(*cx.survey.formulas) if node != name.stem)
    return (has_bare_e or len(cx.survey.transposed) > 1) != bool(cx.choose("e to the T"))


def _is_probability(cx: Context, name: Name) -> bool:
    """Whether a note has 1 - pi, or a policy pi' or pi^* beside it."""
    nodes = s.descend(*cx.survey.formulas)
    is_marked = any(x.stem == name.stem and (x.primes or x.upper == s.Sign("*")) for x in cx.survey.names)
    return cx.dialect.loose_letters and (
        is_marked or any(isinstance(x, s.Terms) and x.items == (s.Digits("1"), name.stem) for x in nodes)
    )
