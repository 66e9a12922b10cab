"""How far a sum reaches: to the next plus or minus, unless what follows still has its index."""

from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import folds
from melon_proofs.reading.calculus import operators
from melon_proofs.reading.context import Context
from melon_proofs.reading.scope import bound_by, free_letters

_INTEGRAL = s.Sign(r"\int")


def with_long_sums(cx: Context, terms: s.Terms) -> s.Terms:
    """The terms, with brackets round those that a sum, a limit or an open integral takes in."""
    for at, item in enumerate(terms.items[:-1]):
        for place, operator in enumerate(s.factors(item)[:-1]):
            end = _end(cx, terms, at, operator, s.factors(item)[place + 1 :])
            if end > at + 1 and isinstance(item, s.Run):
                whole = _taking_in(item, place, terms.items[at + 1 : end], terms.signs[at + 1 : end])
                items = (*terms.items[:at], whole, *terms.items[end:])
                return with_long_sums(cx, s.Terms(items, (*terms.signs[: at + 1], *terms.signs[end:])))
    return terms


def _taking_in(run: s.Run, place: int, later: tuple[Syntax, ...], later_signs: tuple[str, ...]) -> s.Run:
    """The run whose operator at `place` also acts on the later terms. The dx of an integral stays outside."""
    inside = [s.run_of(run.items[place + 1 :], run.signs[place + 1 :]), *later]
    closing: tuple[Syntax, ...] = ()
    if s.base_of(run.items[place]) == _INTEGRAL and isinstance(last := inside[-1], s.Run):
        inside[-1], closing = s.run_of(last.items[:-2], last.signs[:-2]), last.items[-2:]
    body = s.Group(r"\{", r"\}", s.Terms(tuple(inside), ("", *later_signs)))
    return s.Run((*run.items[: place + 1], body, *closing), (*run.signs[: place + 1], *[""] * (1 + len(closing))))


def _end(cx: Context, terms: s.Terms, at: int, operator: Syntax, body: tuple[Syntax, ...]) -> int:
    """The place of the first term that an operator in term `at` leaves out."""
    later = enumerate(terms.items[at + 1 :], at + 1)
    if s.base_of(operator) == _INTEGRAL and operators.differential(body) is None:
        return next((place + 1 for place, term in later if _ends_in_differential(term)), at + 1)
    if _is_bare_derivative(operator) and not isinstance(s.base_of(body[0]), s.Group):
        has_another = any(map(_is_bare_derivative, s.descend(*terms.items[at + 1 :])))
        return len(terms.items) if not has_another and cx.choose(("long derivative", terms, at)) else at + 1
    if not isinstance(operator, s.Script) or operator.base not in (*folds.OPERATIONS, s.Word("lim")):
        return at + 1
    letters = {s.spell(name) for name in bound_by(operator)} - cx.bindings.keys()
    with_index = [place for place, term in later if letters & free_letters(term)]
    if not with_index:
        return at + 1
    others = [side for side in cx.survey.sides if terms not in s.descend(side)]
    is_likely = with_index[0] == at + 1 and not any(letters & free_letters(side) for side in others)
    return with_index[-1] + 1 if is_likely != bool(cx.choose(("long sum", terms, at))) else at + 1


def _ends_in_differential(term: Syntax) -> bool:
    factors = s.factors(term)
    return len(factors) > 2 and factors[-2] == s.Letter("d")


def _is_bare_derivative(node: Syntax) -> bool:
    """Whether this is d/dx with nothing above the line to differentiate."""
    match node:
        case s.Command(r"\frac", (s.Letter("d") | s.Sign(r"\partial") as top, s.Run(bottom))):
            return bottom[0] == top
    return False
