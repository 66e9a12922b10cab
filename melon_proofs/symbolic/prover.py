"""Proofs for all values and all sizes. Finding none says nothing about the statement."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import sympy as sp
import sympy.core.random

from melon_proofs import limits
from melon_proofs.formula import tree as t
from melon_proofs.formula.definedness import requirements
from melon_proofs.formula.problem import Problem, Setting
from melon_proofs.formula.ranges import terms_of, worth_saying
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.walk import substitute, unknown_names, walk
from melon_proofs.symbolic.closed_forms import closing
from melon_proofs.symbolic.nodes import OutOfReach, Sym
from melon_proofs.symbolic.normal.assuming import Contradiction, assume
from melon_proofs.symbolic.normal.context import Context, Fact
from melon_proofs.symbolic.normal.polynomials import Poly
from melon_proofs.symbolic.normal.reading import Reader
from melon_proofs.symbolic.premises import premises
from melon_proofs.symbolic.proof import Proof
from melon_proofs.symbolic.tactics.as_written import with_written_facts
from melon_proofs.symbolic.tactics.attempts import DEPTH, succeeds
from melon_proofs.symbolic.tactics.equalities import vanishes
from melon_proofs.symbolic.tactics.inequalities import direction, is_nonnegative
from melon_proofs.symbolic.tactics.termwise import term_by_term
from melon_proofs.symbolic.to_sympy.lowering import Lowering
from melon_proofs.symbolic.to_sympy.places import Statement
from melon_proofs.symbolic.to_sympy.statements import AGAINST_ZERO, quadratic_form, statements

_SIDE_WORK = 3_000  # for showing that a condition of a closed form follows from the others


def prove(problem: Problem) -> Proof | None:
    if problem.relation not in AGAINST_ZERO or (problem.relation == r"\ne" and not is_scalar(problem.left)):
        return None
    sympy.core.random.seed(0)
    if not any(map(t.is_analytic, walk(problem.left, problem.right))):
        return _by_algebra(problem, limits.PROOF_WORK)
    # Moving a factor out of an integral needs no closed form, and SymPy may seek one for a long time.
    if proof := _by_algebra(problem, _SIDE_WORK):
        return proof
    closed = closing.closed_forms(problem)
    proof = _by_algebra(closed, limits.PROOF_WORK)
    taken = closed.setting.conditions[len(problem.setting.conditions) :]
    return proof and replace(proof, provided=_indispensable(problem, taken))


def _indispensable(problem: Problem, taken: Sequence[t.Condition]) -> tuple[t.Condition, ...]:
    """Without those that follow from the rest, and those that leave out one value, at which the claim is proved too."""
    setting = problem.setting
    known = [*setting.conditions, *requirements(problem.left, setting), *requirements(problem.right, setting)]
    needs = [need for condition in taken for need in (*requirements(t.Indicator(condition), setting), condition)]
    kept = []
    for condition in worth_saying(needs, replace(setting, conditions=tuple(known))):
        if not _follows(condition, replace(setting, conditions=tuple(known))):
            kept += [] if _holds_at_the_exception(problem, condition) else [condition]
        known.append(condition)
    return tuple(kept)


def _follows(condition: t.Condition, setting: Setting) -> bool:
    match condition:
        case t.Compare(left, relation, right):
            return _by_algebra(Problem(left, relation, right, setting), _SIDE_WORK) is not None
        case t.Or(parts):
            return any(_follows(part, setting) for part in parts)
    return False


def _holds_at_the_exception(problem: Problem, condition: t.Condition) -> bool:
    if not isinstance(condition, t.Compare) or condition.relation != r"\ne":
        return False
    nodes = list(walk(problem.left, problem.right, *problem.setting.conditions))
    varied = unknown_names(*(node.variable for node in nodes if isinstance(node, t.Derivative)))
    terms = terms_of(t.subtract(condition.left, condition.right))
    for unknown, times in terms.items():
        rest = [t.Multiply(t.Number(-own / times), term) for term, own in terms.items() if term != unknown]
        if (
            isinstance(unknown, t.Variable)
            and not unknown.indices
            and unknown.name not in varied + unknown_names(*rest)
        ):
            values = {unknown: t.Add((t.ZERO, *rest))}
            conditions = tuple(substitute(stated, values) for stated in problem.setting.conditions)
            left, right = substitute(problem.left, values), substitute(problem.right, values)
            proof = prove(Problem(left, problem.relation, right, replace(problem.setting, conditions=conditions)))
            return proof is not None and not proof.provided and not proof.kinks
    return False


def _by_algebra(problem: Problem, work: int) -> Proof | None:
    # A short explicit sum is best written out, but a small explicit matrix is best treated like one of any size.
    nodes = walk(problem.left, problem.right)
    has_matrix = any(isinstance(node, t.Variable) and not is_scalar(node) for node in nodes)
    for unroll in (not has_matrix, has_matrix):
        lowering = Lowering(problem.setting, unroll)
        try:
            lemmas = _lemmas_of_proof(problem, lowering, work)
        except (OutOfReach, Contradiction, RecursionError):
            lemmas = None
        if lemmas is not None:
            return Proof(tuple(dict.fromkeys(lemmas)), kinks=tuple(dict.fromkeys(lowering.kinks)))
        if not lowering.met_explicit_size:
            break
    return None


def _lemmas_of_proof(problem: Problem, lowering: Lowering, work: int) -> list[str] | None:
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
    if all(goal.relation == "=" and goal.value == 0 for goal in goals) and not lowering.obligations:
        return []  # the sides differ only in the order of their terms and factors
    for oriented in (True, False):
        context = premises(lowering, work, oriented)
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
