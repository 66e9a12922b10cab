"""From a SymPy number back to the tree, arranged as a person would write it."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import reduce

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.formula import tree as t
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.from_sympy.sets import is_membership
from melon_proofs.symbolic.nodes import OutOfReach, Sym

_CONSTANTS: dict[Sym, t.Expr] = {
    sp.E: t.Constant("e"),
    sp.pi: t.Constant("pi"),
    sp.oo: t.INFINITY,
    -sp.oo: t.Negate(t.INFINITY),
    sp.EulerGamma: t.Negate(t.Function("digamma", (t.ONE,))),
}
_FUNCTIONS: dict[Sym, t.FunctionName] = {
    sp.log: "ln", sp.Abs: "abs", n.Absolute: "abs", sp.sign: "sign", sp.floor: "floor", sp.ceiling: "ceiling",
    sp.factorial: "factorial", sp.binomial: "binomial", n.Binomial: "binomial", sp.gamma: "gamma", sp.erf: "erf",
    sp.Max: "max", sp.Min: "min", sp.sin: "sin", sp.cos: "cos", sp.tan: "tan", sp.asin: "arcsin", sp.acos: "arccos",
    sp.atan: "arctan", sp.sinh: "sinh", sp.cosh: "cosh", sp.tanh: "tanh",
}  # fmt: skip
_RELATIONS: dict[str, t.Relation] = {"==": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_FIRST_SERIAL = 1_000_000  # past any that reading gives


class Lifting:
    """`atoms` says what each symbol, and each function that stands for a family or a matrix, is in the tree."""

    def __init__(self, atoms: Mapping[Sym, t.Expr]) -> None:
        self.atoms = atoms

    def expr(self, value: Sym) -> t.Expr:
        """Raises OutOfReach for what the tree cannot say, such as `nan`, a complex number or a special function."""
        if value in self.atoms:
            return self.atoms[value]
        if value in _CONSTANTS:
            return _CONSTANTS[value]
        if value.is_Integer and value >= 0:
            return t.number(int(value))
        if value.is_Rational or value.is_Mul or _is_reciprocal(value):
            return self._quotient(value)
        if type(value) in _FUNCTIONS:
            return t.Function(_FUNCTIONS[type(value)], tuple(map(self.expr, value.args)))
        match value:
            case sp.Add() if (steps := value.atoms(n.IsPositive)) and (
                signed := [step.args[0] for step in steps if value == n.signum(step.args[0])]
            ):
                return t.Function("sign", (self.expr(signed[0]),))
            case sp.Add():
                return t.Add(tuple(map(self.expr, _ordered_terms(value))))
            case sp.exp():
                return t.Power(_CONSTANTS[sp.E], self.expr(value.exp))
            case sp.Pow() if value.exp == sp.S.Half:
                return t.Function("root", (self.expr(value.base), t.TWO))
            case sp.Pow():
                return t.Power(self.expr(value.base), self.expr(value.exp))
            case AppliedUndef() if value.func in self.atoms:
                return self._member(value)
            case sp.Sum() | sp.Product():
                *inner, (index, low, high) = value.limits
                body = value.func(value.function, *inner) if inner else value.function
                return self._fold("sum" if isinstance(value, sp.Sum) else "product", index, low, high, body)
            case n.Folded(args=(operation, index, n.Between(args=(low, high)), body)):
                return self._fold(operation.name, index, low, high, body)
            case n.IsZero() | n.IsPositive():
                left, right = _two_sides(value.args[0])
                relation: t.Relation = "=" if isinstance(value, n.IsZero) else ">"
                return t.Indicator(t.Compare(self.expr(left), relation, self.expr(right)))
            case n.Called(args=(name, arguments, entry, partials)) if not entry and not partials:
                return t.Call(name.name, tuple(map(self.expr, arguments)))
            case n.Guarded():
                return self.expr(value.args[2])
            case sp.Piecewise():
                return self._piecewise(value)
            case sp.erfc():
                return self.expr(1 - sp.erf(*value.args))
            case sp.cot():
                return t.Divide(t.ONE, t.Function("tan", (self.expr(value.args[0]),)))
            case sp.polygamma(args=(0, argument)):
                return t.Function("digamma", (self.expr(argument),))
        raise OutOfReach(f"we have no notation for {type(value).__name__}")

    def condition(self, truth: Sym) -> t.Condition:
        match truth:
            case sp.And() | sp.Or():
                parts = tuple(map(self.condition, sp.ordered(truth.args)))
                return t.And(parts) if isinstance(truth, sp.And) else t.Or(parts)
            case sp.Not():
                return t.Not(self.condition(truth.args[0]))
            case sp.Rel():
                return t.Compare(self.expr(truth.lhs), _RELATIONS[truth.rel_op], self.expr(truth.rhs))
        raise OutOfReach(f"we have no notation for {type(truth).__name__}")

    def new_index(self, symbol: Sym) -> tuple[t.Bound, "Lifting"]:
        """An index under a name that nothing else has, and the lifting for inside its binder."""
        taken = {atom.name for atom in self.atoms.values() if isinstance(atom, t.Bound)}
        taken |= set(unknown_names(*self.atoms.values()))
        name = next((letter for letter in "ijklrs" if letter not in taken), "i")
        index = t.Bound(name, _FIRST_SERIAL + sum(isinstance(atom, t.Bound) for atom in self.atoms.values()))
        return index, Lifting({**self.atoms, symbol: index})

    def _fold(self, operation: Sym, symbol: Sym, low: Sym, high: Sym, body: Sym) -> t.Expr:
        index, inside = self.new_index(symbol)
        neutral = {"sum": 0, "product": 1}.get(operation)
        guards: list[t.Condition] = []
        for member in sp.ordered(body.atoms(AppliedUndef)):
            if member.args == (symbol,) and is_membership(self.atoms[member.func]):
                belongs = t.Compare(inside.expr(member), "=", t.ONE)
                within, outside = (body.xreplace({member: sp.Integer(bit)}) for bit in (1, 0))
                if neutral in (sp.expand(outside), sp.expand(within)):
                    body, guard = (within, belongs) if sp.expand(outside) == neutral else (outside, t.Not(belongs))
                    guards.append(guard)
        where = t.And(tuple(guards)) if len(guards) > 1 else guards[0] if guards else None
        return t.Fold(operation, index, t.Range(self.expr(low), self.expr(high)), inside.expr(body), where)

    def _member(self, value: Sym) -> t.Expr:
        head, arguments = self.atoms[value.func], [self.expr(argument) for argument in value.args]
        assert isinstance(head, t.Variable)
        member = replace(head, indices=tuple(arguments[: len(head.indices)]))
        axes = iter(arguments[len(head.indices) :])
        return member if is_scalar(head) else t.Entry(member, *(s if s == t.ONE else next(axes) for s in head.shape))

    def _piecewise(self, value: Sym) -> t.Expr:
        branches = tuple((self.condition(when), self.expr(part)) for part, when in value.args if when != sp.true)
        otherwise = self.expr(value.args[-1].expr) if value.args[-1].cond == sp.true else None
        if len(branches) == 1 and (branches[0][1], otherwise) == (t.ONE, t.ZERO):
            return t.Indicator(branches[0][0])
        return t.Piecewise(branches, otherwise)

    def _quotient(self, value: Sym) -> t.Expr:
        coefficient, factors = value.as_coeff_mul()
        if coefficient < 0 and (turned := _with_one_difference_turned(factors)):
            coefficient, factors = -coefficient, turned
        fraction, factors = _with_powers_joined(Fraction(coefficient.p, coefficient.q), factors)
        above = [self.expr(factor) for factor in _ordered_factors(factors) if not _is_reciprocal(factor)]
        below = [self.expr(1 / factor) for factor in _ordered_factors(factors) if _is_reciprocal(factor)]
        # A sum over an index, or a matrix, stands beside a fraction and not on top of it.
        beside = [factor for factor in above if isinstance(factor, t.Fold) or not is_scalar(factor)]
        above = [factor for factor in above if factor not in beside]
        above[:0] = [t.number(abs(fraction.numerator))] * (abs(fraction.numerator) != 1)
        below[:0] = [t.number(fraction.denominator)] * (fraction.denominator != 1)
        leading = [t.Divide(_multiplied(above), _multiplied(below))] if below else above
        result = _multiplied([*leading, *sorted(beside, key=lambda factor: isinstance(factor, t.Fold))])
        return t.Negate(result) if fraction < 0 else result


def _multiplied(factors: list[t.Expr]) -> t.Expr:
    return reduce(_times, factors) if factors else t.ONE


def _times(left: t.Expr, right: t.Expr) -> t.Expr:
    """2 X^T y, and not 2 (X^T y)."""
    if isinstance(right, t.Multiply) and not is_scalar(right):
        return t.Multiply(_times(left, right.left), right.right)
    return t.Multiply(left, right)


def _is_reciprocal(factor: Sym) -> bool:
    return isinstance(factor, sp.Pow | sp.exp) and bool(factor.exp.is_Rational and factor.exp < 0)


def _with_one_difference_turned(factors: tuple[Sym, ...]) -> tuple[Sym, ...]:
    """The negative of the product, if a difference can take the sign: 1/(1 - r), and not -1/(r - 1)."""
    for factor in sorted(factors, key=lambda factor: (not _is_reciprocal(factor), -len(factor.free_symbols))):
        base, exponent = factor.as_base_exp()
        if base.is_Add and exponent.is_Integer and exponent.is_odd and _two_sides(base)[1] != 0:
            return (*(other for other in factors if other != factor), (-base) ** exponent)
    return ()


def _with_powers_joined(coefficient: Fraction, factors: tuple[Sym, ...]) -> tuple[Fraction, tuple[Sym, ...]]:
    """2^(n - 1), and not 2^n / 2."""
    for factor in factors:
        if factor.is_Pow and factor.base.is_Integer and factor.base > 1 and factor.exp.free_symbols:
            shift = sp.multiplicity(factor.base, sp.Rational(abs(coefficient)))
            if abs(coefficient) == Fraction(int(factor.base)) ** int(shift):
                joined = factor.base ** (factor.exp + shift)
                return coefficient / abs(coefficient), (*(other for other in factors if other != factor), joined)
    return coefficient, factors


def _ordered_factors(factors: tuple[Sym, ...]) -> list[Sym]:
    """Constants, letters, brackets, and last the functions, which would seem to swallow what follows."""

    def rank(factor: Sym) -> tuple[bool, bool, int, bool]:
        base = factor.base if factor.is_Pow else factor
        return base.is_Function, not base.is_number, sp.count_ops(base), base.is_Dummy

    return sorted(sp.ordered(factors, keys=sp.default_sort_key, default=False), key=rank)


def _ordered_terms(value: Sym) -> list[Sym]:
    terms = value.as_ordered_terms()
    if all(term.as_coeff_Mul()[1].is_Symbol for term in terms):
        terms.sort(key=lambda term: term.as_coeff_Mul()[1].name.lower())
    return sorted(terms, key=lambda term: term.as_coeff_Mul()[0].is_negative)


def _two_sides(gap: Sym) -> tuple[Sym, Sym]:
    right = -sp.Add(*(term for term in sp.Add.make_args(gap) if term.could_extract_minus_sign()))
    return gap + right, right
