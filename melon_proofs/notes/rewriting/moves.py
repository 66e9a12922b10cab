"""A row that does the same to both sides of an earlier one, as an identity that shows it.

The evaluator then needs no point at which the earlier row holds, which it seldom finds under a power or an inverse.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.rewriting import forms
from melon_proofs.notes.sides import is_constant
from melon_proofs.reading.scope import names_in

_ZERO = s.Digits("0")
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))


@dataclass(frozen=True)
class Move:
    left: Syntax
    right: Syntax
    divisor: Syntax | None = None  # a factor that was taken out of a product that is 0

    @property
    def may_cancel(self) -> bool:
        """Nothing cancels a letter that is written just once."""
        stems = (name.stem for name in names_in(self.left, self.right) if isinstance(name.stem, s.Letter))
        return 1 not in Counter(stem.text.lower() for stem in stems if forms.names(stem)).values()


def moves(row: tuple[Syntax, Syntax], premise: tuple[Syntax, Syntax], shows_matrices: bool) -> Iterator[Move]:
    """Given a = b, the row c = d holds if c - d = ±(a - b), if c a⁻¹ b = d or if b a⁻¹ c = d."""
    (a, b), (c, d) = premise, row
    if forms.distance(a, c) + forms.distance(b, d) > forms.distance(b, c) + forms.distance(a, d):
        a, b = b, a
    if not (_is_zero(a) or _is_zero(b) or _is_zero(c) or _is_zero(d)):
        inverse = s.Script(forms.bracketed(a), upper=_MINUS_ONE)
        yield Move(s.run_of([forms.bracketed(c), inverse, forms.bracketed(b)]), d)
        if shows_matrices:
            yield Move(s.run_of([forms.bracketed(b), inverse, forms.bracketed(c)]), d)
    gap = _less(c, d)
    if _is_zero(a) or _is_zero(b):
        rest, divisor = _without_lost_factors(b if _is_zero(a) else a)
        a, b = rest, _ZERO
    else:
        divisor = None
    if forms.quantities(gap).keys() == forms.quantities(_less(a, b)).keys():
        yield Move(gap, _less(a, b), divisor)
        yield Move(gap, _less(b, a), divisor)


def _is_zero(side: Syntax) -> bool:
    return is_constant(side) and getattr(s.base_of(side), "text", "") == "0"


def _less(one: Syntax, other: Syntax) -> Syntax:
    if _is_zero(other):
        return one
    kept = [] if _is_zero(one) else [forms.bracketed(one)]
    return s.Terms((*kept, forms.bracketed(other)), ("", "-")[-len(kept) - 1 :])


def _without_lost_factors(product: Syntax) -> tuple[Syntax, Syntax | None]:
    """The last bracket of a product of numbers, and the factors before it, if that bracket holds a sum."""
    *others, last = s.factors(product)
    is_plain = isinstance(product, s.Run) and not forms.has_open_operator(product) and isinstance(last, s.Group)
    if not is_plain or not isinstance(forms.bare(last), s.Terms) or forms.is_applied(others[-1], last):
        return product, None
    has_matrices = any(forms.is_array(node) for node in s.descend(*others))
    return (product, None) if has_matrices else (forms.bare(last), s.run_of(others, getattr(product, "signs", ())[:-1]))
