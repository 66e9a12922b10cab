"""From a lowered SymPy expression to its normal form."""

from collections.abc import Mapping
from fractions import Fraction

import sympy as sp
from sympy.core.function import AppliedUndef

from melon_proofs.formula.problem import Domain
from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal import (
    indicators,
    matrices,
    powers,
    products,
    signs,
    special,
    substitution,
    sums,
    unknowns,
)
from melon_proofs.symbolic.normal.context import WHOLE, Context
from melon_proofs.symbolic.normal.polynomials import ONE, REAL, Atom, Poly, constant, is_whole, of, product, total
from melon_proofs.symbolic.to_sympy.lowering import Lowering

WITHOUT_RULES = (sp.asin, sp.acos, sp.atan, sp.erf, sp.polygamma, sp.zeta)
HALF = Fraction(1, 2)


class Reader:
    """Reads expressions in which the given SymPy symbols stand for the given variables."""

    def __init__(self, context: Context, lowering: Lowering, variables: Mapping[Sym, Atom] | None = None) -> None:
        self.context, self.lowering, self.variables = context, lowering, variables or {}
        self._done: dict[Sym, Poly] = {}

    def read(self, expr: Sym) -> Poly:
        if expr not in self._done:
            self._done[expr] = self._read(expr)
            self.context.spend(1 + len(self._done[expr].terms))
        return self._done[expr]

    def over(self, indices: tuple[tuple[Sym, Sym], ...]) -> tuple[tuple[Atom, ...], "Reader"]:
        """A new variable for each index with its span, and the reader for what stands under them."""
        reader, variables = self, []
        for symbol, span in indices:
            variables.append(reader._variable(span))
            reader = reader.binding(symbol, variables[-1])
        return tuple(variables), reader

    def within(self, context: Context) -> "Reader":
        return Reader(context, self.lowering, self.variables)

    def binding(self, symbol: Sym, variable: Atom) -> "Reader":
        return Reader(self.context, self.lowering, {**self.variables, symbol: variable})

    def _variable(self, span: Sym) -> Atom:
        if isinstance(span, n.Between):
            low, high = map(self.read, span.args)
            if not all(
                is_whole(end) or written.is_integer for end, written in zip((low, high), span.args, strict=True)
            ):
                raise OutOfReach("a range may not end at whole numbers")
            return self.context.index(low, high)
        key, low, high, guard, *values = span.args
        if not values or len(set(values)) < len(values) or not all(value.is_Rational for value in values):
            raise OutOfReach("functions take values that are not distinct numbers")
        variables, inside = self.over(((key, n.Between(low, high)),))
        keys = substitution.binder(self.context, "keys", variables, inside.read(guard))
        return Atom("function", (of(keys), *map(self.read, sorted(values))), self.context.new_name())

    def _domain(self, name: str) -> Domain:
        return unknowns.sharpened(self.lowering.domain(name))

    def _read(self, expr: Sym) -> Poly:
        context, args = self.context, expr.args
        match expr:
            case sp.Rational():
                return constant(Fraction(int(expr.p), int(expr.q)))
            case sp.Symbol() if expr in self.variables:
                return of(self.variables[expr])
            case sp.Symbol() | AppliedUndef() if (expr if expr.is_Symbol else expr.func) in self.lowering.unknowns:
                atom = Atom("unknown", tuple(map(self.read, args)), expr.name, domain=self._domain(expr.name))
                return unknowns.member(context, atom)
            case sp.Add():
                return total(map(self.read, args))
            case sp.Mul():
                return self._product(args)
            case sp.Pow() if args[1].is_Rational:
                return self._power(args[0], Fraction(int(args[1].p), int(args[1].q)))
            case sp.Pow():
                return powers.general_power(context, *map(self.read, args))
            case n.Guarded():
                if signs.is_nonzero(context, self.read(args[1])):
                    return self.read(args[2])
                return self.read(args[0] * args[2] + (1 - args[0]) * args[3])
            case n.Folded():
                return self._fold(args[0].name, args[1], args[2], args[3])
            case sp.Sum() | sp.Product():
                *inner, (index, low, high) = expr.limits
                body = expr.func(expr.function, *inner) if inner else expr.function
                return self._fold(type(expr).__name__.lower(), index, n.Between(low, high), body)
            case n.Grid():
                spans = (args[0], n.Between(sp.S.One, args[2])), (args[1], n.Between(sp.S.One, args[3]))
                (row, column), inside = self.over(spans)
                return of(matrices.grid(context, row, column, inside.read(args[4])))
            case n.Called():
                return self._call(expr)
            case n.Opaque():
                label, symbol, body, *ends = args
                point = Atom("point", name=context.new_name(), domain=WHOLE if symbol.is_integer else REAL)
                body = self.binding(symbol, point).read(body)
                lowered = [of(Atom("call", name=str(end))) if end.is_infinite else self.read(end) for end in ends]
                return of(substitution.binder(context, "opaque", [point], body, *lowered, name=label.name))
        if expr is sp.E or expr is sp.pi:
            return powers.exponential(context, ONE) if expr is sp.E else of(special.PI)
        if not args or not isinstance(expr, sp.Function | n.Inert | sp.Max | sp.Min):
            raise OutOfReach(f"no rules for {type(expr).__name__}")
        if isinstance(expr, sp.Piecewise | AppliedUndef):
            raise OutOfReach(f"no rules for {type(expr).__name__}")
        return self._function(expr, [self.read(arg) for arg in args])

    def _product(self, factors: tuple[Sym, ...]) -> Poly:
        result = ONE
        for factor in sorted(map(self.read, factors), key=lambda factor: len(factor.terms)):
            self.context.spend(len(result.terms) * len(factor.terms))
            result *= factor
        return result

    def _power(self, base: Sym, exponent: Fraction) -> Poly:
        if exponent.denominator == 1 and exponent < 0 and (base.is_Mul or (base.is_Pow and base.exp.is_Integer)):
            return product(self.read(factor ** int(exponent)) for factor in sp.Mul.make_args(base))
        return powers.power(self.context, self.read(base), int(exponent) if exponent.denominator == 1 else exponent)

    def _fold(self, operation: str, index: Sym, span: Sym, body: Sym) -> Poly:
        (variable,), inside = self.over(((index, span),))
        value = inside.read(body)
        if operation == "sum":
            return sums.sum_over(self.context, [variable], value)
        if operation == "product":
            return products.product_over(self.context, variable, value)
        side = 1 if operation == "max" else -1
        return products.greatest(self.context, variable, value * side) * side

    def _call(self, call: Sym) -> Poly:
        name, arguments, entry, partials = call.args
        args = [self.read(arg) for arg in (*arguments, *entry)]
        args += [of(Atom("partial", tuple(map(self.read, where)), str(position))) for position, *where in partials]
        domain = REAL if partials else self._domain(name.name)
        return unknowns.member(self.context, Atom("call", tuple(args), name.name, domain=domain))

    def _function(self, expr: Sym, args: list[Poly]) -> Poly:
        context, first = self.context, args[0]
        match expr:
            case sp.exp():
                return powers.exponential(context, first)
            case sp.log():
                return powers.logarithm(context, first)
            case n.Absolute() | sp.Abs():
                return powers.magnitude(context, first)
            case n.IsZero():
                return indicators.zero(context, first)
            case n.IsPositive():
                return indicators.positive(context, first)
            case sp.sign():
                return indicators.positive(context, first) - indicators.positive(context, -first)
            case sp.factorial() | sp.gamma():
                return special.gamma(context, first + 1 if isinstance(expr, sp.factorial) else first)
            case n.Binomial() | sp.binomial():
                return special.binomial(context, *args)
            case sp.floor() | sp.ceiling():
                return special.floor(first) if isinstance(expr, sp.floor) else -special.floor(-first)
            case sp.sin() | sp.cos() | sp.tan() | sp.cot():
                sine, cosine = special.sine_and_cosine(first)
                top, bottom = {sp.sin: (sine, ONE), sp.cos: (cosine, ONE), sp.tan: (sine, cosine)}.get(
                    expr.func, (cosine, sine)
                )
                return powers.divide(context, top, bottom)
            case sp.sinh() | sp.cosh() | sp.tanh():
                up, down = powers.exponential(context, first), powers.exponential(context, -first)
                sinh, cosh = (up - down) * HALF, (up + down) * HALF
                return (
                    powers.divide(context, sinh, cosh)
                    if expr.func is sp.tanh
                    else sinh
                    if expr.func is sp.sinh
                    else cosh
                )
            case n.ValueAt():
                function = first.atom
                if function is None or function.kind != "function":
                    raise OutOfReach("a value is looked up in what is no function")
                values = tuple(Fraction(value.offset) for value in function.args[1:])
                return unknowns.member(
                    context, Atom("at", tuple(args), domain=unknowns.sharpened(Domain(values=values)))
                )
            case n.InverseEntry():
                return matrices.inverse_entry(context, first.atoms()[0], args[1], args[2])
            case n.Det():
                return matrices.determinant(context, first.atoms()[0])
            case n.Rank():
                return of(Atom("rank", (first,), domain=Domain(whole=True, low=Fraction(0))))
        if isinstance(expr, WITHOUT_RULES):
            return of(Atom("call", tuple(args), f" {type(expr).__name__}"))
        raise OutOfReach(f"no rules for {type(expr).__name__}")
