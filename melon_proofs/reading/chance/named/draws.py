"""A law with its parameters read, under the conventions that its spelling leaves open."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal, TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law, VectorLaw
from melon_proofs.formula.laws.continuous import EXPONENTIAL, GAMMA, LOG_NORMAL, NORMAL, UNIFORM
from melon_proofs.formula.laws.discrete import DISCRETE_UNIFORM, FAILURES, GEOMETRIC
from melon_proofs.formula.laws.vectors import CATEGORICAL, MULTIVARIATE_NORMAL
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, LawUse
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.terms import Term, indicator, term
from melon_proofs.formula.walk import N, rewrite, unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic, sets
from melon_proofs.reading.chance.named.spelling import Spelled
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.parts import Part

_DEVIATIONS = (r"\sigma", "s")
_PRECISIONS = (r"\tau", r"\beta", r"\lambda")
_SCALES = (r"\theta", r"\mu", r"\tau", r"\sigma", "s")


class NoClosedForm(NoMeaning):
    """The laws do not settle this expectation."""


@dataclass(frozen=True)
class Draw:
    law: Law | VectorLaw
    parameters: tuple[Term, ...]

    def has(self, formula: str) -> bool:
        return getattr(self.law, formula, None) is not None

    def formula(self, cx: Context, formula: str, *arguments: Any) -> Any:
        """Every formula of a row is taken through here, so that the evaluator gets to confirm it."""
        use = LawUse(self.law.name, formula, arguments[0] if formula == "moment" else 0)
        if use not in cx.attempt.chance.law_uses:
            cx.attempt.chance.law_uses.append(use)
        first = (partial(over, cx),) if isinstance(self.law, VectorLaw) else ()
        return getattr(self.law, formula)(*first, *arguments, *self.parameters)

    def ends(self, cx: Context) -> tuple[Term, Term]:
        low, high = self.formula(cx, "support")
        return term(low), term(high)

    @property
    def shape(self) -> t.Shape:
        if isinstance(self.law, Law):
            return t.SCALAR
        return self.parameters[self.law.shapes.index("vector")].length.tree, t.ONE


@dataclass(frozen=True)
class Finite:
    """A law that is a list: a weight and a value at each place of the span."""

    span: t.Span
    weight: Callable[[Term], Term]
    value: Callable[[Term], Term] = term
    moments: tuple[Term, ...] = ()  # the first few, if they have names of their own


AnyDraw: TypeAlias = Draw | Finite


def over(cx: Context, operation: Literal["sum", "product"], vector: Term, body: Callable[[Term], Term]) -> Term:
    span = t.Range(t.ONE, vector.length.tree)
    index = cx.bound("k", span)
    return Term(t.Fold(operation, index, span, body(Term(index)).tree))


def exact(tree: N) -> N:
    """The 0.3 of Bin(10, 0.3) is not rounded."""
    return rewrite(tree, lambda node: t.Number(node.value) if isinstance(node, t.Number) else node)


def draw_of(cx: Context, spelled: Spelled, is_vector: bool = False, is_claimed: bool = False) -> AnyDraw:
    """`is_vector` says that the variable is known to be one. The parameters of a claimed law are not taken as valid."""
    law, arguments = spelled.law, spelled.arguments
    if spelled.values:
        return _uniform_on(cx, spelled.values)
    values = [Term(exact(cx.read(argument))) for argument in arguments]
    if law is NORMAL and (is_vector or is_matrix(arguments[1:]) or not all(is_scalar(x.tree) for x in values)):
        law = MULTIVARIATE_NORMAL
    if isinstance(law, VectorLaw):
        draw = Draw(law, _shaped(cx, law, values))
        conditions = law.valid(partial(over, cx), *draw.parameters)
    else:
        draw = _by_convention(
            cx, law, arguments, [Term(arithmetic.scalar(cx, x.tree, Part.ARGUMENT())) for x in values]
        )
        conditions = draw.law.valid(*draw.parameters)
        for place in draw.law.counts if isinstance(draw.law, Law) else ():
            cx.counting(draw.parameters[place].tree, least=None if draw.law is DISCRETE_UNIFORM else 1)
    for condition in () if is_claimed else conditions:
        need(cx, condition)
    if law is CATEGORICAL and not is_vector and not cx.choose("one-hot", fallback=True):
        return Finite(t.Range(t.ONE, draw.shape[0]), lambda place: term(draw.formula(cx, "mean", place)))
    return draw


def _uniform_on(cx: Context, values: s.Group) -> AnyDraw:
    match sets.written_out(cx, values):
        case t.Range(low, high) if high != t.INFINITY:
            need(cx, Term(low) <= high)
            return Draw(DISCRETE_UNIFORM, (Term(low), Term(high)))
        case t.Values(items):
            return Finite(exact(t.Values(items)), lambda _: term(Fraction(1, len(items))))
    raise NoClosedForm(Chance.LAW_UNKNOWN(law=s.spell(values)))


def is_matrix(arguments: tuple[Syntax, ...]) -> bool:
    letters = [part for node in arguments for part in s.factors(node) if isinstance(s.base_of(part), s.Letter)]
    return any(s.spell(s.base_of(letter)) in (r"\Sigma", r"\Lambda", "I") for letter in letters)


def _shaped(cx: Context, law: VectorLaw, values: list[Term]) -> tuple[Term, ...]:
    if law is MULTIVARIATE_NORMAL:
        return _mean_and_covariance(cx, *values)
    *counts, vector = values
    for count in counts:
        cx.counting(arithmetic.scalar(cx, count.tree, Part.ARGUMENT()))
    return (*counts, column(cx, vector))


def column(cx: Context, vector: Term) -> Term:
    if is_scalar(vector.tree):
        arithmetic.promote(cx, vector.tree)
    if is_scalar(vector.tree) or t.ONE not in cx.shape(vector.tree):
        raise IllShaped(Chance.NOT_A_VECTOR(text=to_latex(vector.tree)))
    return vector if cx.shape(vector.tree)[1] == t.ONE else vector.transposed


def _mean_and_covariance(cx: Context, mean: Term, covariance: Term) -> tuple[Term, Term]:
    if is_scalar(covariance.tree) and not isinstance(covariance.tree, t.Number | t.Power):
        arithmetic.promote(cx, covariance.tree)
    if arithmetic.is_zero(mean.tree):
        size = cx.sizes.named("d") if is_scalar(covariance.tree) else covariance.length.tree
        mean = Term(t.Notation("0", (), arithmetic.table(cx, (size, t.ONE), lambda *_: t.ZERO)))
    mean = column(cx, mean)
    square = arithmetic.table(cx, (mean.length.tree,) * 2, lambda i, j: indicator(t.Compare(i, "=", j)).tree)
    if is_scalar(covariance.tree):
        covariance *= t.Notation("I", (), square)
    arithmetic.same_shape(cx, square, covariance.tree)
    return mean, covariance


def _by_convention(cx: Context, law: Law, arguments: tuple[Syntax, ...], values: list[Term]) -> Draw:
    written, last = arguments[-1], values[-1]
    if law in (NORMAL, LOG_NORMAL):
        for node in walk(last.tree):
            if isinstance(node, t.Power) and node.exponent == t.TWO and _is_deviation(node.base, written):
                need(cx, Term(node.base) > 0)
        if _is_written_as_deviation(cx, written):
            need(cx, last > 0)
            values[-1] = last**2
        elif s.spell(written) in _PRECISIONS and cx.choose("normal with its precision"):
            cx.assume(s.spell(written) + r" \text{ is a precision}")
            values[-1] = 1 / last
    elif law in (EXPONENTIAL, GAMMA) and _is_scale(cx, law, written):
        need(cx, last > 0)
        values[-1] = 1 / last
    elif law is GEOMETRIC:
        counted = (r"\text{a geometric variable counts trials}", r"\text{a geometric variable counts failures}")
        law = (GEOMETRIC, FAILURES)[cx.convention("geometric", counted)]
    elif law is UNIFORM and cx.dialect.loose_letters and cx.choose("uniform on whole numbers"):
        law = DISCRETE_UNIFORM
    return Draw(law, tuple(values))


def _is_deviation(base: t.Expr, written: Syntax) -> bool:
    names = [name for name in map(name_of, (_unsquared(x) for x in s.descend(written))) if name]
    is_usual = any(name.root in _DEVIATIONS and name.spelled == to_latex(base) for name in names)
    return isinstance(base, t.Variable) and (is_usual or (bool(base.indices) and r"\sigma" in s.stems(written)))


def _unsquared(node: Syntax) -> Syntax:
    return s.Script(node.base, node.lower) if isinstance(node, s.Script) and node.upper == s.Digits("2") else node


def _is_written_as_deviation(cx: Context, written: Syntax) -> bool:
    if any(isinstance(node, s.Script) and node.upper for node in s.descend(written)):
        return False
    listed = (r"\text{a normal law is written with its variance}", r"\text{a normal law is written with its deviation}")
    squared = replace(s.scripted(written), upper=s.Digits("2"))
    if any(isinstance(x, s.Listing) and x.items[-1] == squared for x in s.descend(*cx.survey.sides)):
        return False  # one step has one convention
    if s.stems(written) & set(_DEVIATIONS):
        return not cx.convention("normal", listed[::-1], keeps_shapes=True)
    if constant(written) in (None, 1):
        return False
    cx.assume(listed[choice := cx.choose("normal with its deviation")])
    return bool(choice)


def _is_scale(cx: Context, law: Law, written: Syntax) -> bool:
    """A lambda is a rate. Other letters are used both ways."""
    listed = tuple(rf"{s.spell(written)} \text{{ is a {kind}}}" for kind in ("rate", "scale"))
    if s.stems(written) == {r"\lambda"} and name_of(written) or constant(written) == 1:
        return False
    if s.stems(written) & set(_SCALES) and name_of(written):
        return not cx.convention(f"{law.name} scale", listed[::-1])
    if law is GAMMA or name_of(written):
        return bool(cx.convention(f"{law.name} rate", listed))
    cx.assume(listed[choice := cx.choose("exponential with its scale")])
    return bool(choice)


def need(cx: Context, condition: t.Compare) -> None:
    """Keep to where a condition holds, without which a law or one of its formulas means nothing."""
    left, relation, right = condition.left, condition.relation, condition.right
    if indicator(condition).value == 1 or set(unknown_names(condition)) & cx.attempt.chance.sources.keys():
        return
    match left:
        case t.Notation(meaning=inner) | t.Transpose(inner) | t.Table(body=inner) if relation != "=":
            if not isinstance(inner, t.Indicator):  # as the identity matrix has
                need(cx, t.Compare(inner, ">" if is_scalar(inner) and relation == r"\succ" else relation, right))
        case t.Multiply(scale, matrix) if relation == r"\succ" and is_scalar(scale):
            need(cx, Term(scale) > 0)
            need(cx, t.Compare(matrix, relation, right))
        case t.Matrix(rows) if relation not in ("=", r"\succ"):
            for cell in (cell for row in rows for cell in row):
                need(cx, t.Compare(cell, relation, right))
        case t.Variable(name) if isinstance(right, t.Number) and relation not in ("=", r"\succ"):
            is_open, is_low = relation in "<>", relation in (">", r"\ge")
            end = Domain(low=right.value, low_open=is_open) if is_low else Domain(high=right.value, high_open=is_open)
            cx.restrict(name, end)
            cx.assume(to_latex(condition))
        case t.Power(t.Variable(name), t.TWO) if _is_positive(cx, name):
            pass
        case t.Divide(t.ONE, scale) if right == t.ZERO:
            need(cx, t.Compare(scale, relation, right))
        case _:
            _require(cx, condition if is_scalar(left) else cx.comparison(left, relation, t.ZERO))


def _is_positive(cx: Context, name: str) -> bool:
    domain = cx.attempt.domains.get(name, Domain())
    return domain.low is not None and domain.low >= 0 and Fraction(0) not in domain


def _require(cx: Context, condition: t.Compare) -> None:
    is_composite = condition.relation == r"\succ" and not isinstance(condition.left, t.Variable | t.Matrix)
    if free_indices(condition) or is_composite or shape_of(condition.left) != shape_of(condition.right):
        cx.doubt(Chance.PARAMETERS_UNCHECKED(condition=to_latex(condition)))
    elif not any(to_latex(known) == to_latex(condition) for known in cx.attempt.conditions):
        cx.require(condition)
        if unknown_names(condition):
            cx.assume(to_latex(condition))


def free_indices(root: t.Node) -> set[t.Bound]:
    """The bound variables whose binders stand outside."""
    nodes = list(walk(root))
    inside: set[t.Node] = {node.index for node in nodes if isinstance(node, t.Fold | t.ForAll)}
    inside |= {node.variable for node in nodes if isinstance(node, t.Integral | t.Limit | t.Derivative)}
    inside |= {index for node in nodes if isinstance(node, t.Table) for index in (node.row, node.column)}
    return {node for node in nodes if isinstance(node, t.Bound)} - inside
