"""Products of matrices whose build shows their shapes, so that none need be declared."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import TRANSPOSE_MARKS, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.scope import head_of
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_SPREADS = (r"\Sigma", r"\Lambda")


class _Factor(NamedTuple):
    bare: Syntax
    is_turned: bool

    @property
    def turned(self) -> "_Factor":
        return _Factor(self.bare, not self.is_turned)


def _factor(node: Syntax) -> _Factor:
    """A prime is taken for a transpose."""
    script = s.scripted(node)
    if script.upper not in TRANSPOSE_MARKS and (script.upper or script.primes != 1):
        return _Factor(node, False)
    return _Factor(s.Script(script.base, script.lower) if script.lower else script.base, True)


def _ends(bracket: Syntax) -> tuple[_Factor, _Factor] | None:
    """The first and last factor of (X^T X), (X^T W X) or (X^T X + c I), where they are one matrix."""
    group = s.base_of(bracket)
    terms = s.signed_terms(group.body) if isinstance(group, s.Group) and group.opener in ("(", "[") else []
    for items in (s.factors(term) for _, term in terms):
        first, last = _factor(items[0]), _factor(items[-1])
        if len(items) in (2, 3) and first.bare == last.bare and (name := name_of(first.bare)) and name.is_capital:
            return first, last
    return None


def _is_inverted(node: Syntax) -> bool:
    return constant(s.scripted(node).upper or s.NOTHING) == -1


def _products(side: Syntax) -> Iterator[tuple[Syntax, ...]]:
    return (node.items for node in s.descend(side) if isinstance(node, s.Run) and set(node.signs) <= {"", r"\cdot"})


def square_only(side: Syntax) -> Iterator[Reason]:
    """Whoever inverts X^T X has an X that is not square, so X cannot follow X there, nor X^T follow X^T."""
    for one, other in (pair for items in _products(side) for pair in pairwise(items)):
        for bracket, beside, end in ((one, _factor(other), 1), (other, _factor(one), 0)):
            ends = _ends(bracket) if _is_inverted(bracket) else None
            if not ends or beside.bare != ends[0].bare or not any(x.is_turned for x in (*ends, beside)):
                continue
            if ends[0] == ends[1] or beside == ends[end]:
                yield Suspects.SQUARE_ONLY(place=s.spell(s.run_of([one, other])), matrix=s.spell(beside.bare))


def lost_inverses(left: Syntax, right: Syntax) -> Iterator[Reason]:
    """In a definition, the bracket of (X^T X) X^T y is only there to bear an inverse."""
    if head_of(left) is None or any((constant(s.scripted(x).upper or x) or 0) < 0 for x in s.descend(left, right)):
        return
    match s.factors(right):
        case (s.Script(s.Letter(r"\sigma"), None, s.Digits("2")), s.Group() as gram) if _ends(gram):
            if any(r"\hat" in getattr(node, "accents", ()) for node in s.descend(*s.factors(left)[1:])):
                yield Suspects.INVERSE_LOST(place=s.spell(gram))  # an estimate varies less with more data
    for bracket, after in (pair for items in _products(right) for pair in pairwise(items)):
        ends = _ends(bracket) if isinstance(bracket, s.Group) else None
        if not ends or not ends[0].is_turned or not ends[0] == ends[1].turned == _factor(after):
            continue
        # (I - X^T X) X^T is a projection, and (A^T A + A A^T) A^T a sum of products.
        terms = s.signed_terms(s.unbracketed(bracket))
        if all(sign == "+" for sign, _ in terms) and sum(ends[0].bare in s.descend(term) for _, term in terms) == 1:
            yield Suspects.INVERSE_LOST(place=s.spell(bracket))


def lopsided_forms(side: Syntax) -> Iterator[Reason]:
    """Of the two deviations round an inverse or a covariance, just one is transposed."""
    for items in _products(side):
        for one, middle, other in zip(items, items[1:], items[2:], strict=False):
            first, last, matrix = _factor(one), _factor(other), name_of(s.base_of(middle))
            if first != last or not _is_deviation(first.bare) or not matrix or not matrix.is_capital:
                continue
            if first.is_turned or matrix.stem.text in _SPREADS and _is_inverted(middle):
                yield Suspects.FORM_LOPSIDED(place=s.spell(s.run_of([one, middle, other])))


def _is_deviation(node: Syntax) -> bool:
    """A difference of vectors in brackets. One of capitals may be a symmetric matrix."""
    match node:
        case s.Group("(", _, s.Terms((first, _), ("", "-"))):
            return bool((name := name_of(first)) and not name.is_capital)
    return False
