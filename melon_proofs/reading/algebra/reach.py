"""How far a sum reaches: to the next plus or minus, unless what follows still has its index."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import BRACKETS
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import folds, functions
from melon_proofs.reading.calculus import hooks as calculus
from melon_proofs.reading.context import Context
from melon_proofs.reading.scope import bound_by, free_letters, head_of

_INTEGRAL = s.Sign(r"\int")
_D = (s.Letter("d"), s.Sign(r"\partial"))


def with_long_sums(cx: Context, terms: s.Terms) -> s.Terms:
    """The terms, with brackets round those that a sum, a limit or an open integral takes in."""
    first, *later = terms.items
    if later and terms.signs[:2] == ("", "-") and _differentiated_by(first) is not None:  # d/dx -x^2 + x
        return s.Terms((s.run_of([first, s.Group("(", ")", s.Terms(tuple(later), terms.signs[1:]))]),), ("",))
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
    if s.base_of(operator) == _INTEGRAL and calculus.differential(body) is None:
        return next((place + 1 for place, term in later if _ends_in_differential(term)), at + 1)
    if (variable := _differentiated_by(operator)) is not None:
        return len(terms.items) if _takes_in_all(cx, terms, at, variable, body) else at + 1
    if not isinstance(operator, s.Script) or operator.base not in (*folds.OPERATIONS, s.Word("lim")):
        return at + 1
    letters = {s.spell(name) for name in bound_by(operator)} - cx.bindings.keys()
    with_index = [place for place, term in later if letters & free_letters(term)]
    if _may_take_in_all(terms, at, body, with_index) and cx.choose(("sum to the end", terms, at)):
        return len(terms.items)
    if not with_index:
        return at + 1
    others = [side for side in cx.survey.sides if terms not in s.descend(side)]
    is_likely = with_index[0] == at + 1 and not any(letters & free_letters(side) for side in others)
    return with_index[-1] + 1 if is_likely != bool(cx.choose(("long sum", terms, at))) else at + 1


def _may_take_in_all(terms: s.Terms, at: int, body: tuple[Syntax, ...], with_index: list[int]) -> bool:
    """An author who has left out the brackets may mean the last terms too, and a deviation from the mean is one."""
    if with_index:
        return with_index[0] == at + 1 and with_index[-1] + 1 < len(terms.items)
    mean = terms.items[at + 1]
    if not isinstance(mean, s.Letter) or mean.accents != (r"\bar",):
        return False
    return [s.base_of(x) for x in body] == [replace(mean, accents=())]


def _ends_in_differential(term: Syntax) -> bool:
    factors = s.factors(term)
    return len(factors) > 2 and factors[-2] == s.Letter("d")


def _takes_in_all(cx: Context, terms: s.Terms, at: int, variable: Syntax, body: tuple[Syntax, ...]) -> bool:
    """Whether a derivative acts on the later terms too, as a student means by d/dx x^2 + 3x."""
    later = terms.items[at + 1 :]
    first = s.scripted(body[0])
    is_fenced = len(body) == 1 and isinstance(first.base, s.Group) and first.base.opener in BRACKETS and not first.upper
    has_another = any(_differentiated_by(node) is not None for node in s.descend(*later))
    if is_fenced or has_another:
        return False
    opens = at == 0 and not terms.signs[0] and len(s.factors(terms.items[0])) == len(body) + 1
    is_named = head_of(s.run_of(body), any_upper=True) is not None and s.run_of(body) != variable
    is_named &= functions.standard_name(first.base) is None
    is_likely = opens and not is_named and not cx.dialect.gathered_facts
    return is_likely != bool(cx.choose(("long derivative", terms, at)))


def _differentiated_by(node: Syntax) -> Syntax | None:
    r"""The x of d/dx with nothing above the line to differentiate, or of \nabla_x."""
    match node:
        case s.Command(r"\frac", (top, s.Run((sign, variable, *_)))) if s.base_of(top) == sign and sign in _D:
            return variable
        case s.Script(s.Sign(r"\nabla" | r"\partial"), lower):
            return lower
    return None
