"""A density must integrate to 1."""

import math
import re
from collections.abc import Iterator

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind, Problem
from melon_proofs.latex import syntax as s
from melon_proofs.latex.chains import Side
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.known.rows import DENSITIES
from melon_proofs.notes.evidence.screen import Screen, as_float
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Step, meanings
from melon_proofs.reading.scope import head_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_DENSITY = re.compile(r"\bdensity|\bp\.?d\.?f\b|密度", re.I)
_ONLY_IN_PART = re.compile("unnormali|proportional|up to|joint|kernel|未归一|正比|联合", re.I)
_INFINITY = s.Sign(r"\infty")
_MINUS_INFINITY = s.Terms((_INFINITY,), ("-",))
_ZERO = s.Digits("0")
_MOST_PARAMETERS = 3


def unlike_a_density(step: Step, words: str, scope: Scope) -> Reason | None:
    """Only if the integral is one and the same number whatever the parameters, so that none of them can mend it."""
    head = head_of(step.left.syntax)
    if not head or not head[1] or head[0].stem.text not in DENSITIES or not _DENSITY.search(words):
        return None
    (variable, *_), (body, conditions) = s.listed(head[1]), on_its_support(step.right.syntax)
    if not isinstance(variable, s.Letter) or variable.font or _ONLY_IN_PART.search(words):
        return None
    low, high = _ends(variable, conditions or scope.conditions)
    if variable not in s.descend(body) and not conditions:
        return None
    # With no support stated, the prose may mean the positive half.
    supports = [(low, high), *([(_ZERO, high)] if (low, high) == (_MINUS_INFINITY, _INFINITY) else [])]
    masses = []
    for ends in supports:
        masses.append(mass := _mass(body, variable, *ends))
        if mass is None or abs(mass - 1) < 1e-3:
            return None
    shown = ", ".join(map(s.spell, supports[0]))
    return Suspects.MASS_NOT_ONE(mass=f"{masses[0]:.4g}", ends=shown)


def on_its_support(formula: Syntax) -> tuple[Syntax, tuple[s.Related, ...]]:
    """The one case that is not 0, and its conditions."""
    grid = formula.body if isinstance(formula, s.Group) and formula.opener == r"\{" else formula
    if not isinstance(grid, s.Grid) or grid.environment.endswith("matrix"):
        return formula, ()
    rows = [row for row in grid.rows if row[0] != _ZERO]
    if len(rows) != 1:
        return formula, ()
    return rows[0][0], tuple(node for node in s.descend(*rows[0][1:]) if isinstance(node, s.Related))


def _ends(variable: s.Letter, conditions: tuple[s.Related, ...]) -> tuple[Syntax, Syntax]:
    ends: list[Syntax] = [_MINUS_INFINITY, _INFINITY]
    for smaller, larger in _orderings(conditions):
        if variable in (smaller, larger):
            ends[smaller == variable] = larger if smaller == variable else smaller
    return ends[0], ends[1]


def _orderings(conditions: tuple[s.Related, ...]) -> Iterator[tuple[Syntax, Syntax]]:
    for condition in conditions:
        for left, sign, right in zip(condition.items, condition.signs[1:], condition.items[1:], strict=False):
            if sign in ("<", r"\le", ">", r"\ge"):
                yield (left, right) if sign in ("<", r"\le") else (right, left)
            elif sign == r"\in" and isinstance(right, s.Group) and len(ends := s.listed(right.body)) == 2:
                yield from ((ends[0], left), (left, ends[1]))


def _mass(body: Syntax, variable: s.Letter, low: Syntax, high: Syntax) -> float | None:
    integral = s.run_of([s.Script(s.Sign(r"\int"), low, high), s.Group("(", ")", body), s.Letter("d"), variable])
    try:
        (tree,), setting = meanings([Side(s.spell(integral), integral)], Scope())
    except NoMeaning:
        return None
    unknowns = setting.unknowns.values()
    if len(unknowns) > _MOST_PARAMETERS or any(unknown.kind is not Kind.NUMBER for unknown in unknowns):
        return None
    first = as_float(Screen(Problem(tree, "=", t.ONE, setting), seed=0).left)
    if not first or first < 0:
        return None
    second = as_float(Screen(Problem(tree, "=", t.ONE, setting), seed=1).left) if unknowns else first
    return first if second and math.isclose(first, second, rel_tol=1e-5) else None
