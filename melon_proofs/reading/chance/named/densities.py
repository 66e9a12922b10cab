"""A named law as a density, as the weight of an integral, and as what a step claims of an expression."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law
from melon_proofs.formula.laws.vectors import MULTIVARIATE_NORMAL
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term, exp, indicator, term
from melon_proofs.formula.walk import unknown_names
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance.named import averaging, sources
from melon_proofs.reading.chance.named.draws import (
    AnyDraw,
    Draw,
    Finite,
    NoClosedForm,
    column,
    draw_of,
    free_indices,
    need,
    over,
)
from melon_proofs.reading.chance.named.expansion import Kernel
from melon_proofs.reading.chance.named.means import mean
from melon_proofs.reading.chance.named.spelling import Spelled, law_at, spelled_law
from melon_proofs.reading.chance.named.stated import law_in, stated_of
from melon_proofs.reading.chance.tables import mentions
from melon_proofs.reading.chance.tables.integrals import Integral, is_everything
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.names import definitions
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.reading import Reading


def written(cx: Context, spelled: Spelled, point: Syntax) -> t.Expr:
    r"""\mathcal{N}(x \mid m, v)."""
    x = Term(cx.read(point))
    return density(cx, draw_of(cx, spelled, is_vector=not is_scalar(x.tree)), x).tree


def density(cx: Context, draw: AnyDraw, x: Term) -> Term:
    """It has a value on the support only, but is 0 elsewhere where a sum or an integral runs over x."""
    state = cx.attempt.chance
    if isinstance(draw, Finite) or (isinstance(draw.law, Law) and draw.law.whole and free_indices(x.tree) == {x.tree}):
        return mean(cx, draw, Kernel(cuts=(("=", x),)))
    if isinstance(draw.law, Law):
        arithmetic.same_shape(cx, t.ONE, x.tree)
        low, high = draw.ends(cx)
        tests = [x >= low if draw.law.whole else x > low] * (not low.is_infinite)
        tests += [x <= high if draw.law.whole else x < high] * (not high.is_infinite)
    else:
        x = column(cx, x)
        arithmetic.same_shape(cx, t.Variable("", (), draw.shape), x.tree)
        tests = draw.law.support(partial(over, cx), x, *draw.parameters)
    if draw.law.whole and isinstance(x.tree, t.Variable) and x.tree.name not in state.sources:
        cx.restrict(x.tree.name, Domain(whole=True))
    value = term(draw.formula(cx, "density", x))
    if isinstance(x.tree, t.Bound) and tests and is_scalar(x.tree):
        return Term(t.Piecewise(((t.And(tuple(tests)), value.tree),), t.ZERO))
    for test in tests:
        need(cx, test)
    return value


def on_support(cx: Context, draw: AnyDraw, x: Term) -> Term:
    """The density at a point that is known to lie on the support."""
    return draw.weight(x) if isinstance(draw, Finite) else term(draw.formula(cx, "density", x))


def is_event_of(draw: AnyDraw) -> bool:
    """Whether P(X = x) is the chance of an event, and not a way to write the density."""
    return isinstance(draw, Finite) or isinstance(draw.law, Law)


def has_source(cx: Context, node: Syntax) -> bool:
    bodies = [node, *(definition.body for definition in cx.scope.reach(node))]
    return any(stated_of(cx, name) for name in names_in(*bodies))


def source_of(cx: Context, name: Name, argument: Syntax) -> tuple[Name, Syntax] | None:
    r"""The source and the point of p(x), f_X(x) or P(X = x). What is given must be what its law is given."""
    if not cx.scope.laws:
        return None
    mention = mentions.mention_of(cx, Name(s.Letter("p")) if name == Name(s.Letter("f")) else name, argument)
    variable = name_of(name.lower) if name.lower and name.root in "fp" else None
    if variable and variable.is_capital and not isinstance(argument, s.Listing):
        return (variable, argument) if stated_of(cx, variable) else None
    if mention is None or mention.letter != mentions.MAIN or len(mention.targets) != 1:
        return None
    source = mentions.lawful(cx, mention.targets[0])
    stated = source and stated_of(cx, source)
    if not source or not stated or (name.root == "f" and cx.dialect.gathered_facts):
        return None
    given = {x.variable.syntax if x.variable else x.value for x in mention.given}
    is_known = s.stems(*given) <= s.stems(stated.law, *stated.given) and not any(x.variable for x in mention.given)
    return (source, mention.targets[0].value) if is_known else None


def summed_by_factor(cx: Context, lower: Syntax, body: Syntax) -> t.Expr | None:
    letter = lower.items[0] if isinstance(lower, s.Related) and lower.signs[1:] == (r"\in",) else lower
    if letter is not lower and not is_everything(s.parts(lower)[1], (letter,)):
        return None
    return weighted_by_factor(cx, Integral((letter,), body, 0, None, None), is_sum=True)


def weighted_by_factor(cx: Context, integral: Integral, is_sum: bool) -> t.Expr | None:
    """A sum or an integral over all x, with a density of x among its factors, is an expectation."""
    name, items, signs = name_of(integral.letters[0]), s.factors(integral.body), _signs(integral.body)
    if name is None or len(integral.letters) > 1 or (integral.lower and not integral.upper):
        return None
    for at in range(len(items)):
        is_factor = signs[at] != "/" and not any(_takes_operand(item) for item in items[:at])
        found = _density_at(cx, items[at:], name) if is_factor else None
        if found is None or isinstance(items[at + found[1] - 1], s.Script):
            continue
        draw, length = found
        if (isinstance(draw, Finite) or draw.law.whole) != is_sum or not _covers(cx, integral, draw):
            return None
        rest = s.Run(
            (*items[:at], s.Digits("1"), *items[at + length :]),
            (*signs[:at], r"\cdot" * bool(at), *signs[at + length :]),
        )
        return mean_under(cx, draw, name, partial(_read, node=rest))
    return None


def _read(cx: Context, node: Syntax) -> t.Expr:
    return cx.read(node)


def _signs(node: Syntax) -> tuple[str, ...]:
    return node.signs if isinstance(node, s.Run) else ("",)


def _takes_operand(item: Syntax) -> bool:
    base = s.base_of(item)
    return isinstance(base, s.Sign | s.Word) or (isinstance(base, s.Command) and bool(s.stems(base) & {"d"}))


def _density_at(cx: Context, items: tuple[Syntax, ...], name: Name) -> tuple[AnyDraw, int] | None:
    """The law whose density at the name these factors begin with, and how many of them it takes."""
    spelled = law_at(items)
    if spelled and spelled.point == name.syntax and name.root not in s.stems(*spelled.arguments):
        return draw_of(cx, spelled, is_vector=name.is_bold or name.root in cx.survey.transposed), spelled.length
    head, group = name_of(items[0]), items[1] if items[1:] else None
    if head is None or not isinstance(group, s.Group) or definitions.find(cx, head, group.body):
        return None
    source = source_of(cx, head, group.body)
    draw = of_source(cx, source[0]) if source and source[1] == name.syntax else None
    return (draw, 2) if draw else None


def _covers(cx: Context, integral: Integral, draw: AnyDraw) -> bool:
    if not integral.lower or not integral.upper:
        return True
    ends = [Term(cx.read(end)) for end in (integral.lower, integral.upper)]
    return isinstance(draw, Draw) and isinstance(draw.law, Law) and ends == list(draw.ends(cx))


def mean_under(cx: Context, draw: AnyDraw, name: Name, body: Callable[[Context], t.Expr]) -> t.Expr:
    """The mean of the body, in which the name has this law."""
    x = sources.local(cx, name, draw)
    value = body(cx.binding(name.spelled, x))
    return averaging.without(cx, value, x.name) if x.name in unknown_names(value) else value


def of_source(cx: Context, name: Name) -> AnyDraw | None:
    """The law of a name that has a named one, and does not depend on other random variables."""
    stated = stated_of(cx, name)
    if stated is None or not law_in(cx, stated.law):
        return None
    variable = replace(cx, bindings={k: v for k, v in cx.bindings.items() if k != name.spelled}).read(name.syntax)
    if not isinstance(variable, t.Variable) or variable.name not in cx.attempt.chance.sources:
        return None
    draw = cx.attempt.chance.sources[variable.name].draw(cx, variable.indices)
    names = unknown_names(*(x.tree for x in draw.parameters)) if isinstance(draw, Draw) else ()
    if set(names) & cx.attempt.chance.sources.keys():
        raise NoClosedForm(Chance.LAW_UNUSED(name=name.spelled))
    return draw


def claimed(cx: Context, left: Syntax, right: Syntax) -> t.Compare:
    r"""X + Y \sim ... says that two moment generating functions are equal."""
    spelled, value = spelled_law(right, after_sim=True), Term(cx.read(left))
    names = set(unknown_names(value.tree))
    state = cx.attempt.chance
    is_stated = (name := name_of(left)) is not None and stated_of(cx, name) is not None
    if spelled is None or is_stated or not names & state.sources.keys() or names & state.on_outcomes.keys():
        raise NoMeaning(cx.attempt.guesses.laws_set_aside or Reading.RELATION_NOT_CHECKED(relation=r"\sim"))
    draw = draw_of(cx, spelled, is_vector=not is_scalar(value.tree), is_claimed=True)
    if not isinstance(draw, Draw) or not (draw.has("mgf") or draw.law is MULTIVARIATE_NORMAL):
        raise NoMeaning(Reading.RELATION_NOT_CHECKED(relation=r"\sim"))
    arithmetic.same_shape(cx, t.Variable("", (), draw.shape), value.tree)
    u = Term(t.Variable(r"\check{u}", (), draw.shape))
    found = averaging.averaged(cx, exp(u.transposed * value).tree)
    if isinstance(draw.law, Law):
        return t.Compare(found, "=", mean(cx, draw, Kernel(rate=u)).tree)
    centre, covariance = draw.parameters
    return t.Compare(found, "=", exp(u.transposed * centre + u.transposed * covariance * u / 2).tree)


def keep_to_support(cx: Context, variable: t.Variable) -> None:
    """A source that stands outside every expectation takes the values that its law allows."""
    source = cx.attempt.chance.sources[variable.name]
    if not stated_of(cx, source.name):
        raise NoClosedForm(Chance.LAW_UNUSED(name=source.name.spelled))
    if variable.name not in cx.attempt.chance.conditioned:
        cx.doubt(Chance.LAW_UNUSED(name=source.name.spelled))
    draw = source.draw(cx, variable.indices)
    if not isinstance(draw, Draw) or not isinstance(draw.law, Law):
        cx.doubt(Chance.LAW_UNUSED(name=source.name.spelled))
        return
    low, high = draw.ends(cx)
    is_open = not draw.law.whole
    cx.restrict(variable.name, Domain(draw.law.whole, low.value, high.value, is_open, is_open))
    for end, test in ((low, Term(variable) >= low), (high, Term(variable) <= high)):
        if end.value is None and not end.is_infinite and not free_indices(test) and indicator(test).value is None:
            cx.require(test)
