"""Which letters are random, where no law says so. They follow from how the problem is written, not from its truth."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, head_of_function, is_transposed, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import events, facts
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.chance.operators import AVERAGES, Use, in_angles, use_at, uses
from melon_proofs.reading.chance.tables import mentions, weights
from melon_proofs.reading.context import Context
from melon_proofs.reading.habits import RANDOM_VARIABLES
from melon_proofs.reading.runs import bracket_at
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons.chance import Chance

_NAMES_OF_LAWS = frozenset([*"PpQqt", r"\theta", r"\phi", r"\pi", r"\mu", r"\lambda"])
MOST_EVENTS = 4  # that get an axis each
_USUALLY_CONSTANT = frozenset(
    ["e", "I", r"\pi", r"\mu", r"\sigma", r"\lambda", r"\alpha", r"\eta", r"\gamma", r"\Sigma", r"\Omega"]
)


@dataclass
class _Places:
    inside: set[Name] = field(default_factory=set)  # of an expectation or an event
    outside: set[Name] = field(default_factory=set)
    alone: set[Name] = field(default_factory=set)  # all that one of them has to average
    expanded: set[tuple[Syntax, bool]] = field(default_factory=set)


@lru_cache(maxsize=4096)
def key(name: Name) -> Name:
    """The members of a family are random together."""
    return replace(name, lower=s.NOTHING if name.lower else None, upper=None)


def random_letters(cx: Context) -> frozenset[Name]:
    state = cx.attempt.chance
    if state.random_letters is None:
        state.random_letters = _find(cx) if has_outcomes(cx) else frozenset()
    return state.random_letters


def has_outcomes(cx: Context) -> bool:
    """Whether the problem has an expectation or an event that does not name its distribution."""
    return mentions.mentions(cx).has_events or any(_is_plain(cx, use) for use in uses(cx))


def is_chance(cx: Context, name: Name, argument: Syntax) -> bool:
    """Whether the call may be the chance of an event. A small p is, if the problem has compound events."""
    is_among_events = mentions.mentions(cx).has_events and all(map(events.is_lone_event, s.listed(argument)))
    return name.root in events.LETTERS or events.is_event(name, argument) or (name.root == "p" and is_among_events)


def _is_plain(cx: Context, use: Use) -> bool:
    return use.operator in AVERAGES and not weights.weight_of(cx, use)


def _find(cx: Context) -> frozenset[Name]:
    places, in_conditions = _Places(), _Places()
    for node in cx.survey.sides:
        _visit(cx, node, places, False)
    for node in (*cx.survey.conditions, *(definition.head for definition in mentions.mentions(cx).values)):
        _visit(cx, node, in_conditions, False)
    sources = {key(name) for name in cx.survey.names if stated_of(cx, name)}
    inside = (places.inside | in_conditions.inside) - sources
    laws = facts.stated(cx.scope)
    parameters = s.stems(*(item for law in laws for item in s.factors(law.law)[1:]))
    sure = (places.alone | in_conditions.alone) - sources
    sure -= {name for name in sure & places.outside if name.spelled in "abcek" or name.root in parameters}
    estimated = {x for x in sure if any(y.stem == replace(x.stem, accents=(r"\hat",)) != x.stem for y in sure)}
    for name in sorted(estimated, key=lambda name: name.spelled):
        sure -= {name} if cx.convention(f"estimand {name.root}", ("", rf"{name.root} \text{{ not random}}")) else set()
    # Beside a noise that has a law, a matrix X holds the data.
    data = {name for name in inside if sources and name.root in cx.survey.transposed and name.stem.text == "X"}
    sure |= {name for name in inside - data if _is_said_to_be(cx, name)}
    sure |= {name for name in inside if name.stem in {other.stem for other in sure | sources}}
    counted = {name for name in inside if name.root in cx.survey.counters and not name.lower}
    maybe = {x for x in inside - places.outside - sure - counted if x.root not in _USUALLY_CONSTANT | parameters}
    constants = {name for name in maybe if name in data or _is_coefficient(name, sure | sources, bool(sources))}
    random = sure | (maybe - constants)
    if not random and not sources:  # the e_n of Var(e_1 + e_2) is no constant, if nothing else is left to vary
        random = {name for name in inside - places.outside - constants if name.lower and name.root not in parameters}
        constants = (inside - places.outside - random) if not random else constants
    if sure and maybe - constants and cx.choose("constants"):
        random, constants = sure, maybe
    if constants:
        cx.assume(", ".join(sorted({name.root for name in constants})) + r" \text{ not random}")
    return frozenset(random)


def _is_coefficient(name: Name, random: set[Name], has_laws: bool) -> bool:
    """Whether a letter that stands only inside expectations is a constant, like the a and b of Var(aX + b)."""
    text = name.stem.text
    if any(other.stem.text == text and other.stem.accents for other in random):
        return not name.stem.accents  # what an estimate estimates
    if Name(s.Letter(text.upper())) in random and text.islower():
        return True  # a value of that variable
    if has_laws or any(other.is_capital for other in random):
        return text not in (*"fguvxyz", r"\epsilon", r"\varepsilon") and (not name.is_capital or text in "ABCM")
    return text in "abc" and any(other.stem.text in "xyz" for other in random)


def _is_said_to_be(cx: Context, name: Name) -> bool:
    if name.stem.text in RANDOM_VARIABLES and not name.is_bold:
        return True
    said = [x for law in facts.stated(cx.scope) for x in law.names]
    said += [x for group in facts.independences(cx.scope) for block in group.blocks for x in block]
    said += [x for use in uses(cx) if _is_plain(cx, use) for x in subscripted(use)]
    targets = [name_of(slot.value) for mention in mentions.mentions(cx).found for slot in mention.targets]
    is_target = any(x and x.syntax in mentions.mentions(cx).summed and key(x) == name for x in targets)
    return is_target or any(other.stem == name.stem for other in said)


def subscripted(use: Use) -> list[Name]:
    r"""The X of E_X and E_{X|Y}, and the x of E_{x \sim D}. A theta or a p there names the law."""
    return _letters_below(use.head.lower) if use.head.lower else []


def _letters_below(subscript: Syntax) -> list[Name]:
    items = facts.split_at_bar(subscript)[0]
    drawn = [item.items[0] for item in items if isinstance(item, s.Related) and item.signs[1] == r"\sim"]
    drawn = [x for item in drawn for x in (s.listed(item.body) if isinstance(item, s.Group) else [item])]
    names = [name for name in map(name_of, items) if name and name.stem.text not in _NAMES_OF_LAWS]
    return names + [name for name in map(name_of, drawn) if name]


def conditioned(cx: Context, use: Use) -> list[Name]:
    """The variables that an expectation holds fixed: those after its bar, or those that others of its kind average."""
    if not _is_plain(cx, use):
        return []
    given = facts.split_at_bar(use.argument)[1] or facts.split_at_bar(use.head.lower or s.NOTHING)[1]
    names = [x.items[0] if isinstance(x, s.Related) and x.signs[1:] == ("=",) else x for x in given]
    if given or not subscripted(use):
        return [name for name in map(name_of, names) if name]
    others = [other for other in uses(cx) if other != use and _is_plain(cx, other)]
    inner = [name for other in others if _lies_in(other, use) for name in subscripted(other)]
    outer = [name for other in others if _lies_in(use, other) for name in subscripted(other)]
    beside = [name for other in others for name in subscripted(other) if name.root in s.stems(use.argument)]
    return [name for name in dict.fromkeys(outer + beside) if name not in subscripted(use) + inner]


def _lies_in(use: Use, other: Use) -> bool:
    return {use.head, use.argument} <= set(s.descend(other.argument))


def law_below(cx: Context, subscript: Syntax | None) -> str:
    r"""The D of E_{x \sim D} or the theta of P_theta, if the problem has expectations under another law too."""

    rivals = _rival_subscripts(cx)

    def named(lower: Syntax | None) -> Syntax | None:
        last = s.listed(lower)[-1] if lower else None
        if isinstance(last, s.Related) and last.signs[1] == r"\sim":
            return last.items[1]
        return None if lower is None or (_letters_below(lower) and lower not in rivals) else lower

    below = [use.head.lower for use in uses(cx) if _is_plain(cx, use)]
    below += [name.lower for name in cx.survey.calls if name.root in events.LETTERS]
    law = named(subscript)
    if law is None or len(set(map(named, below)) - {None}) < 2:
        return ""
    cx.doubt(Chance.EXPECTATIONS_DIFFER())
    return s.spell(law)


def _rival_subscripts(cx: Context) -> set[Syntax]:
    """The D and S of E_D[x] and E_S[x]: they are all that tells two means apart, and name nothing in them."""
    plain = [use for use in uses(cx) if _is_plain(cx, use)]
    outer = (use for use in plain if not any(_lies_in(use, other) for other in plain))
    idle = [
        (x.head.lower, x.argument) for x in outer if x.head.lower and not s.stems(x.head.lower) & s.stems(x.argument)
    ]
    return {lower for lower, body in idle if any(other != lower and own == body for other, own in idle)}


def independent(cx: Context) -> list[Name]:
    """The random letters of the one statement of independence that has most of them."""
    random = random_letters(cx)
    groups = [group for group in facts.independences(cx.scope) if not group.is_within_family]
    usable = [
        [name for block in (*blocks, group.given) for name in block]
        for group in groups
        if len(blocks := [found for block in group.blocks if (found := [x for x in block if key(x) in random])]) > 1
    ]
    return max(usable, key=len, default=[])


def are_events(cx: Context) -> bool:
    """Whether all that is random is a few events with names, as in P(A | B)."""
    return not uses(cx) and random_letters(cx) <= named_events(cx) and len(random_letters(cx)) <= MOST_EVENTS


def named_events(cx: Context) -> set[Name]:
    calls = [group.body for head, group in applications(*cx.survey.formulas) if s.spell(head.base) in mentions.LETTERS]
    calls += [definition.arguments for definition in mentions.mentions(cx).values if definition.arguments]
    return {name for call in calls for name in events.event_names(call) if events.is_lone_event(name.syntax)}


def _visit(cx: Context, node: Syntax, places: _Places, inside: bool) -> None:
    script = s.scripted(node)
    if use := in_angles(node):
        _visit_use(cx, use, places, inside)
    elif isinstance(script.base, s.Letter | s.Word) and not is_binder(node):
        name = Name(script.base, script.lower, None, script.primes)
        bodies = [d.body for d in cx.scope.definitions if key(d.name) == key(name)]
        for body in bodies:
            if (body, inside) not in places.expanded:
                places.expanded.add((body, inside))
                _visit(cx, body, places, inside)
        if not bodies and isinstance(script.base, s.Letter):
            (places.inside if inside else places.outside).add(key(name))
        if script.upper and not isinstance(script.upper, s.Group | s.Sign) and not is_transposed(script):
            _visit(cx, script.upper, places, inside)
    elif isinstance(node, s.Run):
        _visit_run(cx, node, places, inside)
    elif not is_binder(node):
        for part in (script.base,) if is_transposed(script) else s.parts(node):
            _visit(cx, part, places, inside)


def _visit_run(cx: Context, run: s.Run, places: _Places, inside: bool) -> None:
    at = 0
    while at < len(run.items):
        name, group = head_of_function(s.scripted(run.items[at]))[0], bracket_at(run, at + 1)
        if use := use_at(cx, run, at):
            _visit_use(cx, use, places, inside)
            at = use.end
        elif name and group and is_chance(cx, name, group.body):
            _visit_event(cx, group.body, places)
            at += 2
        else:
            if not (name and group and _is_function(cx, name)):
                _visit(cx, run.items[at], places, inside)
            at += 1


def _visit_use(cx: Context, use: Use, places: _Places, inside: bool) -> None:
    _visit(cx, s.scripted(use.bracket).upper or s.NOTHING, places, inside)
    if not _is_plain(cx, use):
        if use.operator in AVERAGES:
            _visit(cx, use.argument, places, inside)
        return
    averaged, given = facts.split_at_bar(use.argument)
    for item in averaged:
        _visit(cx, item, places, True)
        _note_alone(cx, _alone(item), places)
    _note_alone(cx, conditioned(cx, use), places)
    for item in given:
        _visit_event(cx, item, places)


def _visit_event(cx: Context, event: Syntax, places: _Places) -> None:
    if isinstance(event, s.Related):
        middle = 1 if len(event.items) > 2 or not s.stems(event.items[0]) else 0
        others = [item for item in event.items if item is not event.items[middle]]
        is_turned = not events.is_random_value(event.items[middle]) and any(map(events.is_random_value, others))
        _note_alone(cx, [] if is_turned else _alone(event.items[middle]), places)
        for item in event.items:
            is_value = item in others and event.signs[1] == "=" and name_of(item) and not events.is_random_value(item)
            _visit(cx, item, places, not is_value)
    elif any(isinstance(node, s.Related) for node in s.descend(event)):
        for part in s.parts(event):
            _visit_event(cx, part, places)
    else:
        names = [name for name in events.event_names(event) if name.root != r"\Omega"]
        _note_alone(cx, [name for name in names if name.is_capital or not uses(cx)], places)


def _note_alone(cx: Context, names: list[Name], places: _Places) -> None:
    defined = {key(definition.name) for definition in cx.scope.definitions if not definition.arguments}
    places.alone |= {key(name) for name in names} - defined


def _is_function(cx: Context, name: Name) -> bool:
    return name not in cx.survey.bare and name.stem.text in "fghIpq" and not cx.scope.reach(name.stem)


def _alone(argument: Syntax) -> list[Name]:
    """The name that is all there is to average: the X of E[X^2], Var(|X|) and P(X > t)."""
    match argument:
        case s.Script(s.Group() as inner) | s.Group(body=inner):
            return _alone(inner)
    script = s.scripted(argument)
    is_exponential = script.base == s.Letter("e") and not script.lower and script.upper not in (None, s.Digits("2"))
    if not isinstance(script.base, s.Letter) or is_exponential:
        return []
    return [Name(script.base, script.lower, None, script.primes)]
