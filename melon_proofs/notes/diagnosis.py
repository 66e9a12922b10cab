"""Pass 7: the small edit, or the fact, under which a failed step holds. Each function is pure."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise, permutations

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.judge import Options, judge
from melon_proofs.judge.problems import first_look
from melon_proofs.latex import syntax as s
from melon_proofs.latex.edits import small_edits
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.names import TRANSPOSE_MARKS
from melon_proofs.notes.discharge import Attempt, Repair
from melon_proofs.notes.evidence.editor import Editor
from melon_proofs.notes.evidence.edits import described, holds, likeliest, mend
from melon_proofs.notes.evidence.screen import Screen
from melon_proofs.notes.evidence.slips import mended_slips
from melon_proofs.notes.guesses import GUESSES, Guess, Letters
from melon_proofs.notes.language import Property
from melon_proofs.notes.sides import is_constant
from melon_proofs.numeric.search.finding import Failed, Inconclusive, Nowhere
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Side, Step, readings, scope_of, side_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.suspects import Suspects
from melon_proofs.results import Counterexample, StepResult
from melon_proofs.workers import Stopped, call_limited

_SOLVER = "melon_proofs.symbolic.tasks:rescuing_value"
_MOST_LETTERS = 6  # for each kind of guess
_COMBINED = (Property.SYMMETRIC, Property.IDEMPOTENT, Property.INDEPENDENT, Property.CENTRED)
_SIGNS_TRIED = 3
_CONVENTIONS_TRIED = 2
_SLIPS_TRIED = 4
_LONGEST_VALUE = 15  # in parts; a longer one is only the step itself, solved for a letter
_TRANSPOSES_TRIED = 8
_WITHOUT_VALUE = (Evaluation.NO_POINT_WITH_VALUES, Evaluation.DIVERGES)
_ZERO = Side("0", s.Digits("0"))
Facts = tuple[str, ...]  # in LaTeX


@dataclass(frozen=True)
class Failure:
    attempt: Attempt
    options: Options


def repair(failure: Failure) -> Repair | None:
    found = mend(failure.attempt.step, failure.attempt.scope, failure.options)
    return Repair.of(found) if found else None


def repair_right(failure: Failure) -> Repair | None:
    found = mend(failure.attempt.step, failure.attempt.scope, failure.options, "right")
    return Repair.of(found) if found else None


def slip(failure: Failure) -> Reason | None:
    """A slip in the build of a step that fails, and holds without it, whatever its functions are."""
    step, scope = failure.attempt.step, replace(failure.attempt.scope, trust_functions=True)
    for mended, old, new in islice(mended_slips(step), _SLIPS_TRIED):
        if mended.left.syntax != mended.right.syntax and holds(mended, scope, failure.options):
            is_wrong = not holds(step, scope, failure.options)
            return Suspects.ONE_EDIT(old=s.spell(old), new=s.spell(new)) if is_wrong else None
    return None


def lost_transpose(failure: Failure) -> Reason | None:
    """The transpose with which a step that holds on a less likely reading does on the likeliest."""
    step, scope = failure.attempt.step, failure.attempt.scope
    for editor in (Editor(step, scope, on_left) for on_left in (False, True)):
        edits = (edit for edit in editor.edits() if edit.kind == "transpose" and len(edit.new) > len(edit.old))
        for mended, *_ in editor.made(islice(edits, _TRANSPOSES_TRIED)):
            problem = None if _transposes_twice(mended) else likeliest(mended, scope)
            if problem and not problem.setting.less_likely and holds(mended, scope, failure.options):
                return described(step, mended)
    return None


def _transposes_twice(step: Step) -> bool:
    """x^T x^T fits only by our guess at the shape of x."""
    pairs = (pair for node in s.descend(step.left.syntax, step.right.syntax) for pair in pairwise(s.factors(node)))
    turned = ([x for x in pair if isinstance(x, s.Script) and x.upper in TRANSPOSE_MARKS] for pair in pairs)
    return any(len(pair) == 2 and pair[0].base == pair[1].base for pair in turned)


def for_any_function(failure: Failure) -> StepResult:
    """The verdict if each undefined function stands for any function."""
    scope = replace(failure.attempt.scope, trust_functions=True)
    return judge(failure.attempt.step, scope, replace(failure.options, prove=False))


def fails_as_read(failure: Failure) -> Counterexample | None:
    """Where the likeliest reading fails, whatever another might do."""
    problem = likeliest(failure.attempt.step, replace(failure.attempt.scope, trust_functions=True))
    if problem is None or problem.setting.less_likely:
        return None
    found = first_look(problem, failure.options)
    return found.counterexample if isinstance(found, Failed) and not found.analytic else None


def is_met(guess: Failure) -> bool:
    return holds(guess.attempt.step, guess.attempt.scope, guess.options)


def vanish_together(failure: Failure) -> bool:
    """Whether each side is 0 wherever the other is."""
    step, scope = failure.attempt.step, failure.attempt.scope
    return all(
        holds(Step(one, "=", _ZERO), scope.requiring(other.syntax, "=", _ZERO.syntax), failure.options)
        for one, other in permutations((step.left, step.right))
    )


def lacks_a_value(proof: Failure) -> bool:
    """Whether points meet these facts, and a side of the step has no finite value at any of them."""
    problem = likeliest(proof.attempt.step, proof.attempt.scope)
    if problem is None or problem.statement or Screen(problem, proof.options.seed).is_balanced:
        return False
    found = first_look(problem, proof.options)
    if isinstance(found, Inconclusive):
        return found.reason.code in _WITHOUT_VALUE
    return isinstance(found, Nowhere) or (
        isinstance(found, Failed) and found.analytic
    )  # a series or an integral diverges


def survives_a_typo(proof: Failure) -> bool:
    """Whether a step that holds also does with one of its signs changed, though that gives its side another value."""
    step, scope = proof.attempt.step, proof.attempt.scope
    if is_constant(step.right.syntax):
        return False
    try:
        signs = (edit for edit in small_edits(step.right.text) if edit.kind == "sign")
        mutants = [replace(step, right=side_of(edit.latex)) for edit in islice(signs, _SIGNS_TRIED)]
    except Unread:
        return False
    surviving = (mutant for mutant in mutants if step.relation == "=" and holds(mutant, scope, proof.options))
    unconditional = replace(scope, definitions=(), conditions=())
    return not all(holds(replace(mutant, left=step.right), unconditional, proof.options) for mutant in surviving)


@dataclass(frozen=True)
class Unexcused:
    attempt: Attempt
    options: Options
    bounded: tuple[str, ...]  # letters whose range the author has given, so that none is guessed
    arbitrary: tuple[str, ...]  # letters of which nothing at all is guessed


@dataclass(frozen=True)
class Excuse:
    facts: Facts
    hints: tuple[Property, ...]  # what the note must mention for it to count; nothing if it goes without saying


def excuses(failure: Unexcused) -> tuple[Excuse, ...]:
    """For each kind of usual fact, as few of them as make the step hold, under any usual convention."""
    step, scope = failure.attempt.step, failure.attempt.scope
    try:
        problems = readings(step, scope, most=1)
        if problems[0].setting.conventions:
            problems = readings(step, scope, most=_CONVENTIONS_TRIED)
    except (NoMeaning, RecursionError):
        return ()
    usual = (problem for problem in problems if problem is problems[0] or not problem.setting.less_likely)
    found = (_excuses(failure, own, replace(scope, conventions=own.setting.conventions)) for own in usual)
    return next(filter(None, found), ())


def _excuses(failure: Unexcused, problem: Problem, scope: Scope) -> tuple[Excuse, ...]:
    step = failure.attempt.step
    letters = Letters(problem, (step.left.syntax, step.right.syntax, *(d.body for d in scope.definitions)))

    @cache  # some guesses share their facts
    def works(facts: Facts) -> bool:
        try:
            guessed = scope_of(facts, scope)
        except Unread:
            return False
        # A fact that turns both sides into 0 would excuse any wrong factor.
        may_vanish = is_constant(step.left.syntax) or is_constant(step.right.syntax)
        vanishes = Step(step.left, "=", _ZERO)
        return holds(step, guessed, failure.options) and (may_vanish or not holds(vanishes, guessed, failure.options))

    found: list[Excuse] = []
    together: dict[Property, Facts] = {}
    for guess in GUESSES:
        barred = failure.arbitrary + (failure.bounded if guess.hint is None else ())
        names = {latex: name for name, latex in guess.candidates(letters) if name.stem.text.lower() not in barred}
        facts = tuple(names)[:_MOST_LETTERS]
        if working := next(_working(guess, facts, works), None):
            is_customary = all(names[fact].stem.text in guess.customary for fact in working)
            found.append(Excuse(working, () if is_customary or guess.hint is None else (guess.hint,)))
            if not found[-1].hints:
                break
        if facts and guess.hint in _COMBINED:
            together[guess.hint] = facts
    combined = tuple(fact for facts in together.values() for fact in facts)
    is_combined = not found and len(together) > 1 and works(combined)
    return (Excuse(combined, tuple(together)),) if is_combined else tuple(found)


def _working(guess: Guess, facts: Facts, works: Callable[[Facts], bool]) -> Iterator[Facts]:
    if not facts or (guess.are_compatible and not works(facts)):
        return
    if len(facts) > 1 or not guess.are_compatible:
        yield from filter(works, ((fact,) for fact in facts))
    if guess.are_compatible or (len(facts) > 1 and guess.hint is not None and works(facts)):
        yield facts


def missing_value(failure: Failure) -> Facts:
    """The value that a letter on one side only must have for the step to hold."""
    try:
        problem = readings(failure.attempt.step, failure.attempt.scope, most=1)[0]
    except (NoMeaning, RecursionError):
        return ()
    left, right = unknown_names(problem.left), unknown_names(problem.right)
    unknowns = problem.setting.unknowns
    lone = [name for name in (*right, *left) if (name in left) != (name in right) and unknowns[name].written]
    for name in lone[:2] if problem.relation == "=" and len(lone) <= 4 else ():
        if t.Variable(name) not in walk(problem.left, problem.right):
            continue
        try:
            value = call_limited(_SOLVER, problem, name, seconds=failure.options.proof_seconds)
        except Stopped:
            break
        if value and sum(1 for _ in walk(value)) <= _LONGEST_VALUE:
            return (f"{name} = {to_latex(value).replace(' + ', '+')}",)
    return ()
