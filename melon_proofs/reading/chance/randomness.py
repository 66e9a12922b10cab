"""Which letters are random, and the finite sample space on which they live."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Domain, Kind
from melon_proofs.formula.tree import ONE, Expr
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons.chance import Chance

MOMENTS = ("Var", "var", "Cov", "cov")
CHANCE_LETTERS = ("P", r"\mathbb{P}", r"\mathrm{Pr}")
_USUALLY_RANDOM = ("X", "Y", "Z")
_USUALLY_CONSTANT = frozenset(
    ["e", "I", r"\pi", r"\mu", r"\sigma", r"\lambda", r"\alpha", r"\eta", r"\gamma", r"\Sigma"]
)


@dataclass
class _Uses:
    inside: set[Name] = field(default_factory=set)
    outside: set[Name] = field(default_factory=set)
    alone: set[Name] = field(default_factory=set)
    subscripts: set[Syntax] = field(default_factory=set)
    expanded: set[tuple[Syntax, bool]] = field(default_factory=set)


def is_expectation(cx: Context, head: s.Script, group: Syntax | None) -> bool:
    stem = head.base
    if not isinstance(stem, s.Letter) or stem.text != "E" or stem.accents or stem.font not in ("", "bb", "bold"):
        return False
    if stem.font == "bb":
        return True
    if not isinstance(group, s.Group):
        return False
    if group.opener != "(":
        return True
    is_defined = any(definition.name.stem == stem for definition in cx.scope.definitions)
    has_moments = any(name.stem.text in MOMENTS for name in cx.survey.names)
    has_moments |= any(x.opener == "[" for name, xs in cx.survey.calls.items() if name.stem == stem for x in xs)
    looks_random = has_moments or bool({name.stem.text for name in _names(group)} & set(_USUALLY_RANDOM))
    return looks_random and not is_defined and not isinstance(group.body, s.Listing)


def is_chance_of_event(head: s.Script, group: Syntax | None) -> bool:
    """Whether this is P(...) of an inequality or of sets, for which a table of values will not do."""
    if s.spell(head.base) not in CHANCE_LETTERS or not isinstance(group, s.Group):
        return False
    for item in s.listed(group.body):
        name = name_of(item)
        if isinstance(item, s.Related) and (item.signs[1:] != ("=",) or not name_of(item.items[0])):
            return True
        if isinstance(item, s.Terms) and set(item.signs) & {r"\cup", r"\cap", r"\setminus"}:
            return True
        if (name and name.stem.accents == (r"\bar",)) or s.scripted(item).upper == s.Letter("c"):
            return True
    return False


def uses_events(cx: Context) -> bool:
    """Whether P(...) is the chance of an event throughout the problem."""
    return any(_needs_outcomes(cx, name, group) for name, groups in cx.survey.calls.items() for group in groups)


def _needs_outcomes(cx: Context, name: Name, group: s.Group) -> bool:
    head = s.scripted(name.syntax)
    is_average = is_expectation(cx, head, group) and not weighted_by(name.lower)
    return is_average or name.stem.text in MOMENTS or is_chance_of_event(head, group)


def weighted_by(subscript: Syntax | None) -> tuple[Syntax, Syntax] | None:
    r"""For E_{q(z)} and E_{z \sim q(z|x)}: the letter to sum over, and its weight."""
    if isinstance(subscript, s.Related) and subscript.signs[1:] == (r"\sim",):
        subscript = subscript.items[1]
    match subscript:
        case s.Run((head, s.Group("(", _, body))) if s.spell(s.base_of(head)) in ("p", "q", "P", "Q"):
            signs = body.signs[1:] if isinstance(body, s.Listing) else ()
            return (s.listed(body)[0], subscript) if signs[:1] != (",",) else None
    return None


def _names(node: Syntax) -> list[Name]:
    return [Name(part) for part in s.descend(node) if isinstance(part, s.Letter)]


def random_letters(cx: Context) -> frozenset[Name]:
    if cx.attempt.chance.random_letters is None:
        cx.attempt.chance.random_letters = _find_random(cx)
    return cx.attempt.chance.random_letters


def _key(name: Name) -> Name:
    """The members of a family are random together."""
    return replace(name, lower=s.NOTHING if name.lower else None, upper=None)


def _find_random(cx: Context) -> frozenset[Name]:
    if not any(name.stem.text in ("E", "P", "Pr", *MOMENTS) for name in cx.survey.names):
        return frozenset()
    uses = _Uses()
    for node in cx.survey.sides:
        _visit(cx, node, uses, False)
    in_conditions = _Uses()
    for node in cx.survey.conditions:
        _visit(cx, node, in_conditions, False)
    uses.inside |= in_conditions.inside
    uses.alone |= in_conditions.alone
    stated = facts.distributed(cx.scope) | {root for group in facts.independent(cx.scope) for root in group}
    named = s.stems(*map(_first_item, uses.subscripts))
    sure = uses.alone | {
        name
        for name in uses.inside
        if name.root in stated | named or (name.stem.text in _USUALLY_RANDOM and not name.is_bold)
    }
    counted = {name for name in uses.inside if name.root in cx.survey.counters and not name.lower}
    maybe = {name for name in uses.inside - uses.outside - sure - counted if name.root not in _USUALLY_CONSTANT}
    # Beside a capital X, small Latin letters are mostly constants, as in Var(aX + b).
    are_constants = any(name.is_capital for name in sure) and all(name.root in "abcdw" for name in maybe)
    found = sure if sure and maybe and are_constants != bool(cx.choose("constants")) else sure | maybe
    if found:
        cx.assume(", ".join(sorted({name.root for name in found})) + r" \text{ random, with finitely many outcomes}")
    if {name.root for name in found} & facts.distributed(cx.scope):
        cx.doubt(Chance.NAMED_LAW_UNUSED())
    if len(uses.subscripts) > 1:
        cx.doubt(Chance.EXPECTATIONS_DIFFER())
    if found and any(name.root in ("p", "q") for name in cx.survey.calls):
        cx.doubt(Chance.EXPECTATION_UNTIED())
    return frozenset(found)


def _first_item(node: Syntax) -> Syntax:
    r"""The x of x \sim D."""
    return node.items[0] if isinstance(node, s.Run | s.Terms | s.Related | s.Listing) else node


def _visit(cx: Context, node: Syntax, uses: _Uses, inside: bool) -> None:
    script = s.scripted(node)
    if isinstance(script.base, s.Letter | s.Word) and not is_binder(node):
        name = Name(script.base, script.lower, None, script.primes)
        bodies = [d.body for d in cx.scope.definitions if _key(d.name) == _key(name)]
        for body in bodies:
            if (body, inside) not in uses.expanded:
                uses.expanded.add((body, inside))
                _visit(cx, body, uses, inside)
        if not bodies and isinstance(script.base, s.Letter):
            (uses.inside if inside else uses.outside).add(_key(name))
        if script.upper and not isinstance(script.upper, s.Group | s.Sign) and script.upper != s.Letter("T"):
            _visit(cx, script.upper, uses, inside)
    elif isinstance(node, s.Run):
        _visit_run(cx, node, uses, inside)
    elif not is_binder(node):
        for part in s.parts(node):
            _visit(cx, part, uses, inside)


def _visit_run(cx: Context, run: s.Run, uses: _Uses, inside: bool) -> None:
    averaged = False
    for item, after in zip(run.items, (*run.items[1:], None), strict=True):
        head, group = s.scripted(item), after and s.base_of(after)
        is_event = s.spell(head.base) in CHANCE_LETTERS and isinstance(group, s.Group) and uses_events(cx)
        is_moment = isinstance(head.base, s.Word) and head.base.text in MOMENTS
        if after and (is_event or is_moment or is_expectation(cx, head, group)) and not weighted_by(head.lower):
            uses.subscripts |= {head.lower} if head.lower else set()
            argument = group.body if isinstance(group, s.Group) else after
            uses.alone |= {
                _key(name)
                for name in _alone(argument, is_event)
                if not any(_key(d.name) == _key(name) for d in cx.scope.definitions)
            }
            averaged = True
            if not isinstance(group, s.Group):
                inside = True
            continue
        if averaged and isinstance(item, s.Script) and isinstance(item.base, s.Group):
            _visit(cx, item.base, uses, True)
            _visit(cx, item.upper or s.NOTHING, uses, inside)
        elif not (isinstance(group, s.Group) and _is_function(cx, head)):
            _visit(cx, item, uses, inside or averaged)
        averaged = False


def _is_function(cx: Context, head: s.Script) -> bool:
    name = name_of(head)
    if name is None or name in cx.survey.bare:
        return False
    return name.stem.text in "fghI" and not cx.scope.reach(head.base)


def _alone(argument: Syntax, is_event: bool) -> list[Name]:
    """The names that are all there is to average: the X of E[X^2], Var(|X|) and P(X > t)."""
    match argument:
        case s.Listing(items):
            return [name for item in items for name in _alone(item, is_event)]
        case s.Terms(items) if is_event:
            return [name for item in items for name in _alone(item, is_event)]
        case s.Related(items) if is_event:
            return _alone(items[1 if len(items) > 2 else 0], False)
        case s.Script(s.Group() as inner) | s.Group(body=inner):
            return _alone(inner, is_event)
    script = s.scripted(argument)
    if not isinstance(script.base, s.Letter) or script.base.text == "e":
        return []
    is_complement = is_event and script.base.accents == (r"\bar",) and script.base.text in "ABC"
    stem = replace(script.base, accents=()) if is_complement else script.base
    return [Name(stem, script.lower, None, script.primes)]


def _independent(cx: Context) -> tuple[str, ...]:
    roots = {name.root for name in random_letters(cx)}
    groups = [group for group in facts.independent(cx.scope) if len(set(group) & roots) > 1]
    if len(groups) > 1:
        raise NoMeaning(Chance.INDEPENDENCE_IN_PIECES())
    cx.attempt.chance.used_independence.update(groups)
    return tuple(root for root in groups[0] if root in roots) if groups else ()


def spaces(cx: Context) -> list[tuple[str, t.Range]]:
    """The template of the weights and the outcomes: of one space, or of one for each independent variable."""
    labels = [f"_{{{root}}}" for root in _independent(cx)] or [""]
    return [(rf"\mathbb{{P}}{label}(#)", t.Range(ONE, cx.sizes.named(rf"|\Omega{label}|"))) for label in labels]


def outcome_of(cx: Context, name: Name) -> tuple[Expr, ...]:
    """The outcomes on which a name depends: none, unless it is random."""
    if _key(name) not in random_letters(cx):
        return ()
    outcome = cx.outcome or tuple(_free_outcome(cx, number, span) for number, (_, span) in enumerate(spaces(cx)))
    independent = _independent(cx)
    return (outcome[independent.index(name.root)],) if name.root in independent else outcome


def _free_outcome(cx: Context, number: int, span: t.Range) -> Expr:
    outcome = t.Variable(r"\omega" + "'" * number)
    cx.counting(outcome)
    cx.mark(outcome.name, Kind.INDEX, written=False)
    cx.require(t.Compare(outcome, r"\le", span.high))
    return outcome


def average(cx: Context, body: Callable[[Context], Expr]) -> Expr:
    if not random_letters(cx):
        cx.doubt(Chance.NOTHING_IS_RANDOM())
    points = [(weights, span, cx.bound(r"\omega" + "'" * at, span)) for at, (weights, span) in enumerate(spaces(cx))]
    result = body(replace(cx, outcome=tuple(point for _, _, point in points)))
    for weights, span, point in reversed(points):
        weight = t.Variable(weights, (point,))
        if weights not in cx.attempt.domains:
            cx.mark(weights, Kind.DENSITY, written=False)
            cx.restrict(weights, Domain(low=Fraction(0), low_open=True))
            cx.require(t.Compare(t.Fold("sum", point, span, weight), "=", ONE))
        result = t.Fold("sum", point, span, t.Multiply(weight, result))
    return result
