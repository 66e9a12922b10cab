"""Whether a mended step says something. Some edit makes nearly any short condition true, by emptying it."""

import re
from dataclasses import replace
from itertools import combinations

from melon_proofs.latex import syntax as s
from melon_proofs.latex.edits import Kind
from melon_proofs.latex.names import constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import letters_of
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import free_letters

_ZERO = s.Digits("0")
_DERIVATIVES = (s.Sign(r"\partial"), s.Sign(r"\nabla"), s.Letter("d"))
_FEWEST_LEAVES = 4  # in both sides together
_FEWEST_TO_REORDER = 8
_FEWEST_TO_LOSE_A_LETTER = 10


def says_something(step: Step, mended: Step, kind: Kind) -> bool:
    before, after = (step.left.syntax, step.right.syntax), (mended.left.syntax, mended.right.syntax)
    is_zero = any(isinstance(side, s.Digits) and side.text == "0" for side in after)
    leaves = min(
        sum(not s.parts(node) or isinstance(node, s.Command) for node in s.descend(*sides)) for sides in (before, after)
    )
    if looks(after[0]) == looks(after[1]) or list(map(looks, before)) == list(map(looks, after)) and kind != "relation":
        return False  # as with A = A^T, f(x) = f(-x), or a letter that has only lost its bold
    if leaves < _FEWEST_TO_REORDER and _unordered(after[0]) == _unordered(after[1]):
        return False
    if is_zero and kind not in ("sign", "constant") and any(node in _DERIVATIVES for node in s.descend(*after)):
        return False  # a derivative by something else is 0 too
    if _identities(before) != _identities(after) and kind not in ("sign", "factor"):
        return False  # the identity was read as a number
    if sum(map(_wiped_parts, after)) > sum(map(_wiped_parts, before)):
        return False
    if all(name_of(side) or constant(side) is not None for side in before):
        return False  # as with x = 2, where x was 1
    lost = letters_of(*before) - letters_of(*after)
    if kind == "factor" and any(name_of(side) and side in s.descend(other) for side, other in (after, after[::-1])):
        return False  # as with b = b x
    if lost and (kind == "factor" or (kind != "index" and leaves < _FEWEST_TO_LOSE_A_LETTER)):
        return False  # as with x^T y = |x|^2, which is about y
    if step.relation != "=" and any(constant(side) is not None for side in after):
        return False  # as with x^2 + y > 0
    return leaves >= _FEWEST_LEAVES - (not free_letters(after[0]) | free_letters(after[1]))


def looks(side: Syntax) -> str:
    """Its spelling, without fonts, and with one sign for a transpose."""
    return re.sub(r"\\boldsymbol|\\vec|[{} ]", "", s.spell(side)).replace(r"\top", "T")


def _identities(sides: tuple[Syntax, Syntax]) -> list[Syntax]:
    scripts = map(s.scripted, s.descend(*sides))
    return [replace(script, lower=None) for script in scripts if getattr(script.base, "text", "") == "I"]


def _unordered(side: Syntax) -> list[tuple[str, list[str]]]:
    """Its terms and their factors, in no particular order."""
    terms = side if isinstance(side, s.Terms) else s.Terms((side,), ("",))
    return sorted(
        (sign or "+", sorted(s.spell(factor) for factor in s.factors(term) if factor != s.Digits("1")))
        for sign, term in zip(terms.signs, terms.items, strict=True)
    )


def _wiped_parts(side: Syntax) -> int:
    """How often it has a - a, a + 0, a/a, 0a or a^0."""
    found = 0
    for node in s.descend(side):
        match node:
            case s.Terms(items, _) if _ZERO in items:
                found += 1
            case s.Terms(items, signs) if len(items) == 2:
                pairs = combinations(zip(items, signs, strict=True), 2)
                found += sum(one == other and (a == "-") != (b == "-") for (one, a), (other, b) in pairs)
            case s.Command(r"\frac", (top, bottom)):
                found += top in (bottom, _ZERO)
            case s.Run(items, signs):
                found += _ZERO in items or (signs == ("", "/") and items[0] == items[1])
            case s.Script(s.Letter() | s.Group(), upper=upper):
                found += upper in (_ZERO, s.Terms((_ZERO,), ("-",)))
    return found
