"""Events: how they are spelled, and the conditions that they stand for."""

from dataclasses import replace
from fractions import Fraction

from melon_proofs.formula import tree as t
from melon_proofs.formula.printing import to_latex
from melon_proofs.formula.problem import Domain
from melon_proofs.formula.shapes import is_scalar
from melon_proofs.formula.tree import Condition
from melon_proofs.formula.walk import walk
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.context import Context
from melon_proofs.reading.errors import NoMeaning
from melon_proofs.reading.habits import RANDOM_VARIABLES
from melon_proofs.reading.survey import SET_SIGNS
from melon_proofs.reasons.chance import Chance
from melon_proofs.reasons.reading import Reading

LETTERS = ("P", r"\mathbb{P}", r"\mathrm{Pr}", r"\mathrm{Prob}")
_USUAL = frozenset("ABCDEF")
_UNIONS = (r"\cup", "+")
_COMPLEMENT_MARKS = (s.Letter("c"), s.Letter("C"))


def is_event(name: Name, argument: Syntax) -> bool:
    """Whether this is P(...) of an inequality or of sets, for which a table of values will not do."""
    if name.root in LETTERS and r"\vee" in s.separators(argument):
        return True
    return name.root in (*LETTERS, "p") and any(_is_compound(x, name.root != "p") for x in s.listed(argument))


def _is_compound(item: Syntax, is_chance: bool) -> bool:
    match item:
        case s.Related((left, *rest), signs):
            return signs[1:] != ("=",) or (is_chance and (not name_of(left) or is_random_value(rest[0])))
        case s.Terms(_, signs) if set(signs) & set(SET_SIGNS):
            return True
        case s.Terms(parts) | s.Run(parts):
            return is_chance and all(map(_is_set_of_events, parts))
        case s.Group(body=body):
            return _is_compound(body, is_chance)
    return is_chance and _is_set_of_events(item) and not is_lone_event(item)


def is_random_value(node: Syntax) -> bool:
    """As the Y of X = Y is."""
    return bool(s.stems(node) & RANDOM_VARIABLES)


def is_lone_event(node: Syntax) -> bool:
    name = name_of(node)
    return name is not None and name.root in _USUAL and not name.primes


def _is_set_of_events(node: Syntax) -> bool:
    if (inner := _complemented(node)) is not None:
        return _is_set_of_events(inner)
    if isinstance(node, s.Group):
        return _is_set_of_events(node.body)
    return all(map(_is_set_of_events, node.items)) if isinstance(node, s.Terms | s.Run) else is_lone_event(node)


def _complemented(node: Syntax) -> Syntax | None:
    match node:
        case s.Script(base, lower, upper, primes) if (upper in _COMPLEMENT_MARKS) != (primes == 1):
            return s.Script(base, lower) if lower else base
        case s.Letter(accents=(r"\bar",)):
            return replace(node, accents=())
        case s.Script(s.Letter(accents=(r"\bar",)) as base):
            return replace(node, base=replace(base, accents=()))
        case s.Command(r"\bar", (inner,)) | s.Run((s.Sign(r"\neg"), inner)):
            return inner
    return None


def event_names(node: Syntax) -> list[Name]:
    """The names that stand for events in it."""
    if (inner := _complemented(node)) is not None:
        return event_names(inner)
    if isinstance(node, s.Terms | s.Run | s.Group | s.Listing):
        return [name for part in s.parts(node) for name in event_names(part)]
    return [name] if (name := name_of(node)) else []


def all_of(cx: Context, items: tuple[Syntax, ...]) -> Condition:
    parts = [condition(cx, item) for item in items]
    return parts[0] if len(parts) == 1 else t.And(tuple(parts))


def condition(cx: Context, node: Syntax) -> Condition:
    if (inner := _complemented(node)) is not None:
        return t.Not(condition(cx, inner))
    match node:
        case s.Related():
            _order_ends(cx, node)
            return cx.condition(node)
        case s.Group("(" | r"\{" | "[", _, body):
            return condition(cx, body)
        case s.Listing(items, signs) if set(signs[1:]) <= {",", r"\wedge"}:
            return all_of(cx, items)
        case s.Listing(items, signs) if set(signs[1:]) == {r"\vee"}:
            return t.Or(tuple(condition(cx, item) for item in items))
        case s.Run(items) if _is_set_of_events(node):
            return all_of(cx, items)
        case s.Terms(items, signs) if set(signs[1:]) <= {*SET_SIGNS, "-", "+"} and not signs[0]:
            if r"\cap" in signs and set(signs) & set(_UNIONS):
                cx.doubt(Reading.SET_OPERATIONS_UNBRACKETED())
            event = condition(cx, items[0])
            for sign, item in zip(signs[1:], items[1:], strict=True):
                other = condition(cx, item)
                if sign in _UNIONS:
                    event = t.Or((event, other))
                else:
                    event = t.And((event, other if sign == r"\cap" else t.Not(other)))
            return event
    return _happens(cx, node)


def _order_ends(cx: Context, event: s.Related) -> None:
    """Notes leave unsaid that the a and b of a < X < b are in order."""
    low, *_, high = event.items
    is_interval = len(event.items) == 3 and set(event.signs[1:]) <= {"<", r"\le"} and bool(s.stems(low, high))
    if not (is_interval and cx.dialect.gathered_facts) or is_random_value(low) or is_random_value(high):
        return
    in_order = cx.comparison(cx.read(low), "<", cx.read(high))
    if not any(isinstance(node, t.Bound) for node in walk(in_order)) and cx.convention("ends in order", ("", "")):
        cx.require(in_order)
        cx.assume(to_latex(in_order))


def _happens(cx: Context, node: Syntax) -> Condition:
    """An event that has a name is a random variable that is 0 or 1."""
    if node in (s.Letter(r"\Omega"), s.Sign(r"\emptyset")):
        return t.Compare(t.number(node == s.Letter(r"\Omega")), "=", t.ONE)
    happens = cx.read(node)
    if isinstance(happens, t.Variable) and happens.name in cx.attempt.chance.on_outcomes and is_scalar(happens):
        cx.restrict(happens.name, Domain(whole=True, values=(Fraction(0), Fraction(1))))
    elif happens not in (cx.outcome or ()):
        raise NoMeaning(Chance.EVENT_UNCLEAR())
    if not is_lone_event(node):
        cx.doubt(Chance.READ_AS_EVENT(text=s.spell(node)))
    return t.Compare(happens, "=", t.ONE)
