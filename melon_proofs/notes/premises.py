"""Judging a step with as little of the note as it needs: an identity needs nothing, and old premises mislead."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import syntax as s
from melon_proofs.formula.scope import Scope, is_binder
from melon_proofs.judge import judge
from melon_proofs.notes.links import Link
from melon_proofs.notes.memory import Memory, is_bound
from melon_proofs.notes.naming import unknown_letters
from melon_proofs.results import StepResult, Verdict

GLANCE = 0.2  # the effort at which a step that will probably fail is tried first
_MOST_PREMISES = 2  # equations, and inequalities that are more than bounds
_LOOKING_INSIDE = (s.Sign(r"\partial"), s.Sign(r"\nabla"), s.Letter("d"), s.Letter("E"), s.Letter("E", "bb"))


def attempt(link: Link, memory: Memory, likely: bool = True, premises: bool = True) -> tuple[StepResult, Scope]:
    """The best result, with the scope that gave it. If it fails in every scope, the result of the fullest."""
    outcome: tuple[StepResult, Scope] | None = None
    for scope in _scopes(link, memory, premises):
        glance = None if likely else judge(link.step, scope, replace(link.options, prove=False, effort=GLANCE))
        result = judge(link.step, scope, link.options) if glance is None or glance.verdict.holds else glance
        if result.verdict.holds:
            result = replace(result, assuming=tuple(dict.fromkeys([*result.assuming, *_spelled(link, scope)])))
        if outcome is None or result.verdict is Verdict.PROVED or not outcome[0].verdict.holds:
            outcome = result, scope
        if result.verdict is Verdict.PROVED or (result.verdict.holds and not link.options.prove):
            break
    assert outcome is not None
    return outcome


def _scopes(link: Link, memory: Memory, premises: bool) -> Iterator[Scope]:
    known = memory.scope()
    pinned = memory.scope(only_pinned=True)
    definitions = tuple(d for d in known.definitions if d in known.reach(*link.sides, *pinned.conditions))
    bare = replace(
        known,
        definitions=definitions if _looks_inside_names(link) else pinned.definitions,
        conditions=pinned.conditions,
    )
    yield bare
    letters = link.unknowns[0] | link.unknowns[1]
    relevant = [
        c
        for c in known.conditions
        if c not in pinned.conditions
        and unknown_letters(c, known) & letters - set("ij")
        or is_bound(c)
        and c not in pinned.conditions
    ]
    bounded = replace(known, conditions=(*pinned.conditions, *filter(is_bound, relevant)))
    if definitions != tuple(d for d in bare.definitions if d in definitions) or _bearing(link, bounded) != _bearing(
        link, bare
    ):
        yield bounded
    others = [c for c in relevant if not is_bound(c) and _could_help(link, c, known)][-_MOST_PREMISES:]
    if premises and others:
        yield replace(bounded, conditions=(*bounded.conditions, *others))


def _could_help(link: Link, premise: s.Related, scope: Scope) -> bool:
    """A premise in letters that the step does not have is about something else."""
    letters = link.unknowns[0] | link.unknowns[1] | set("ijklmnd")
    return len(unknown_letters(premise, scope) - letters) == 0 and (premise.signs[1] == "=" or link.relation != "=")


def _looks_inside_names(link: Link) -> bool:
    """Whether it matters what a defined name depends on, as it does under a derivative or a sum."""
    return any(
        is_binder(node)
        or node in _LOOKING_INSIDE
        or getattr(node, "primes", 0)
        or node in (s.Word("Var"), s.Word("Cov"))
        for node in s.descend(*link.sides)
    )


def _bearing(link: Link, scope: Scope) -> list[s.Related]:
    letters = link.unknowns[0] | link.unknowns[1] | {stem.lower() for stem in s.stems(*link.sides)}
    return [
        c
        for c in scope.conditions
        if any(unknown_letters(side, scope) - set("ij") & letters or s.spell(side) in letters for side in c.items)
    ]


def _spelled(link: Link, scope: Scope) -> list[str]:
    definitions = [s.Related((d.head, d.body), ("", "=")) for d in scope.reach(*link.sides)]
    return [s.spell(premise) for premise in (*definitions, *_bearing(link, scope))]
