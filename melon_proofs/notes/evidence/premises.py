"""Earlier rows as the scope in which a row is judged, and what that row may have divided by."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind, Problem
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, Name, constant, could_index, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.readings import Scope, Step
from melon_proofs.reading.scope import Declaration, Definition, head_of, names_in
from melon_proofs.reading.survey import bearing_on

_ZERO = s.Digits("0")
_IDENTITY = Name(s.Letter("I"))


def statement_of(step: Step) -> s.Related:
    return s.Related((step.left.syntax, step.right.syntax), ("", step.relation))


def granting(premises: Sequence[Step], row: Step, scope: Scope) -> Scope:
    """The scope in which the premises hold, and the row's marked names are the letters that they solve for."""
    statements = [statement_of(premise) for premise in premises]
    for statement in _joined(statements, row):
        stated = statement if _bears_on(statement, row) else _written_out(statement, scope)
        is_stationary = is_derivative(stated.items[0]) and stated.items[1] == _ZERO and stated.signs[1] == "="
        scope = scope.requiring(stated.items[0], "=", _ZERO) if is_stationary else scope.assuming(stated)
        scope = replace(scope, conditions=(*scope.conditions, *_shifted(statement, row)))
    before = set(names_in(*statements))
    for name in dict.fromkeys(names_in(statement_of(row))):
        is_new = name not in before and not any(definition.name == name for definition in scope.definitions)
        if is_new and (plain := next((plain for plain in solved_names(name) if plain in before), None)):
            scope = scope.defining(Definition(name, None, plain.syntax))
    shows_matrices = any(node in TRANSPOSE_MARKS for node in s.descend(*statements))
    return scope if _IDENTITY in before or shows_matrices else _with_matrices(row, scope)


def _with_matrices(row: Step, scope: Scope) -> Scope:
    """The I of (I - A) v comes from a matrix equation, which may show no other sign of being one."""
    size = s.Script(s.Letter("n"), _IDENTITY.stem)
    for run in (node for node in s.descend(statement_of(row)) if isinstance(node, s.Run)):
        for factor, after in pairwise(run.items):
            if isinstance(s.base_of(factor), s.Group) and _IDENTITY in names_in(factor):
                for name in (
                    *(name for name in names_in(factor) if name.is_capital and name != _IDENTITY),
                    *names_in(after),
                ):
                    if not scope.declaration_of(name, name.family) and not scope.reach(name.syntax):
                        scope = scope.declaring(Declaration(name, shape=(size,) * (1 + name.is_capital)))
    return scope


def _joined(statements: list[s.Related], row: Step) -> list[s.Related]:
    """D = a and D = 0 as a = 0, where the row is not about D. It may be the derivative of something unknown."""
    for (at, one), (later, other) in combinations(enumerate(statements), 2):
        shared = [side for side in one.items if side in other.items and s.stems(side)]
        if one.signs == other.signs == ("", "=") and len(shared) == 1 and _is_only_a_name(shared[0], row):
            ends = tuple(side for side in (*one.items, *other.items) if side != shared[0])
            rest = [statement for place, statement in enumerate(statements) if place not in (at, later)]
            if len(ends) == 2 and shared[0] not in s.descend(*rest):
                return _joined([*rest, s.Related(ends, one.signs)], row)
    return statements


def _is_only_a_name(side: Syntax, row: Step) -> bool:
    """In D = a = 0 the middle side is shared too, but it is what the row goes on with."""
    is_named = head_of(side, any_upper=True) is not None or (is_derivative(side) and not isinstance(side, s.Terms))
    return is_named and side not in s.descend(statement_of(row))


def _shifted(statement: s.Related, row: Step) -> list[s.Related]:
    """A recurrence holds one step earlier and later too, which matters if the row reaches that far."""
    names = set(names_in(statement))
    times = {name.lower for name in names if isinstance(name.lower, s.Letter)}
    steps = [(name, name.lower.items[0]) for name in names if isinstance(name.lower, s.Terms)]
    time = min(
        (time for name, time in steps if time in times and replace(name, lower=time) in names),
        key=s.spell,
        default=None,
    )
    if time is None:
        return []

    def offsets(node: Syntax) -> set[Fraction]:
        lowers = {name.lower for name in names_in(node)}
        shifts = (s.Terms(x.items[1:], x.signs[1:]) for x in lowers if isinstance(x, s.Terms) and x.items[0] == time)
        return {Fraction(0)} | {offset for shift in shifts if (offset := constant(shift)) is not None}

    def moved_by_one(sign: str) -> s.Related:
        moved = s.Group("(", ")", s.Terms((time, s.Digits("1")), ("", sign)))

        def rule(node: Syntax) -> Syntax:
            match node:
                case s.Terms(items, signs) if items[0] == moved:
                    return s.Terms((time, s.Digits("1"), *items[1:]), ("", sign, *signs[1:]))
                case s.Script(lower=lower) if lower == moved:
                    return replace(node, lower=moved.body)
            return moved if node == time else node

        return replace(statement, items=tuple(s.rewrite(side, rule) for side in statement.items))

    own, needed = offsets(statement), offsets(statement_of(row))
    return [moved_by_one("-")] * (min(needed) < min(own)) + [moved_by_one("+")] * (max(needed) > max(own))


def _bears_on(statement: s.Related, row: Step) -> bool:
    """Whether a reading of the row will take it in, which goes by the names outside scripts."""
    return bool(bearing_on((row.left.syntax, row.right.syntax), Scope(conditions=(statement,)))[1])


def _written_out(statement: s.Related, scope: Scope) -> s.Related:
    """With the bodies of defined letters in their place."""
    bodies = {d.name.syntax: s.Group("(", ")", d.body) for d in scope.definitions if d.arguments is None}
    sides = (s.rewrite(side, lambda node: bodies.get(node, node)) for side in statement.items)
    return replace(statement, items=tuple(sides))


def solved_names(name: Name) -> list[Name]:
    r"""What the name may be the solution for: \hat{w}, w^* and w_{MLE} solve an equation in w."""
    stem = replace(name.stem, accents=tuple(a for a in name.stem.accents if a != r"\hat"))
    upper = None if isinstance(name.upper, s.Sign | s.Word) else name.upper
    is_label = name.lower is not None and not all(map(could_index, s.listed(name.lower)))
    is_label = is_label or (isinstance(name.lower, s.Run) and s.spell(name.lower).isupper())
    return [
        Name(stem, name.lower, upper, name.primes),
        Name(stem, None if is_label else name.lower, upper, name.primes),
    ]


def with_all(scope: Scope, parts: Sequence[Syntax], relation: str) -> Scope:
    for part in parts:
        scope = scope.requiring(part, relation, _ZERO)
    return scope


def numbers_in(row: Step, premises: Sequence[Step], problem: Problem) -> list[Syntax]:
    """The names of real numbers that may be 0, other than one that the row is about the sign of."""
    unknowns, nodes = problem.setting.unknowns, walk(problem.left, problem.right, *problem.setting.conditions)
    numbers = {node.name for node in nodes if isinstance(node, t.Variable) and is_scalar(node) and not node.indices}
    numbers |= unknowns.keys() - unknown_names(problem.left, problem.right, *problem.setting.conditions)  # solved for
    real = {name for name in numbers if unknowns[name].kind is Kind.NUMBER and not unknowns[name].domain.whole}
    sides = (row.left.syntax, row.right.syntax)
    subject = [name_of(side) for side in sides] if _ZERO in sides else []
    names = dict.fromkeys(names_in(*map(statement_of, premises)))
    return [name.syntax for name in names if name.spelled in real and name not in subject]


def cancelled(row: Step, premises: Sequence[Step]) -> list[Syntax]:
    """The bracketed factors that the row may have divided by: those of both sides, or of a product that is 0."""
    found: list[Syntax] = []
    letters = s.stems(statement_of(row))
    for premise in premises:
        left, right = s.factors(premise.left.syntax), s.factors(premise.right.syntax)
        is_zero = (_ZERO,) in (left, right)
        for factor in (*left, *right):
            is_gone = (factor in left and factor in right) or (is_zero and not letters <= s.stems(factor))
            if is_gone and isinstance(factor, s.Group) and isinstance(factor.body, s.Terms) and factor.opener in "([":
                found.append(factor.body)
    return list(dict.fromkeys(found))
