"""Sums as lists of terms, and terms as lists of factors. Building a tree from them drops each 0 and 1."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, ZERO, Expr
from melon_proofs.formula.walk import map_parts

E = t.Constant("e")
_LONGEST_POWER = 64  # in bits; a longer one stays a power
_ROW, _COLUMN = t.Bound("i", 0), t.Bound("j", 0)


@dataclass(frozen=True)
class Term:
    """coefficient * above / below * chain. An inner product is one of the numbers, and `chain` has the matrices."""

    coefficient: Fraction = Fraction(1)
    above: tuple[Expr, ...] = ()
    below: tuple[Expr, ...] = ()
    chain: tuple[Expr, ...] = ()

    def __mul__(self, other: "Term") -> "Term":
        above, chain = [*self.above, *other.above], list(self.chain)
        for matrix in other.chain:
            chain.append(matrix)
            rows = [at for at, link in enumerate(chain) if shape_of(link)[0] == ONE]
            if rows and shape_of(matrix)[1] == ONE:
                above.append(reduce(t.Multiply, _without_identities(chain[rows[-1] :])))
                del chain[rows[-1] :]
        below = (*self.below, *other.below)
        return Term(self.coefficient * other.coefficient, tuple(above), below, _without_identities(chain))

    def __neg__(self) -> "Term":
        return replace(self, coefficient=-self.coefficient)

    @property
    def factors(self) -> tuple[Expr, ...]:
        return (*self.above, *self.below, *self.chain)

    def reciprocal(self) -> "Term":
        return Term(1 / self.coefficient, self.below, self.above)

    def split(self, varies: Callable[[Expr], bool]) -> tuple["Term", "Term"]:
        """The numbers that do not vary, and the rest."""

        def chosen(factors: tuple[Expr, ...], wanted: bool) -> tuple[Expr, ...]:
            return tuple(factor for factor in factors if varies(factor) == wanted)

        fixed = Term(self.coefficient, chosen(self.above, False), chosen(self.below, False))
        return fixed, Term(Fraction(1), chosen(self.above, True), chosen(self.below, True), self.chain)

    def fraction(self) -> tuple[Expr, Expr]:
        top = replace(self, coefficient=Fraction(self.coefficient.numerator), below=())
        return top.tree(), Term(Fraction(self.coefficient.denominator), self.below).tree()

    def tree(self) -> Expr:
        if not self.coefficient:
            return zero(shape_of(reduce(t.Multiply, self.chain)) if self.chain else t.SCALAR)
        size, above = abs(self.coefficient), _in_order(self.above)
        if above and isinstance(decimal := above[0], t.Number):  # 0.6, and not 2 times 0.3
            size, above[0] = size / size.numerator, replace(decimal, value=decimal.value * size.numerator)
        beside = [factor for factor in above if self._stands_beside(factor)]
        top = [t.number(size.numerator)] * (size.numerator != 1) + [f for f in above if not self._stands_beside(f)]
        bottom = [t.number(size.denominator)] * (size.denominator != 1) + _in_order(self.below)
        leading = [t.Divide(_multiplied(top), _multiplied(bottom))] if bottom else top
        whole = _multiplied([*leading, *beside, *self.chain])
        return t.Negate(whole) if self.coefficient < 0 else whole

    def _stands_beside(self, factor: Expr) -> bool:
        """As in 1/n times a sum, or 1/2 times a logarithm, where a textbook does not write one tall fraction."""
        match factor:
            case t.Derivative() | t.Integral() | t.Limit() | t.Notation(arguments=(_, t.Bound(), _, _)):
                return True
            case t.Fold():
                return all(_rank(part) < 3 for part in self.below)
            case t.Add(terms):
                return any(isinstance(part, t.Fold) for term in terms for part in term_of(term).below)
            case t.Function("ln" | "log"):
                return not self.below and not any(isinstance(other, t.Fold) for other in self.above)
        return False


def term_of(expr: Expr) -> Term:
    match expr:
        case t.Number(value, None):
            return Term(value)
        case t.Negate(operand):
            return -term_of(operand)
        case t.Multiply(left, right):
            return term_of(left) * term_of(right)
        case t.Divide(numerator, denominator) if (divisor := term_of(denominator)).coefficient:
            return term_of(numerator) * divisor.reciprocal()
        case t.Notation(meaning=t.Table(body=t.ZERO)):
            return Term(Fraction(0), chain=(expr,))
    return Term(above=(expr,)) if is_scalar(expr) else Term(chain=(expr,))


def terms_of(expr: Expr) -> list[Term]:
    if isinstance(expr, t.Add):
        return [term for part in expr.terms for term in terms_of(part)]
    term = term_of(expr)
    if term.coefficient == 1 and not term.below and len(term.factors) == 1 and isinstance(term.factors[0], t.Add):
        return terms_of(term.factors[0])
    return [term] if term.coefficient else []


def total(terms: Iterable[Term], shape: t.Shape = t.SCALAR) -> Expr:
    """Plain numbers are added up, in the place of the first."""
    kept = [part for term in terms for part in terms_of(term.tree())]
    numbers = [at for at, term in enumerate(kept) if not term.factors]
    if len(numbers) > 1:
        kept[numbers[0]] = Term(sum((kept[at].coefficient for at in numbers), Fraction(0)))
    trees = [term.tree() for at, term in enumerate(kept) if term.coefficient and at not in numbers[1:]]
    return t.Add(tuple(trees)) if len(trees) > 1 else trees[0] if trees else zero(shape)


def plus(*parts: Expr) -> Expr:
    return total((term for part in parts for term in terms_of(part)), shape_of(parts[0]))


def minus(left: Expr, right: Expr) -> Expr:
    return plus(left, negated(right))


def negated(expr: Expr) -> Expr:
    return (-term_of(expr)).tree()


def opposite(expr: Expr) -> Expr:
    """With the sign of each term changed."""
    return total(sorted((-term for term in terms_of(expr)), key=lambda term: term.coefficient < 0), shape_of(expr))


def with_plus_first(expr: Expr) -> Expr:
    """b - a, and not -a + b."""
    terms = terms_of(expr)
    is_movable = len(terms) == 2 or (len(terms) > 2 and not terms[0].factors)
    return total([*terms[1:], terms[0]]) if is_movable and terms[0].coefficient < 0 < terms[1].coefficient else expr


def times(*factors: Expr | Term) -> Expr:
    terms = (factor if isinstance(factor, Term) else term_of(factor) for factor in factors)
    return reduce(Term.__mul__, terms, Term()).tree()


def over(numerator: Expr, denominator: Expr) -> Expr:
    return term_of(t.Divide(numerator, denominator)).tree()


def rational(value: Fraction | int) -> Expr:
    return Term(Fraction(value)).tree()


def value_of(expr: Expr) -> Fraction | None:
    """Of a plain number."""
    if isinstance(expr, t.Number):
        return expr.value
    term = term_of(expr)
    return None if term.factors else term.coefficient


def power(base: Expr, exponent: Expr) -> Expr:
    number, order = term_of(base), value_of(exponent)
    if order == 1 or is_identity(base):
        return base
    if is_scalar(base) and (order == 0 or base == ONE):
        return ONE
    if order is None or order.denominator != 1 or not is_scalar(base):
        return t.Power(base, exponent)
    if base == E and order < 0:
        return t.Divide(ONE, power(E, rational(-order)))
    if not number.factors and (number.coefficient or order > 0):
        bits = max(number.coefficient.numerator.bit_length(), number.coefficient.denominator.bit_length())
        if bits * abs(order) <= _LONGEST_POWER:
            return rational(number.coefficient ** int(order))
    if isinstance(base, t.Power) and is_scalar(base.base):
        return power(base.base, times(exponent, base.exponent))
    return t.Power(base, exponent)


def transposed(expr: Expr) -> Expr:
    term = term_of(expr)
    links = (m.operand if isinstance(m, t.Transpose) else m if is_identity(m) else t.Transpose(m) for m in term.chain)
    return replace(term, chain=tuple(links)[::-1]).tree()


def neat(node: Any) -> Any:
    """The same value with nothing worked out but signs, plain numbers, zeros and ones."""
    if isinstance(node, t.Notation):
        return neat(node.meaning) if isinstance(node.meaning, t.Transpose) else node
    if isinstance(node, t.Number | t.Constant | t.Bound | t.Table):
        return node
    match node := map_parts(node, neat):
        case t.Add(terms):
            return plus(*terms)
        case t.Negate() | t.Multiply() | t.Divide():
            return term_of(node).tree()
        case t.Power(base, exponent):
            return power(base, exponent)
        case t.Transpose(operand):
            return transposed(operand)
        case t.Fold("sum", body=body) if not term_of(body).coefficient:
            return body
    return node


def zero(shape: t.Shape) -> Expr:
    return ZERO if shape == t.SCALAR else t.Notation("0", (), t.Table(_ROW, _COLUMN, shape, ZERO))


def identity(size: Expr) -> Expr:
    return t.Notation("I", (), t.Table(_ROW, _COLUMN, (size, size), t.Indicator(t.Compare(_ROW, "=", _COLUMN))))


def is_identity(expr: Expr) -> bool:
    match expr:
        case t.Notation(meaning=t.Table(row, column, (rows, columns), t.Indicator(t.Compare(a, "=", b)))):
            return rows == columns and {a, b} == {row, column}
    return False


def links_of(expr: Expr) -> list[Expr]:
    """The matrices of a product, such as an inner product."""
    return [*links_of(expr.left), *links_of(expr.right)] if isinstance(expr, t.Multiply) else [expr]


def is_inner_product(expr: Expr) -> bool:
    return isinstance(expr, t.Multiply) and is_scalar(expr) and not any(map(is_scalar, links_of(expr)))


def _without_identities(chain: list[Expr]) -> tuple[Expr, ...]:
    return tuple([link for link in chain if not is_identity(link)] or chain[:1])


def _in_order(factors: tuple[Expr, ...]) -> list[Expr]:
    """A letter that comes twice is a square."""
    found: list[Expr] = []
    for factor, count in Counter(factors).items():
        found += [power(factor, t.number(count))] if isinstance(factor, t.Variable | t.Bound) else [factor] * count
    return sorted(found, key=_rank)


def _multiplied(factors: list[Expr]) -> Expr:
    if factors and is_inner_product(factors[-1]) and sum(map(is_inner_product, factors)) == 1:
        factors = [*factors[:-1], *links_of(factors[-1])]
    return reduce(t.Multiply, factors) if factors else ONE


def _rank(factor: Expr) -> int:
    """Constants, letters, brackets, and last what would seem to swallow a factor after it."""
    match factor:
        case t.Number() | t.Constant():
            return 0
        case t.Variable() | t.Bound() | t.Function("binomial" | "factorial"):
            return 1
        case t.Power(base, t.Number()):
            return min(_rank(base), 5)
        case t.Notation() | t.Call():
            return 2
        case t.Power(base) if base != E:
            return 3
        case t.Add():
            return 3
        case t.Multiply():
            return 5
        case t.Fold():
            return 6
        case t.Derivative() | t.Integral() | t.Limit():
            return 7
    return 4
