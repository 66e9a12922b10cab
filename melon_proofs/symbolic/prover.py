"""Proofs for all values and all sizes. Finding none says nothing about the statement."""

from dataclasses import dataclass, replace
from functools import partial

import sympy as sp
import sympy.core.random

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import walk
from melon_proofs.symbolic.closed_forms import closing
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Poly
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.premises import premises
from melon_proofs.symbolic.tactics.as_written import with_written_facts
from melon_proofs.symbolic.tactics.attempts import DEPTH, succeeds
from melon_proofs.symbolic.tactics.equalities import vanishes
from melon_proofs.symbolic.tactics.inequalities import direction, is_nonnegative
from melon_proofs.symbolic.tactics.termwise import term_by_term
from melon_proofs.symbolic.to_sympy.lowering import Lowering
from melon_proofs.symbolic.to_sympy.places import Statement
from melon_proofs.symbolic.to_sympy.statements import AGAINST_ZERO, quadratic_form, statements


@dataclass(frozen=True)
class Proof:
    lemmas: tuple[str, ...] = ()  # names in lemma_names.LEMMAS
    assuming: tuple[str, ...] = ()  # in LaTeX, beyond the setting and the sides being defined


def prove(problem: Problem) -> Proof | None:
    if problem.relation not in AGAINST_ZERO or (problem.relation == r"\ne" and not is_scalar(problem.left)):
        return None
    sympy.core.random.seed(0)
    closed = closing.closed_forms(problem)
    taken = closed.setting.assuming[len(problem.setting.assuming) :]
    # A short explicit sum is best written out, but a small explicit matrix is best treated like one of any size.
    has_matrix = any(isinstance(node, t.Variable) and not is_scalar(node) for node in walk(closed.left, closed.right))
    for unroll in (not has_matrix, has_matrix):
        lowering = Lowering(closed.setting, unroll)
        try:
            lemmas = _lemmas_of_proof(closed, lowering)
        except (OutOfReach, Contradiction, RecursionError):
            lemmas = None
        if lemmas is not None:
            return Proof(tuple(dict.fromkeys(lemmas)), (*taken, *dict.fromkeys(map(to_latex, lowering.kinks))))
        if not lowering.met_explicit_size:
            break
    return None


def _lemmas_of_proof(problem: Problem, lowering: Lowering) -> list[str] | None:
    left, relation, right = problem.left, problem.relation, problem.right
    if relation == "=" and any(side in (t.INFINITY, t.Negate(t.INFINITY)) for side in (left, right)):
        return [] if lowering.scalar(left) == lowering.scalar(right) else None
    claims = [t.Compare(left, relation, right)]
    if relation in (r"\succ", r"\succeq") and not is_scalar(left):
        matrix, probe = t.subtract(left, right), t.Variable(" probe", (), (shape_of(left)[0], t.ONE))
        form = quadratic_form(matrix, probe)
        claims = [t.Compare(matrix, "=", t.Transpose(matrix)), t.Compare(form, relation, t.ZERO)]
        if relation == r"\succ":
            nonzero = t.Compare(t.Multiply(t.Transpose(probe), probe), ">", t.ZERO)
            lowering.setting = replace(problem.setting, conditions=(*problem.setting.conditions, nonzero))
    goals = list(dict.fromkeys(goal for claim in claims for goal in statements(lowering, claim)))
    if any(goal.value.has(sp.nan, sp.zoo) for goal in (*goals, *lowering.requirements)):
        return None
    for oriented in (True, False):
        context = premises(lowering, limits.PROOF_WORK, oriented)
        if all(_holds(context, lowering, goal) for goal in dict.fromkeys([*goals, *lowering.obligations])):
            return context.ledger.lemmas
        # A rule about matrices may fit a term in two ways, of which the normal form takes only one.
        if relation != "=" or not any(rule.summed and rule.variables for rule in context.rules):
            break
    return None


def _holds(context: Context, lowering: Lowering, goal: Statement) -> bool:
    reader = Reader(context, lowering).over(goal.indices)[1]
    whole = partial(_shown, goal, DEPTH, reader, goal.value)
    by_terms = partial(term_by_term, reader, goal.value, partial(_shown, goal, DEPTH - 2))
    # In an inequality the terms as written come first, since multiplying them out hides their signs.
    attempts = {"=": [whole, by_terms], ">=": [by_terms, whole]}.get(goal.relation, [whole])
    return any(succeeds(context, attempt) for attempt in attempts)


def _shown(goal: Statement, depth: int, reader: Reader, value: Sym) -> bool:
    """Whether the value stands to 0 as the goal's does."""
    if goal.relation == "=" and not reader.read(value):
        return True
    context = with_written_facts(reader, replace(goal, value=value))
    poly = (reader if context is reader.context else reader.within(context)).read(value)
    if goal.relation == "=":
        return vanishes(context, poly, depth)
    if goal.relation == "!=":
        return _differs(context, poly)
    return is_nonnegative(context, poly, goal.relation == ">", depth)


def _differs(context: Context, value: Poly) -> bool:
    try:
        assume(context, Fact("=", value))
    except Contradiction:
        return True
    return direction(context, value, strict=True) != 0
