"""Whether a row follows from earlier rows: it is judged at the points that meet them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Kind
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import walk
from melon_proofs.judge import Options, judge
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, could_index, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.edits import Mend, described, holds, mend
from melon_proofs.notes.evidence.substance import looks
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Scope, Step, readings
from melon_proofs.reading.scope import Definition, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Entailing, Suspects
from melon_proofs.results import StepResult, Verdict

_ZERO = s.Digits("0")
_GLANCE = 0.2
_MOST_DIVISORS = 8


class Outcome(Enum):
    FOLLOWS = auto()
    FAILS = auto()  # at a point that meets every premise
    UNKNOWN = auto()


@dataclass(frozen=True)
class Entailment:
    outcome: Outcome
    result: StepResult
    used: tuple[int, ...] = ()  # the places of the premises that it rests on
    mend: Mend | None = None  # the edit after which it follows


def follows(row: Step, premises: Sequence[Step], scope: Scope, options: Options) -> Entailment:
    """The premises come oldest first, and are not in the scope.

    A row may divide by what the premises multiply by. If it needs a sign as well, the outcome is unknown.
    """
    every = tuple(range(len(premises)))
    try:
        whole = _Argument(row, premises, every, scope, options)
    except NoMeaning:
        return Entailment(Outcome.UNKNOWN, _undecided(row, Entailing.ROW_UNUSABLE()))
    glance = whole.glance()
    if glance.verdict is not Verdict.REFUTED and len(premises) > 1:
        # One premise is enough as a rule, and several together may leave only points at which too much is true.
        for place in reversed(every):
            single = _Argument(row, premises, (place,), scope, options)
            if single.glance().verdict.holds and (found := single.confirmed()):
                return found
    if glance.verdict.holds and (found := whole.confirmed()):
        return found
    return whole.diagnosed(glance)


class _Argument:
    def __init__(
        self, row: Step, premises: Sequence[Step], used: tuple[int, ...], scope: Scope, options: Options
    ) -> None:
        self.row, self.used, self.options, self.base = row, used, options, scope
        self.premises = [premises[place] for place in used]
        self.scope = _granting(self.premises, row, scope)
        self.letters = _numbers_in(row, self.premises, self.scope)
        self.divisors = [*_cancelled(row, self.premises), *self.letters][:_MOST_DIVISORS]
        self.generic = _with_all(self.scope, self.divisors, r"\ne")

    def glance(self, scope: Scope | None = None) -> StepResult:
        return judge(self.row, scope or self.generic, replace(self.options, prove=False, effort=_GLANCE))

    def confirmed(self) -> Entailment | None:
        """The verdict in full, with no more divisors than it needs."""
        needed = [] if holds(self.row, self.scope, self.options) else self._needed(self.divisors, r"\ne")
        result = judge(self.row, _with_all(self.scope, needed, r"\ne"), self.options)
        if not result.verdict.holds and needed != self.divisors:
            needed, result = self.divisors, judge(self.row, self.generic, self.options)
        if not result.verdict.holds:
            return None
        stated = [*map(_statement, self.premises), *(s.Related((part, _ZERO), ("", r"\ne")) for part in needed)]
        facts = {"".join(fact.split()): fact for fact in (*map(s.spell, stated), *result.assuming)}
        return Entailment(Outcome.FOLLOWS, replace(result, assuming=tuple(facts.values())), self.used)

    def _needed(self, parts: list[Syntax], relation: str) -> list[Syntax]:
        for part in parts[::-1]:
            fewer = [other for other in parts if other != part]
            if holds(self.row, _with_all(self.scope, fewer, relation), self.options):
                parts = fewer
        return parts

    def diagnosed(self, glance: StepResult) -> Entailment:
        positive = _with_all(self.generic, self.letters, ">")
        result = glance
        if glance.verdict.holds or glance.verdict is Verdict.REFUTED:
            with_signs = self.glance(positive) if self.letters else glance
            if with_signs.verdict.holds and holds(self.row, positive, self.options):
                facts = ", ".join(f"${s.spell(letter)} > 0$" for letter in self._needed(self.letters, ">"))
                result = _undecided(self.row, Entailing.FOLLOWS_IF_POSITIVE(facts=facts))
                return Entailment(Outcome.UNKNOWN, result, self.used, self._mend(positive))
            scope = positive if with_signs.verdict is Verdict.REFUTED else self.generic
            result = judge(self.row, scope, replace(self.options, prove=False))
        if result.verdict.holds:
            result = _undecided(self.row, Entailing.ROW_UNUSABLE())
        outcome = Outcome.FAILS if result.verdict is Verdict.REFUTED else Outcome.UNKNOWN
        return Entailment(outcome, result, self.used, self._mend(positive))

    def _mend(self, positive: Scope) -> Mend | None:
        row, options = self.row, self.options
        found = mend(row, self.generic if row.relation == "=" else positive, options)
        if not (found and found.says_something) and row.relation != "=":
            found = self._mend_of_boundary(positive)
        if found is None:
            return None
        sides = {looks(found.step.left.syntax), looks(found.step.right.syntax)}
        # As with the two cases wx + b = 1 and wx + b = -1.
        only_repeats = any(sides == {looks(p.left.syntax), looks(p.right.syntax)} for p in self.premises)
        why = described(row, found.step, Suspects.ONE_EDIT_FROM_FOLLOWING)
        return replace(found, says_something=found.says_something and not only_repeats, why=why)

    def _mend_of_boundary(self, positive: Scope) -> Mend | None:
        """Too many edits make an inequality follow. The right one makes it tight where the premises are."""
        row = replace(self.row, relation="=")
        tight = _granting([replace(premise, relation="=") for premise in self.premises], row, self.base)
        found = mend(row, _with_all(tight, self.letters, ">"), self.options)
        mended = found and replace(found, step=replace(found.step, relation=self.row.relation))
        return mended if mended and holds(mended.step, positive, self.options) else None


def _undecided(row: Step, why: Reason) -> StepResult:
    return StepResult(Verdict.UNDECIDED, row.left.text, row.relation, row.right.text, why)


def _statement(step: Step) -> s.Related:
    return s.Related((step.left.syntax, step.right.syntax), ("", step.relation))


def _granting(premises: Sequence[Step], row: Step, scope: Scope) -> Scope:
    for premise in premises:
        scope = scope.assuming(_statement(premise))
    before = set(names_in(*map(_statement, premises)))
    for name in dict.fromkeys(names_in(_statement(row))):
        is_new = name not in before and not any(definition.name == name for definition in scope.definitions)
        if is_new and (plain := next((plain for plain in solved_names(name) if plain in before), None)):
            scope = scope.defining(Definition(name, None, plain.syntax))
    return scope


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


def _with_all(scope: Scope, parts: Sequence[Syntax], relation: str) -> Scope:
    for part in parts:
        scope = scope.requiring(part, relation, _ZERO)
    return scope


def _numbers_in(row: Step, premises: Sequence[Step], scope: Scope) -> list[Syntax]:
    """The names of real numbers that may be 0, other than one that the row is about the sign of."""
    try:
        problem = readings(row, scope, most=1)[0]
    except NoMeaning:
        return []
    unknowns, nodes = problem.setting.unknowns, walk(problem.left, problem.right, *problem.setting.conditions)
    numbers = {node.name for node in nodes if isinstance(node, t.Variable) and is_scalar(node) and not node.indices}
    real = {name for name in numbers if unknowns[name].kind is Kind.NUMBER and not unknowns[name].domain.whole}
    sides = (row.left.syntax, row.right.syntax)
    subject = [name_of(side) for side in sides] if _ZERO in sides else []
    names = dict.fromkeys(names_in(*map(_statement, premises)))
    return [name.syntax for name in names if name.spelled in real and name not in subject]


def _cancelled(row: Step, premises: Sequence[Step]) -> list[Syntax]:
    """The bracketed factors that the row may have divided by: those of both sides, or of a product that is 0."""
    found: list[Syntax] = []
    letters = s.stems(_statement(row))
    for premise in premises:
        left, right = s.factors(premise.left.syntax), s.factors(premise.right.syntax)
        is_zero = (_ZERO,) in (left, right)
        for factor in (*left, *right):
            is_gone = (factor in left and factor in right) or (is_zero and not letters <= s.stems(factor))
            if is_gone and isinstance(factor, s.Group) and isinstance(factor.body, s.Terms) and factor.opener in "([":
                found.append(factor.body)
    return list(dict.fromkeys(found))
