"""What belongs together as a formula shows on the page, where braces and signs alone would say otherwise."""

from collections.abc import Sequence
from dataclasses import replace

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.brackets import Item, Nest, nested
from melon_proofs.latex.tokens import Token

SEPARATORS = {",": ",", ";": ";", ":": ":", "|": r"\mid", r"\mid": r"\mid", r"\|": r"\|", r"\vee": r"\vee"}
SEPARATORS |= {r"\wedge": r"\wedge", "and": r"\wedge", "or": r"\vee", r"\Rightarrow": r"\Rightarrow"}
_SPACING = ("&", "\\\\", r"\quad")
_STOPS = v.ADDITIVE | v.RELATIONS | SEPARATORS.keys()
_FENCE = r"\left."


def as_shown(items: Sequence[Item]) -> list[Item]:
    """The items without layout or braces that group nothing, and with their shorthands written out."""
    shown = _without_loose_braces([part for item in items if item.text not in _SPACING for part in _expanded(item)])
    return [part for item in shown for part in _fences_apart(item)]


def _fences_apart(item: Item) -> Sequence[Item]:
    r"""A \left. does not show, so in \left.\left. F \right|_a^b G \right|_c^d the last bar acts on G alone."""
    if not isinstance(item, Nest) or item.opener != _FENCE:
        return (item,)
    inside = as_shown(item.items)
    fences = [at for at, inner in enumerate(inside) if isinstance(inner, Nest) and inner.opener == _FENCE]
    start = _term_start(inside, len(inside), fences[-1]) if fences else len(inside)
    if start >= len(inside):
        return (item,)
    return *inside[:start], replace(item, items=tuple(inside[start:]), start=inside[start].start)


def _term_start(items: Sequence[Item], end: int, bar: int = -1) -> int:
    """Where the term before `end` starts. An earlier bar, with its scripts, is no part of it."""
    start = max((at for at in range(end) if items[at].text in _STOPS or at == bar), default=-1) + 1
    while start < end and items[start].text in ("_", "^"):
        start += 2
    return start + (start < end and items[start].text in v.MULTIPLICATIVE)


def _expanded(item: Item) -> Sequence[Item]:
    """The items that a shorthand such as ² stands for, all at its place."""
    if not isinstance(item, Token) or item.kind != "shorthand":
        return (item,)

    def moved(inner: Item) -> Item:
        inner = replace(inner, items=tuple(map(moved, inner.items))) if isinstance(inner, Nest) else inner
        return replace(inner, start=item.start, end=item.end)

    return [moved(inner) for inner in nested(item.text)]


def _without_loose_braces(items: list[Item]) -> list[Item]:
    """Braces do not show, so a^2 {+ 2ab} is a sum, and x{}' is x'."""
    opened: list[Item] = []
    for at, item in enumerate(items):
        after = items[at + 1].text if at + 1 < len(items) else ""
        if isinstance(item, Nest) and item.opener == "{" and not _awaits_argument(items[:at]):
            ends = {end.text for end in item.items[:1] + item.items[-1:]}
            is_loose = bool(ends & v.ADDITIVE) and after not in ("^", "_") if item.items else after == "'"
            if is_loose and not any(inner.text in (r"\over", r"\choose") for inner in item.items):
                opened += [part for inner in item.items if inner.text not in _SPACING for part in _expanded(inner)]
                continue
        opened.append(item)
    return opened


def with_values_fenced(items: Sequence[Item]) -> Sequence[Item]:
    """Where more follows f|_{x=a}, the bar acts on its own term."""
    bars = [at for at in range(1, len(items) - 2) if items[at].text in ("|", r"\mid") and items[at + 1].text == "_"]
    if not bars or all(item.text in ("_", "^") for item in items[bars[0] + 1 :: 2]):
        return items
    fenced = list(items)
    for at in reversed(bars):
        start = _term_start(items, at)
        if start < at:
            fenced[start : at + 1] = [
                Nest(_FENCE, r"\right|", tuple(items[start:at]), items[start].start, items[at].end)
            ]
    return fenced


def _awaits_argument(before: Sequence[Item]) -> bool:
    """Whether braces after these items are an argument, or the operand of a function or an operator."""
    if not before:
        return False
    last = _head(before)
    is_command = isinstance(last, Token) and last.kind in ("command", "word") and last.text not in v.ADDITIVE
    owners = (r"\sqrt",) if last.text == "[ ]" else () if last.text[:2].isdigit() and last.text[1:] else v.TWO_ARGUMENTS
    is_second = len(before) > 1 and before[-2].text in owners
    return is_command or is_second or before[-1].text in ("^", "_", "-", *v.MULTIPLICATIVE)


def _head(items: Sequence[Item]) -> Item:
    """The last item that is no script."""
    end = len(items)
    while end > 2 and items[end - 2].text in ("^", "_"):
        end -= 2
    return items[end - 1]


def takes_signed(before: list[Item]) -> bool:
    r"""Whether a sign after these items belongs to the next factor, as in a \cdot -b and \sum_i -x_i."""
    is_product = before[-1].text in v.MULTIPLICATIVE and not (len(before) > 1 and before[-2].text in ("^", "_"))
    has_begun = before[-1].text.isdigit() and len(before[-1].text) > 1  # the limit in \int_0^12 is one digit
    return is_product or before[-1].text in ("^", "_", "exp") or (_head(before).text in v.BINDERS and not has_begun)
