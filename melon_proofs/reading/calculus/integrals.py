"""Integrals, and the values between which an antiderivative is taken."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, TRANSPOSE_MARKS, Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra import arithmetic
from melon_proofs.reading.calculus.letters import likeliest_variable
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import VARIABLES
from melon_proofs.reading.scope import names_in
from melon_proofs.reasons.calculus import Calculus
from melon_proofs.reasons.parts import Part


def differential(items: Sequence[Syntax]) -> int | None:
    """Where the `d x` stands that closes the integral whose sign comes right before these factors."""
    depth = 1
    for at, item in enumerate(items[:-1]):
        depth += s.base_of(item) == s.Sign(r"\int")
        if item == s.Letter("d") and name_of(items[at + 1]) and not (depth := depth - 1):
            return at
    return None


def integral(cx: Context, operator: s.Script, body: Syntax, letter: Syntax) -> Expr:
    name = name_of(letter)
    if name is None:
        raise NoMeaning(Calculus.INTEGRAL_BY_EXPRESSION(text=s.spell(letter)))
    if operator.lower and operator.upper:
        ends = operator.lower, operator.upper
    elif operator.lower == s.Letter("R", "bb") or (operator.lower is None and _is_over_the_line(cx, name, body)):
        ends = s.Terms((s.Sign(r"\infty"),), ("-",)), s.Sign(r"\infty")
    else:
        return _over_everything(cx, operator, body, name)
    if name.is_bold:
        raise NoMeaning(Calculus.INTEGRAL_OVER_VECTOR())
    variable = cx.bound(name.spelled)
    low, high = (arithmetic.scalar(cx, cx.read(end), Part.LIMIT()) for end in ends)
    cx.attempt.calculus.ends[variable] = t.Range(low, high)
    value = arithmetic.scalar(cx, cx.binding(name.spelled, variable).read(body), Part.INTEGRAND())
    return t.Integral(value, variable, low, high)


def _is_over_the_line(cx: Context, name: Name, body: Syntax) -> bool:
    """A lone integral with no limits, of a formula that is written out, runs over all real numbers."""
    is_alone = sum(isinstance(node, s.Sign) and node.text == r"\int" for node in s.descend(*cx.survey.sides)) == 1
    is_written = name.root in s.stems(body) and not any(
        isinstance(head.base, s.Letter) and name_of(group.body) for head, group in applications(body)
    )
    if not is_alone or not is_written or name.is_bold or cx.survey.has_matrices:
        return False
    cx.doubt(Calculus.INTEGRAL_WITHOUT_LIMITS())
    cx.assume(r"\int = \int_{-\infty}^{\infty}")
    return True


def _over_everything(cx: Context, operator: s.Script, body: Syntax, name: Name) -> Expr:
    """An integral with no limits is read for its linearity alone, as a weighted sum."""
    cx.doubt(Calculus.INTEGRAL_WITHOUT_LIMITS())
    cx.assume(r"\text{an integral with no limits is a weighted sum}")
    scripts = [script for script in (operator.lower, operator.upper) if script]
    if (s.stems(*scripts) - {name.root}) & (cx.bindings.keys() | cx.survey.varied):  # the weights would not move
        raise NoMeaning(Calculus.DEPENDENCE_NOT_WRITTEN(name=s.spell(scripts[0])))
    region = ":" * bool(operator.upper) + "".join(map(s.spell, scripts))
    span = t.Range(ONE, cx.sizes.named(f"n_{{{region},{name.spelled}}}"))
    point = cx.bound(name.spelled, span)
    weight = t.Variable(rf"\Delta_{{{region},{name.spelled}}}(#)", (point,))
    cx.mark(weight.name, Kind.DENSITY, written=False)
    cx.restrict(weight.name, Domain(low=Fraction(0), low_open=True))
    return t.Fold("sum", point, span, t.Multiply(weight, cx.binding(name.spelled, point, name).read(body)))


def is_between_ends(cx: Context, script: s.Script) -> bool:
    """Whether this is [F]_a^b, and neither a power of an entry nor a list such as [x_i]_{i=1}^n."""
    base, lower, upper = script.base, script.lower, script.upper
    if not isinstance(base, s.Group) or base.opener != "[" or lower is None or upper is None:
        return False
    if s.Sign(r"\int") in s.descend(*cx.survey.sides):
        return True
    is_entry = cx.survey.has_matrices or upper in TRANSPOSE_MARKS or _may_be_vector(base.body, lower)
    return not is_entry and not s.stems(lower) & (INDEX_LETTERS - {"t"}) and not isinstance(base.body, s.Listing)


def _may_be_vector(body: Syntax, lower: Syntax) -> bool:
    r"""[x]_1^2 may be the square of an entry, but [x]_a^b and [x]_0^1 are not."""
    name = name_of(body)
    return name is not None and (name.is_capital or (isinstance(lower, s.Digits) and lower.text != "0"))


def evaluated(cx: Context, body: Syntax, ends: s.Script) -> Expr:
    """f|_{x=a}, or the difference F|_a^b. At infinity it is a limit."""
    places = [end for end in (ends.upper, ends.lower) if end]
    name = _evaluated_letter(cx, body, places)
    if name is None or ends.lower is None:
        raise NoMeaning(Calculus.BAR_WITHOUT_LETTER())
    if isinstance(body, s.Terms) and len(body.items) > 1:
        cx.doubt(Calculus.BAR_REACH_UNCLEAR())
    values = [_at(cx, body, name, cx.read(end.items[1] if isinstance(end, s.Related) else end)) for end in places]
    return values[0] if len(values) == 1 else arithmetic.add(cx, [values[0], t.Negate(values[1])])


def _evaluated_letter(cx: Context, body: Syntax, places: list[Syntax]) -> Name | None:
    named = [end.items[0] for end in places if isinstance(end, s.Related) and end.signs[1:] == ("=",)]
    if not named and len(places) == 2:
        named = _likely_letters(cx, body, places)
    return name_of(named[0]) if named else None


def _likely_letters(cx: Context, body: Syntax, ends: list[Syntax]) -> list[Syntax]:
    """What [F]_a^b may be taken in: the letter after a d, unless F has been put in another or an integral binds it."""
    runs = [s.factors(node) for node in s.descend(*cx.survey.sides)]
    after_d = [after for items in runs for item, after in pairwise(items) if item == s.Letter("d")]
    unbound = [letter for letter in after_d if s.spell(letter) not in cx.bindings]
    if present := [letter for letter in dict.fromkeys(unbound) if letter in s.descend(body)]:
        return present[_inner_bars(body) :] or present
    own = likeliest_variable(body, but=s.stems(*ends) | cx.bindings.keys())
    members = {name for name in names_in(body) if name.root == "x" and name.is_numbered}
    if members and not after_d and (own is None or own.text not in VARIABLES):  # the x_1 of a x_1, and not its a
        return [name.syntax for name in members] if len(members) == 1 else []
    if own is None or not after_d:
        return [own] if own else unbound or after_d
    is_own = not unbound or (own.text in VARIABLES and not cx.scope.reach(own))
    return [own] if is_own != bool(cx.choose(("letter between ends", body))) else unbound or after_d


def _inner_bars(body: Syntax) -> int:
    """How many bars have acted on the whole body already. They took the letters of the inner integrals."""
    match s.unbracketed(body):
        case s.Listing((inner, s.Script(s.Sign(""))), (_, r"\mid")):
            return 1 + _inner_bars(inner)
        case s.Script(s.Group("[", _, inner), lower, upper) if lower and upper:
            return 1 + _inner_bars(inner)
    return 0


def _at(cx: Context, body: Syntax, name: Name, point: Expr) -> Expr:
    if t.INFINITY not in walk(point):
        return cx.binding(name.spelled, point).read(body)
    variable = cx.bound(name.spelled)
    return t.Limit(cx.binding(name.spelled, variable).read(body), variable, point)
