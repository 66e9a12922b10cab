"""The law of an independent family of which nothing is known, or of a variable of which only moments are.

Its mean and its variance are unknowns of their own, which is all that most steps need. Other functions of it are
averaged over finitely many values, and the two are then tied together.
"""

from collections.abc import Callable
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.terms import Term
from melon_proofs.latex.names import Name
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.draws import AnyDraw, Finite, NoClosedForm
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import variables
from melon_proofs.reasons.chance import Chance


def of(cx: Context, subject: Name, label: str, own: tuple[t.Expr, ...], source: str) -> Finite:
    """`label` is a template with a slot for each of the indices that the law varies with."""
    cx.attempt.chance.unknown_laws[source] = label, len(own)
    cx.assume(r"\text{the expectations exist}")
    span = t.Range(t.ONE, cx.sizes.named(rf"|\Omega_{{{subject.root}}}|"))

    def weight(place: Term) -> Term:
        template = rf"\mathbb{{P}}_{{{subject.root}}}(#)"
        if template not in cx.attempt.domains:
            cx.mark(template, Kind.DENSITY, written=False)
            cx.restrict(template, Domain(low=Fraction(0), low_open=True))
            index = cx.bound(r"\omega", span)
            cx.require(t.Compare(t.Fold("sum", index, span, t.Variable(template, (index,))), "=", t.ONE))
        return Term(t.Variable(template, (place.tree,)))

    def value(place: Term) -> Term:
        cx.mark(f"{label}(#)", Kind.RANDOM)
        member = variables.unknown(cx, subject, source, own)
        return Term(t.Variable(f"{label}(#)", (*own, place.tree), cx.shape(member)))

    mean, variance = (Term(t.Variable(rf"\mathrm{{{name}}}[{label}]", own)) for name in ("E", "Var"))
    cx.restrict(rf"\mathrm{{Var}}[{label}]", Domain(low=Fraction(0)))
    is_number = is_scalar(variables.unknown(cx, subject, source, own))
    return Finite(span, weight, value, (mean, variance + mean**2) if is_number else ())


def settle(cx: Context, source: str, draw: Callable[[Context, tuple[t.Expr, ...]], AnyDraw]) -> None:
    """A bound on the source is one on its values."""
    label, index_count = cx.attempt.chance.unknown_laws[source]
    domain = cx.attempt.domains.get(source, Domain())
    if domain == Domain() and f"{label}(#)" not in cx.attempt.kinds:
        return
    if not facts.stated(cx.scope) and not index_count or source in cx.attempt.chance.correlated:
        raise NoClosedForm(Chance.LAW_UNUSED(name=label))
    cx.restrict(f"{label}(#)", domain)
    law = None if index_count else draw(cx, ())
    if not isinstance(law, Finite):
        cx.doubt(Chance.LAW_UNUSED(name=label.replace("#", "i")))
        return
    for order, moment in enumerate(law.moments, 1):
        place = cx.bound(r"\omega", law.span)
        body = law.weight(Term(place)) * law.value(Term(place)) ** order
        cx.require(moment.equals(t.Fold("sum", place, law.span, body.tree)))
