"""A name that is written against the habit of its passage."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, is_label, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS, operators_in, written_letters
from melon_proofs.notes.evidence.passage import Passage
from melon_proofs.reading.scope import bound_by, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_OPTIMA = tuple(map(s.Word, ("min", "max", "argmin", "argmax")))
_DATA = frozenset("xyzXYZ")
_ONE = s.Digits("1")
_USUAL = 3  # times that a name is written with its index


def lost_indices(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """Under a sum over i stands a bare x, where the passage has only x_i."""
    for operator, term, _ in operators_in(side):
        indices = bound_by(operator) if operator.base in FOLDS else []
        for name in _bare_names(s.run_of(term)) if len(indices) == 1 else ():
            members = [other for other in passage.names if other.stem == name.stem and indices[0] in other.slots]
            is_whole = any(other in members for other in names_in(*term))  # as in x_i - x, and p(x_i | x)
            if passage.names[name] == 1 and not is_whole and sum(passage.names[other] for other in members) >= _USUAL:
                yield Suspects.SUBSCRIPT_DIFFERS(name=name.spelled, usual=members[0].spelled)


def _bare_names(term: Syntax) -> list[Name]:
    """Without functions, and without what a script, also that of a bracket, may index."""
    scripts = (node for node in s.descend(term) if isinstance(node, s.Script))
    indexed = s.descend(*(x for x in scripts if x.lower or name_of(x, any_upper=True) or is_label(x.upper or _ONE)))
    spared = {*indexed, *(head.base for head, _ in applications(term))}
    return [x for x in names_in(term) if isinstance(x.stem, s.Letter) and not x.is_scripted and x.stem not in spared]


def foreign_centres(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """y_i less the mean of x, where y has a mean of its own."""
    for node in s.descend(side):
        match node:
            case s.Terms((member, s.Letter(text, _, (r"\bar",)) as mean), ("", "-")) if text in _DATA:
                name = name_of(member)
                if not name or not name.slots or name.stem.accents or name.stem.text not in _DATA:
                    continue
                own = replace(mean, text=name.stem.text)
                is_usual = own in s.descend(*passage.formulas) and list(s.descend(*passage.formulas)).count(node) == 1
                if own.text.lower() != text.lower() and is_usual:
                    yield Suspects.CENTRE_DIFFERS(place=s.spell(node), mean=s.spell(own))


def lost_braces(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """x_ij and x_t+1, typed without braces, where the passage has x_{ij} and x_{t+1}."""
    for node in (node for node in s.descend(side) if isinstance(node, s.Run | s.Terms)):
        for (one, other), sign in zip(pairwise(node.items), node.signs[1:], strict=True):
            script, after = s.scripted(s.factors(one)[-1]), s.factors(other)[0]
            if not script.lower or not _is_typed_on(script, sign, after):
                continue
            lower = s.Terms((script.lower, after), ("", sign)) if sign else s.run_of([script.lower, after])
            meant = name_of(replace(script, lower=lower))
            is_no_sum = not sign or (after == _ONE and _is_defined(node, passage))
            if meant and meant in passage.names and is_no_sum:
                place = s.join([s.spell(script), sign, s.spell(after)])
                yield Suspects.SCRIPT_MARK_LOST(place=place, meant=meant.spelled)


def _is_typed_on(script: s.Script, sign: str, after: Syntax) -> bool:
    """Whether the subscript has no braces, and nothing but the sign is written between the two."""
    first, last = script.span, after.span
    if not first or not last or script.upper or not isinstance(after, s.Letter | s.Digits):
        return False
    return first.latex[first.end - 2 : last.start] == f"_{s.spell(script.lower or after)}{sign}"


def _is_defined(side: Syntax, passage: Passage) -> bool:
    """Whether these two terms are all that stands before an equals sign, and the other side goes on from the first."""
    chains = (x for formula in passage.own.formulas for x in formula.chains if x.relations[:1] == ("=",))
    first, *rest = s.parts(side)
    return len(rest) == 1 and any(x.sides[0].syntax is side and first in s.descend(x.sides[1].syntax) for x in chains)


def idle_operators(side: Syntax, passage: Passage) -> Iterator[Reason]:
    """A function lacks the variable of its minimum or its sum, which it has in that place elsewhere."""
    for operator, term, later in operators_in(side):
        variables = bound_by(operator) if operator.base in (*_OPTIMA, *FOLDS) and len(term) > 1 and not later else []
        if len(variables) != 1 or written_letters(s.base_of(variables[0])) & written_letters(*term):
            continue
        head, call = s.scripted(term[-2]), term[-1]
        is_whole = all(s.base_of(item) in _OPTIMA for item in term[:-2])
        others = (group for other, group in applications(*passage.formulas) if other == head)
        for group in others if is_whole and isinstance(call, s.Group) else ():
            ours, theirs = s.listed(s.unbracketed(call)), s.listed(group.body)
            changed = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
            if len(ours) == len(theirs) and [new for _, new in changed] == [s.base_of(variables[0])]:
                old, new = changed[0]
                if isinstance(old, s.Letter):
                    yield Suspects.INDEX_NOT_IN_TERM(operator=s.spell(operator), index=s.spell(new), other=old.text)
