"""From a normal form back to SymPy, with the nodes that lowering uses."""

from collections.abc import Mapping

import sympy as sp

from melon_proofs.symbolic import nodes as n
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal import signs, substitution
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, Rational, is_whole, of, total
from melon_proofs.symbolic.normal.reading import WITHOUT_RULES
from melon_proofs.symbolic.to_sympy.lowering import Lowering

PLAIN = {
    "abs": n.Absolute, "zero": n.IsZero, "positive": n.IsPositive, "floor": sp.floor, "sin": sp.sin, "cos": sp.cos,
    "power": sp.Pow, "at": n.ValueAt, "inverse": n.InverseEntry, "det": n.Det, "rank": n.Rank,
}  # fmt: skip
KNOWN_CALLS = {f" {function.__name__}": function for function in WITHOUT_RULES} | {" binomial": n.Binomial}


class Writer:
    def __init__(self, context: Context, lowering: Lowering, symbols: Mapping[Atom, Sym]) -> None:
        self.context, self.lowering, self.symbols = context, lowering, dict(symbols)
        self._heads = {variable.name: head for head, variable in lowering.unknowns.items()}

    def write(self, poly: Poly) -> Sym:
        return sp.Add(*(_number(value) * self._monomial(monomial) for monomial, value in poly.terms.items()))

    def _monomial(self, monomial: Monomial) -> Sym:
        exponent = total(atom.args[0] * own for atom, own in monomial if atom.kind == "exp")
        factors = [self._atom(atom) ** _number(own) for atom, own in monomial if atom.kind != "exp"]
        for atom in exponent.atoms():  # exp(n ln 2) is 2^n
            line = exponent.linear_in(atom) if atom.kind == "ln" else None
            if line and signs.is_nonzero(self.context, atom.args[0]):
                factors.append(self._magnitude(atom.args[0]) ** self.write(line[0]))
                exponent = line[1]
        return sp.powsimp(sp.Mul(*factors), combine="exp") * sp.exp(self.write(exponent))

    def _magnitude(self, value: Poly) -> Sym:
        sign = next((sign for sign in (1, -1) if signs.is_nonnegative(self.context, value * sign)), None)
        return n.Absolute(self.write(value)) if sign is None else self.write(value * sign)

    def _atom(self, atom: Atom) -> Sym:
        if atom in self.symbols:
            return self.symbols[atom]
        if atom.bound:
            return self._binder(atom)
        args = [self.write(arg) for arg in atom.args]
        match atom.kind:
            case "unknown" if atom.name in self._heads:
                return self._heads[atom.name](*args) if args else self._heads[atom.name]
            case "call" if atom.name in KNOWN_CALLS:
                return KNOWN_CALLS[atom.name](*args)
            case "call":
                return n.Called(sp.Symbol(atom.name), sp.Tuple(*args), sp.Tuple(), sp.Tuple())
            case "pi":
                return sp.pi
            case "prime":
                return sp.Integer(int(atom.name))
            case "base":
                return args[0]
            case "ln":
                return sp.log(self._magnitude(atom.args[0]))
            case "rgamma":
                return 1 / (sp.factorial(args[0] - 1) if is_whole(atom.args[0]) else sp.gamma(args[0]))
        if atom.kind not in PLAIN:
            raise OutOfReach(f"a {atom.kind} cannot be written")
        return PLAIN[atom.kind](*args)

    def _binder(self, atom: Atom) -> Sym:
        variables, body = substitution.opened(self.context, atom)
        if any(variable.kind != "index" for variable in variables):
            raise OutOfReach("only a range of whole numbers can be written")
        self.symbols |= {variable: self.lowering.fresh() for variable in variables}
        value = self.write(body)
        if atom.kind == "grid":
            return n.Grid(*(self.write(part) for part in (*map(of, variables), *(v.args[1] for v in variables))), value)
        for variable in reversed(variables):
            span = n.Between(*map(self.write, variable.args))
            value = n.Folded(sp.Symbol(atom.kind), self.symbols[variable], span, value)
        return value


def _number(value: Rational) -> Sym:
    return sp.Rational(value.numerator, value.denominator)
