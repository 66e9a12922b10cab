"""Bayes' rule for named laws: a mean of the variables that Y is drawn from, once Y is known."""

from collections.abc import Callable

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law
from melon_proofs.formula.terms import Term
from melon_proofs.formula.walk import substitute, unknown_names
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance.named import averaging, densities, independence
from melon_proofs.reading.chance.named.draws import Draw, NoClosedForm
from melon_proofs.reading.chance.named.stated import law_in, stated_of
from melon_proofs.reading.chance.operators import uses
from melon_proofs.reading.context import Context
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.parts import Part


def posterior_mean(cx: Context, body: Callable[[Context], t.Expr], given: tuple[Syntax, ...]) -> t.Expr | None:
    """The prior mean, weighed by the density of the observation. None if this is not such a mean."""
    is_valued = len(given) == 1 and isinstance(given[0], s.Related) and given[0].signs[1:] == ("=",)
    name = name_of(s.parts(given[0])[0]) if is_valued else None
    stated = name and stated_of(cx, name)
    if not name or not stated or not stated.given or not law_in(cx, stated.law) or _is_nested(cx):
        return None
    observed, value = cx.read(name.syntax), body(cx)
    known = cx.attempt.chance.sources
    if not isinstance(observed, t.Variable) or observed.indices or observed.name not in known:
        return None
    point = arithmetic.scalar(cx, cx.read(s.parts(given[0])[1]), Part.ARGUMENT())
    draw, value = known[observed.name].draw(cx, ()), substitute(value, {observed: point})
    random = [known[x].name for x in unknown_names(value) if x in known]
    if not isinstance(draw, Draw) or not isinstance(draw.law, Law) or known.keys() & unknown_names(point):
        return None
    if not random or not set(random) <= set(independence.ancestors(cx, name)):
        return None
    ends = [end.tree for end in draw.ends(cx)]
    if known.keys() & unknown_names(*ends) or cx.attempt.chance.on_outcomes:  # the support would move with them
        raise NoClosedForm(Chance.POSTERIOR_UNKNOWN())
    likelihood = densities.density(cx, draw, Term(point)).tree
    return t.Divide(averaging.averaged(cx, t.Multiply(likelihood, value)), averaging.averaged(cx, likelihood))


def _is_nested(cx: Context) -> bool:
    """Whether a conditional mean stands in another. The rules that such steps use hold under any law."""
    inner = (node for use in uses(cx) for part in s.parts(use.argument) for node in s.descend(part))
    return any(r"\mid" in s.separators(node) for node in inner)
