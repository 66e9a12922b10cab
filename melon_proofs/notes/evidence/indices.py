"""Indices and variables that are bound in the wrong place, or not at all."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import bound_by, head_of, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_INDICES = frozenset("ijk")
_MAY_BE_INDICES = frozenset("ijklmnt")
VARIABLES = frozenset("xyztu")
FOLDS = (s.Sign(r"\sum"), s.Sign(r"\prod"))
_PICKING = {"E", r"\langle", "Var", "Cov", r"\partial", r"\nabla", "max", "min"}
_INTEGRAL = s.Sign(r"\int")
_D = s.Letter("d")


@dataclass(frozen=True)
class Use:
    """A letter where no operator binds it."""

    letter: str
    place: Syntax | None  # the name or the operator in whose script it stands


def written_letters(*nodes: Syntax) -> set[str]:
    """Without fonts, accents or case. A short word may be indices that have run together."""
    found = {node.text.lower() for node in s.descend(*nodes) if isinstance(node, s.Letter | s.Word)}
    return found.union(*(word for word in found if len(word) <= 4 and set(word) <= _MAY_BE_INDICES))


def _variables(operator: Syntax) -> set[str] | None:
    """What an operator may bind. None for a bare sum, which binds whatever it needs."""
    script = s.scripted(operator)
    if script.lower is None:
        return None if script.base in FOLDS else set()
    is_ordered = isinstance(script.lower, s.Related) and script.lower.signs[1] in ("<", r"\ne")  # either may run
    return written_letters(script.lower) if is_ordered else written_letters(*bound_by(script))


def _binds(node: Syntax) -> bool:
    script = s.scripted(node)
    has_range = isinstance(script.lower, s.Related) and isinstance(script.base, s.Letter | s.Word)
    return (is_binder(node) and script.base != _INTEGRAL) or has_range or script.base == s.Letter("E", "bb")


def free_uses(node: Syntax, bound: frozenset[str] = frozenset(), place: Syntax | None = None) -> Iterator[Use]:
    """A sum is taken to reach to the end of its brackets, and a set or a matrix to bind all its indices."""
    match node:
        case s.Letter(text, font) if text.lower() not in bound:
            yield Use(text, None if font else place)
        case s.Script(s.Letter(), None, s.Sign("*")) if place:
            pass  # k^* is one particular index
        case s.Terms() | s.Run():
            for term in node.items if isinstance(node, s.Terms) else (node,):
                for item in s.factors(term):
                    if _binds(item):
                        own = _variables(item)
                        bound |= _MAY_BE_INDICES if own is None else own
                    yield from free_uses(item, bound, place)
        case s.Script(base, lower, upper):
            bound |= _variables(node) or set() if _binds(node) else set()
            is_family = isinstance(base, s.Group) and lower is not None and base.opener != "|"
            yield from free_uses(
                base, bound | (written_letters(lower) if is_family and isinstance(lower, s.Related) else set()), place
            )
            is_label = isinstance(upper, s.Group) or is_binder(node)
            for script, inside in ((lower, node), (upper, node if is_label else place)):
                yield from free_uses(script, bound, inside) if script else ()
        case s.Group(r"\{", _, body) if not any(isinstance(part, s.Grid | s.Related) for part in s.descend(body)):
            yield from free_uses(body, bound | _INDICES, place)
        case _:
            for part in s.parts(node):
                yield from free_uses(part, bound, place)


def operators_in(side: Syntax) -> Iterator[tuple[s.Script, tuple[Syntax, ...], tuple[Syntax, ...]]]:
    """Each big operator, with the factors after it, and the later terms that it may reach too."""
    later: dict[int, tuple[Syntax, ...]] = {}
    for node in s.descend(side):
        if isinstance(node, s.Terms):
            later |= {id(term): node.items[at + 1 :] for at, term in enumerate(node.items)}
        elif isinstance(node, s.Run):
            for at, item in enumerate(node.items[:-1]):
                if is_binder(item):
                    yield s.scripted(item), node.items[at + 1 :], later.get(id(node), ())


def in_operators(side: Syntax, step: tuple[Syntax, Syntax]) -> Iterator[Reason]:
    for operator, term, later in operators_in(side):
        if operator.base in FOLDS and operator.lower:
            yield from _in_fold(operator, s.run_of(term), later, step)
        elif operator.base == _INTEGRAL:
            yield from _in_integral(term)
        if len(names := bound_by(operator)) == 1 and _has_lost_its_prime(names[0], s.run_of(term), later):
            plain = s.spell(s.base_of(names[0]))
            yield Suspects.INDEX_NOT_IN_TERM(operator=s.spell(operator), index=s.spell(names[0]), other=plain)
        elif len(names) == 1 and (factor := _unprimed_factor(names[0], term, step)):
            old, new = s.spell(factor), s.spell(names[0])
            yield Suspects.INDEX_MISPLACED(operator=s.spell(operator), place=s.spell(s.run_of(term)), old=old, new=new)


def _summed(*sides: Syntax) -> set[str]:
    folds = (node for node in s.descend(*sides) if isinstance(node, s.Script) and node.base in FOLDS)
    return {name.text for fold in folds for name in bound_by(fold)[:1] if isinstance(name, s.Letter)}


def _in_fold(
    operator: s.Script, term: Syntax, later: tuple[Syntax, ...], step: tuple[Syntax, Syntax]
) -> Iterator[Reason]:
    lower = operator.lower
    is_of_divisors = lower is not None and s.separators(lower)[1:2] == (r"\mid",)
    names = bound_by(operator)[: 1 if is_of_divisors else None]
    if len(names) != 1 or not isinstance(index := names[0], s.Letter) or lower is None:
        return
    shown, own = s.spell(operator), index.text.lower()
    is_counted = isinstance(lower, s.Related) and lower.signs[1] == "="
    if lower == index and index.text.isupper() and own not in written_letters(term):
        return  # it is the set that is summed over
    upper = operator.upper or s.NOTHING
    limits = (upper, *(x for x in s.parts(lower)[1:] if not isinstance(x, s.Run))) if is_counted else ()
    if any(index in s.descend(limit) and not isinstance(limit, s.Script | s.Related) for limit in limits):
        yield Suspects.INDEX_BOUND_TWICE(index=s.spell(index), operator=shown)
    in_later = {use.letter.lower() for part in later for use in free_uses(part)}
    uses = list(free_uses(term))
    is_rebound = is_binder(s.factors(term)[0]) and own in _summed(s.factors(term)[0])
    if (own in written_letters(term) and not is_rebound) or own in in_later or s.DOTS in s.descend(term):
        return
    if (
        isinstance(lower, s.Related)
        and lower.signs[1] not in ("=", r"\in")
        and written_letters(lower) & written_letters(term)
    ):
        return  # either letter of i < j may be the one that runs
    has_means = any(r"\bar" in getattr(node, "accents", ()) for node in s.descend(term))
    if has_means or (isinstance(upper, s.Script) and written_letters(upper) & _INDICES):
        return  # a group's mean is counted once for each of its members
    is_spread = (
        operator in s.descend(step[0])
        and term not in s.descend(step[0])
        and own in written_letters(*_terms_of(operator, step[0]))
    )
    if (operator == s.factors(step[0])[0] or is_spread) and isinstance(step[1], s.Terms):
        return  # a sum is taken term by term, and some terms are constant
    summed = _summed(*step)
    arguments = written_letters(*(group for _, group in applications(term)))
    for use in uses:
        indices = {x.upper() for x in _INDICES} if index.text.isupper() else _MAY_BE_INDICES
        is_index = use.place is not None and not is_binder(use.place) and use.letter in indices | summed
        if (is_index or use.letter in summed & arguments) and (is_counted or use.letter not in written_letters(lower)):
            yield Suspects.INDEX_NOT_IN_TERM(operator=shown, index=s.spell(index), other=use.letter)
    # Terms that were alike for every index, as those of identical laws are, have been given their common value.
    for head, group in applications(term) if (is_counted or is_of_divisors) and not is_spread else ():
        if _is_own_function(head) and s.stems(group) and not isinstance(group.body, s.Terms):
            yield Suspects.INDEX_NOT_IN_TERM(operator=shown, index=s.spell(index), other=s.spell(group.body))


def _has_lost_its_prime(index: Syntax, term: Syntax, later: tuple[Syntax, ...]) -> bool:
    """A sum or a maximum over t' whose term has only t."""
    if not isinstance(index, s.Script) or not index.primes or index.lower:
        return False
    is_used = any(isinstance(x, s.Script) and x.primes and x.base == index.base for x in s.descend(term, *later))
    return not is_used and index.base in s.descend(term)


def _unprimed_factor(index: Syntax, term: tuple[Syntax, ...], step: tuple[Syntax, Syntax]) -> Syntax | None:
    """Under a sum over t', a factor t that the step has nowhere else."""
    if not isinstance(index, s.Script) or not index.primes or index.base not in term:
        return None
    nodes = list(s.descend(*step))
    primed = sum(isinstance(x, s.Script) and bool(x.primes) and x.base == index.base for x in nodes)
    return index.base if nodes.count(index.base) == primed + 1 else None


def _terms_of(operator: s.Script, side: Syntax) -> list[Syntax]:
    return [factor for other, term, _ in operators_in(side) if other == operator for factor in term]


def _is_own_function(head: s.Script) -> bool:
    """A moment or a logarithm is often the same in every term, and is summed only to be counted."""
    return isinstance(head.base, s.Letter) and head.base.text not in ("E", "P", "p", "D", "V", "O", r"\Gamma")


def _in_integral(factors: tuple[Syntax, ...]) -> Iterator[Reason]:
    places = [at for at, (item, after) in enumerate(pairwise(factors)) if item == _D and name_of(after)]
    if len(places) != 1 or places[0] == 0 or _INTEGRAL in map(s.base_of, factors):
        return
    integrand, variable = s.run_of(factors[: places[0]]), factors[places[0] + 1]
    is_measure = places[0] + 2 < len(factors) or not isinstance(variable, s.Letter) or variable.text.isupper()
    is_measure |= s.spell(variable) in (r"\mu", r"\nu")
    others = written_letters(*(group for _, group in applications(integrand))) & VARIABLES
    if others and not is_measure and not written_letters(variable) & written_letters(integrand):
        yield Suspects.DIFFERENTIAL_NOT_IN_INTEGRAND(variable=s.spell(variable), other=min(others))


def between_sides(left: Syntax, right: Syntax, context: str) -> Iterator[Reason]:
    ours, theirs = list(free_uses(left)), list(free_uses(right))
    on_left, on_right = {use.letter for use in ours}, {use.letter for use in theirs}
    strays = [use for use in theirs if use.place and use.letter in _INDICES - on_left]
    if isinstance(right, s.Group) and right.opener == r"\{":
        return  # the conditions of a set hold for every index
    lost = sorted((on_left & _INDICES) - on_right)
    if lost and lost[0] in _summed(right) and {stray.letter for stray in strays} & _summed(left):
        return  # the sum of a row is said to be that of a column
    is_of_pair = len({stray.letter for stray in strays}) > 1 or s.is_comma_list(s.unbracketed(right))  # as an edge is
    for stray in strays:
        is_worked_out = not is_of_pair and _is_formula_for(left, right, stray.letter, context)
        if lost and (lost[0] in _summed(right) or is_worked_out):
            yield Suspects.INDEX_ON_ONE_SIDE(left=lost[0], right=stray.letter)
        elif stray.place and stray.letter in _summed(left, right) and not _is_picked(left, right):
            yield Suspects.INDEX_ESCAPES(index=stray.letter, place=s.spell(stray.place))
        elif stray.place and _is_odd_one_out(stray, left, right, context):
            yield Suspects.INDEX_FROM_NOWHERE(index=stray.letter, place=s.spell(stray.place))


def _is_formula_for(left: Syntax, right: Syntax, index: str, context: str) -> bool:
    """Whether the right side works out the left, and is not just another member, as in x_i = x_j."""
    is_formula = name_of(right) is None and len(list(names_in(right))) > 2
    return head_of(left) is not None and not _is_explained(index, context) and is_formula


def _is_explained(index: str, context: str) -> bool:
    is_last = re.search(rf"(\.\.\.|dots) *, *{index}\b", context)
    return bool(
        is_last or re.search(rf"\$ *{index} *\$|\\forall *{index}|(?<![a-zA-Z_{{]){index} *(=|\\in|\\ne)", context)
    )


def _is_odd_one_out(stray: Use, left: Syntax, right: Syntax, context: str) -> bool:
    """Whether an index occurs just once, on a name that has another index wherever else it stands."""
    nodes = list(s.descend(left, right))
    if stray.place is None or nodes.count(s.Letter(stray.letter)) > 1 or _is_explained(stray.letter, context):
        return False
    usual = (_summed(right) | written_letters(left)) & (_INDICES - {stray.letter})
    renamings = [partial(renamed, old=s.Letter(stray.letter), new=s.Letter(x)) for x in usual]
    terms = [term for _, term in s.signed_terms(right)]
    if any(len({s.rewrite(term, rule) for term in terms}) < len(set(terms)) for rule in renamings):
        return False  # the same term for two members
    return constant(left) is None and any(s.rewrite(stray.place, rule) in s.descend(right) for rule in renamings)


def renamed(node: Syntax, old: Syntax, new: Syntax) -> Syntax:
    return new if node == old else node


def _is_picked(left: Syntax, right: Syntax) -> bool:
    """Whether a mean, a maximum or a derivative that is set to 0 may have made one member stand for all."""
    letters = {getattr(node, "text", getattr(node, "opener", "")) for node in s.descend(left, right)}
    return constant(left) is not None or bool(letters & _PICKING)
