"""The commonest typos: a sign, a number, a power, a transpose, a factor 2 or a letter."""

from collections.abc import Iterator
from decimal import Decimal

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.edits.text import SCRIPTS, TRANSPOSES, Edit, Kind, Text


def edits(text: Text, nearby: Text) -> Iterator[Edit]:
    for make in (_signs, _numbers, _scripts, _transposes_and_squares, _factors):
        yield from make(text)
    yield from _letters(text, nearby)


def _signs(text: Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        if text.text(at - 1) in SCRIPTS or (text.text(at - 2) in SCRIPTS and text.text(at + 1) == "}"):
            continue  # part of a name, as in m^+
        before = text.text(at - 1)
        starts = not before or before in v.OPENERS or before in v.RELATIONS or before in (",", "&")
        if token.text == "-":
            yield Edit("sign", text, at, at + 1, "" if starts else "+")
        elif token.text == "+":
            yield Edit("sign", text, at, at + 1, "-")
    exponents = [at + 2 for at in range(len(text.tokens)) if text.text(at) == "^" and text.text(at + 1) == "{"]
    for first in [first for first, _ in text.sides()] + exponents:
        is_power = first not in exponents or (text.places[first - 1] == "exponent" and not text.is_mark(first - 2))
        if is_power and text.text(first) not in ("-", "+", "}", ""):
            yield text.with_before("sign", first, "-")


def _numbers(text: Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        if token.kind == "number" and len(token.text) < 30:
            value = Decimal(token.text)
            unit = Decimal(1).scaleb(-len(token.text.partition(".")[2]))
            for changed in (value + unit, value - unit):
                if changed >= 0:
                    yield text.swapped(text.places[at], at, f"{changed:f}")


def _scripts(text: Text) -> Iterator[Edit]:
    """Powers and transposes are dropped; powers, indices and upper bounds are off by one; two indices trade places."""
    for at in range(len(text.tokens) - 1):
        if text.text(at) not in SCRIPTS:
            continue
        first, past = text.argument(at + 1)
        place, contents = text.places[first], text.contents(first, past)
        if place == "exponent" and contents in TRANSPOSES:
            yield Edit("transpose", text, at, past, "")
        elif place == "exponent" and contents in (["2"], ["-", "1"]):
            yield Edit("exponent", text, at, past, "")
        letters = [i for i in range(first, past) if text.tokens[i].kind == "letter"]
        if place == "index" and len(letters) == 2 and set(contents[1:-1]) <= {","} and len(contents) <= 3:
            one, other = (text.source(i, i + 1) for i in letters)
            yield Edit("index", text, first, past, f"{{{other}{',' if ',' in contents else ' '}{one}}}")
        elif letters and not text.is_mark(at) and (text.text(at) == "^" or (place == "index" and len(contents) == 1)):
            if contents[-2:] in (["-", "1"], ["+", "1"]):
                continue  # changing that number does the same
            for shift in ("-1", "+1"):
                yield Edit(place, text, first, past, f"{{{text.unbraced(first, past)}{shift}}}")


def _transposes_and_squares(text: Text) -> Iterator[Edit]:
    added: tuple[tuple[Kind, str], ...] = (("exponent", "^2"), ("transpose", r"^{\top}"))
    for kind, script in added:
        for first, past in text.atoms:
            if kind == "exponent" or text.places[first] != "exponent":
                yield text.with_after(kind, past, script)


def _factors(text: Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        past = at + 1
        if token.text == r"\frac":
            past = text.argument(text.argument(at + 1)[1])[1]
        elif token.kind != "number" or text.is_bare_argument(at):
            continue
        follower = text.tokens[past] if past < len(text.tokens) else None
        if follower and follower.text in (r"\cdot", r"\times"):
            yield Edit("factor", text, at, past + 1, "")
        elif follower and (follower.kind in ("letter", "word") or follower.text in ("(", r"\sum", r"\frac", r"\|")):
            yield Edit("factor", text, at, past, "")
    for first, past in text.sides():
        is_sum = any(text.text(at) in ("+", "-") for at in text.outermost(first, past))
        side = text.source(first, past)
        if text.tokens[first].kind != "number" or past - first > 1:
            needs_brackets = is_sum or text.tokens[first].kind == "number"
            for factor in (r"2 \cdot ", r"\frac{1}{2} \cdot "):
                yield Edit("factor", text, first, past, factor + (rf"\left({side}\right)" if needs_brackets else side))


def _letters(text: Text, nearby: Text) -> Iterator[Edit]:
    """An index is swapped for another index, and any other name for one that is no index."""
    others = {index: dict.fromkeys([*text.spellings(index), *nearby.spellings(index)]) for index in (False, True)}
    for at, is_index in text.names:
        for spelling in others[is_index]:
            if spelling != text.source(at, at + 1):
                yield text.swapped("index" if is_index else "letter", at, spelling)
