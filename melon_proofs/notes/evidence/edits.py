"""The one small edit that makes a step hold.

Reading an edited step is dear, and there are hundreds of edits. So only a few are read: those whose like, made on the
tree, balanced the step at one point, and those that make a side look more like the formulas around it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import chain, islice
from math import ceil, floor
from typing import Literal

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain, Problem, intersection
from melon_proofs.formula.problem import Kind as SymbolKind
from melon_proofs.formula.statements import BestValues
from melon_proofs.formula.walk import unknown_names, walk
from melon_proofs.judge import Options, judge, judge_problem, seems_to_hold
from melon_proofs.judge.problems import evaluated
from melon_proofs.latex import syntax as s
from melon_proofs.latex.edits import Kind
from melon_proofs.latex.names import constant
from melon_proofs.notes.evidence.differences import difference
from melon_proofs.notes.evidence.editor import Candidate, Editor
from melon_proofs.notes.evidence.elimination import eliminated
from melon_proofs.notes.evidence.screen import Screen
from melon_proofs.notes.evidence.substance import says_something
from melon_proofs.notes.evidence.variants import Variant, variants
from melon_proofs.notes.sides import has_chance
from melon_proofs.numeric.search.finding import Failed, Held, Inconclusive
from melon_proofs.reading.algebra.functions import LOG_BASE
from melon_proofs.reading.errors import IllShaped, NoMeaning
from melon_proofs.reading.readings import Scope, Side, Step, reading_like, readings, side_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.reasons.suspects import Entailing, Suspects
from melon_proofs.results import Verdict

Sides = Literal["both", "right"]
_OPTIMA = ("max", "min", "sup", "inf", "argmax", "argmin")
_EQUALITIES = ("=", r"\equiv", r"\approx")
_LIKE_A_VARIANT = 12  # edits that are read for one variant that balances
_BALANCING = 4  # such variants that are followed up
_AT_FIRST = 3
_CONVENTIONS = 3
# For the points that are tried for one at which the sides differ. Small counts often make the odd terms 0.
_WHOLES = ((), (1, 4), (4, 1), ())
_BY_LOOKS = 5  # edits that are read for their looks alone
_WHEN_UNFORESEEABLE = 10  # where shapes clash, or letters name tables of probabilities
_WHEN_UNREADABLE = 1
_NODES_BY_LOOKS = 600  # in all of them, so that a large step gets fewer
_GLANCE = 0.1
_LARGEST_DENOMINATOR = 1000
_SMALL_POSITIVES = Domain(False, Fraction(0), Fraction(1), True, True)
_IF_POSITIVE = Entailing.LETTERS_POSITIVE()
_OTHER_EXPANSION = (Evaluation.DEPENDS_ON_MEANING, Calculus.APPROXIMATION_MAY_BE_ROUGH)
_ZERO = Side("0", s.Digits("0"))


@dataclass(frozen=True)
class Mend:
    step: Step  # as mended
    kind: Kind
    on_left: bool
    says_something: bool  # False if the edit only empties the step, so that it is no evidence of a typo
    why: Reason
    is_tentative: bool = False  # it holds only for positive letters, or only under a later convention

    @property
    def latex(self) -> str:
        return f"{self.step.left.text} {self.step.relation} {self.step.right.text}"


def mend(step: Step, scope: Scope, options: Options, sides: Sides = "both", is_row: bool = False) -> Mend | None:
    """An edit after which the evaluator finds that the step holds, in the same scope.

    >>> from melon_proofs.reading.readings import steps_of
    >>> mend(steps_of("(a-b)^2 = a^2 + 2ab + b^2")[0], Scope(), Options(), "right").latex
    '(a-b)^2 = a^2 - 2ab + b^2'
    """
    if has_chance(step.left.syntax) and (computed := other_value(step, scope, options)):
        return computed
    found = _mend_as_read(step, scope, options, sides, is_row)
    if found and found.says_something:
        return found
    others = (
        _mend_as_read(step, own, options, sides, is_row, by_looks=False) for own in _other_conventions(step, scope)
    )
    telling = (x for x in others if x and x.says_something and x.kind in ("sign", "constant", "exponent"))
    return next((replace(other, is_tentative=True) for other in telling), found)


def _other_conventions(step: Step, scope: Scope) -> list[Scope]:
    """The step may have been right under another than the first of its conventions. The base of log seldom matters."""
    first = likeliest(_inside(step), scope) if step.relation == "=" else None
    if not first or not any(name != LOG_BASE for name, _ in first.setting.conventions):
        return []
    base = tuple(pair for pair in first.setting.conventions if pair[0] == LOG_BASE)
    problems = readings(_inside(step), replace(scope, conventions=(*scope.conventions, *base)), most=_CONVENTIONS)
    return [replace(scope, conventions=x.setting.conventions) for x in problems[1:] if not x.setting.less_likely]


def _mend_as_read(
    step: Step, scope: Scope, options: Options, sides: Sides, is_row: bool, by_looks: bool = True
) -> Mend | None:
    problem, is_ill_shaped = None, False
    try:
        problem = eliminated(readings(_inside(step), scope, most=1)[0])
    except (NoMeaning, RecursionError) as error:
        is_ill_shaped = isinstance(error, IllShaped)
    if problem and step.relation == r"\approx" and _is_beyond_us(problem, options):
        return None
    screen = Screen(problem, options.seed) if problem else None
    if problem and screen and screen.is_balanced and (step.relation == r"\approx" or seems_to_hold(problem, options)):
        return None
    if problem and screen and screen.is_balanced and step.relation == "=":  # by chance, as two small probabilities are
        others = (Screen(problem, options.seed + turn, wholes=own) for turn, own in enumerate(_WHOLES, 1))
        screen = next((other for other in others if other.has_values and not other.is_balanced), screen)
    edited = (False, True) if sides == "both" else (False,)
    # Too many edits make an inequality true, so it is only turned round.
    editors = [Editor(step, scope, left) for left in edited if step.relation in _EQUALITIES or is_ill_shaped]
    turned = replace(step, relation=t.MIRRORED.get(step.relation, step.relation))
    candidates = chain(
        [Candidate(turned, "relation", False)],
        _foretold(problem, screen, editors) if problem and screen else (),
        _by_looks(editors, _reads_for(problem, is_ill_shaped), is_ill_shaped) if by_looks else (),
    )
    differs = screen is not None and screen.has_values and not screen.is_balanced
    empty: Mend | None = None
    partial: Mend | None = None
    tried = {(step.left.syntax, step.relation, step.right.syntax)}
    for mended, kind, on_left in candidates:
        if (key := (mended.left.syntax, mended.relation, mended.right.syntax)) in tried:
            continue
        tried.add(key)
        read = _as_edited(mended, step if problem and kind != "transpose" else None, scope)
        seen = read and Screen(read, options.seed, screen)
        if not read or not seen or (read.relation == "=" and seen.has_values and not seen.is_balanced):
            continue
        is_telling = says_something(step, mended, kind, is_row or bool(scope.definitions)) and not (
            (kind == "order" and _has_inverses(scope)) or (kind == "factor" and _brings_a_zero(step, mended, scope))
        )
        if empty and not is_telling:
            continue
        if _seems_mended(read, seen, options):
            # Facts that make both sides 0 would let any factor in.
            if seen.vanishes and _ZERO.syntax not in (mended.left.syntax, mended.right.syntax):
                is_telling = is_telling and not _is_zero(mended.left, scope, options)
            found = Mend(mended, kind, on_left, is_telling, described(step, mended))
            if is_telling:
                return found
            empty = empty or found
            continue
        may_be_partial = is_telling and partial is None and differs and not _minds_signs(mended, kind)
        if may_be_partial and _holds_for_small_positives(read, seen, options):
            why = described(step, mended).because(_IF_POSITIVE)
            partial = Mend(mended, kind, on_left, True, why, is_tentative=True)
    return partial or empty


def other_value(step: Step, scope: Scope, options: Options) -> Mend | None:
    """The one value that the facts leave the left side, if the step gives it a number that is not even that rounded."""
    stated = constant(step.right.syntax)
    problem = likeliest(step, scope) if stated is not None and step.relation == "=" else None
    screen = Screen(problem, options.seed) if problem and problem.setting.conditions else None
    screen = None if problem and problem.setting.doubt else screen
    value = screen.left if screen and not screen.is_balanced else None
    value = Fraction(value) if isinstance(value, int) else value
    if stated is None or not isinstance(value, Fraction) or value.denominator > _LARGEST_DENOMINATOR:
        return None
    if not -1 <= value <= 1 and stated in (floor(value), ceil(value)):
        return None
    is_decimal = stated.denominator > 1 and isinstance(step.right.syntax, s.Digits) and 10**6 % value.denominator == 0
    mended = replace(step, right=side_of(f"{float(value):g}" if is_decimal else to_latex(t.number(value))))
    is_fixed = judge(mended, scope, options).verdict.holds
    return Mend(mended, "constant", False, True, described(step, mended)) if is_fixed else None


def _minds_signs(step: Step, kind: Kind) -> bool:
    """Whether it may well be about negative values."""
    sides = step.left.syntax, step.right.syntax
    has_cases = any(isinstance(x, s.Grid) or getattr(x, "opener", "") == "|" for x in s.descend(*sides))
    has_root = any(getattr(x, "name", "") == r"\sqrt" for x in s.descend(*sides))
    return has_cases or (has_root and kind == "sign") or any(constant(side) is not None for side in sides)


def _holds_for_small_positives(problem: Problem, screen: Screen, options: Options) -> bool:
    """Rates, probabilities and tolerances lie between 0 and 1, and that mostly goes unsaid."""
    if problem.relation != "=" or problem.statement or not screen.is_balanced or screen.vanishes:
        return False
    unknowns = {
        name: replace(x, domain=intersection(x.domain, _SMALL_POSITIVES))
        if x.kind is SymbolKind.NUMBER and not x.domain.whole and x.domain.values is None
        else x
        for name, x in problem.setting.unknowns.items()
    }
    return seems_to_hold(replace(problem, setting=replace(problem.setting, unknowns=unknowns)), options)


def _is_zero(side: Side, scope: Scope, options: Options) -> bool:
    """At one point, a tail probability is often 0 by chance."""
    problem = likeliest(Step(side, "=", _ZERO), scope)
    return problem is None or not isinstance(evaluated(problem, replace(options, effort=_GLANCE)), Failed)


def _has_decimals(problem: Problem) -> bool:
    return any(isinstance(node, t.Number) and node.places for node in walk(problem.left, problem.right))


def _is_beyond_us(problem: Problem, options: Options) -> bool:
    """Whether an approximation is not seen to fail. An edit could then only move it to a limit that we can take."""
    if _has_decimals(problem):
        return False
    result = judge_problem(problem, options)
    is_expansion = problem.right != t.ONE and result.is_because(*_OTHER_EXPANSION)  # and no ratio that tends to 1
    return result.verdict is not Verdict.REFUTED and not is_expansion


def _has_inverses(scope: Scope) -> bool:
    """Whether a product is said to be I. Its factors then commute if they are square, which may have gone unsaid."""
    return any(getattr(side, "text", "") == "I" for condition in scope.conditions for side in condition.items)


def _brings_a_zero(step: Step, mended: Step, scope: Scope) -> bool:
    """A factor that is known to be 0 only strikes a term out."""
    before, after = (s.stems(own.left.syntax, own.right.syntax) for own in (step, mended))
    return any(constant(own.body) == 0 and own.name.spelled in after - before for own in scope.definitions)


def _inside(step: Step) -> Step:
    """The objectives of two like optima. If they are equal, so are the optima, and they are far easier to compare."""
    left, right = step.left.syntax, step.right.syntax
    if not (isinstance(left, s.Run) and isinstance(right, s.Run) and step.relation == "="):
        return step
    operator = left.items[0]
    if operator != right.items[0] or getattr(s.base_of(operator), "text", "") not in _OPTIMA:
        return step
    if s.scripted(operator).lower is None:
        return step  # the greatest of a list
    ours, theirs = (s.run_of(run.items[1:], run.signs[1:]) for run in (left, right))
    return Step(Side(s.spell(ours), ours), "=", Side(s.spell(theirs), theirs))


def likeliest(step: Step, scope: Scope) -> Problem | None:
    try:
        return eliminated(readings(step, scope, most=1)[0])
    except (NoMeaning, RecursionError):
        return None


def holds(step: Step, scope: Scope, options: Options) -> bool:
    """For one of many guesses: a glance at the likeliest reading, and the evaluator in full only if that holds."""
    problem = likeliest(step, scope)
    if problem is None:
        return False
    if isinstance(problem.statement, BestValues):  # a glance would see the objective, and not its best value
        return judge_problem(problem, replace(options, prove=False)).verdict.holds
    screen = Screen(problem, options.seed) if step.relation == "=" else None
    if screen and not screen.has_values and not problem.statement:  # a glance may then find too few points
        glance = evaluated(problem, replace(options, effort=_GLANCE))
        has_few = isinstance(glance, Inconclusive) and glance.reason.code is Evaluation.TOO_FEW_POINTS
        return (has_few or isinstance(glance, Held)) and seems_to_hold(problem, options)
    return _passes(problem, screen, options)


def _passes(problem: Problem, screen: Screen | None, options: Options) -> bool:
    if screen and screen.has_values and problem.relation == "=":
        is_likely = screen.is_balanced
    else:
        is_likely = seems_to_hold(problem, replace(options, effort=_GLANCE))
    if is_likely and problem.statement:  # its sides agree at any stationary point, not only at an optimum
        return judge_problem(problem, options).verdict.holds
    return is_likely and seems_to_hold(problem, options)


def _as_edited(mended: Step, model: Step | None, scope: Scope) -> Problem | None:
    """With no model, as where the edit may change every shape, it is read afresh."""
    if model is None:
        return likeliest(_inside(mended), scope)
    try:
        problem = reading_like(_inside(mended), _inside(model), scope)
    except (NoMeaning, RecursionError):
        return None
    return problem and eliminated(problem)


def _seems_mended(problem: Problem, screen: Screen, options: Options) -> bool:
    if problem.relation == r"\approx" and _has_decimals(problem) and unknown_names(problem.left, problem.right):
        # The evaluator does not say how close is close, but a rounded formula that is close at three points is right.
        others = (Screen(problem, options.seed + turn) for turn in (1, 2))
        return screen.is_balanced and all(other.is_balanced for other in others)
    return _passes(problem, screen, options)


def described(step: Step, mended: Step, code: Suspects = Suspects.ONE_EDIT) -> Reason:
    change = difference(step.left.syntax, mended.left.syntax) or difference(step.right.syntax, mended.right.syntax)
    old, new = (change.old, change.new) if change else (step.relation, mended.relation)
    return code(old=old, new=new)


def _foretold(problem: Problem, screen: Screen, editors: list[Editor]) -> Iterator[Candidate]:
    """The likeliest few edits for each variant come first, since a variant may have no like in the text."""
    later: list[Iterator[Candidate]] = []
    for editor, variant in () if screen.is_balanced else islice(_balancing(problem, screen, editors), _BALANCING):
        later.append(editor.made(editor.like(variant)[:_LIKE_A_VARIANT]))
        yield from islice(later[-1], _AT_FIRST)
    yield from islice(chain(*later), _LIKE_A_VARIANT - _AT_FIRST)


def _balancing(problem: Problem, screen: Screen, editors: list[Editor]) -> Iterator[tuple[Editor, Variant]]:
    around = (problem.left, problem.right, *problem.setting.conditions)
    for editor in () if screen.is_spent else editors:
        own, other = (problem.left, problem.right) if editor.on_left else (problem.right, problem.left)
        for variant in variants(own, around):
            if screen.is_spent:
                return
            if screen.balances(variant.side, editor.on_left) and other not in (variant.side, variant.new):
                yield editor, variant


def _reads_for(problem: Problem | None, is_ill_shaped: bool) -> int:
    """How many edits are worth reading for their looks alone."""
    if problem is None:
        return _WHEN_UNFORESEEABLE if is_ill_shaped else _WHEN_UNREADABLE
    left, right = set(unknown_names(problem.left)), set(unknown_names(problem.right))
    tied = unknown_names(*problem.setting.conditions)
    if min(len((left - right).difference(tied)), len((right - left).difference(tied))) > 2:
        return 0  # the sides are about different things
    size = sum(1 for _ in walk(problem.left, problem.right, *problem.setting.conditions))
    has_tables = any(unknown.kind is SymbolKind.DENSITY for unknown in problem.setting.unknowns.values())
    return max(2, min(_WHEN_UNFORESEEABLE if has_tables else _BY_LOOKS, _NODES_BY_LOOKS // size))


def _by_looks(editors: list[Editor], reads: int, is_ill_shaped: bool) -> Iterator[Candidate]:
    if reads:
        ranked = [(gain, editor, edit) for editor in editors for gain, edit in editor.by_looks(is_ill_shaped)]
        for _, editor, edit in sorted(ranked, key=lambda entry: -entry[0])[:reads]:
            yield from editor.made([edit])
