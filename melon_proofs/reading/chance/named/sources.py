"""Sources of chance: a variable with a named law, or a family of independent variables.

In a tree a source is a plain variable, until an expectation takes it out.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from melon_proofs.formula import tree as t
from melon_proofs.formula.laws import Law
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.walk import unknown_names
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.reading import quantifying
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.facts import Stated
from melon_proofs.reading.chance.named import unknown_law
from melon_proofs.reading.chance.named.draws import AnyDraw, Draw, Finite, NoClosedForm, draw_of, is_matrix
from melon_proofs.reading.chance.named.spelling import Spelled
from melon_proofs.reading.chance.named.stated import has_one_law, law_in, stated_of
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import variables
from melon_proofs.reading.scope import names_in
from melon_proofs.reading.sizes import difference
from melon_proofs.reasons.chance import Chance


@dataclass(frozen=True)
class Source:
    name: Name
    draw: Callable[[Context, tuple[t.Expr, ...]], AnyDraw]  # the law of the member with these indices
    parents: tuple[Name, ...] = ()  # the names in its parameters, and those that it is conditioned on
    is_local: bool = False  # an operator introduced it, as in E_{x ~ N(0, 1)}, so nothing else depends on it


def member(cx: Context, name: Name, template: str, indices: tuple[t.Expr, ...]) -> t.Expr | None:
    law = stated_of(cx, name)
    if law is None:
        return None
    subject = next((subject for subject in law.names if facts.covers(subject, name)), name)
    if not name.slots and (array := _of_entries(cx, name)):
        return array
    if not facts.is_family(subject):
        template, indices = name.spelled, ()
    elif len(indices) != len(subject.slots):
        raise NoClosedForm(Chance.LAW_UNUSED(name=name.spelled))
    elif not law.independent and not any(x.is_within_family and not x.given for x in facts.independences(cx.scope)):
        if any(len({x for x in names_in(c) if facts.covers(subject, x)}) > 1 for c in cx.survey.conditions):
            raise NoClosedForm(Chance.JOINT_LAW_UNKNOWN(first=subject.spelled, second=subject.spelled + "'"))
        cx.assume(rf"\text{{the }} {subject.spelled} \text{{ are independent}}")
    if not all(_is_in_range(cx, law, slot, index) for slot, index in zip(subject.slots, indices, strict=False)):
        raise NoClosedForm(Chance.LAW_UNUSED(name=name.spelled))
    if template not in cx.attempt.chance.sources:
        given = [s.parts(item)[0] if isinstance(item, s.Related) else item for item in law.given]
        bodies = [law.law, *given, *(definition.body for definition in cx.scope.reach(law.law))]
        parents = tuple(other for other in cx.survey.names if other.root in s.stems(*bodies) - {name.root})
        cx.attempt.chance.sources[template] = Source(subject, _drawing(subject, law, template), parents)
    draw = cx.attempt.chance.sources[template].draw(cx, indices)
    if isinstance(draw, Draw):
        return t.Variable(template, indices, draw.shape)
    return variables.unknown(cx, name, template, indices)


def _is_in_range(cx: Context, law: Stated, slot: s.Syntax, index: t.Expr) -> bool:
    """A law of X_1, ..., X_n says nothing of X_0 or X_{n+1}. A free index is taken to lie in the range."""
    ends = (law.first, law.last) if law.first or law.last else quantifying.declared_range(cx, slot)
    first, last = (end and replace(cx, bindings={}).read(end) for end in ends)
    span = cx.attempt.spans.get(index) if isinstance(index, t.Bound) else None
    if law.last and last and isinstance(span, t.Range) and cx.sizes.is_open(cx.sizes.resolved(span.high)):
        if first and first != span.low:  # a sum with no limits is read from 1
            return False
        cx.sizes.unify(span.high, cx.counting(last))
    least, greatest = (quantifying.extreme(cx, index, side) for side in (-1, 1))
    if last and greatest == t.INFINITY:
        return False
    for low, high in ((first, least), (greatest, last)):
        gap = difference(high, low) if low and high else None
        if not low or not high or not gap or any(map(cx.sizes.is_open, gap)) or min(gap.values()) > 0:
            continue
        if max(gap.values()) < 0:
            return False
        if law.last and span and t.ONE not in gap:  # a sum that runs to another letter
            cx.assume(to_latex(t.Compare(low, r"\le", high)))
    return True


def _of_entries(cx: Context, name: Name) -> t.Expr | None:
    r"""The matrix W, given W_{ij} \sim N(0, 1)."""
    laws = [(x, law) for law in facts.stated(cx.scope) for x in law.names if x.stem == name.stem]
    if not all(facts.is_family(x) and not x.upper for x, _ in laws) or not (spelled := law_in(cx, laws[0][1].law)):
        return None
    subject, whole = laws[0][0], variables.unknown(cx, name, name.spelled, ())
    if is_scalar(whole) or not isinstance(spelled.law, Law) or is_matrix(spelled.arguments[-1:]) or subject.is_bold:
        return None
    if len(subject.slots) != sum(size != t.ONE for size in cx.shape(whole)):
        raise NoClosedForm(Chance.LAW_UNUSED(name=subject.spelled))

    def entry(*places: t.Expr) -> t.Expr:
        return member(cx, subject, subject.family, tuple(place for place in places if place != t.ONE)) or whole

    return arithmetic.table(cx, cx.shape(whole), entry)


def _drawing(subject: Name, law: Stated, template: str) -> Callable[[Context, tuple[t.Expr, ...]], AnyDraw]:
    def draw(cx: Context, indices: tuple[t.Expr, ...]) -> AnyDraw:
        spelled = law_in(cx, law.law)
        if spelled is None:
            return _unknown_law(cx, subject, law, indices, template)
        if subject.root in s.stems(*spelled.arguments):
            raise NoClosedForm(Chance.LAW_UNUSED(name=subject.spelled))
        inner = replace(cx, bindings={})
        for slot, index in zip(subject.slots, indices, strict=False):
            inner = inner.binding(s.spell(slot), index)
        for item in law.given:
            if isinstance(item, s.Related) and (value := name_of(item.items[1])):
                inner = inner.binding(value.spelled, inner.read(item.items[0]))
        declaration = cx.scope.declaration_of(subject, template)
        is_whole = facts.is_family(subject) and Name(subject.stem) in cx.survey.bare  # so x^T is not about x_i
        is_transposed = subject.root in cx.survey.transposed and not is_whole
        is_vector = subject.is_bold or is_transposed or bool(declaration and declaration.shape)
        found = draw_of(inner, spelled, is_vector or _has_entries(cx, subject, spelled))
        if declaration and declaration.shape and isinstance(found, Draw):
            cx.sizes.unify(found.shape[0], variables.declared_shape(cx, declaration)[0])
        return found

    return draw


def _has_entries(cx: Context, subject: Name, spelled: Spelled) -> bool:
    """Whether X_k stands beside a categorical X."""
    others = (other for other in cx.survey.names if other.stem == subject.stem)
    return spelled.law.name == "categorical" and any(len(other.slots) > len(subject.slots) for other in others)


def _unknown_law(cx: Context, subject: Name, law: Stated, indices: tuple[t.Expr, ...], template: str) -> Finite:
    """Finitely many values, with any weights. They differ from member to member if the law does."""
    if law.law not in (s.NOTHING, subject.syntax) and s.stems(law.law) & s.stems(*cx.survey.sides):
        cx.doubt(Chance.EXPECTATION_UNTIED())
    if len(s.factors(law.law)) > 1 and s.spell(s.base_of(s.factors(law.law)[0])) not in ("p", "q", "P", "f", "F"):
        cx.doubt(Chance.LAW_UNKNOWN(law=s.spell(law.law)))
    own = () if has_one_law(subject, law) else indices
    return unknown_law.of(cx, subject, template if own else subject.root, own, template)


def with_moments(cx: Context, name: Name) -> t.Expr:
    """A random letter as a source of which only the mean and the variance matter."""
    value = variables.unknown(cx, name, name.spelled, ())
    if not is_scalar(value):
        raise NoClosedForm(Chance.LAW_UNUSED(name=name.spelled))
    source = Source(name, lambda inner, _: unknown_law.of(inner, name, name.spelled, (), name.spelled))
    cx.attempt.chance.sources.setdefault(name.spelled, source).draw(cx, ())
    return value


def local(cx: Context, name: Name, draw: AnyDraw) -> t.Variable:
    """A new source, for one operator."""
    primes = next(count for count in range(99) if name.spelled + "'" * count + " " not in cx.attempt.chance.sources)
    template = name.spelled + "'" * primes + " "
    cx.attempt.chance.sources[template] = Source(name, lambda *_: draw, is_local=True)
    return t.Variable(template, (), draw.shape if isinstance(draw, Draw) else t.SCALAR)


def settle(cx: Context) -> None:
    """A condition that narrows a source is at odds with its law."""
    state = cx.attempt.chance
    conditioned = unknown_names(*cx.attempt.conditions)
    for template, source in list(state.sources.items()):
        domain = cx.attempt.domains.get(template, Domain())
        if template in state.unknown_laws:
            unknown_law.settle(cx, template, source.draw)
        elif not _allows(cx, domain, source):
            conditioned.append(template)
        if template in conditioned:
            raise NoClosedForm(Chance.LAW_UNUSED(name=source.name.spelled))


def _allows(cx: Context, domain: Domain, source: Source) -> bool:
    """Whether the domain holds the support, but perhaps for the ends of a continuous one."""
    if (domain.low, domain.high, domain.values) == (None, None, None):
        return True
    draw = source.draw(cx, (t.ONE,) * len(source.name.slots) if facts.is_family(source.name) else ())
    if not isinstance(draw, Draw) or not isinstance(draw.law, Law):
        return True
    closed = domain if draw.law.whole else replace(domain, low_open=False, high_open=False)
    ends = zip(draw.ends(cx), (domain.low, domain.high), strict=True)
    return all(end.value in closed if end.value is not None else bound is None for end, bound in ends)
