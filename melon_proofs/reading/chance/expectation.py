"""Expectations, variances and the chances of events, as weighted sums over the outcomes."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Condition, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance.randomness import average, weighted_by
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reasons.chance import Chance


def expectation(cx: Context, head: s.Script, argument: Syntax) -> Expr:
    if isinstance(argument, s.Listing):
        raise NoMeaning(Chance.CONDITIONAL_EXPECTATION())
    if weighting := weighted_by(head.lower):
        letter, weight = weighting
        return cx.read(
            s.run_of([s.Script(s.Sign(r"\sum"), letter), *s.factors(weight), s.Group(r"\{", r"\}", argument)])
        )
    if head.lower and s.stems(head.lower) & cx.bindings.keys():
        raise NoMeaning(Chance.VARYING_DISTRIBUTION())
    return _shown(cx, rf"\mathbb{{E}}[{s.spell(argument)}]", average(cx, lambda inner: inner.read(argument)))


def covariance(cx: Context, name: str, argument: Syntax) -> Expr:
    items = s.listed(argument)
    if len(items) > 2 or (isinstance(argument, s.Listing) and argument.signs[1] != ","):
        raise NoMeaning(Chance.CONDITIONAL_VARIANCE())

    def deviation(inner: Context, node: Syntax) -> Expr:
        return t.subtract(inner.read(node), average(cx, lambda innermost: innermost.read(node)))

    def body(inner: Context) -> Expr:
        first, second = deviation(inner, items[0]), deviation(inner, items[-1])
        return t.Multiply(first, second if is_scalar(second) else t.Transpose(second))

    return _shown(cx, rf"\mathrm{{{name}}}({s.spell(argument)})", average(cx, body))


def chance(cx: Context, argument: Syntax) -> Expr:
    def of(items: tuple[Syntax, ...]) -> Expr:
        return average(cx, lambda inner: t.Indicator(_all([_event(inner, item) for item in items])))

    signs = s.separators(argument)
    if r"\vee" in signs or signs.count(r"\mid") > 1 or set(signs) & {";", ":"}:
        if set(signs) != {"", r"\vee"}:
            raise NoMeaning(Chance.EVENT_UNCLEAR())
        either = average(cx, lambda inner: t.Indicator(t.Or(tuple(_event(inner, x) for x in s.listed(argument)))))
        return _shown(cx, f"P({s.spell(argument)})", either)
    items = s.listed(argument)
    meaning = t.Divide(of(items), of(items[signs.index(r"\mid") :])) if r"\mid" in signs else of(items)
    return _shown(cx, f"P({s.spell(argument)})", meaning)


def _shown(cx: Context, spelled: str, meaning: Expr) -> Expr:
    """Under a sum or inside a function the letters have other values, so the spelling would mislead."""
    return meaning if cx.bindings else t.Notation(spelled, (), meaning)


def _all(parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else t.And(tuple(parts))


def _event(cx: Context, node: Syntax) -> Condition:
    match node:
        case s.Related():
            return cx.condition(node)
        case s.Group("(" | r"\{", _, body):
            return _event(cx, body)
        case s.Script(base, lower, s.Letter("c")):
            return t.Not(_event(cx, s.Script(base, lower) if lower else base))
        case s.Letter(accents=(r"\bar",)):
            return t.Not(_event(cx, replace(node, accents=())))
        case s.Terms(items, signs) if set(signs[1:]) <= {r"\cup", r"\cap", r"\setminus", "-"}:
            event = _event(cx, items[0])
            for sign, item in zip(signs[1:], items[1:], strict=True):
                other = _event(cx, item)
                if sign == r"\cup":
                    event = t.Or((event, other))
                else:
                    event = t.And((event, other if sign == r"\cap" else t.Not(other)))
            return event
    happens = cx.read(node)
    if not isinstance(happens, t.Variable) or not happens.indices or not is_scalar(happens):
        raise NoMeaning(Chance.EVENT_UNCLEAR())
    if s.spell(s.base_of(node)) not in "ABCDEF":
        cx.doubt(Chance.READ_AS_EVENT(text=s.spell(node)))
    cx.restrict(happens.name, Domain(whole=True, values=(Fraction(0), Fraction(1))))
    return t.Compare(happens, "=", t.ONE)
