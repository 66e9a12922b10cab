r"""The letters that are solved for. A square such as \sigma^2 is read as its letter, which then becomes a root."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Setting, Symbol, conditions_of, intersection
from melon_proofs.formula.walk import map_parts, substitute
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.symbolic.derive.algebra.parts import fresh_name, sqrt, written
from melon_proofs.symbolic.derive.algebra.terms import power
from melon_proofs.symbolic.from_sympy.sets import with_sets


def varying(letter: Syntax) -> Syntax:
    """A derivative by the letter. Read beside it, f(x) is a function of x, where alone it is just one more number."""
    sign = s.Sign(r"\partial")
    return s.run_of([s.Command(r"\frac", (sign, s.run_of([sign, letter]))), s.Digits("0")])


def root_of(node: Syntax) -> Syntax | None:
    match node:
        case s.Script(s.Letter() as letter, lower, s.Digits("2"), 0):
            return s.Script(letter, lower) if lower else letter
    return None


def without_squares(side: Syntax) -> tuple[Syntax, set[Syntax]]:
    """With its letter for each square under the sign at the start, and those letters."""
    match side:
        case s.Terms((first, *rest)) | s.Run((first, *rest)):
            changed, letters = without_squares(first)
            return replace(side, items=(changed, *rest)), letters
        case s.Script(s.Word(), lower) if lower:
            items = tuple(root_of(item) or item for item in s.listed(lower))
            listed = replace(lower, items=items) if isinstance(lower, s.Listing) else items[0]
            return replace(side, lower=listed), set(items) - set(s.listed(lower))
    return side, set()


def in_the_square_of(letter: t.Variable, values: list[t.Expr], setting: Setting) -> tuple[list[t.Expr], Setting]:
    """The letter is taken to be positive. Where it is one of the values, that becomes the square."""
    square = replace(letter, name=letter.name + "^{2}")

    def visit(node: Any) -> Any:
        match node:
            case t.Power(base, t.Number(order)) if base == letter and order % 2 == 0:
                return power(square, t.number(order / 2))
        return sqrt(square) if node == letter else map_parts(node, visit)

    own = setting.unknowns[letter.name]
    positive = Symbol(own.keyword, _squares_of(letter, own.domain))
    conditions = (*setting.conditions, *conditions_of(letter, Domain(whole=own.domain.whole)))
    unknowns = {name: symbol for name, symbol in setting.unknowns.items() if name != letter.name}
    changed = replace(setting, unknowns=unknowns | {square.name: positive}, conditions=tuple(map(visit, conditions)))
    changed = replace(changed, assuming=(*setting.assuming, f"{to_latex(letter)} > 0"))
    return [square if value == letter else visit(value) for value in values], changed


def _squares_of(letter: t.Variable, domain: Domain) -> Domain:
    """The squares of the domain's positive values."""
    part = intersection(domain, Domain(low=Fraction(0), low_open=True))
    if part.values == () or (part.high is not None and part.high <= 0):
        raise NoMeaning(Deriving.CONDITION_NOT_USABLE(fact=f"${to_latex(conditions_of(letter, domain)[-1])}$"))
    low, high = (None if end is None else end**2 for end in (part.low, part.high))
    return replace(part, low=low, high=high, values=part.values and tuple(value**2 for value in part.values))


def with_plain_sizes(values: list[t.Expr], setting: Setting) -> tuple[list[t.Expr], Setting]:
    """A sum that was written with no limits runs to a letter of its own, such as n."""
    ends = (node.high for value in values for node in written(with_sets(value)) if isinstance(node, t.Range))
    for end in dict.fromkeys(
        end for end in ends if isinstance(end, t.Variable) and not setting.unknowns[end.name].written
    ):
        name = fresh_name(("n", "N", "m", "K", "M"), *values, *setting.conditions)
        renamed = {end: t.Variable(name)}
        values = [substitute(value, renamed) for value in values]
        setting = replace(
            setting,
            unknowns={**setting.unknowns, name: replace(setting.unknowns[end.name], written=True)},
            conditions=tuple(substitute(condition, renamed) for condition in setting.conditions),
            assuming=tuple(fact.replace(end.name, name) for fact in setting.assuming),
        )
    return values, setting
