"""From a question to plans of its derivation, the best first."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, assert_never

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind, Setting
from melon_proofs.formula.tree import Expr
from melon_proofs.limits import DERIVED_LINES
from melon_proofs.reasons.rules import By
from melon_proofs.symbolic.derive.algebra.expanding import is_same
from melon_proofs.symbolic.derive.algebra.known import Known
from melon_proofs.symbolic.derive.algebra.parts import made_up, sigmoid_argument, size, written
from melon_proofs.symbolic.derive.algebra.terms import neat
from melon_proofs.symbolic.derive.antiderivatives import antiderivative
from melon_proofs.symbolic.derive.board import Board
from melon_proofs.symbolic.derive.by_sympy.proposals import proposals, unfolded
from melon_proofs.symbolic.derive.display import Ends, is_indefinite
from melon_proofs.symbolic.derive.plans import Equation, Expression, Optimum, Plan, Question
from melon_proofs.symbolic.derive.random_values import Moment, Randomness, has_moments
from melon_proofs.symbolic.derive.rules import integrals, laws, limits, moments, sums, tidying
from melon_proofs.symbolic.derive.rules.rule import Rule
from melon_proofs.symbolic.derive.rules.working import DIFFERENTIATING, along_a_tie, at_a_point, is_unworked
from melon_proofs.symbolic.derive.solving.equations import Stuck, solved
from melon_proofs.symbolic.derive.solving.optima import optima
from melon_proofs.symbolic.derive.solving.sides import Sides

_MOST_FROM_DENSITIES = 20  # lines, and integrals in them, which are slow to check
CALCULUS = (
    Rule(t.Notation, along_a_tie),
    *DIFFERENTIATING,
    Rule(t.Derivative, at_a_point),
    *sums.DELTAS,
    *limits.RULES,
    *integrals.RULES,
    *sums.RULES,
)


def plans(question: Question, setting: Setting) -> list[Plan]:
    """By the rules of a textbook."""
    board = Board(Known(setting))
    try:
        match question:
            case Expression(chance=Randomness() as chance):
                return _of_moments(question, laws.with_laws(Known(setting, chance=chance)))
            case Expression(t.Integral() as integral) if is_indefinite(integral):
                start = _with_definitions(integral, board)
                last = board.work(start, (*CALCULUS, *tidying.SHORTENING, Rule(t.Add, tidying.common_factor)))
                return [] if any(map(_is_left_to_do, written(last))) else [antiderivative(integral, board)]
            case Expression():
                return list(_by_rules(question, board))
            case Equation(sides):
                left, right = (_worked_out(side, board) for side in (sides.left, sides.right))
                return [solved(Sides(left, right, question.unknown), board)]
            case Optimum(objective=objective):
                objective = _with_definitions(objective, board)
                if question.chance:
                    board.known = laws.with_laws(replace(board.known, chance=question.chance))
                    objective = board.work(objective, (*moments.FROM_THE_TABLE, *CALCULUS, *tidying.PLAIN))
                return list(optima(replace(question, objective=objective), board))
            case _:
                assert_never(question)
    except Stuck as stuck:
        return [Plan((), (), stuck.reason)]


def plans_by_sympy(question: Expression, setting: Setting) -> list[Plan]:
    found = _by_sympy(question, question.value, Board(Known(setting)))
    return [plan for plan in found if not question.teach or _is_news(question.value, plan.results[0], setting)]


def _is_news(expr: Expr, result: Expr, setting: Setting) -> bool:
    """P(x) is no answer to P(X = x)."""
    is_renamed = isinstance(result, t.Variable) and setting.unknowns[result.name].kind is Kind.DENSITY
    is_in_our_terms = any(symbol.kind is not Kind.SIZE for symbol in made_up(result, setting))
    return not is_renamed and not is_in_our_terms and not _is_repeated(expr, result)


def _is_repeated(expr: Expr, result: Expr) -> bool:
    return size(result) >= size(expr) and is_same(neat(expr), neat(result))


def _opened(node: Any) -> Any:
    """A sigmoid keeps its name, as its derivative is best written with it."""
    return unfolded(node, keep=sigmoid_argument)


def _with_definitions(expr: Expr, board: Board) -> Expr:
    opened: Expr = _opened(expr)
    if opened != expr:
        board.write(By.DEFINITIONS_PUT_IN(), t.Compare(expr, "=", neat(opened)))
    return opened if opened == expr else neat(opened)


def _worked_out(side: Expr, board: Board) -> Expr:
    side = _with_definitions(side, board)
    return board.work(side, (*CALCULUS, *tidying.SHORTENING) if any(map(_is_left_to_do, written(side))) else ())


def _is_left_to_do(node: t.Node) -> bool:
    is_known_sum = isinstance(node, t.Fold) and not sums.is_over_data(node)
    is_hidden = (
        isinstance(node, t.Notation) and any(map(is_unworked, written(node.meaning))) and not isinstance(node, Ends)
    )
    return is_unworked(node) or is_known_sum or is_hidden or isinstance(node, Ends)


def _by_rules(question: Expression, board: Board) -> Iterator[Plan]:
    start = _with_definitions(question.value, board)
    trial = board.copy()
    trial.work(start, CALCULUS)
    if len(trial.lines) == len(board.lines):
        return
    last = board.work(start, (*CALCULUS, *tidying.RULES))
    if question.named or any(map(_is_left_to_do, written(last))):
        yield from _by_sympy(question, last, board)
    else:
        if any(isinstance(node, t.Fold) for node in written(last)) and not any(map(is_unworked, written(start))):
            yield from _by_sympy(question, last, board)  # the conditions may settle a sum over data
        yield board.plan(last)


def _of_moments(question: Expression, known: Known) -> list[Plan]:
    """From the densities if that is short, and else with the moments that are known of each law."""
    found: list[Plan] = []
    ways = [(moments.FROM_THE_TABLE, DERIVED_LINES)]
    if laws.is_basic(question.value, known):
        ways = [(moments.FROM_DENSITIES, _MOST_FROM_DENSITIES), (moments.FROM_KNOWN_MEANS, DERIVED_LINES)]
    for rules, most in ways:
        board = Board(known)
        start = _with_definitions(question.value, board)
        last = board.work(start, (*rules, *CALCULUS, *tidying.RULES))
        left_over = [node for node in written(last) if isinstance(node, Moment) and laws.has_law(node, known)]
        effort = len(board.lines) + sum(
            isinstance(n, t.Integral) for line in board.lines for n in written(line.shown.right)
        )
        if left_over or not 0 < effort <= most:
            continue
        if not any(map(_is_left_to_do, written(last))):
            found.append(board.plan(last))
        elif rules is ways[-1][0] and not found and not has_moments(last):
            found += _by_sympy(question, last, board)
    return found


def _by_sympy(question: Expression, start: Expr, board: Board) -> Iterator[Plan]:
    found, setting = proposals(start, question.named, board.known.setting)
    for path in found:
        trial, before = board.copy(), start
        for why, line in ((why, neat(line) if board.lines else line) for why, line in path):
            if not (trial.lines and _is_repeated(before, line)):
                trial.write(why, t.Compare(before, "=", line))
                before = line
            # The first line is judged without what SymPy took for granted, so that the judge finds and tries it.
            trial.known = replace(trial.known, setting=setting)
        if question.teach and any(isinstance(node, t.Function) and node.name == "trace" for node in written(before)):
            before = trial.work(before, tidying.RULES)  # SymPy's forms know nothing of matrices
        yield trial.plan(before)
