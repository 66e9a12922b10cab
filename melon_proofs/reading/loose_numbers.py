"""Other things that the numbers of a note's step may mean. Each is a less likely form of its sides."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import percentages, units
from melon_proofs.reading.algebra.remainders import as_remainders, modulus_of

Sides = tuple[Syntax, ...]
TRIGONOMETRIC = frozenset([s.Word("sin"), s.Word("cos"), s.Word("tan")])
_DEGREE = s.Command(r"\frac", (s.Letter(r"\pi"), s.Digits("180")))
_ARCS = frozenset([s.Word("arcsin"), s.Word("arccos"), s.Word("arctan")])
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))
_MOST_BITS = 128
_BITS = re.compile(r"[01]{3,}|[01]\.[01]{2,}")
_TWO_FACTORS = re.compile(r"([1-9]\d?)\.([1-9])")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}\.\d{3}")


def loose_numbers(sides: Sides) -> Iterator[Sides]:
    for rule in (mixed_number, _as_typed, _in_degrees, _in_thousands):
        yield _rewritten(sides, rule)
    for change in (percentages.in_points, units.without_unit, _as_angle, _as_congruence):
        yield change(sides)
    if not s.stems(*sides):
        yield _in_binary(sides)
        yield _with_low_dots(sides)


def _rewritten(sides: Sides, rule: Callable[[Syntax], Syntax | None]) -> Sides:
    if not any(map(rule, s.descend(*sides))):
        return sides
    return tuple(s.rewrite(side, lambda node: rule(node) or node) for side in sides)


def mixed_number(node: Syntax) -> Syntax | None:
    r"""2\frac{1}{2} as a sum."""
    match node:
        case s.Run((s.Digits() as whole, s.Command(r"\%", (part,))), ("", "")):
            number = mixed_number(s.Run((whole, part), ("", "")))
            return number and s.Command(r"\%", (number,))
        case s.Run(
            (s.Digits() as whole, s.Command(r"\frac", (s.Digits(), s.Digits())) as part, *rest), ("", "", *signs)
        ):
            return s.run_of([s.Group("(", ")", s.Terms((whole, part), ("", "+"))), *rest], ["", *signs])
    return None


def _as_typed(node: Syntax) -> Syntax | None:
    r"""28x28 as a product, and 25 \% 7 as a remainder."""
    match node:
        case s.Run((s.Digits(), s.Letter("x"), s.Digits(), *_) as items) if set(items[1::2]) == {s.Letter("x")}:
            factors = items[::2]
            return s.Run(factors, ("", *[r"\times"] * (len(factors) - 1))) if len(items) % 2 else None
        case s.Run((s.Command(r"\%", (dividend,)), s.Digits() as modulus), ("", "")):
            return s.Run((dividend, modulus), ("", r"\bmod"))
    return None


def _in_degrees(node: Syntax) -> Syntax | None:
    r"""\sin 37 as \sin 37^\circ."""
    if not isinstance(node, s.Run):
        return None
    items = list(node.items)
    for at, (function, angle) in enumerate(pairwise(node.items), 1):
        if s.base_of(function) in TRIGONOMETRIC and isinstance(number := s.unbracketed(angle), s.Digits):
            items[at] = s.Group("(", ")", s.run_of([number, _DEGREE]))
    return replace(node, items=tuple(items)) if tuple(items) != node.items and s.Letter(r"\pi") not in items else None


def _as_angle(sides: Sides) -> Sides:
    r"""The 45 of \arctan 1 = 45 in degrees."""
    head, result = s.scripted(s.factors(sides[0])[0]), sides[-1]
    is_arc = head.base in _ARCS or (head.base in TRIGONOMETRIC and head.upper == _MINUS_ONE)
    return (*sides[:-1], s.run_of([result, _DEGREE])) if is_arc and isinstance(result, s.Digits) else sides


def _in_thousands(node: Syntax) -> Syntax | None:
    """2.500 as 2500. Only a last 0 shows that the digits may be no decimals."""
    is_grouped = isinstance(node, s.Digits) and node.text.endswith("0") and _THOUSANDS.fullmatch(node.text)
    return s.Digits(is_grouped[0].replace(".", "")) if is_grouped else None


def _in_binary(sides: Sides) -> Sides:
    """As in 1011 + 110 = 10001 and 1101 = 8 + 4 + 1. Tens, hundreds and thousands alone are no sign of it."""
    numerals = {node.text for node in s.descend(*sides) if isinstance(node, s.Digits)}
    if not any(_BITS.fullmatch(text) and text.count("1") > 1 for text in numerals):
        return sides

    def as_bits(node: Syntax) -> Syntax | None:
        if not isinstance(node, s.Digits) or set(node.text) - set("01.") or len(node.text) > _MOST_BITS:
            return None
        whole, _, places = node.text.partition(".")
        return s.Command(r"\frac", (s.Digits(str(int(whole + places, 2))), s.Digits(str(2 ** len(places)))))

    is_conversion = any(set(text) - set("01.") for text in numerals)
    return tuple(as_bits(side) or side for side in sides) if is_conversion else _rewritten(sides, as_bits)


def _with_low_dots(sides: Sides) -> Sides:
    """In 2.3 + 1.4 = 6 + 4, each point is a product sign. One alone is too often right by chance."""

    def as_product(node: Syntax) -> Syntax | None:
        found = _TWO_FACTORS.fullmatch(node.text) if isinstance(node, s.Digits) else None
        return found and s.Group("(", ")", s.Run((s.Digits(found[1]), s.Digits(found[2])), ("", r"\cdot")))

    return _rewritten(sides, as_product) if sum(map(bool, map(as_product, s.descend(*sides)))) > 1 else sides


def _as_congruence(sides: Sides) -> Sides:
    r"""In 15 = 1 \bmod 7, the modulus is that of both sides. In 17 \bmod 5 = 7 it is not."""
    is_last = len(sides) == 2 and modulus_of(sides[0], is_congruence=True) is None
    return as_remainders(sides[0], r"\equiv", sides[1]) if is_last else sides
