"""Runs of factors that stand for one construct: d/dx on one line, ceil(x), a product written n times."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax

_D = (s.Letter("d"), s.Sign(r"\partial"))
_FENCES = {"ceil": (r"\lceil", r"\rceil"), "floor": (r"\lfloor", r"\rfloor"), "norm": (r"\|", r"\|")}
CALLS = frozenset([*_FENCES, "inv", "factorial", "pow", "binom"])
_MINUS_ONE = s.Terms((s.Digits("1"),), ("-",))


def with_derivatives(items: list[Syntax], signs: list[str]) -> tuple[list[Syntax], list[str]]:
    """The factors, with d/dx, dy/dx and d^2y/dx^2 as the fractions that they stand for."""
    for slash, sign in enumerate(signs):
        if sign != "/" or items[slash] not in _D:
            continue
        start = slash - 1
        while start > 0 and s.base_of(items[start]) != items[slash] and not signs[start]:
            start -= 1
        end = _end_of_variables(items, signs, slash, s.scripted(items[start]).upper)
        # With nothing after it, as in cd/de, a bare d is a number.
        has_body = slash - start > 1 or start == 0 or (end < len(items) and not signs[end])
        if s.base_of(items[start]) == items[slash] and end > slash and has_body:
            fraction = s.Command(r"\frac", (s.run_of(items[start:slash]), s.run_of(items[slash:end])))
            return with_derivatives([*items[:start], fraction, *items[end:]], [*signs[: start + 1], *signs[end:]])
    return items, signs


def _end_of_variables(items: list[Syntax], signs: list[str], start: int, order: Syntax | None) -> int:
    end = start
    while end + 1 < len(items) and items[end] == items[start] and not signs[end + 1]:
        if not isinstance(s.base_of(items[end + 1]), s.Letter) or (end > start and (signs[end] or order is None)):
            break
        end += 2
    return end


def is_bare_derivative(node: Syntax) -> bool:
    """Whether this is d/dx with nothing above the line to differentiate."""
    match node:
        case s.Command(r"\frac", (top, s.Run((sign, _, *_)))):
            return sign in _D and s.base_of(top) == sign
    return False


def as_notation(word: Syntax, bracket: Syntax) -> Syntax | None:
    """A call as a program writes it, such as ceil(x) or pow(x, 2), in the notation of a book."""
    if not isinstance(word, s.Word) or not isinstance(bracket, s.Group) or bracket.opener != "(":
        return None
    match word.text, s.listed(bracket.body):
        case name, (body,) if name in _FENCES:
            return s.Group(*_FENCES[name], body)
        case "inv", (_,):
            return s.Script(bracket, upper=_MINUS_ONE)
        case "factorial", (_,):
            return s.Command("!", (bracket,))
        case "pow", (base, exponent):
            return s.Script(s.Group("(", ")", base), upper=exponent)
        case "binom", (top, bottom):
            return s.Command(r"\binom", (top, bottom))
    return None


def repeated(body: Syntax, label: Syntax) -> Syntax | None:
    r"""A power for \underbrace{a \cdots a}_{n}, and a multiple for a sum."""
    count, *words = s.factors(label)
    if isinstance(count, s.Word) and len(letter := count.text.removesuffix("times").strip()) == 1:
        count = s.Letter(letter)
    is_count = isinstance(count, s.Letter | s.Digits | s.Terms) and all(isinstance(word, s.Word) for word in words)
    if not is_count or not isinstance(body, s.Run | s.Terms) or s.DOTS not in body.items:
        return None
    item, *others = (item for item in body.items if item != s.DOTS)
    if set(others) != {item} or not set(body.signs) <= {"", "+", r"\cdot", r"\times"}:
        return None
    if isinstance(body, s.Run):
        return s.Script(s.Group("(", ")", item), upper=count)
    return s.Group("(", ")", s.Run((s.Group("(", ")", count), s.Group("(", ")", item)), ("", r"\times")))
