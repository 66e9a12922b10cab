"""The blank in a line: which part is left out, and whether an answer keeps the rest of the line."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.tokens import Token, tokenize
from melon_proofs.reading.readings import side_of

BLANK = "___"
_LARGEST_SHARE = 0.75  # of a line that may be left blank, where a smaller part will do
_SIGNS = ("+", "-")
_PRODUCT_SIGNS = (r"\cdot", r"\times")

Span: TypeAlias = tuple[int, int]


def blank_in(latex: str, before: str) -> Span:
    """The largest quantity that cannot be copied from the line before, or else the whole line."""
    return next((span for span in new_parts(latex, before) if _is_quantity(latex, span)), (0, len(latex)))


def new_parts(latex: str, before: str) -> list[Span]:
    """The parts of a line that the line before lacks, the largest first."""
    tokens = tokenize(latex)
    known = "".join(before.split())
    spans = [
        (tokens[first].start, tokens[past - 1].end)
        for first, past in sorted(_parts(tokens), key=lambda span: span[0] - span[1])
        if 0 < past - first <= _LARGEST_SHARE * len(tokens)
    ]
    return [(start, end) for start, end in spans if "".join(latex[start:end].split()) not in known]


def _parts(tokens: list[Token]) -> Iterator[Span]:
    """The insides of brackets, and the terms of each sum."""
    opened = [(-1, [-1])]  # each open bracket, and the places of the signs directly inside it
    for at, token in enumerate([*tokens, None]):
        if token and token.text in v.OPENERS:
            opened.append((at, [at]))
        elif token and token.text in _SIGNS:
            opened[-1][1].append(at)
        elif token is None or (token.text in v.OPENERS.values() and len(opened) > 1):
            first, signs = opened.pop()
            if first < 1 or tokens[first - 1].text not in ("_", *v.ACCENTS):
                yield first + 1, at
                yield from ((one + 1, other) for one, other in zip(signs, [*signs[1:], at], strict=True))


def _is_quantity(latex: str, span: Span) -> bool:
    r"""Unlike the I of \mathbb{I}, the \|x of \|x - y\|, the a, b of \max(a, b) and the \partial x of a derivative."""
    part = latex[slice(*span)]
    outermost = _nested(token.text for token in tokenize(part))
    is_in_font = latex[: span[0]].rstrip("{ ").endswith(tuple(v.FONTS)) and latex[: span[0]].rstrip().endswith("{")
    splits_bars = any(outermost.count(bar) % 2 for bar in ("|", r"\|"))
    return is_expression(part) and not (is_in_font or splits_bars or {",", r"\partial", r"\mid"} & set(outermost))


def is_expression(latex: str) -> bool:
    try:
        side_of(latex)
    except Unread:
        return False
    return True


@dataclass(frozen=True)
class _Bracketed:
    opener: str
    items: "_Run"


_Run: TypeAlias = tuple["str | _Bracketed", ...]


def fills(answer: str, line: str, blank: Span) -> bool:
    """Whether the answer is the line with something in its blank. Spelling and the order of terms may differ."""
    start, end = blank
    tokens = tokenize(line)
    frame = [
        *(token.text for token in tokens if token.end <= start),
        BLANK,
        *(token.text for token in tokens if token.start >= end),
    ]
    return _fits(_nested(token.text for token in tokenize(answer)), _nested(frame))


def _nested(texts: Iterable[str]) -> _Run:
    openers: list[str] = []
    runs: list[list[str | _Bracketed]] = [[]]
    for text in texts:
        if text in v.OPENERS:
            openers.append(text)
            runs.append([])
        elif text in v.OPENERS.values() and openers:
            opener, items = openers.pop(), tuple(runs.pop())
            groups_nothing = opener == "{" and len(items) == 1 and items != (BLANK,)
            runs[-1].append(items[0] if groups_nothing else _Bracketed(opener, items))
        elif text not in _PRODUCT_SIGNS:
            runs[-1].append(text)
    return tuple(item for run in runs for item in run)


def _fits(answer: _Run, frame: _Run) -> bool:
    spare = _terms(answer)
    (gapped,) = (term for term in _terms(frame) if _has_blank(term))
    for term in _terms(frame):
        if term in spare:
            spare.remove(term)
        elif term != gapped:
            return False
    if gapped[1:] == (BLANK,):
        return bool(spare)
    rest = tuple(item for term in spare for item in term)
    at = next(at for at, item in enumerate(gapped) if _has_blank((item,)))
    past = len(rest) - len(gapped[at + 1 :])
    if past <= at or rest[:at] != gapped[:at] or rest[past:] != gapped[at + 1 :]:
        return False
    match rest[at:past], gapped[at]:
        case (_Bracketed(opener, filling),), _Bracketed(wanted, inside) if opener == wanted:
            return _fits(filling, inside)
        case (alone,), _Bracketed("{", inside):  # x^2 for x^{___}
            return _fits((alone,), inside)
    return gapped[at] == BLANK


def _terms(run: _Run) -> list[_Run]:
    """Each with its sign."""
    signed = run if run[:1] in (("+",), ("-",), ()) else ("+", *run)
    starts = [at for at, item in enumerate(signed) if item in _SIGNS]
    return [signed[start:end] for start, end in zip(starts, [*starts[1:], len(signed)], strict=False)]


def _has_blank(run: _Run) -> bool:
    return any(_has_blank(item.items) if isinstance(item, _Bracketed) else item == BLANK for item in run)
