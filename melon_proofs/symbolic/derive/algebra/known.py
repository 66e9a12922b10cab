"""What is known of the letters, and the small questions that a rule may put to SymPy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

import sympy as sp

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Problem, Setting, Symbol, intersection
from melon_proofs.formula.ranges import worth_saying
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Expr
from melon_proofs.formula.walk import children, map_parts, walk
from melon_proofs.symbolic.closed_forms.answers import SYMPY_GIVES_UP
from melon_proofs.symbolic.closed_forms.closing import close_all
from melon_proofs.symbolic.derive.algebra.expanding import is_same
from melon_proofs.symbolic.derive.algebra.parts import depends
from melon_proofs.symbolic.derive.algebra.terms import minus, neat, term_of, value_of
from melon_proofs.symbolic.derive.random_values import Randomness
from melon_proofs.symbolic.from_sympy.lifting import Lifting
from melon_proofs.symbolic.nodes import OutOfReach, Sym, stock
from melon_proofs.symbolic.prover import prove
from melon_proofs.symbolic.to_sympy.lowering import Lowering

GIVES_UP = (OutOfReach, *SYMPY_GIVES_UP)
_SIGNS = {
    ">": "is_positive", r"\ge": "is_nonnegative", "<": "is_negative", r"\le": "is_nonpositive",
    "=": "is_zero", r"\ne": "is_nonzero",
}  # fmt: skip
_ARITHMETIC = t.Add | t.Negate | t.Multiply | t.Divide | t.Power | t.Function


class Letters:
    """Numbers to SymPy and back. Whatever is not arithmetic, such as a sum over data or a norm, counts as a letter.

    A name that depends on the variable `through` is opened.
    """

    def __init__(self, setting: Setting, through: Expr | None = None) -> None:
        self._unknowns = dict(setting.unknowns)
        self._lowering = Lowering(replace(setting, unknowns=self._unknowns))
        self._through = through
        self._letters: dict[Expr, t.Variable] = {}

    def sympy(self, expr: Expr) -> Sym:
        return stock(self._lowering.scalar(self._lettered(expr)))

    def tree(self, value: Sym) -> Expr:
        trees: dict[Expr, Expr] = {letter: tree for tree, letter in self._letters.items()}
        atoms = {symbol: trees.get(letter, letter) for symbol, letter in self._lowering.unknowns.items()}
        lifted: Expr = neat(Lifting(atoms).expr(value))
        return lifted

    def _lettered(self, node: Any) -> Any:
        if isinstance(node, t.Number | t.Constant) or (isinstance(node, t.Variable) and not node.indices):
            return node
        if isinstance(node, _ARITHMETIC) and all(is_scalar(part) for part in children(node)):  # type: ignore[arg-type]
            return map_parts(node, self._lettered)
        if self._through is not None and node != self._through and depends(node, self._through):
            if not isinstance(node, t.Notation):
                raise OutOfReach("the variable stands inside something that is no arithmetic")
            return self._lettered(node.meaning)
        node = next((old for old in self._letters if is_same(old, node)), node)
        if node not in self._letters:
            self._letters[node] = letter = t.Variable(f"{to_latex(node).replace('#', '')} {len(self._letters)}")
            own = self._unknowns.get(node.name) if isinstance(node, t.Variable) else None
            self._unknowns[letter.name] = own or Symbol("x")
        return self._letters[node]


@dataclass(frozen=True)
class Known:
    setting: Setting
    provided: tuple[t.Condition, ...] = ()  # what the rules so far have had to add to it
    chance: Randomness = field(default_factory=Randomness)

    def changed(self, expr: Expr, change: Callable[[Sym], Sym]) -> Expr:
        """What a function of SymPy makes of a number, or the number as it is."""
        letters = Letters(self.setting)
        try:
            if not is_scalar(expr):
                return expr
            value = change(before := letters.sympy(expr))
            return expr if _alternates(value) and not _alternates(before) else letters.tree(value)
        except GIVES_UP:
            return expr

    def is_zero(self, expr: Expr) -> bool:
        return self.changed(expr, lambda value: sp.cancel(sp.expand(value))) == t.ZERO

    def shows(self, condition: t.Condition) -> bool:
        """Whether it plainly holds. This takes no time, and so misses much."""
        match condition:
            case t.Compare(left, relation, right) if relation in _SIGNS and is_scalar(left):
                try:
                    if getattr(Letters(self.setting).sympy(minus(left, right)), _SIGNS[relation]):
                        return True
                except GIVES_UP:
                    pass
            case t.Or(parts) if any(map(self.shows, parts)):
                return True
        has_unknowns = any(isinstance(node, t.Variable | t.Call) for node in walk(condition))
        return has_unknowns and not worth_saying([condition], self.setting)

    def proves(self, condition: t.Condition) -> bool:
        if self.shows(condition):
            return True
        if not isinstance(condition, t.Compare):
            return False
        return prove(Problem(condition.left, condition.relation, condition.right, self.setting)) is not None

    def plainest(self, sign: t.Compare) -> t.Compare:
        """A statement about the sign of a product, without the factors that are positive anyway."""
        term = term_of(sign.left).split(lambda factor: not self.shows(t.Compare(factor, ">", t.ZERO)))[1]
        return replace(sign, left=term.tree()) if term_of(sign.left).coefficient == 1 else sign

    def rules_out(self, condition: t.Condition) -> bool:
        return isinstance(condition, t.Compare) and condition.relation in t.OPPOSITE and self.shows(denial(condition))

    def assuming(self, conditions: Iterable[t.Condition]) -> "Known":
        known = self
        for condition in conditions:
            if not known.shows(condition):
                known = Known(_narrowed(known.setting, condition), (*known.provided, condition), known.chance)
        return known

    def with_unknown(self, name: str, symbol: Symbol) -> "Known":
        return replace(self, setting=replace(self.setting, unknowns={**self.setting.unknowns, name: symbol}))

    def limit(self, limit: t.Limit) -> Expr | None:
        """SymPy's value, if it takes nothing more for granted."""
        if not depends(limit.body, limit.variable):
            return limit.body
        (value,), setting = close_all((limit,), self.setting)
        is_found = setting.assuming == self.setting.assuming and not any(isinstance(n, t.Limit) for n in walk(value))
        return neat(value) if is_found else None

    def coefficients(self, expr: Expr, variable: Expr) -> list[Expr] | None:
        """Of a polynomial in the variable, from the constant term up."""
        letters = Letters(self.setting, variable)
        try:
            value, letter = letters.sympy(expr), letters.sympy(variable)
            if not value.is_polynomial(letter):
                return None
            return [letters.tree(sp.factor(part)) for part in reversed(sp.Poly(value, letter).all_coeffs())]
        except GIVES_UP:
            return None

    def slope(self, expr: Expr, variable: Expr) -> Expr | None:
        """The a of ax + b."""
        found = self.coefficients(expr, variable)
        return found[1] if found and len(found) == 2 else None


def _alternates(value: Sym) -> bool:
    """SymPy factors (1 - p)^n as (-1)^n (p - 1)^n."""
    return any(part.base == -1 for part in value.atoms(sp.Pow))


def denial(comparison: t.Compare) -> t.Compare:
    return replace(comparison, relation=t.OPPOSITE[comparison.relation])


def is_infinite(expr: Expr | None) -> bool:
    return expr is not None and term_of(expr).factors == (t.INFINITY,)


def _narrowed(setting: Setting, condition: t.Condition) -> Setting:
    """A bound on one letter goes into its domain too, where SymPy sees it."""
    unknowns = dict(setting.unknowns)
    match condition:
        case t.Compare(t.Variable(name, ()) as letter, ">" | r"\ge" | "<" | r"\le" as relation, right) if (
            is_scalar(letter) and name in unknowns and (bound := value_of(right)) is not None
        ):
            unknowns[name] = replace(unknowns[name], domain=intersection(unknowns[name].domain, _half(relation, bound)))
    return replace(setting, unknowns=unknowns, conditions=(*setting.conditions, condition))


def _half(relation: str, bound: Fraction) -> Domain:
    if relation in (">", r"\ge"):
        return Domain(low=bound, low_open=relation == ">")
    return Domain(high=bound, high_open=relation == "<")


def positive(expr: Expr) -> t.Compare:
    """That it is positive, said as simply as its sign and constant factors allow."""
    term = term_of(expr)
    plain = term.split(lambda factor: not isinstance(factor, t.Constant))[1].tree()
    return (
        t.Compare(plain, ">" if term.coefficient > 0 else "<", t.ZERO)
        if term.coefficient
        else t.Compare(expr, ">", t.ZERO)
    )
