"""The equations that a note has stated, and those of them that bring the sides of a step together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.facts import Extent, Fact, Sort
from melon_proofs.notes.provisos import is_harmless
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.rewriting.peeling import Difference
from melon_proofs.notes.rewriting.substitution import Equation, Substitution
from melon_proofs.notes.sides import is_constant, size_of
from melon_proofs.reading.scope import Definition, names_in

_MOST_SUBSTITUTIONS = 5
_SMALLEST_FAR_SOURCE = 4  # in parts, as in tr(B)
_MOST_EQUATIONS = 80  # the latest of those that share the step's letters


@dataclass(frozen=True)
class Cited:
    equation: Equation
    fact: Fact  # it rests on just the links between the two sides

    @property
    def spelled(self) -> str:
        return f"{s.spell(self.equation.source)} = {s.spell(self.equation.target)}"

    @property
    def is_specific(self) -> bool:
        """Whether its source is too long to stand in another section by chance."""
        return size_of(self.equation.source) >= _SMALLEST_FAR_SOURCE


@dataclass(frozen=True)
class Rewritten:
    difference: Difference
    cited: tuple[Cited, ...] = ()
    is_literal: bool = True

    @property
    def distance(self) -> tuple[int, int]:
        sides = self.difference.left, self.difference.right
        return (-1, 0) if forms.are_same(*sides) else forms.distance(*sides)

    @property
    def is_close(self) -> bool:
        """Whether the sides have the same quantities, but for one that a 0 may take away."""
        return self.distance[0] <= any(is_constant(cited.equation.target) for cited in self.cited)


def equations_of(facts: Sequence[Fact], letters: set[str]) -> Iterator[Cited]:
    """Each side of a chain with each other one, the latest first."""
    seen: set[tuple[Syntax, Syntax]] = set()
    goals = [fact for fact in facts if fact.sort is Sort.GOAL]
    for fact in reversed(facts):
        sides = _sides_of(fact) if fact.sort is not Sort.GOAL or _is_auxiliary(fact, goals) else []
        is_chain = len(sides) == len(fact.links) + 1
        is_general = fact.extent not in (Extent.CASE, Extent.SENTENCE) and fact.sort is not Sort.VALUE
        is_general &= all(map(is_harmless, fact.provisos))
        for (at, source), (to, target) in permutations(enumerate(map(forms.bare, sides)), 2):
            if is_constant(source) or not forms.leading_letters(source) <= letters or (source, target) in seen:
                continue
            seen.add((source, target))
            links = fact.links[min(at, to) : max(at, to)] if is_chain else fact.links
            yield Cited(Equation(source, target, is_general), replace(fact, links=links))


def pointwise(equations: Sequence[Cited], sides: Sequence[Syntax]) -> Iterator[Cited]:
    """An equation between functions, such as h = f + a g, at the argument at which the step has them all."""
    calls = [(name_of(head), group) for head, group in applications(*sides)]
    for bracket in dict.fromkeys(group for _, group in calls if name_of(group.body)):
        functions = {name.syntax for name, group in calls if name and group == bracket}
        for cited in (cited for cited in equations if cited.equation.source in functions):
            if target := _applied(cited.equation.target, functions, bracket):
                source = s.run_of([cited.equation.source, bracket])
                yield replace(cited, equation=replace(cited.equation, source=source, target=target))


def _applied(combination: Syntax, functions: set[Syntax], bracket: s.Group) -> Syntax | None:
    """None unless each term ends in one of the functions, and has just names and numbers before it."""
    terms = combination.items if isinstance(combination, s.Terms) else (combination,)
    applied = []
    for term in terms:
        *weights, last = s.factors(term)
        are_plain = all(x not in functions and (name_of(x) or is_constant(x)) for x in weights)
        if last not in functions or not are_plain or set(getattr(term, "signs", ())) - {"", r"\cdot"}:
            return None
        applied.append(s.run_of([*weights, last, bracket]))
    return forms.with_parts(combination, applied) if isinstance(combination, s.Terms) else applied[0]


def _is_auxiliary(goal: Fact, goals: Sequence[Fact]) -> bool:
    """Whether a theorem only says what a name stands for that its conclusion has just used."""
    name = name_of(goal.row.left.syntax) if goal.row else None
    earlier = (
        x.row for x in goals if x.span.place.block == goal.span.place.block and x.span.formula < goal.span.formula
    )
    return any(name and row and name in set(names_in(row.right.syntax)) for row in earlier)


def _sides_of(fact: Fact) -> list[Syntax]:
    content = fact.content
    if isinstance(content, Definition):
        return [content.head, content.body]
    if fact.sort not in (Sort.ROW, Sort.GOAL, Sort.CONDITION) or content.signs[1:] != ("=",):
        return []
    sides = [fact.links[0].sides[0], *(link.sides[1] for link in fact.links)] if fact.row else list(content.items)
    return [] if any(isinstance(side, s.Listing) or s.Word("const") in s.descend(side) for side in sides) else sides


@dataclass(frozen=True)
class Gap:
    """Two sides, and the equations that may bring them together."""

    difference: Difference
    equations: tuple[Cited, ...]

    def __repr__(self) -> str:
        """All that `closing` depends on, and so its key in the cache."""
        sides = s.spell(self.difference.left), s.spell(self.difference.right), sorted(self.difference.bound)
        return repr((sides, [(cited.spelled, cited.equation.is_general) for cited in self.equations]))


def closing(gap: Gap) -> tuple[int, ...]:
    """The places of a few equations to put in. Each in turn leaves the sides more alike than any other would."""
    current, places = Rewritten(gap.difference), []
    # What both sides say of a function, they say of any such function, and not of the last example.
    shared = _functions(gap.difference.left) & _functions(gap.difference.right)
    allowed = [(at, x.equation) for at, x in enumerate(gap.equations) if not x.equation.is_function_of(shared)]
    for _ in range(_MOST_SUBSTITUTIONS):
        letters = s.stems(current.difference.left, current.difference.right)
        usable = [at for at, equation in allowed if equation.letters <= letters]
        options = ((own, at) for at in usable[:_MOST_EQUATIONS] for own in _substituted(current, gap.equations[at]))
        best = min(options, key=lambda option: option[0].distance, default=None)
        if best is None or best[0].distance >= current.distance:
            break
        current = best[0]
        places.append(best[1])
    return tuple(places)


def brought_together(gap: Gap, places: Sequence[int]) -> Iterator[Rewritten]:
    """The step after each of these equations is put in."""
    current = Rewritten(gap.difference)
    for at in places:
        yield (current := min(_substituted(current, gap.equations[at]), key=lambda option: option.distance))


def _functions(side: Syntax) -> set[Syntax]:
    return {head.base for head, _ in applications(side) if head == s.Script(head.base)}


def _substituted(step: Rewritten, cited: Cited) -> Iterator[Rewritten]:
    """In one side, in the other, and in both. A recurrence is also put in at its own index alone."""
    equation = cited.equation
    yield from _with_equation(step, cited, equation)
    if equation.variables and equation.letters <= forms.leading_letters(equation.target):
        yield from _with_equation(step, cited, replace(equation, is_general=False))


def _with_equation(step: Rewritten, cited: Cited, equation: Equation) -> Iterator[Rewritten]:
    old, substitution = step.difference, Substitution(equation)
    left, right = (
        forms.bare(substitution.into(side, old.bound)) if cited.equation.letters <= s.stems(side) else side
        for side in (old.left, old.right)
    )
    for sides in dict.fromkeys([(left, old.right), (old.left, right), (left, right)]):
        if sides != (old.left, old.right):
            yield Rewritten(
                Difference(*sides, old.bound), (*step.cited, cited), step.is_literal and substitution.is_literal
            )
