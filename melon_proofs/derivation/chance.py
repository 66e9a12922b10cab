"""A question about chance, read so that each mean and variance stays whole and a random variable is a plain letter."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations, product
from typing import cast

from melon_proofs.derivation.unknowns import varying
from melon_proofs.formula import tree as t
from melon_proofs.formula.problem import Setting
from melon_proofs.formula.walk import rewrite, walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import facts
from melon_proofs.reading.chance.named.spelling import spelled_law
from melon_proofs.reading.chance.operators import Operator, Use, use_at
from melon_proofs.reading.context import Attempt, Context, Guesses
from melon_proofs.reading.expressions import Reader
from melon_proofs.reading.readings import Scope, Side, meanings
from melon_proofs.reading.scope import Declaration
from melon_proofs.reading.survey import survey
from melon_proofs.symbolic.derive.random_values import (
    Chance,
    Distributed,
    Entropy,
    Moment,
    Randomness,
    covariance,
    mean,
)

# While it is read, each operator is an unknown function with a name that nobody writes.
_MEAN, _COVARIANCE = (s.Letter(text, "frak", (r"\check",)) for text in "EV")
_LETTERS = {Operator.MEAN: _MEAN, Operator.COVARIANCE: _COVARIANCE}
_STAND_INS = {s.spell(_MEAN): mean, s.spell(_COVARIANCE): covariance}
_NOISE = (r"\epsilon", r"\varepsilon", r"\xi", r"\hat")


@dataclass(frozen=True)
class _Law:
    subject: Syntax
    name: str
    arguments: tuple[Syntax, ...]
    spelled: str = ""


def with_moments(syntax: Syntax, scope: Scope, *letters: Syntax) -> tuple[list[t.Expr], Randomness, Setting] | None:
    """The formula and then the letters. None if it has no mean, variance, entropy or divergence that the rules know."""
    laws = [
        _Law(name.syntax, law.law.name, law.arguments)
        for stated in facts.stated(scope)
        if not stated.given and (law := spelled_law(stated.law, after_sim=True)) and law.arguments
        for name in stated.names
    ]
    cx = Reader(Attempt(scope, survey((syntax,), scope), Guesses({})))  # it says which letters are operators
    event = _event(syntax)
    compared = [law for law in laws if event and law.subject in event.items][:1] or _compared(cx, syntax, laws)
    formula = s.Digits("0") if compared else _with_stand_ins(cx, syntax)
    if formula == syntax:
        return None
    equations = [(d.head, d.body) for d in scope.definitions] + [
        c.items[:2] for c in scope.conditions if c.signs[1] == "="
    ]
    given = [
        (new, _with_stand_ins(cx, right)) for left, right in equations if (new := _with_stand_ins(cx, left)) != left
    ]
    groups = [
        [name.syntax for name in block]
        for fact in facts.independences(scope)
        if not fact.given
        for block in fact.blocks
    ]
    parts = [
        formula,
        *letters,
        *map(varying, letters),
        *(part for pair in given for part in pair),
        *(name for group in groups for name in group),
    ]
    parts += [part for law in (*laws, *compared) for part in (law.subject, *law.arguments)]
    parts += [name.syntax for stated in facts.stated(scope) for name in stated.names]
    parts += event.items if event and compared else ()
    values, setting = meanings([Side("", part) for part in parts], _without_chance(cx, scope))
    read = dict(zip(parts, (rewrite(value, _as_moment) for value in values), strict=True))

    def distributed(law: _Law) -> Iterator[Distributed]:
        if isinstance(subject := read[law.subject], t.Variable):
            yield Distributed(subject, law.name, tuple(read[part] for part in law.arguments), law.spelled)

    known = tuple(found for law in (*laws, *compared[:1]) for found in distributed(law))
    moments = {read[left]: read[right] for left, right in given}
    value = (Chance if event else Entropy)(s.spell(syntax), ()) if compared else read[formula]
    links = zip(event.items, event.signs[1:], event.items[1:], strict=False) if event and compared else ()
    bounds = tuple(t.Compare(read[left], cast(t.Relation, relation), read[right]) for left, relation, right in links)
    names = {law.subject.name for law in known} | _usually_random(value, *moments)
    # Reading takes the members of a family with a law to be independent, and the judge says so.
    apart = (frozenset([law.subject.name]) for law in known)
    independent = frozenset([*_independent_pairs(scope, read), *apart])
    pair = tuple(found for law in compared for found in distributed(law))
    return (
        [value, *(read[letter] for letter in letters)],
        Randomness(frozenset(names), known, independent, moments, pair, bounds),
        setting,
    )


def _event(node: Syntax) -> s.Related | None:
    """The a < X < b of P(a < X < b)."""
    match node:
        case s.Run((s.Letter("P") | s.Word("Pr"), s.Group(_, _, s.Related(_, signs) as event))):
            return event if set(signs[1:]) <= {"<", ">", r"\le", r"\ge", "="} else None
    return None


def _compared(cx: Context, node: Syntax, laws: list[_Law]) -> list[_Law]:
    """The law of H(...), or the two of KL(... || ...)."""
    use = use_at(cx, node, 0) if isinstance(node, s.Run) else None
    if use is None or use.end < len(s.factors(node)) or not isinstance(use.bracket, s.Group):
        return []
    items = s.listed(use.argument)
    if (use.operator, len(items)) not in ((Operator.ENTROPY, 1), (Operator.DIVERGENCE, 2)):
        return []
    point = s.Letter(next(letter for letter in "xyzu" if letter not in s.stems(node)))
    found = []
    for item in items:
        law = spelled_law(item, after_sim=True)
        stated = next((stated for stated in laws if stated.subject == item), None)
        if law and law.arguments:
            found.append(_Law(point, law.law.name, law.arguments, s.spell(item)))
        elif stated and len(items) == 1:
            found.append(stated)
    return found if len(found) == len(items) else []


def _with_stand_ins(cx: Context, node: Syntax) -> Syntax:
    inside = partial(_with_stand_ins, cx)
    match node:
        case s.Run(items, signs):
            factors: list[tuple[str, Syntax]] = []
            at = 0
            while at < len(items):
                if (use := use_at(cx, node, at)) and _is_plain(use):
                    factors += [(signs[at], _LETTERS[use.operator]), ("", _arguments_of(cx, use))]
                    at = use.end
                else:
                    factors.append((signs[at], inside(items[at])))
                    at += 1
            return replace(node, signs=tuple(sign for sign, _ in factors), items=tuple(item for _, item in factors))
        case s.Terms() | s.Listing():
            return replace(node, items=tuple(map(inside, node.items)))
        case s.Group():
            return replace(node, body=inside(node.body))
        case s.Command():
            return replace(node, arguments=tuple(map(inside, node.arguments)))
        case s.Script():
            return replace(node, base=inside(node.base))
    return node


def _is_plain(use: Use) -> bool:
    """Whether it is a mean or a covariance with no condition, and with no law or power on its sign."""
    is_bare = not (use.head.lower or use.head.upper) and set(s.separators(use.argument)) <= {"", ","}
    return (
        use.operator in _LETTERS and is_bare and len(s.listed(use.argument)) <= 1 + (use.operator is not Operator.MEAN)
    )


def _arguments_of(cx: Context, use: Use) -> Syntax:
    """A 0 is added to each, or a function of one letter would be read as a letter."""
    inside = (s.Group("(", ")", _with_stand_ins(cx, item)) for item in s.listed(use.argument))
    items = tuple(s.Terms((item, s.Digits("0")), ("", "+")) for item in inside)
    group = s.Group("(", ")", items[0] if len(items) == 1 else s.Listing(items, s.separators(use.argument)))
    return replace(use.bracket, base=group) if isinstance(use.bracket, s.Script) else group


def _as_moment(node: t.Node) -> t.Node:
    if isinstance(node, t.Call) and (build := _STAND_INS.get(node.name.partition("(")[0])):
        return build(*(argument.terms[0] for argument in node.arguments if isinstance(argument, t.Add)))  # type: ignore[operator,no-any-return]
    return node


def _without_chance(cx: Context, scope: Scope) -> Scope:
    return replace(
        scope,
        definitions=tuple(
            replace(d, body=_with_stand_ins(cx, d.body))
            for d in scope.definitions
            if _with_stand_ins(cx, d.head) == d.head
        ),
        conditions=tuple(c for c in scope.conditions if all(_with_stand_ins(cx, item) == item for item in c.items)),
        declarations=(
            *scope.declarations,
            *(Declaration(Name(letter), is_function=True) for letter in (_MEAN, _COVARIANCE)),
        ),
        laws=(),
        independences=(),
    )


def _usually_random(*nodes: t.Node) -> set[str]:
    """In each mean or variance, the capitals and the letters for noise, or else all that is not a usual constant."""
    found: set[str] = set()
    for moment in (node for node in walk(*nodes) if isinstance(node, Moment)):
        names = [node.name for node in walk(*moment.arguments) if isinstance(node, t.Variable) and t.ONE in node.shape]
        likely = [name for name in names if name[0] in "UVWXYZ" or name.startswith(_NOISE)]
        found.update(likely or [name for name in names if name[0] in "xyz"] or names[:1] * (len(names) == 1))
    return found


def _independent_pairs(scope: Scope, read: dict[Syntax, t.Expr]) -> Iterator[frozenset[str]]:
    def names(block: tuple[Name, ...]) -> list[str]:
        return [value.name for name in block if isinstance(value := read.get(name.syntax), t.Variable)]

    for fact in facts.independences(scope):
        for first, second in combinations(() if fact.given else fact.blocks, 2):
            yield from map(frozenset, product(names(first), names(second)))
    for stated in facts.stated(scope):
        yield from (frozenset([name]) for name in names(stated.names) if stated.independent)
