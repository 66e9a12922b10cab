"""What the input asks for: a value, an antiderivative, a solution or an optimum."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from melon_proofs.derivation.chance import with_moments
from melon_proofs.derivation.unknowns import in_the_square_of, root_of, varying, with_plain_sizes, without_squares
from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.walk import substitute, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Chain
from melon_proofs.latex.names import Name, name_of
from melon_proofs.reading.calculus.extrema import Written, parsed, with_constraints_assumed
from melon_proofs.reading.calculus.rephrasing import differentiated
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side, meanings, question_of, side_of
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.deriving import Deriving
from melon_proofs.results import Input
from melon_proofs.symbolic.derive.algebra.parts import depends, fresh_bound, made_up
from melon_proofs.symbolic.derive.display import Total, is_indefinite, printed
from melon_proofs.symbolic.derive.plans import Equation, Expression, Optimum, Question
from melon_proofs.symbolic.from_sympy.sets import with_sets


@dataclass(frozen=True)
class Asked:
    question: Question
    setting: Setting
    scope: Scope
    reading: str  # in LaTeX, with every bracket that reading supplied
    unknown: str | None = None
    names: tuple[str, ...] = ()
    d: str = "d"  # the sign of a derivative

    @property
    def is_antiderivative(self) -> bool:
        return isinstance(self.question, Expression) and is_indefinite(self.question.value)


def asked(source: Input, names: Sequence[str], solve_for: str | None) -> Iterator[Asked]:
    """A question about chance is put twice: for the rules, and then as any other expression."""
    chain, scope = question_of(source.latex, source.given)
    side = chain.sides[0]
    unsquared, squared = without_squares(side.syntax)
    written = parsed(unsquared)
    written = written if written and _is_over_reals(unsquared, written, scope) else None
    if names and (written or chain.relations):
        raise NoMeaning(Deriving.NAMES_NEED_EXPRESSION())
    if solve_for is not None or chain.relations:
        yield _equation(chain, scope, solve_for)
    elif written:
        yield _optimum(written, scope, squared)
    else:
        with suppress(NoMeaning):
            if not names and (found := with_moments(side.syntax, scope)):
                (value,), chance, setting = found
                yield Asked(Expression(value, chance=chance), setting, scope, printed(value))
        yield expression(side, scope, names)


def expression(side: Side, scope: Scope, names: Sequence[str], teach: bool = True) -> Asked:
    value: t.Expr
    named: list[t.Expr]
    whole = _with_integrand_bracketed(side.syntax)
    letter = s.factors(whole)[-1]
    integrand, _ = differentiated(whole, letter)
    if integrand != whole:
        if any(s.Sign(r"\int") in s.factors(node) for node in s.descend(integrand)):
            raise NoMeaning(Deriving.NO_ANTIDERIVATIVE())
        (body, x), setting = _read(integrand, [letter], scope)
        bound = replace(fresh_bound(("x",), body), name=to_latex(x))
        value, named = t.Integral(substitute(body, {x: bound}), bound, bound, bound), []
    else:
        values, setting = meanings([side, *map(side_of, names)], scope)
        has_sum = s.Sign(r"\sum") in s.descend(whole) and s.Sign(r"\int") not in s.descend(whole)
        (value, *named), setting = with_plain_sizes(values, setting) if teach and has_sum else (values, setting)
    value = (teach and Total.of(value)) or value
    d = r"\partial" if isinstance(value, Total) or s.Sign(r"\partial") in s.descend(side.syntax) else "d"
    reading = side.text if made_up(with_sets(value), setting) else printed(value, d)
    return Asked(Expression(value, tuple(named), teach), setting, scope, reading, names=tuple(names), d=d)


def _with_integrand_bracketed(node: s.Syntax) -> s.Syntax:
    """An integral with no limits reaches over the terms up to its dx."""
    if not isinstance(node, s.Terms) or node.signs[0] or len(node.items) < 2:
        return node
    first, *middle, last = node.items
    if not isinstance(first, s.Run) or not isinstance(last, s.Run) or len(last.items) < 3:
        return node
    if first.items[0] != s.Sign(r"\int") or last.items[-2] != s.Letter("d") or s.Letter("d") in first.items:
        return node
    terms = (s.run_of(first.items[1:], first.signs[1:]), *middle, s.run_of(last.items[:-2], last.signs[:-2]))
    return s.run_of([first.items[0], s.Group("(", ")", replace(node, items=terms)), *last.items[-2:]])


def _read(formula: s.Syntax, letters: Sequence[s.Syntax], scope: Scope) -> tuple[list[t.Expr], Setting]:
    """The formula, and then the letters that vary in it."""
    if fact := next((fact for fact in scope.unused if s.stems(fact) & s.stems(*letters)), None):
        raise NoMeaning(Deriving.CONDITION_NOT_USABLE(fact=f"${s.spell(fact)}$"))
    for name in names_in(formula):
        if set(name.slots) & set(letters) and not scope.reach(name.stem) and not scope.declaration_of(name):
            raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=name.spelled))
    values, setting = meanings([Side("", part) for part in (formula, *letters, *map(varying, letters))], scope)
    return with_plain_sizes(values[: 1 + len(letters)], setting)


def _difference(left: s.Syntax, right: s.Syntax) -> s.Syntax:
    """Read as one expression, the sides of an equation get one shape."""
    return s.Terms((s.Group("(", ")", left), s.Group("(", ")", right)), ("", "-"))


def _sides(difference: t.Expr) -> t.Compare:
    assert isinstance(difference, t.Add)
    *left, right = difference.terms
    if not isinstance(right, t.Negate):  # a plain 0 that took the shape of the other side
        return t.Compare(left[0], "=", right)
    return t.Compare(left[0], "=", right.operand)


def _equation(chain: Chain, scope: Scope, solve_for: str | None) -> Asked:
    if chain.relations != ("=",):
        raise NoMeaning(Deriving.NO_EQUATION())
    difference = _difference(chain.sides[0].syntax, chain.sides[1].syntax)
    if solve_for is None:
        (gap,), setting = _read(difference, [], scope)
        letters = {to_latex(node) for node in walk(gap) if isinstance(node, t.Variable)}
        if len(letters) != 1:
            raise NoMeaning(Deriving.UNKNOWN_NOT_NAMED())
        (solve_for,) = letters
    wanted = side_of(solve_for).syntax
    if name_of(root_of(wanted) or wanted, any_upper=True) is None:
        raise NoMeaning(Deriving.NO_SUCH_UNKNOWN(unknown=f"${solve_for}$"))
    (gap, unknown), setting = _read(difference, [root_of(wanted) or wanted], scope)
    if root_of(wanted):
        (gap, unknown), setting = in_the_square_of(_checked(unknown, gap), [gap, unknown], setting)
    sides, x = _sides(gap), _checked(unknown, gap)
    return Asked(Equation(sides, x), setting, scope, printed(sides), to_latex(x))


def _checked(unknown: t.Expr, formula: t.Expr) -> t.Variable:
    if not isinstance(unknown, t.Variable) or not depends(formula, unknown):
        raise NoMeaning(Deriving.NO_SUCH_UNKNOWN(unknown=f"${to_latex(unknown)}$"))
    return unknown


def _is_over_reals(side: s.Syntax, written: Written, scope: Scope) -> bool:
    """A greatest value over an index is an expression like any other."""
    return written.is_argument or with_constraints_assumed(side, s.NOTHING, scope)[0] != side


def _optimum(written: Written, scope: Scope, squared: set[s.Syntax]) -> Asked:
    """An equality on the variables is a constraint, whether it stands under the sign or among the conditions."""
    for constraint in written.constraints:
        scope = (
            scope.requiring(constraint.items[0], "=", constraint.items[1])
            if constraint.signs[1:] == ("=",)
            else scope.assuming(constraint)
        )
    letters = [_varied(name, written.objective) for name in written.variables]
    found = with_moments(written.objective, scope, *letters)
    (objective, *values), setting = (found[0], found[2]) if found else _read(written.objective, letters, scope)
    for x in (value for value, name in zip(values.copy(), written.variables, strict=True) if name.syntax in squared):
        (objective, *values), setting = in_the_square_of(_checked(x, objective), [objective, *values], setting)
    # A letter that the conditions define, as y = 1 - x does, moves with the others.
    variables = tuple(
        _checked(value, objective) for value in [v for v in values if not isinstance(v, t.Notation)] or values
    )
    for x in variables:
        if setting.unknowns[x.name].domain.whole or setting.unknowns[x.name].domain.values:
            raise NoMeaning(Deriving.WHOLE_VARIABLE(unknown=f"${to_latex(x)}$"))
    constraints = tuple(
        condition
        for condition in setting.conditions
        if isinstance(condition, t.Compare)
        and condition.relation == "="
        and any(depends(condition, x) for x in variables)
    )
    setting = replace(setting, conditions=tuple(c for c in setting.conditions if c not in constraints))
    sense: Literal["min", "max"] = "max" if written.operator.endswith(("max", "sup")) else "min"
    question = Optimum(sense, written.is_argument, objective, variables, constraints, found[1] if found else None)
    listed = ", ".join(map(to_latex, variables))
    sign = r"\arg" * written.is_argument + rf"\{sense}_{{{listed}}}"
    reading = rf"{sign} \left({printed(objective)}\right)"
    reading += r" \quad \text{s.t.} \quad " * bool(constraints) + r", \; ".join(map(to_latex, constraints))
    unknown = (f"({listed})" if len(variables) > 1 else listed) if written.is_argument else None
    return Asked(
        question,
        setting,
        scope,
        reading,
        unknown,
        d="d" if len(variables) == 1 and not constraints else r"\partial",
    )


def _varied(name: Name, objective: s.Syntax) -> s.Syntax:
    """Where only the members p_k are written, to vary p is to vary each p_j."""
    namesakes = [other for other in names_in(objective) if other.stem == name.stem]
    is_family = bool(namesakes) and all(len(other.slots) == 1 and not other.is_numbered for other in namesakes)
    if not is_family:
        return name.syntax
    index = next(letter for letter in "jlrs" if letter not in s.stems(objective))
    return s.Script(name.stem, s.Letter(index))
