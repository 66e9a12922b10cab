"""A sum of products that has a free index where its own was meant, or the other way round."""

from collections.abc import Iterator
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import operators_in
from melon_proofs.reading.scope import bound_by, head_of, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects


def misplaced_indices(left: Syntax, right: Syntax) -> Iterator[Reason]:
    if (head := head_of(left)) is None:
        return
    operators = list(operators_in(right))
    free = {slot for _, slots in _indexed(left) for slot in slots if s.stems(slot)}
    free -= {index for operator, _, _ in operators for index in bound_by(operator)}
    for operator, term, _ in operators:
        if operator.base != s.Sign(r"\sum") or len(indices := bound_by(operator)) != 1:
            continue
        index, found = indices[0], []
        is_divided = any("/" in run.signs for run in s.descend(right) if isinstance(run, s.Run))
        if not is_divided and left not in map(
            s.run_of, (*zip(term), *pairwise(term))
        ):  # p(x) is the sum of p(y | x) p(x)
            found += [(place, own, index) for place, own in _not_summed(index, term, free)]
        if len(head[0].slots) == 1 and (own := head[0].slots[0]) in free and own not in s.descend(*term):
            found += [(name.spelled, index, own) for name in names_in(*term) if _is_above_and_below(index, name)]
        for place, old, new in found:
            yield Suspects.INDEX_MISPLACED(operator=s.spell(operator), place=place, old=s.spell(old), new=s.spell(new))


def _not_summed(index: Syntax, term: tuple[Syntax, ...], free: set[Syntax]) -> Iterator[tuple[str, Syntax]]:
    """Only the weights have the sum's index, and what they weigh has their other one. A divisor rightly has."""
    nodes = list(s.descend(*term))
    is_variable = s.scripted(index).lower is not None  # x_1, x_2, ... are summed out one by one
    if nodes.count(index) != 1 or is_variable or any(map(_divides, nodes)):
        return
    plain = [name.slots for name in map(name_of, term) if name]
    applied = [s.listed(y.body) for x, y in pairwise(term) if name_of(x) and isinstance(y, s.Group)]
    shared = {slot for slots in (*plain, *applied) if index in slots for slot in slots} & free
    yield from ((place, own[0]) for place, own in _indexed(s.run_of(term)) if len(own) == 1 and own[0] in shared)


def _divides(node: Syntax) -> bool:
    is_inverse = isinstance(node, s.Script) and isinstance(node.upper, s.Terms)
    return is_inverse or isinstance(node, s.Command)


def _is_above_and_below(index: Syntax, name: Name) -> bool:
    return name.upper is not None and name.slots == (index, index)


def _indexed(node: Syntax) -> list[tuple[str, tuple[Syntax, ...]]]:
    """Each name with its indices, and each function with its arguments."""
    found = [(name.spelled, name.slots) for name in names_in(node) if name.slots]
    return found + [(s.spell(head) + s.spell(group), s.listed(group.body)) for head, group in applications(node)]
