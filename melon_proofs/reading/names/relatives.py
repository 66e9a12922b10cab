r"""Names that custom ties to others in the step: \bar x is the mean of the x_i, and x_i a column or a row of X."""

from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, capital_of, constant
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import entries
from melon_proofs.reading.names.indices import is_index
from melon_proofs.reading.scope import bound_by, names_in
from melon_proofs.reasons.parts import Part


def sample_sum(cx: Context, name: Name) -> tuple[s.Script, Name] | None:
    r"""For \bar x, the sum that runs over the sample, and its member x_i. None if there are several, or weights."""
    if name.stem.accents != (r"\bar",) or name.upper or name.primes or name.root in s.stems(*cx.survey.conditions):
        return None
    stem, found = replace(name.stem, accents=()), []
    for run in (node for node in s.descend(*cx.survey.formulas) if isinstance(node, s.Run)):
        for at, operator in enumerate(map(s.scripted, run.items)):
            indices = bound_by(operator) if operator.lower else [s.Letter("i")]
            if operator.base == s.Sign(r"\sum") and len(indices) == 1 and name.lower in (None, operator.upper):
                members = [own for own in names_in(*run.items[at + 1 :]) if own.slots == tuple(indices)]
                if any(own.root in habits.WEIGHTS and own.stem != stem for own in members):
                    return None
                found += [(operator, own) for own in members if own.stem == stem]
    limits = {(_start(operator), operator.upper) for operator, _ in found}
    is_other = any(other.stem == stem and len(other.slots) > 1 for other in cx.survey.names)
    return found[0] if len(limits) == 1 and _start(found[0][0]) == s.Digits("1") and not is_other else None


def _start(operator: s.Script) -> Syntax | None:
    match operator.lower:
        case s.Related((_, start), ("", "=")):
            return start
    return s.Digits("1") if isinstance(operator.lower, s.Letter | None) else None


def mean(cx: Context, name: Name) -> Expr | None:
    if (found := sample_sum(cx, name)) is None:
        return None
    operator, member = found
    counts = [s.Letter(letter) for letter in sorted(habits.SAMPLE_SIZES) if Name(s.Letter(letter)) in cx.survey.bare]
    count = operator.upper or (counts[0] if counts else s.Letter("n"))
    summed = replace(operator, lower=s.Related((member.slots[0], s.Digits("1")), ("", "=")), upper=count)
    formula = s.run_of([s.Command(r"\frac", (s.Digits("1"), count)), summed, member.syntax])
    if not cx.convention("mean", ("", f"{name.spelled} = {s.spell(formula)}")):
        return None
    return t.Notation(name.spelled, (), cx.read(formula))


def line_of_matrix(cx: Context, name: Name) -> Expr | None:
    """The vector x_i as a column or a row of X, and X_i as one of X."""
    if not isinstance(name.stem, s.Letter) or len(name.slots) != 1 or name.primes:
        return None
    is_vector = name.is_bold or name.family in cx.attempt.guesses.promoted
    declaration = cx.scope.declaration_of(name, name.family)
    is_vector = len(declaration.shape) == 1 if declaration else is_vector
    if not is_vector:
        return None
    whole = Name(replace(name.stem, text=capital_of(name.stem.text)))
    if whole not in cx.survey.bare or cx.scope.reach(name.stem) or not is_index(cx, name, name.slots[0]):
        return None
    if any(d.name == whole and name.root in s.stems(d.body) for d in cx.scope.definitions):
        return None
    member, column, row = name.with_slots(["i"]), f"{whole.spelled}_{{:,i}}", f"{whole.spelled}_{{i,:}}"
    ties = ("", f"{member} = {column}", f"{member} = {row}" + ("" if name.is_capital else r"^{\top}"))
    option = cx.convention(f"lines of {whole.spelled}", ties)
    if not option or is_scalar(matrix := cx.read(whole.syntax)) or ONE in cx.shape(matrix):
        return None
    line, place = entries.line(cx, matrix, 1 if option == 1 else 0, name.slots[0])
    value = t.Transpose(line) if option == 2 and not name.is_capital else line
    if declaration:
        cx.sizes.unify(cx.shape(matrix)[option - 1], cx.counting(cx.read(declaration.shape[0])))
    return t.Notation(name.family, (place,), value)


def entry_above(cx: Context, name: Name) -> Expr | None:
    """The number y^{(i)} as an entry of the vector y."""
    if name.upper is None or name.lower or name.is_bold or name.family in cx.attempt.guesses.promoted:
        return None
    whole = replace(name, upper=None)
    wholes = [own for own in (whole, _in_font(whole, "bold"), _in_font(whole, "arrow")) if own in cx.survey.bare]
    if not wholes or s.spell(name.slots[0]) not in cx.survey.counters or cx.scope.declaration_of(name, name.family):
        return None
    if (
        wholes[0].spelled in cx.bindings
        or is_scalar(vector := cx.read(wholes[0].syntax))
        or ONE not in cx.shape(vector)
    ):
        return None
    is_entry = cx.convention(f"entries of {whole.spelled}", ("", f"{name.with_slots(['i'])} = ({wholes[0].spelled})_i"))
    return entries.picked(cx, vector, name.slots[0]) if is_entry else None


def _in_font(name: Name, font: str) -> Name:
    return replace(name, stem=replace(name.stem, font=font)) if isinstance(name.stem, s.Letter) else name


def as_square(cx: Context, name: Name, value: Expr) -> Expr:
    """An unknown matrix whose root is taken is the square of that root, which is positive definite."""
    if not isinstance(value, t.Variable) or value.indices or not name.is_capital or not _has_root(cx, name):
        return value
    may_be_matrix = is_scalar(value) and name.stem.text not in habits.CAPITAL_NUMBERS and cx.survey.shows_matrices
    if may_be_matrix and not cx.choose("root of a number", fallback=True):
        arithmetic.promote(cx, value)
    if ONE in cx.shape(value):
        return value
    arithmetic.square(cx, value, Part.ROOT_PART())
    root = t.Variable(f"{name.spelled}^{{1/2}}", (), value.shape)
    if name not in cx.attempt.roots:
        cx.attempt.roots[name] = root
        cx.require(cx.comparison(root, r"\succ", t.ZERO))
        cx.assume(rf"{name.spelled} \succ 0")
    return t.Notation(name.spelled, (), t.Multiply(root, root))


def _has_root(cx: Context, name: Name) -> bool:
    scripts = (node for node in s.descend(*cx.survey.sides) if isinstance(node, s.Script) and node.base == name.stem)
    exponents = (constant(script.upper) for script in scripts if script.upper and script.lower == name.lower)
    return any(exponent and exponent.denominator == 2 for exponent in exponents)
