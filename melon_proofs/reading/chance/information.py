"""Entropy, cross-entropy, divergence and mutual information, as the means of logarithms."""

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law
from melon_proofs.formula.terms import Term, ln, product, term
from melon_proofs.formula.tree import Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import expectation, facts
from melon_proofs.reading.chance.named import densities
from melon_proofs.reading.chance.named.draws import AnyDraw, Draw, Finite, NoClosedForm, draw_of, need
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.chance.operators import Operator, Use
from melon_proofs.reading.chance.tables import weights
from melon_proofs.reading.chance.tables.mentions import MAIN
from melon_proofs.reading.chance.tables.weights import Weight, listing
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import calls
from melon_proofs.reasons.chance import Chance

_P = Name(s.Letter(MAIN))


def measure(cx: Context, use: Use) -> Expr:
    distributions = weights.compared(cx, use)
    if distributions is None:
        value = _of_variables(cx, use)
    elif use.operator is Operator.DIVERGENCE and len(distributions) != 2:
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    else:
        value = _of_distributions(cx, use, distributions)
    return expectation.shown(cx, f"{s.spell(use.head)}({s.spell(use.argument)})", value.tree)


def _logarithm(cx: Context, value: Term) -> Term:
    """In the base that the problem's own logarithms have."""
    return Term(cx.binding("u", value.tree).read(s.run_of([s.Word("log"), s.Letter("u")])))


def _of_distributions(cx: Context, use: Use, distributions: list[Weight]) -> Term:
    first, last = distributions[0], distributions[-1]
    is_divergence = use.operator is Operator.DIVERGENCE
    draws = [_draw(cx, weight) for weight in distributions]
    if draws[0] and draws[-1]:
        return _of_laws(cx, draws[0], draws[-1], first.letters[0], is_divergence)

    def surprise(inner: Context) -> Expr:
        mine, theirs = (_value(inner, weight) for weight in (first, last))
        return _logarithm(inner, mine / theirs if is_divergence else theirs).tree

    listed = [_as_list(cx, weight.name) for weight in (first, last)]
    if first.times:
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    if not (listed[0] and listed[1]) or any(len(s.factors(item)) > 1 for item in s.listed(use.argument)):
        found = Term(expectation.weighted(cx, surprise, first))
    else:
        index = listed[0].lower or s.NOTHING
        found = _of_lists(cx, index, [listed[0], s.Script(listed[1].base, index)], is_divergence)
    return found if is_divergence else -found


def _draw(cx: Context, weight: Weight) -> AnyDraw | None:
    return draw_of(cx, weight.law) if weight.law else expectation.lawful_draw(cx, weight)


def _value(cx: Context, weight: Weight) -> Term:
    if weight.law:
        return Term(densities.written(cx, weight.law, weight.letters[0].syntax))
    return product(calls.call(cx, x.name, x.argument) for x in (weight, *weight.times))


def _as_list(cx: Context, name: Name) -> s.Script | None:
    """The p_i, if that is how the problem writes the probabilities of a distribution p or P."""
    members = [
        x for x in cx.survey.bare if x.stem.text.lower() == name.stem.text.lower() and x.lower and not name.lower
    ]
    general = sorted((x for x in members if x.lower and s.spell(x.lower) in INDEX_LETTERS), key=lambda x: x.spelled)
    if members and not general:
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    return s.scripted(general[0].syntax) if general else None


def _of_lists(cx: Context, index: Syntax, shares: list[s.Script], is_divergence: bool) -> Term:
    def summed(*factors: Syntax) -> Term:
        return Term(cx.read(s.run_of([s.Script(s.Sign(r"\sum"), index), *factors])))

    for share in shares:
        found = summed(share)
        need(cx, found.equals(1))
        need(cx, Term(found.tree.body) > 0 if isinstance(found.tree, t.Fold) else found > 0)
    return summed(shares[0], s.Word("log"), s.Command(r"\frac", tuple(shares)) if is_divergence else shares[1])


def _of_laws(cx: Context, first: AnyDraw, last: AnyDraw, name: Name, is_divergence: bool) -> Term:
    _check_support(cx, first, last)

    def surprise(inner: Context) -> Expr:
        x = Term(inner.read(name.syntax))
        mine, theirs = (ln(densities.on_support(inner, draw, x)) for draw in (first, last))
        return (mine - theirs if is_divergence else -theirs).tree

    in_nats = Term(densities.mean_under(cx, first, name, surprise))
    unit = _logarithm(cx, Term(t.Constant("e")))
    return in_nats if unit == ln(Term(t.Constant("e"))) else in_nats * unit


def _check_support(cx: Context, first: AnyDraw, last: AnyDraw) -> None:
    """The second law must have a density wherever the first has, or the value is infinite."""
    if isinstance(first, Finite) and isinstance(last, Finite):
        spans = first.span, last.span
        if spans[0] == spans[1] or (
            isinstance(spans[0], t.Range)
            and isinstance(spans[1], t.Range)
            and cx.sizes.unify(spans[0].high, spans[1].high)
        ):
            return
    if not isinstance(first, Draw) or not isinstance(last, Draw) or first.law.whole != last.law.whole:
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    if not isinstance(first.law, Law) or not isinstance(last.law, Law):
        if first.law is not last.law or not cx.sizes.unify(first.shape[0], last.shape[0]):
            raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
        return
    (low, high), (outer_low, outer_high) = first.ends(cx), last.ends(cx)
    for inner, outer, test in ((low, outer_low, outer_low <= low), (high, outer_high, high <= outer_high)):
        if inner.is_infinite and not outer.is_infinite:
            raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
        if inner != outer and not outer.is_infinite:
            need(cx, test)


def _of_variables(cx: Context, use: Use) -> Term:
    targets, given = facts.split_at_bar(use.argument)
    names = [name for name in map(name_of, targets + given) if name]
    if use.operator is Operator.DIVERGENCE or not all(map(name_of, targets)):
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    if any(stated_of(cx, name) for name in names):
        draw = densities.of_source(cx, names[0]) if len(s.listed(use.argument)) == 1 else None
        if draw is None:
            raise NoClosedForm(Chance.LAW_UNUSED(name=names[0].spelled))
        return _of_laws(cx, draw, draw, names[0], is_divergence=False)
    values = tuple(item for item in given if name_of(item) is None)
    weight = Weight(tuple(names), _P, listing(tuple(name.syntax for name in names), values))

    def probability(inner: Context, own: tuple[Syntax, ...]) -> Term:
        return Term(calls.call(inner, _P, listing(own, given)))

    def surprise(inner: Context) -> Expr:
        if use.operator is Operator.ENTROPY:
            return _logarithm(inner, probability(inner, targets)).tree
        first, second = _two_parts(use.argument, targets)
        return _logarithm(
            inner, probability(inner, targets) / (probability(inner, first) * probability(inner, second))
        ).tree

    found = term(expectation.weighted(cx, surprise, weight))
    return -found if use.operator is Operator.ENTROPY else found


def _two_parts(argument: Syntax, targets: tuple[Syntax, ...]) -> tuple[tuple[Syntax, ...], tuple[Syntax, ...]]:
    signs = s.separators(argument)[: len(targets)]
    if signs.count(";") != 1 and len(targets) != 2:
        raise NoMeaning(Chance.DISTRIBUTIONS_UNCLEAR())
    cut = signs.index(";") if ";" in signs else 1
    return targets[:cut], targets[cut:]
