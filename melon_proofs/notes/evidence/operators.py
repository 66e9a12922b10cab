"""Derivatives, limits, sums and scripts that lack a part, and chain rules whose factors do not meet."""

from collections import Counter
from collections.abc import Iterator

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_PARTIAL = s.Sign(r"\partial")
_MARKS = (_PARTIAL, s.Letter("d"))
_OPTIMA = (s.Word("argmax"), s.Word("argmin"))


def missing_parts(side: Syntax) -> Iterator[Reason]:
    for node in s.descend(side):
        match node:
            case s.Command(r"\frac", (top, bottom)) if _is_half_a_derivative(top, bottom):
                yield Suspects.PART_MISSING(place=s.spell(node), part=_PARTIAL.text)
            case s.Script(s.Word("lim"), s.Related((s.NOTHING, _), ("", r"\to"))):
                yield Suspects.LIMIT_WITHOUT_VARIABLE(place=s.spell(node))
    last = s.scripted(s.factors(side)[-1])
    if (last.base in FOLDS and isinstance(last.lower, s.Related)) or (last.base in _OPTIMA and last.lower):
        yield Suspects.SUM_WITHOUT_TERM(operator=s.spell(last))


def lost_script_marks(side: Syntax, step: tuple[Syntax, Syntax]) -> Iterator[Reason]:
    """Braces or a digit stand right after a letter that has a subscript elsewhere in the step. L1 is a name."""
    for run in (node for node in s.descend(side) if isinstance(node, s.Run)):
        for at, (letter, sign, after) in enumerate(zip(run.items, run.signs[1:], run.items[1:], strict=False)):
            is_differential = at > 0 and run.items[at - 1] in _MARKS
            is_vector = any(s.Script(after, upper=mark) in run.items for mark in TRANSPOSE_MARKS)  # as in 1^T H 1
            is_adjacent = not (sign or is_differential or is_vector) and isinstance(after, s.Terms | s.Digits)
            if (
                is_adjacent
                and letter != s.Letter("L")
                and any(name.stem == letter and name.lower for name in names_in(*step))
            ):
                place = f"{s.spell(letter)}{{{s.spell(after)}}}"
                yield Suspects.SCRIPT_MARK_LOST(place=place, meant=s.spell(s.Script(letter, after)))


def _is_half_a_derivative(top: Syntax, bottom: Syntax) -> bool:
    """With a subscript, the sign is a whole derivative."""
    if _PARTIAL in s.descend(top) and _PARTIAL in s.descend(bottom):
        return False
    marked, other = (top, bottom) if _PARTIAL in s.descend(top) else (bottom, top)
    mark = s.scripted(s.factors(marked)[0])
    is_marked_otherwise = s.base_of(s.factors(other)[0]) in (*_MARKS, s.Letter(r"\delta"), s.Sign(r"\nabla"))
    return mark.base == _PARTIAL and mark.lower is None and bool(s.stems(other)) and not is_marked_otherwise


def broken_chain_rules(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """All factors of a product of derivatives cancel as fractions would, but for one pair."""
    whole = _derivative(left)
    for term in right.items if isinstance(right, s.Terms) else (right,):
        links = [_derivative(factor) for factor in s.factors(term) if s.base_of(factor) not in FOLDS]
        if whole is None or len(links) < 2 or None in links:
            continue
        tops = Counter([whole[1], *(link[0] for link in links if link)])
        bottoms = Counter([whole[0], *(link[1] for link in links if link)])
        if (tops - bottoms).total() == 1:
            (one,), (other,) = tops - bottoms, bottoms - tops
            if name_of(one, any_upper=True) and name_of(other, any_upper=True):
                yield Suspects.CHAIN_RULE_BREAKS(one=s.spell(one), other=s.spell(other))


def _derivative(node: Syntax) -> tuple[Syntax, Syntax] | None:
    """What is differentiated, without its arguments, and by what."""
    match node:
        case s.Command(r"\frac", (s.Run((mark, top, *rest)), s.Run((again, bottom)))) if mark == again in _MARKS:
            is_named = not rest or (len(rest) == 1 and isinstance(rest[0], s.Group))
            return (top, bottom) if is_named else None
    return None
