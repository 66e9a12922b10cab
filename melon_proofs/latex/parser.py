r"""Nests to a syntax tree. From the loosest binding to the tightest:

listing   related ( , ; | : \vee \wedge  related )*
related   terms ( = < \in ...  terms )*
terms     [+ -] run ( + - \cup ...  run )*
run       factor ( [\cdot \times / ...] factor )*
factor    atom ( _ argument | ^ argument | ' | ! | \% )*
atom      number | letter | word | operator | bracketed listing | environment | command arguments
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from melon_proofs import limits
from melon_proofs.latex import shorthands
from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.brackets import Item, Nest
from melon_proofs.latex.errors import Unread
from melon_proofs.latex.grouping import SEPARATORS, as_shown, takes_signed, with_values_fenced
from melon_proofs.latex.names import SLICE_MARKS, TRANSPOSE_MARKS, is_label
from melon_proofs.latex.syntax import Syntax
from melon_proofs.latex.tokens import Token
from melon_proofs.reasons import Reason
from melon_proofs.reasons.parsing import Parsing

_BRACES = (r"\underbrace", r"\overbrace")
_SCRIPT_MARKS = v.ADDITIVE | v.MULTIPLICATIVE | {r"\perp", ".", ":"}
_LEADING_MARKS = ("*", r"\cdot", r"\setminus", ".")
_DELTA = s.Letter(r"\Delta")
_GREEK_OPERATORS: dict[Syntax, Syntax] = {s.Letter(r"\Sigma"): s.Sign(r"\sum"), s.Letter(r"\Pi"): s.Sign(r"\prod")}
_NO_SIZES = (s.Digits("0"), s.Digits("1"), s.Letter("i"), s.Letter("j"))  # under a bold 1, these make a name
_DRAWN_ACCENTS = {r"\sim": r"\tilde", r"\wedge": r"\hat", "-": r"\bar", r"\cdot": r"\dot", ".": r"\dot"}
_PRIME = s.Sign(r"\prime")


def parse(items: Sequence[Item], latex: str, at: int = 0) -> Syntax:
    """`at` is the place to blame if there is nothing to parse."""
    try:
        return _Parser(latex).listing(items, at)
    except RecursionError:  # each sign in a \cdot -\ln a \cdot -\ln a ... nests what follows it
        raise Unread(Parsing.NESTED_TOO_DEEP(limit=limits.NESTING), latex, items[0].start) from None


def split(items: Sequence[Item], signs: Collection[str]) -> list[tuple[Item | None, list[Item]]]:
    """The stretches between signs, each with the sign before it. A sign that is a script parts nothing."""
    pieces: list[tuple[Item | None, list[Item]]] = [(None, [])]
    for at, item in enumerate(items):
        if item.text in signs and not (at and items[at - 1].text in ("^", "_")):
            pieces.append((item, []))
        else:
            pieces[-1][1].append(item)
    return pieces


class _Parser:
    def __init__(self, latex: str) -> None:
        self.latex = latex
        self.depth = 0

    def fail(self, reason: Reason, at: int) -> Unread:
        return Unread(reason, self.latex, at)

    def listing(self, items: Sequence[Item], at: int) -> Syntax:
        items = as_shown(items)
        return self.placed(self.unplaced_listing(items, at), items)

    def placed(self, node: Syntax, items: Sequence[Item]) -> Syntax:
        span = s.Span(self.latex, items[0].start, items[-1].end) if items else node.span
        return node if span == node.span else replace(node, span=span)

    def unplaced_listing(self, items: Sequence[Item], at: int) -> Syntax:
        if len(halves := split(items, (r"\over", r"\choose"))) == 2 and (middle := halves[1][0]):
            name = r"\frac" if middle.text == r"\over" else r"\binom"
            return s.Command(name, tuple(self.listing(half, middle.start) for _, half in halves))
        pieces = split(with_values_fenced(items), SEPARATORS)
        if len(pieces) == 1:
            return self.related(pieces[0][1], at)
        for _, piece in pieces:
            if piece and piece[0].text == "_" and any(item.text not in ("_", "^") for item in piece[::2]):
                raise self.fail(Parsing.UNEXPECTED(text="_"), piece[0].start)
        # Beside a separator there may be nothing, as in x_{i,:} or f|_{x=0}.
        parsed = tuple(
            self.related(piece, at) if piece and piece[0].text != "_" else self.scripts(s.NOTHING, piece[::-1])
            for _, piece in pieces
        )
        return s.Listing(parsed, tuple(SEPARATORS[sign.text] if sign else "" for sign, _ in pieces))

    def related(self, items: Sequence[Item], at: int) -> Syntax:
        pieces = split(items, v.RELATIONS)
        if len(pieces) == 1:
            return self.terms(items, at)
        # The sign may come first, as in x_{<t}.
        sides = tuple(
            self.placed(self.terms(piece, sign.end if sign else at), piece) if piece or sign else s.NOTHING
            for sign, piece in pieces
        )
        return s.Related(sides, tuple(sign.text if sign else "" for sign, _ in pieces))

    def terms(self, items: Sequence[Item], at: int) -> Syntax:
        if len(items) == 1 and items[0].text in _SCRIPT_MARKS:
            return s.Sign(items[0].text)
        signs: list[str] = [""]
        pieces: list[list[Item]] = [[]]
        for place, item in enumerate(items):
            if pieces[-1] and not takes_signed(pieces[-1]) and _braces_signed_terms(items[place : place + 2]):
                signs.append("+")
                pieces.append([item])
            elif item.text not in v.ADDITIVE or (pieces[-1] and takes_signed(pieces[-1])):
                pieces[-1].append(item)
            elif pieces[-1]:
                signs.append(item.text)
                pieces.append([])
            elif signs[-1] + item.text in ("+", "-", r"\pm", r"\mp", "+-", "-+", "--"):
                signs[-1] = {"+-": "-", "-+": "-", "--": "+"}.get(signs[-1] + item.text, item.text)
            else:
                raise self.fail(Parsing.MISSING_BEFORE(sign=item.text), item.start)
        runs = tuple(self.placed(self.run(piece, items[-1].end if items else at), piece) for piece in pieces)
        return runs[0] if signs == [""] else s.Terms(runs, tuple(signs))

    def run(self, items: list[Item], at: int) -> Syntax:
        pending = items[::-1]
        found: list[Syntax] = []
        signs: list[str] = []
        while pending or not found:
            sign = pending.pop().text if found and pending[-1].text in v.MULTIPLICATIVE else ""
            if not pending:
                raise self.fail(Parsing.MISSING_HERE(), at)
            start, braced = pending[-1].start, pending[-1].text == "{ }"
            factor = self.signed_factor(pending, sign, found) if found else self.factor(pending)
            factor = replace(factor, span=s.Span(self.latex, start, items[-len(pending) - 1].end))
            if not sign and found and isinstance(found[-1], s.Digits) and isinstance(factor, s.Digits):
                raise self.fail(Parsing.NUMBERS_SIDE_BY_SIDE(), start)
            if not sign and found and found[-1] == _DELTA and isinstance(s.base_of(factor), s.Letter):
                found[-1] = _change_in(factor)
            elif braced and isinstance(factor, s.Run):
                found += factor.items
                signs += [sign, *factor.signs[1:]]
            elif factor != s.NOTHING or not (pending or found):
                found.append(factor)
                signs.append(sign)
        return s.run_of(*shorthands.with_derivatives(found, signs))

    def signed_factor(self, pending: list[Item], product_sign: str, before: list[Syntax]) -> Syntax:
        if pending[-1].text not in ("-", "+") or len(pending) == 1:
            return self.factor(pending)
        sign = pending.pop()
        is_operand = pending[-1].text not in v.OPERATOR_WORDS | v.BIG_OPERATORS
        if product_sign and is_operand and not (len(pending) > 1 and pending[-2].text == "( )"):
            return s.Group("(", ")", s.Terms((self.factor(pending),), (sign.text,)))
        rest = pending[::-1]
        ds = [at for at, item in enumerate(rest) if item.text == "d"]  # a dx must stay in the run
        if before[-1] == s.Word("exp") and not product_sign:  # there a factor of -1 would be the whole exponent
            integrals = sum(s.base_of(factor) == s.Sign(r"\int") for factor in before)
            rest = rest[: ds[-integrals:][0]] if integrals and ds else rest
        elif product_sign == "/" and not ds and rest[0].text in v.OPERATOR_WORDS:  # a / -\ln x
            rest = split(rest, v.MULTIPLICATIVE)[0][1]
        elif product_sign == "/" or ds:
            return s.Group("(", ")", s.Terms((self.factor(pending) if product_sign else s.Digits("1"),), (sign.text,)))
        del pending[len(pending) - len(rest) :]
        return s.Group("(", ")", s.Terms((self.run(rest, sign.end),), (sign.text,)))

    def factor(self, pending: list[Item]) -> Syntax:
        if isinstance(fence := pending[-1], Nest) and fence.opener == r"\left.":
            body = s.Group("(", ")", self.listing(fence.items, pending.pop().start))
            return s.Listing((body, self.scripts(s.NOTHING, pending)), ("", r"\mid"))
        result = self.atom(pending)
        if isinstance(result, s.Word) and pending and pending[-1].text == "( )" and result.text in shorthands.CALLS:
            called = shorthands.as_notation(result, self.atom(pending[-1:]))
            result, pending[:] = (called, pending[:-1]) if called else (result, pending)
        is_scripted = bool(pending) and pending[-1].text in ("^", "_")
        if isinstance(result, s.Group) and shorthands.is_bare_derivative(result.body) and not is_scripted:
            return result.body
        if isinstance(result, s.Run) and all(isinstance(s.base_of(item), s.Letter) for item in result.items):
            return replace(result, items=(*result.items[:-1], self.scripts(result.items[-1], pending)))
        if isinstance(result, s.Terms | s.Run | s.Listing) and pending and pending[-1].text in ("^", "_", "'", "!"):
            result = s.Group("(", ")", result)
        return self.scripts(result, pending)

    def scripts(self, node: Syntax, pending: list[Item]) -> Syntax:
        may_be_tower = False
        for _ in range(limits.NESTING):
            if not pending or pending[-1].text not in ("^", "_", "'", "!", r"\%"):
                return node
            sign = pending.pop()
            script = s.scripted(node)
            if sign.text in ("!", r"\%"):
                node = s.Command(sign.text, (node,))
            elif sign.text == "'":
                node = replace(script, primes=script.primes + 1)
            elif sign.text == "_":
                lower = self.script_argument(pending, sign, node)
                if isinstance(lower, s.Related) and script.base in _GREEK_OPERATORS and lower.signs[1] in ("=", r"\in"):
                    script = replace(script, base=_GREEK_OPERATORS[script.base])
                if script.base == s.Digits("1", "bold") and lower in _NO_SIZES:
                    script = replace(script, base=s.Letter("1", "bold"))
                node = replace(script, lower=lower) if script.lower is None else s.Script(node, lower)
            elif may_be_tower and pending and not _is_transpose(pending[-1]):
                raise self.fail(Parsing.TWO_EXPONENTS(), sign.start)
            else:
                node = self.raised(node, pending, sign)
                may_be_tower = _may_be_power(node)
        raise self.fail(Parsing.TOO_MANY_SCRIPTS(limit=limits.NESTING), sign.start)

    def raised(self, node: Syntax, pending: list[Item], sign: Item) -> Syntax:
        upper = self.script_argument(pending, sign, node)
        script = s.scripted(node) if s.scripted(node).upper is None else s.Script(node)
        if upper in (s.Sign("'"), s.Script(s.NOTHING, primes=1)):
            upper = _PRIME
        primes = [item for item in s.factors(upper) if item == _PRIME]
        rest = [item for item in s.factors(upper) if item != _PRIME]
        if primes:
            return replace(script, primes=script.primes + len(primes), upper=s.run_of(rest) if rest else None)
        return replace(script, upper=upper)

    def script_argument(self, pending: list[Item], sign: Item, base: Syntax) -> Syntax:
        """Round brackets in the place of braces only group, as in x^(n+1). But x^(i) is x^{(i)}."""
        self.refuse_split_number(pending, sign, s.base_of(base))
        if sign.text == "_" and pending and (sliced := self.slice(pending[-1])):
            pending.pop()
            return sliced
        is_typed = bool(pending) and pending[-1].text == "( )"
        script = self.argument(pending, sign)
        if not is_typed or not isinstance(script, s.Group):
            return script
        is_name = isinstance(s.base_of(base), s.Letter) and isinstance(script.body, s.Letter | s.Digits)
        return script if is_name and sign.end - sign.start == 1 else script.body

    def refuse_split_number(self, pending: list[Item], owner: Item, base: Syntax | None = None) -> None:
        r"""LaTeX takes one digit for an argument. That is meant in \int_0^12x and \log_28, but not in x^12."""
        number = pending[-1] if pending else owner
        if not isinstance(number, Token) or number.kind != "number" or len(number.text) == 1:
            return
        if isinstance(base, s.Sign):
            is_meant = len(pending) > 1 and pending[-2].start == number.end and pending[-2].text not in ("^", "_")
        else:
            is_meant = isinstance(base, s.Word) and owner.text == "_" and number.text[0] != "1"
        if not is_meant or number.text[1] in "0.":
            raise self.fail(Parsing.UNBRACED_DIGITS(digits=number.text), number.start)

    def slice(self, script: Item) -> Syntax | None:
        r"""A subscript that takes a whole row or column, as in A_{:,j} and A_{i\cdot}, as a list of two."""
        items = script.items if isinstance(script, Nest) and script.opener == "{" else ()
        marks = [at for at, item in enumerate(items) if item.text in _SCRIPT_MARKS - {"+", "-"}]
        rest = [item for at, item in enumerate(items) if at not in marks and item.text != ","]
        if marks not in ([0], [len(items) - 1]) or items[marks[0]].text not in SLICE_MARKS or not rest:
            return None
        if len(items) - len(rest) > 2 or (len(rest) > 1 and len(items) == len(rest) + 1):
            return None
        parts = (s.Sign(items[marks[0]].text), self.listing(rest, script.start))
        return s.Listing(parts[::-1] if marks[0] else parts, ("", ","))

    def argument(self, pending: list[Item], owner: Item) -> Syntax:
        if not pending:
            raise self.fail(Parsing.LACKS_ARGUMENT(command=owner.text), owner.end)
        item = pending[-1]
        if isinstance(item, Token) and item.kind == "number" and len(item.text) > 1 and item.text[0] != ".":
            pending[-1] = replace(item, text=item.text[1:], start=item.start + 1)
            return s.Digits(item.text[0])
        if item.text in _SCRIPT_MARKS or item.text == "'":
            return s.Sign(pending.pop().text)
        if isinstance(item, Nest) and item.opener == "{":
            if item.items and all(inner.text in _SCRIPT_MARKS | {"'"} for inner in item.items):
                pending.pop()
                return s.run_of([_PRIME if inner.text == "'" else s.Sign(inner.text) for inner in item.items])
            texts = [inner.text for inner in item.items]
            if len(texts) > 1 and (texts[0] in _LEADING_MARKS or texts[-1] in _SCRIPT_MARKS or "." in texts):
                return self.marked(pending.pop(), item.items)
        return self.atom(pending)

    def marked(self, nest: Item, items: Sequence[Item]) -> Syntax:
        """A script that holds marks among other things, as in w^{*T}, D_{i\\cdot}, S_{a.b} and 0^{+}."""
        found: list[Syntax] = []
        for sign, piece in split(items, _SCRIPT_MARKS):
            piece = piece[1:] if sign and piece and piece[0].text == "^" else piece  # U^{*^T}
            found += [s.Sign(sign.text)] if sign else []
            found += s.factors(self.listing(piece, nest.start)) if piece else []
        if items[-1].text in "+-" and len(items) > 2:
            return self.listing(items, nest.start)
        return s.run_of(found)

    def atom(self, pending: list[Item]) -> Syntax:
        item = pending.pop()
        self.depth += 1
        if self.depth > limits.NESTING:
            raise self.fail(Parsing.NESTED_TOO_DEEP(limit=limits.NESTING), item.start)
        node = self.nest(item) if isinstance(item, Nest) else self.token(item, pending)
        self.depth -= 1
        return node

    def token(self, token: Token, pending: list[Item]) -> Syntax:
        text = token.text
        if token.kind == "number":
            return s.Digits(text, token.style if text in ("0", "1") else "")
        if token.kind == "letter":
            return s.Letter(text, token.style)
        if token.kind == "word":
            return s.Word(text)
        if text in v.BIG_OPERATORS or text in v.MARKS:
            return s.Sign(text)
        if text in v.ACCENTS:
            return _accented(self.argument(pending, token), text)
        if text == r"\sqrt":
            degree = pending.pop() if pending and pending[-1].text == "[ ]" else None
            extra = (self.listing(degree.items, degree.start),) if isinstance(degree, Nest) else ()
            self.refuse_split_number(pending, token)
            return s.Command(text, (self.argument(pending, token), *extra))
        if text in (r"\overset", r"\stackrel") and pending and (accent := _drawn_accent(pending[-1])):
            pending.pop()
            return _accented(self.argument(pending, token), accent)
        if text in v.TWO_ARGUMENTS:
            first, second = self.argument(pending, token), self.argument(pending, token)
            if text == r"\underset":
                return s.Script(second, lower=first)
            return s.Command(text, (first, second))
        if text in _BRACES:
            body = self.argument(pending, token)
            if len(pending) > 1 and pending[-1].text in ("_", "^"):
                label, pending[:] = pending[-2], pending[:-2]
                with suppress(Unread):  # a label may be any text
                    body = shorthands.repeated(body, self.atom([label])) or body
            return s.Group("(", ")", body) if isinstance(body, s.Terms) else body
        if text == r"\pmod":
            return s.Command(text, (self.argument(pending, token),))
        if text == r"\substack" and pending and isinstance(stack := pending.pop(), Nest):
            rows = [self.listing(row, stack.start) for _, row in split(stack.items, ("\\\\", ","))]
            return s.Listing(tuple(rows), ("", *[","] * (len(rows) - 1)))
        raise self.fail(Parsing.INLINE_CODE() if text == "`" else Parsing.UNEXPECTED(text=text), token.start)

    def nest(self, nest: Nest) -> Syntax:
        if nest.environment:
            return self.grid(nest)
        if not nest.items and nest.opener in ("{", r"\{"):
            return s.NOTHING if nest.opener == "{" else s.Sign(r"\emptyset")
        if nest.opener == "(" and nest.items and nest.items[0].text == r"\bmod":
            return s.Command(r"\pmod", (self.listing(nest.items[1:], nest.end - 1),))
        body = self.listing(nest.items, nest.end - 1)
        return body if nest.opener == "{" else s.Group(nest.opener, nest.closer, body)

    def grid(self, nest: Nest) -> Syntax:
        rows = [row for _, row in split(nest.items, ("\\\\",)) if row]
        cells = tuple(tuple(self.cell(cell, nest.start) for _, cell in split(row, ("&",))) for row in rows)
        if not cells:
            raise self.fail(Parsing.EMPTY_ENVIRONMENT(), nest.start)
        return s.Grid(nest.environment or "", cells)

    def cell(self, items: list[Item], at: int) -> Syntax:
        if items and all(item.text == "." for item in items):
            return s.DOTS
        items = _strip(items, lambda item: item.text in (",", ".", ";", r"\quad"))
        if items and (items[0].text in v.RELATIONS or items[-1].text in v.RELATIONS):
            return s.Word("".join(item.text for item in items if item.text.isalnum()) or "relation")
        words = [item for item in items if isinstance(item, Token) and item.style == "prose"]
        if len(items) > 1 and items[0] in words:
            items = items[1:]
        return self.listing(items, at) if items else s.NOTHING


def _strip(items: list[Item], is_padding: Callable[[Item], bool]) -> list[Item]:
    kept = [at for at, item in enumerate(items) if not is_padding(item)]
    return items[kept[0] : kept[-1] + 1] if kept else []


def _may_be_power(node: Syntax) -> bool:
    """Whether the superscript may be an exponent, as those of x^2, x^y and e^T may, and is no label or transpose."""
    script = s.scripted(node)
    if isinstance(script.base, s.Digits) or script.base == s.Letter("e"):
        return True
    return script.upper is not None and script.upper not in TRANSPOSE_MARKS and not is_label(script.upper)


def _is_transpose(script: Item) -> bool:
    marks = script.items if isinstance(script, Nest) and script.opener == "{" else (script,)
    return [mark.text for mark in marks] in (["T"], [r"\top"])


def _braces_signed_terms(items: Sequence[Item]) -> bool:
    r"""In a \underbrace{- b + b}, the brace is round terms of the sum, and is no factor."""
    inside = items[-1].items if items[0].text in _BRACES and isinstance(items[-1], Nest) else ()
    return bool(inside) and inside[0].text in v.ADDITIVE


def _drawn_accent(item: Item) -> str | None:
    r"""The accent that \overset{\sim} and its like stand for."""
    marks = item.items if isinstance(item, Nest) else (item,)
    return _DRAWN_ACCENTS.get(marks[0].text) if len(marks) == 1 else None


def _accented(node: Syntax, accent: str) -> Syntax:
    match node:
        case s.Letter() | s.Word():
            return replace(node, accents=(*node.accents, accent))
        case s.Script(s.Letter() | s.Word() as base, upper=upper) if not isinstance(upper, s.Digits):
            return replace(node, base=_accented(base, accent))
        case _:
            return s.Command(accent, (node,))


def _change_in(node: Syntax) -> Syntax:
    r"""\Delta x is one name."""
    return replace(node, base=_change_in(node.base)) if isinstance(node, s.Script) else _accented(node, r"\Delta")
