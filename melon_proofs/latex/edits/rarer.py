"""The other typos that people make. They are too many to serve as mutants, but a wrong step may need any of them."""

from collections.abc import Iterator
from itertools import pairwise

from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.edits.text import SCRIPTS, Edit, Text

_PAIRS = ((r"\sum", r"\prod"), ("max", "min"), ("sin", "cos"), ("argmax", "argmin"))
_COUNTERPARTS = {one: other for pair in _PAIRS for one, other in (pair, pair[::-1])}
_TAKING_POWERS = ("sin", "cos", "tan", "tanh", r"\partial", r"\nabla")
_BEFORE_TERMS = ("", "+", "-", "(", "[", "{", "&", "\\\\")
_COUNTS = frozenset("nNmMkKdT")


def edits(text: Text, nearby: Text) -> Iterator[Edit]:
    for make in (_signs, _offsets, _powers, _orders, _operators, _complements, _primes, _terms):
        yield from make(text)
    for make_from in (_numbers, _transposes, _factors, _letters, _accents):
        yield from make_from(text, nearby)


def _term_starts(text: Text) -> Iterator[int]:
    for at, token in enumerate(text.tokens):
        is_operand = token.kind != "symbol" or at in text.closer
        is_accented = text.text(at - 1) == "{" and text.text(at - 2) in v.ACCENTS
        is_label = text.places[at] in ("index", "bound") or (text.text(at - 2) == "^" and text.is_mark(at - 2))
        if is_operand and text.text(at - 1) in _BEFORE_TERMS and not is_accented and not is_label:
            yield at


def _signs(text: Text) -> Iterator[Edit]:
    for at in _term_starts(text):
        if text.text(at - 1) not in ("", "+", "-"):
            yield text.with_before("sign", at, "-")
    for at, token in enumerate(text.tokens):
        if text.text(at - 1) == "^" and token.kind in ("letter", "number") and not text.is_mark(at - 1):
            yield text.with_before("sign", at, "-")


def _offsets(text: Text) -> Iterator[Edit]:
    """A count is off by one."""
    for at, token in enumerate(text.tokens):
        if token.text in ("+", "-") and text.text(at + 1) == "1" and text.text(at + 2) in ("}", ")", ",", ""):
            if text.text(at - 1) not in _BEFORE_TERMS:
                yield Edit(text.places[at], text, at, at + 2, "")
        elif token.text in _COUNTS and text.places[at] == "constant" and text.text(at + 1) != "_":
            is_alone = text.text(at - 1) in ("{", "(") and text.text(at + 1) in ("}", ")")
            for shifted in (f"{token.text}-1", f"{token.text}+1"):
                yield text.swapped("constant", at, shifted if is_alone else f"({shifted})")


def _numbers(text: Text, nearby: Text) -> Iterator[Edit]:
    """A whole number is doubled, halved or taken from nearby."""
    seen = {int(token.text) for token in (*text.tokens, *nearby.tokens) if token.text.isdigit() and len(token.text) < 9}
    for at, token in enumerate(text.tokens):
        if token.text.isdigit() and len(token.text) < 9:
            value = int(token.text)
            for other in sorted({1, 2, 2 * value, value // 2 or 1, *seen} - {value - 1, value, value + 1}):
                yield text.swapped(text.places[at], at, str(other))


def _powers(text: Text) -> Iterator[Edit]:
    for first, past in text.sides():
        yield Edit("exponent", text, first, past, f"({text.source(first, past)})^{{-1}}")
    for at, token in enumerate(text.tokens):
        if token.text == r"\binom" and text.text(past := text.argument(text.argument(at + 1)[1])[1]) != "^":
            yield text.with_after("exponent", past, "^2")
    for _, past in text.atoms:
        yield text.with_after("exponent", past, "^{-1}")
    for at, token in enumerate(text.tokens):
        is_plain_number = token.kind == "number" and text.places[at] == "constant"
        if (
            (is_plain_number or token.text in _TAKING_POWERS)
            and text.text(at + 1) != "^"
            or token.kind == "letter"
            and text.is_bare_argument(at)
            and text.places[at] == "constant"
        ):
            yield text.swapped("exponent", at, text.source(at, at + 1) + "^2")
        elif token.text.startswith(r"\end") and text.text(at + 1) != "^":
            yield text.with_after("exponent", at + 1, "^{-1}")
        elif token.text == r"\sqrt" and text.text(at + 1) not in ("[", ""):
            first, past = text.argument(at + 1)
            yield Edit("exponent", text, at, past, f"({text.unbraced(first, past)})")
        elif token.text == r"\frac" and (bottom := text.argument(at + 1)[1]) < len(text.tokens):
            first, past = text.argument(bottom)
            yield Edit("exponent", text, first, past, rf"{{\sqrt{{{text.unbraced(first, past)}}}}}")


def _transposes(text: Text, nearby: Text) -> Iterator[Edit]:
    """In an exponent, after a matrix that is written out, after a label, and as a prime."""
    for first, past in text.atoms:
        if text.places[first] == "exponent":
            yield text.with_after("transpose", past, r"^{\top}")
    for at, token in enumerate(text.tokens):
        if token.text.startswith(r"\end") and text.text(at + 1) != "^":
            yield text.with_after("transpose", at + 1, r"^{\top}")
        elif token.text == "'":
            yield Edit("transpose", text, at, at + 1, "")
    for first, past in text.operands:
        if text.text(past) == "^" and text.contents(*text.argument(past + 1))[:1] in (["("], ["*"]):
            end = text.argument(past + 1)[1]
            yield Edit("transpose", text, first, end, rf"({text.source(first, end)})^{{\top}}")
    if any(token.text == "'" for token in (*text.tokens, *nearby.tokens)):
        for _, past in text.atoms:
            yield text.with_after("transpose", past, "'")


def _whole_operands(text: Text) -> list[tuple[int, int]]:
    """With their powers and primes."""
    found = []
    for first, past in text.operands:
        while text.text(past) in (*SCRIPTS, "'"):
            past = past + 1 if text.text(past) == "'" else text.argument(past + 1)[1]
        found.append((first, past))
    return found


def _factors(text: Text, nearby: Text) -> Iterator[Edit]:
    """One term loses or gains a factor."""
    for first, past in _whole_operands(text):
        if text.text(first - 1) not in _BEFORE_TERMS or text.text(past) not in ("", "+", "-", ")", "]", "}"):
            yield Edit("factor", text, first, past + (text.text(past) in (r"\cdot", r"\times")), "")
    written = (source.source(*span) for source in (text, nearby) for span in source.atoms if span[1] - span[0] < 7)
    calls = (source.source(at, source.closer[at + 1] + 1) for source in (text, nearby) for at in source.calls)
    numbers = (token.text for token in (*text.tokens, *nearby.tokens) if token.text.isdigit() and token.text > "1")
    letters = [*dict.fromkeys(["2", *numbers, *written, *calls, *text.spellings(False), *nearby.spellings(False)])]
    functions = {source.source(at, at + 1) for source in (text, nearby) for at in source.calls}
    letters = [letter for letter in letters if letter not in functions]
    for at in _term_starts(text):
        gap = r" \cdot " if text.tokens[at].kind == "number" or text.text(at) == "(" else " "
        for letter in letters:
            if text.tokens[at].kind == "number" and not letter.isdigit() and text.text(at + 1) != "^":
                yield text.with_after("factor", at + 1, f" {letter}")
            else:
                yield text.with_before("factor", at, letter + gap)
            yield text.with_before("factor", at, rf"\frac{{1}}{{{letter}}}{gap}")
    matrices = [letter for letter in letters if any(map(str.isupper, letter))]
    for _, past in _whole_operands(text):
        if text.text(past) in ("", "+", "-", ")"):
            yield from (text.with_after("factor", past, f" {matrix}") for matrix in matrices)


def _orders(text: Text) -> Iterator[Edit]:
    """Two neighbours trade places: factors, the ends of a difference, arguments, or the halves of a fraction."""

    def traded(one: tuple[int, int], other: tuple[int, int]) -> Edit:
        between = text.latex[text.tokens[one[1] - 1].end : text.tokens[other[0]].start] or " "
        return Edit("order", text, one[0], other[1], text.source(*other) + between + text.source(*one))

    ends = dict(_whole_operands(text))
    ends |= {
        at: at + 1
        for at, token in enumerate(text.tokens)
        if token.kind == "number" and "-" in (text.text(at - 1), text.text(at + 1))
    }
    for first, past in ends.items():
        after = past + (text.text(past) in ("-", "/", ",", "|", r"\mid", r"\|", r"\cdot"))
        if after in ends:
            yield traded((first, past), (after, ends[after]))
    for at, token in enumerate(text.tokens):
        if token.text in (r"\frac", r"\binom") and (top := text.argument(at + 1))[1] < len(text.tokens):
            yield traded(top, text.argument(top[1]))
    for first, past in (*text.sides(), *((at + 1, end) for at, end in text.closer.items())):
        signs = [at for at in text.outermost(first, past) if text.text(at) in ("+", "-", ",")]
        if len(signs) == 1 and text.text(signs[0]) == "-" and first < signs[0] < past - 1:
            yield traded((first, signs[0]), (signs[0] + 1, past))
    for one, other in pairwise(text.calls):
        yield traded((one, one + 1), (other, other + 1))


def _complements(text: Text) -> Iterator[Edit]:
    """p stands for 1 - p, or the other way round."""
    for first, past in text.operands:
        if text.text(first) not in (*v.OPENERS, *_COUNTS) and text.places[first] == "constant":
            past = text.closer[past] + 1 if text.text(past) == "(" and past in text.closer else past
            if (text.text(first - 2), text.text(first - 1)) == ("1", "-"):
                is_bracketed = (text.text(first - 3), text.text(past)) == ("(", ")")
                yield Edit("complement", text, first - 2 - is_bracketed, past + is_bracketed, text.source(first, past))
            else:
                yield Edit("complement", text, first, past, f"(1-{text.source(first, past)})")


def _terms(text: Text) -> Iterator[Edit]:
    """A numerator or a denominator has a second term too many."""
    for at, token in enumerate(text.tokens):
        top = text.argument(at + 1)
        for first, past in (top, text.argument(top[1])) if token.text == r"\frac" else ():
            signs = [sign for sign in text.outermost(first + 1, past - 1) if text.text(sign) in ("+", "-")]
            if len(signs) == 1 and signs[0] > first + 1:
                yield Edit("term", text, signs[0], past - 1, "")


def _primes(text: Text) -> Iterator[Edit]:
    """A derivative is of the wrong order."""
    for at, token in enumerate(text.tokens):
        if token.text == "'" and text.text(at + 1) == "(":
            yield from (Edit("prime", text, at, at + 1, primes) for primes in ("", "''"))


def _operators(text: Text) -> Iterator[Edit]:
    for at, token in enumerate(text.tokens):
        if other := _COUNTERPARTS.get(token.text):
            yield text.swapped("operator", at, "\\" + other.lstrip("\\").replace("arg", "arg\\"))


def _letters(text: Text, nearby: Text) -> Iterator[Edit]:
    """In scripts and arguments, an index stands for a count, a letter or a 1, or the other way round."""
    indices, others = ([*text.spellings(index), *nearby.spellings(index)] for index in (True, False))
    for at, is_index in text.names:
        in_script = text.places[at] != "constant"
        instead = [letter for letter in others if letter in _COUNTS] if is_index else indices
        for spelling in dict.fromkeys([*instead, *["1"] * in_script]):
            if spelling != text.source(at, at + 1):
                yield text.swapped("index" if is_index else "letter", at, spelling)
    for at, token in enumerate(text.tokens):
        if token.text in ("0", "1") and text.places[at] == "index":
            for spelling in dict.fromkeys(indices):
                yield text.swapped("index", at, spelling)


def _accents(text: Text, nearby: Text) -> Iterator[Edit]:
    """A hat or a bar is lost, or is one too many."""
    worn = {
        (source.text(at), "".join(source.contents(*source.argument(at + 1))))
        for source in (text, nearby)
        for at in range(len(source.tokens))
        if source.text(at) in v.ACCENTS
    }
    for at, token in enumerate(text.tokens[:-1]):
        if token.text in v.ACCENTS:
            first, past = text.argument(at + 1)
            yield Edit("letter", text, at, past, text.unbraced(first, past))
    for at, _ in text.names:
        for accent, letter in sorted(worn):
            if letter == text.text(at) and not {text.text(at - 1), text.text(at - 2)} & v.ACCENTS:
                yield text.swapped("letter", at, f"{accent}{{{text.source(at, at + 1)}}}")
