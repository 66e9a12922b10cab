r"""Equality up to a constant: `+ const` and `\propto`. Both sides must change alike between any two points."""

from collections.abc import Iterator
from dataclasses import replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.copies import SecondPoint
from melon_proofs.formula.moving import mentions
from melon_proofs.formula.problem import Problem
from melon_proofs.formula.shapes import is_scalar, shape_of
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus.letters import written_in
from melon_proofs.reading.calculus.state import Conclude
from melon_proofs.reading.calculus.wording import Wording
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import VARIABLES
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.calculus import Calculus

CONSTANT_WORDS = frozenset(["const", "const.", "constant", "constants", "cst", "cte", "常数"])
_MOST_CHOICES = 3


def is_constant(cx: Context, node: Syntax) -> bool:
    """Whether this stands for any constant. One that has been defined has its value."""
    return isinstance(node, s.Word) and node.text.lower() in CONSTANT_WORDS and not cx.scope.reach(node)


def up_to_a_term(cx: Context, left: Syntax, right: Syntax, conclude: Conclude) -> Problem | None:
    whole, reduced = _without_constant(cx, left), _without_constant(cx, right)
    if (whole, reduced) == (left, right):
        return None
    if reduced == right:
        whole, reduced = reduced, whole
    if s.Digits("0") in (whole, reduced):
        cx.doubt(Calculus.MAY_BE_A_CONDITION())
    first, second = arithmetic.aligned(cx, [cx.read(whole), cx.read(reduced)])
    names = _variables(cx, whole, first, second, list(_terms(second)))
    (first, second), setting = conclude([first, second])
    other = SecondPoint(setting, names, first, second)
    return Problem(other.change(first), "=", other.change(second), other.setting)


def up_to_a_factor(cx: Context, left: Syntax, right: Syntax, conclude: Conclude) -> Problem:
    first, second = cx.read(left), cx.read(right)
    if cx.dialect.gathered_facts:
        cx.doubt(Calculus.PROPORTION_MAY_BE_LOOSE())
    if not is_scalar(first) or not is_scalar(second):
        return _parallel(cx, first, second, conclude)
    names = _variables(cx, left, first, second, list(_factors(second)))
    first, second = (_without_normalisers(side, names) for side in (first, second))
    is_added = _is_up_to_a_term(cx, first, second)
    (first, second), setting = conclude([first, second])
    if is_added:
        other = SecondPoint(setting, names, first, second)
        return Problem(other.change(first), "=", other.change(second), other.setting)
    other = SecondPoint(setting, names, t.Divide(ONE, first), t.Divide(ONE, second))
    return Problem(t.Divide(first, other.at(first)), "=", t.Divide(second, other.at(second)), other.setting)


def _is_up_to_a_term(cx: Context, first: Expr, second: Expr) -> bool:
    r"""Notes write \propto for a dropped term too, above all between logarithms."""
    has_logarithms = all(any(_is_logarithm(node) for node in walk(side)) for side in (first, second))
    is_sum = isinstance(first, t.Add) or (isinstance(first, t.Fold) and first.operation == "sum")
    if cx.dialect.gathered_facts and (is_sum or _is_logarithm(first)):
        return bool(cx.convention("proportion", ("", r"\propto \text{ drops an added constant}")))
    return (has_logarithms or _is_logarithm(first)) and bool(cx.choose("proportional up to a term"))


def _without_normalisers(expr: Expr, names: list[str]) -> Expr:
    """Without constant factors such as B(a, b) or an integral, whose values are unknown or dear, and do not matter."""
    if not mentions(expr, names):
        return ONE if any(isinstance(node, t.Call | t.Integral) for node in walk(expr)) else expr
    match expr:
        case t.Multiply(first, second) | t.Divide(first, second) if is_scalar(first) and is_scalar(second):
            return type(expr)(_without_normalisers(first, names), _without_normalisers(second, names))
    return expr


def _is_logarithm(node: t.Node) -> bool:
    return isinstance(node, t.Function) and node.name in ("ln", "log")


def _parallel(cx: Context, first: Expr, second: Expr, conclude: Conclude) -> Problem:
    first, second = arithmetic.aligned(cx, [first, second])
    if cx.shape(first)[1] != ONE:
        raise NoMeaning(Calculus.PROPORTION_OF_MATRICES())
    cx.assume(r"\text{the factor may be any number}")
    (first, second), setting = conclude([first, second])
    return Problem(t.Multiply(first, t.Transpose(second)), "=", t.Multiply(second, t.Transpose(first)), setting)


def _without_constant(cx: Context, side: Syntax) -> Syntax:
    if is_constant(cx, side):
        return s.Digits("0")
    if not isinstance(side, s.Terms) or not set(side.signs) <= {"", "+", "-"}:
        return side
    kept = [at for at, item in enumerate(side.items) if not is_constant(cx, item)]
    if side.items[-1] == s.Letter("C") and side.signs[-1] == "+" and _c_is_constant(cx):
        kept.pop()
    if len(kept) == len(side.items):
        return side
    signs = [side.signs[at] for at in kept]
    if len(kept) < 2 and signs != ["-"]:
        return side.items[kept[0]] if kept else s.Digits("0")
    return s.Terms(tuple(side.items[at] for at in kept), ("" if signs[0] == "+" else signs[0], *signs[1:]))


def _c_is_constant(cx: Context) -> bool:
    """Whether a C occurs just once, in a formula that has no other capital as a value."""
    c = Name(s.Letter("C"))
    is_known = cx.scope.reach(c.stem) or cx.scope.declaration_of(c)
    sides = cx.survey.sides
    has_peer = any(name.root in ("A", "B", "D") for name in cx.survey.bare)
    is_function = any(applications(*sides)) or any(isinstance(x, s.Word | s.Script) for x in s.descend(*sides))
    return not is_known and not has_peer and is_function and list(names_in(*cx.survey.formulas)).count(c) == 1


def _terms(expr: Expr) -> Iterator[Expr]:
    match expr:
        case t.Add(terms):
            yield from (inner for term in terms for inner in _terms(term))
        case t.Negate(part):
            yield from _terms(part)
        case _:
            yield expr


def _factors(expr: Expr) -> Iterator[Expr]:
    match expr:
        case t.Multiply(first, second) | t.Divide(first, second) if is_scalar(first) and is_scalar(second):
            yield from (*_factors(first), *_factors(second))
        case t.Negate(part):
            yield from _factors(part)
        case _:
            yield expr


def _variables(cx: Context, head: Syntax, whole: Expr, reduced: Expr, parts: list[Expr]) -> list[str]:
    """What the constant may not depend on. An author drops the parts that lack it, so it stands in all that is left."""
    nodes = list(walk(whole, reduced))
    sizes = [node.high for node in nodes if isinstance(node, t.Range)]
    sizes += [size for node in nodes if isinstance(node, t.Variable) for size in shape_of(node)]
    letters = {name: x for name, x in written_in(cx, whole).items() if not any(mentions(n, [x.name]) for n in sizes)}
    parts = [part for part in parts if written_in(cx, part)]
    everywhere = [name for name, x in letters.items() if all(mentions(part, [x.name]) for part in parts)]
    arguments = {x for node in walk(reduced) if isinstance(node, t.Call) for x in node.arguments}
    arguments |= {x for node in walk(reduced) if isinstance(node, t.Variable) for x in node.indices}
    usual = [name for name in everywhere if name.stem.text in VARIABLES or letters[name] in arguments]
    before, after = ([name for name in letters if _is_among(name, listed)] for listed in _arguments(head))
    present = [name for name in letters if mentions(reduced, [letters[name].name])]
    if not present and parts:
        raise NoMeaning(Calculus.CONSTANT_UNCLEAR())
    if before and set(before) & set(present or before):
        likeliest = [before, *([name] for name in after if name in everywhere and parts)]
    elif everywhere and parts:
        likeliest = [[name] for name in usual or everywhere]
    else:
        likeliest = [[name for name in present or letters if name.stem.text in VARIABLES] or present or list(letters)]
    if not likeliest[0]:
        raise NoMeaning(Calculus.CONSTANT_UNCLEAR())
    likeliest = likeliest[:_MOST_CHOICES]
    others = [[name] for name in (usual if parts else ()) or present if [name] not in likeliest][:_MOST_CHOICES]
    if stated := [name for name in letters if _is_among(name, Wording.VARIES.names_in(cx.scope))]:
        likeliest, others = [stated], [names for names in (*likeliest, *others) if names != stated]
    if other := cx.choose(("what varies", *map(tuple, others)), 1 + len(others)):
        chosen = others[other - 1]
    else:
        question = "varying " + "; ".join(name.spelled for names in likeliest for name in names)
        chosen = likeliest[cx.convention(question, [""] * len(likeliest))]
    cx.assume(r"\text{the constant may depend on all but } " + ", ".join(name.spelled for name in chosen))
    cx.attempt.calculus.moving |= {letters[name].name for name in chosen}
    return [letters[name].name for name in chosen]


def _is_among(name: Name, listed: list[Name]) -> bool:
    """The members theta_k are varied with theta."""
    return name in listed or (bool(name.slots) and replace(name, lower=None) in listed and not name.is_numbered)


def _arguments(head: Syntax) -> tuple[list[Name], list[Name]]:
    r"""The names before and after the bar, where a side is p(\theta \mid D), L(w) or the logarithm of one."""
    items = [item for item in s.factors(head) if s.base_of(item) not in (s.Word("ln"), s.Word("log"))]
    if len(items) != 2 or not isinstance(items[1], s.Group) or not isinstance(s.base_of(items[0]), s.Letter):
        return [], []
    listed, signs = s.listed(items[1].body), s.separators(items[1].body)
    cut = next((at for at, sign in enumerate(signs) if sign in (r"\mid", ";")), len(signs))
    if any(isinstance(item, s.Terms) for item in listed):
        return [], []
    return list(names_in(*listed[:cut])), list(names_in(*listed[cut:]))
