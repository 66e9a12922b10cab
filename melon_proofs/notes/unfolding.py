"""Which of a note's definitions to put into a step."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from melon_proofs import limits
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.notes.facts import Fact, Origin
from melon_proofs.notes.sides import defines, is_chance, is_derivative
from melon_proofs.reading.scope import Definition, bound_by, free_letters, is_binder, names_in

Use: TypeAlias = tuple[Name, s.Syntax | None]  # a name, with its arguments if it is applied
_T = s.Letter("T")  # on a number it is a power
_MOVERS = (s.Sign(r"\nabla"), s.Sign(r"\partial"), s.Word("lim"))


def unfolded(
    left: Sequence[s.Syntax],
    right: Sequence[s.Syntax],
    candidates: Sequence[Fact],
    on_one_side: bool = True,
    on_both_sides: Callable[[Fact], bool] = lambda _: False,
) -> list[Fact]:
    """Candidates come latest first, since a later definition may bring the earlier names to both sides.

    What a comment defines is always put in, and so is what moves with the variable of a derivative or a limit, or
    leaves a sum or an integral that moves it.
    """
    varied = _varied(*left, *right)
    sides = [set().union(*map(_uses, side)) for side in (left, right)]
    chosen: dict[Fact, Definition] = {}
    definitions = [(fact, fact.content) for fact in candidates if isinstance(fact.content, Definition)]

    def is_wanted(fact: Fact, definition: Definition, is_one_sided: bool) -> bool:
        if fact.origin is Origin.COMMENT or on_both_sides(fact):
            return True
        if definition.name.root in varied and definition.arguments is None:
            return False
        return (
            (is_one_sided and on_one_side)
            or bool(varied & s.stems(definition.body))
            or _is_taken_out(definition, left, right)
        )

    while len(chosen) < limits.UNFOLDED_DEFINITIONS:
        stems = {name.stem for side in sides for name, _ in side}
        for fact, definition in definitions:
            if definition.name.stem not in stems or any(known.head == definition.head for known in chosen.values()):
                continue
            using = [side for side in sides if _is_used(definition, side)]
            if (
                using
                and is_wanted(fact, definition, len(using) == 1)
                and not _is_circular(definition, [*chosen.values()])
            ):
                chosen[fact] = definition
                for side in using:
                    side |= _brought(definition)
                break
        else:
            break
    return list(chosen)


@s.remembered
def _uses(root: s.Syntax) -> frozenset[Use]:
    free = free_letters(root)
    scripted = (name_of(node, any_upper=True) for node in s.descend(root) if isinstance(node, s.Script))  # x^t
    found: set[Use] = {(name, None) for name in (*names_in(root), *scripted) if name}
    found |= {
        (Name(_T), None)
        for x in s.descend(root)
        if isinstance(x, s.Script) and isinstance(x.base, s.Digits) and x.upper == _T
    }
    for head, group in applications(root):
        if called := name_of(head, any_upper=True) or name_of(replace(head, upper=None)):
            found.add((called, group.body))
    return frozenset(use for use in found if use[0].root in free)


def _brought(definition: Definition) -> set[Use]:
    """What its body uses, but for its parameters."""
    parameters = s.listed(definition.arguments) if definition.arguments and not is_chance(definition.name) else ()
    return {use for use in _uses(definition.body) if use[0].syntax not in parameters}


def _is_used(definition: Definition, uses: set[Use]) -> bool:
    own = [arguments for name, arguments in uses if defines(definition, name)]
    calls = [arguments for arguments in own if arguments is not None]
    if definition.arguments is None or not calls:  # a function may go by its bare name, as in dL/dw
        return bool(own) and (definition.arguments is None or not is_chance(definition.name))
    if definition.arguments in calls:
        return True
    patterns, body = s.listed(definition.arguments), s.stems(definition.body)

    def fits(call: s.Syntax) -> bool:
        pairs = zip(patterns, s.listed(call), strict=True)
        return all(
            own == given or (name_of(own) and (s.stems(own) & body or not is_chance(definition.name)))
            for own, given in pairs
        )

    return any(s.separators(call) == s.separators(definition.arguments) and fits(call) for call in calls)


def _is_taken_out(definition: Definition, left: Sequence[s.Syntax], right: Sequence[s.Syntax]) -> bool:
    """Whether the name is in a sum or an integral that moves it on one side, and before that sign on the other."""
    if definition.arguments is not None or definition.name.slots:
        return False

    def places(side: Sequence[s.Syntax]) -> set[bool]:
        """For each product with the name and such a sign, whether the name comes first."""
        found = set()
        for items in (s.factors(node) for node in s.descend(*side) if definition.head in s.factors(node)):
            signs = [at for at, item in enumerate(items) if is_binder(item)]
            moved = s.stems(*(x for at in signs for x in bound_by(s.scripted(items[at]))))
            moved |= s.stems(*(after for item, after in pairwise(items) if item == s.Letter("d")))
            if signs and definition.name.root not in moved and moved & free_letters(definition.body):
                found.add(items.index(definition.head) < signs[0])
        return found

    return places(left) != places(right)


def _is_circular(definition: Definition, taken: list[Definition]) -> bool:
    """As x = (y - 1)/2 is, after y = 2x + 1."""
    reached: list[Definition] = []
    waiting = [definition]
    while waiting:
        used = _brought(waiting.pop())
        if reached and _is_used(definition, used):
            return True
        waiting += (more := [known for known in taken if known not in reached and _is_used(known, used)])
        reached += more
    return False


def _varied(*roots: s.Syntax) -> set[str]:
    """The letters that a derivative or a limit moves."""
    found: set[str] = set()
    for node in s.descend(*roots):
        if isinstance(node, s.Command) and is_derivative(node):
            found |= {s.spell(s.base_of(item)) for item in s.factors(node.arguments[-1])[1:]}
        elif isinstance(node, s.Script) and node.lower and node.base in _MOVERS:
            found |= {name.root for name in list(names_in(node.lower))[:1]}
    return found
