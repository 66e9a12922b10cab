"""Judging a step with as little of the note as it needs: an identity needs nothing, and old premises mislead."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.judge import Options, judge, seems_to_hold
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Memory, is_bound
from melon_proofs.notes.unknowns import unknown_letters
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.readings import Step, readings
from melon_proofs.reading.scope import Scope
from melon_proofs.reading.survey import bearing_on
from melon_proofs.results import StepResult, Verdict

_GLANCE = 0.2  # the effort at which a step that will probably fail is tried first
_MOST_PREMISES = 2  # equations, and inequalities that are more than bounds
_LOOKING_INSIDE = {s.Sign(r"\partial"), s.Sign(r"\nabla"), s.Letter("d"), s.Letter("E"), s.Letter("E", "bb")}
_LOOKING_INSIDE |= {s.Word("lim"), s.Word("Var"), s.Word("Cov")}


def attempts(link: Link, memory: Memory, likely: bool = True, premises: bool = True) -> list[tuple[StepResult, Scope]]:
    """The results in ever fuller scopes, up to the first proof. If the step holds in any, the best comes last."""
    found: list[tuple[StepResult, Scope]] = []
    for scope in _scopes(link, memory, premises):
        glance = None if likely else judge(link.step, scope, replace(link.options, prove=False, effort=_GLANCE))
        result = judge(link.step, scope, link.options) if glance is None or glance.verdict.holds else glance
        if found and found[-1][0].verdict.holds:  # one more try for a proof is enough
            return [*found, (result, scope)] if result.verdict is Verdict.PROVED else found
        found.append((result, scope))
        if result.verdict is Verdict.PROVED or (result.verdict.holds and not link.options.prove):
            break
    return found


def holds(step: Step, scope: Scope, options: Options) -> bool:
    """For one of many guesses: a glance at the likeliest reading, and the evaluator in full only if that holds."""
    try:
        problem = readings(step, scope, most=1)[0]
    except NoMeaning:
        return False
    has_integral = s.Sign(r"\int") in s.descend(step.left.syntax, step.right.syntax)
    efforts = (1,) if has_integral else (_GLANCE / 2, 1.5)  # one quadrature is more work than a glance allows
    return all(seems_to_hold(problem, replace(options, effort=effort)) for effort in efforts)


def _scopes(link: Link, memory: Memory, premises: bool) -> Iterator[Scope]:
    """With no definitions, with the recent ones and the bounds, with all definitions, and with equations too."""
    known, pinned = memory.scope(), memory.scope(only_pinned=True)
    fresh = tuple(d for d in known.definitions if memory.is_fresh(d, link.passage))
    stated = [condition for condition in known.conditions if condition not in pinned.conditions]
    bounds = (*pinned.conditions, *filter(is_bound, stated))
    ladder = [
        replace(known, definitions=pinned.definitions, conditions=pinned.conditions),
        replace(known, definitions=fresh, conditions=bounds),
        replace(known, conditions=bounds),
    ]
    if _looks_inside_names(link) and ladder[1].reach(*link.sides):
        del ladder[0]
    if premises and (others := [c for c in stated if not is_bound(c) and _could_help(link, c, known)]):
        ladder.append(replace(known, conditions=(*bounds, *others[-_MOST_PREMISES:])))
    tried: list[tuple[Syntax, ...]] = []
    for scope in ladder:
        if (bearing := bearing_on(link.sides, scope)[0]) not in tried:
            tried.append(bearing)
            yield scope


def _could_help(link: Link, premise: s.Related, scope: Scope) -> bool:
    """A premise in letters that the step does not have is about something else."""
    letters = link.unknowns[0] | link.unknowns[1] | set("ijklmnd")
    return len(unknown_letters(premise, scope) - letters) == 0 and (premise.signs[1] == "=" or link.relation != "=")


def _looks_inside_names(link: Link) -> bool:
    """Whether it matters what a defined name depends on, as it does under a derivative or an expectation."""
    return any(node in _LOOKING_INSIDE or getattr(node, "primes", 0) for node in s.descend(*link.sides))
