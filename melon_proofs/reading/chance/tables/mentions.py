"""Where a problem mentions probabilities, and which of its letters it sums or integrates over."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache

from melon_proofs.latex import syntax as s
from melon_proofs.latex import vocabulary as v
from melon_proofs.latex.names import Name, applications, constant, head_of_function, name_of, script_items
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.chance import events, facts
from melon_proofs.reading.chance.named.stated import stated_of
from melon_proofs.reading.chance.operators import AVERAGES, Operator, Use, uses
from melon_proofs.reading.chance.tables import integrals, sequences, weights
from melon_proofs.reading.context import Context
from melon_proofs.reading.names import definitions
from melon_proofs.reading.scope import Definition, bound_by, is_binder, names_in
from melon_proofs.reasons.chance import Chance

MAIN = "p"  # the table that p, P and Pr share, and that expectations are taken under
LETTERS = ("p", "q", *events.LETTERS)


@dataclass(frozen=True)
class Slot:
    value: Syntax
    variable: Name | None = None  # if it is written, as the X of X = x is


@dataclass(frozen=True)
class Mention:
    letter: str
    name: Name  # as it is written, but for the parameter of p_theta
    targets: tuple[Slot, ...]
    given: tuple[Slot, ...] = ()
    settings: frozenset[Syntax] = frozenset()  # those of the given that are written as parameters

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.targets + self.given


@dataclass
class Mentions:
    found: list[Mention] = field(default_factory=list)
    untabled: set[str] = field(default_factory=set)  # letters that are left as functions
    summed: set[Syntax] = field(default_factory=set)  # over all their values
    integrated: set[Syntax] = field(default_factory=set)
    counted: set[Syntax] = field(default_factory=set)  # summed from 1 to a limit
    limited: set[Syntax] = field(default_factory=set)  # run over in some other way
    has_events: bool = False
    has_stretches: bool = False  # of a sequence, as in p(x_{1:T})
    values: list[Definition] = field(default_factory=list)  # such as P(A) = 0.3, which the tables must meet


def mentions(cx: Context) -> Mentions:
    state = cx.attempt.chance
    if state.mentions is None:
        state.mentions = _find(cx)
    return state.mentions


def letter_of(cx: Context, name: Name, argument: Syntax) -> str | None:
    """The table that this call belongs to, if it is a probability."""
    if name.primes or isinstance(argument, s.Terms | s.Command | s.Digits):
        return None
    has_bar = r"\mid" in s.separators(argument)
    if _variables_below(name, argument) and name.root in ("f", *LETTERS):
        return MAIN
    is_stated = any(s.base_of(s.factors(law.law)[0]) == name.stem for law in facts.stated(cx.scope))
    is_usual = name.root in LETTERS or (name.stem.text in (*"pqPQ", r"\pi") and has_bar)
    is_usual |= name.stem.text in (*"pqPQ", r"\pi") and any(name.root in s.stems(use.head) for use in uses(cx))
    is_usual |= name.stem.text in weights.COMPARED and any(_compares(use, name) for use in uses(cx))
    is_usual |= weights.is_drawn_from(cx, name)
    is_usual |= name.root == "Q" and name_of(argument) is not None and _is_beside_p(cx, argument)
    if not is_usual and not (is_stated and name.stem.text in "fghr"):
        return None
    root = MAIN if name.root in events.LETTERS else "q" if name.root == "Q" else name.root
    return root + _without_parameters(cx, name)[0].spelled.removeprefix(name.root)


def _compares(use: Use, name: Name) -> bool:
    return use.operator not in AVERAGES and any(s.base_of(s.factors(x)[0]) == name.stem for x in s.listed(use.argument))


def _is_beside_p(cx: Context, argument: Syntax) -> bool:
    groups = (group for name, groups in cx.survey.calls.items() if name.root in LETTERS for group in groups)
    return any(argument in s.listed(group.body) for group in groups)


def _variables_below(name: Name, argument: Syntax) -> list[Name]:
    """The X and Y of f_{X|Y}(x | y)."""
    items = s.listed(name.lower) if isinstance(name.lower, s.Listing) else script_items(name.lower)
    names = [other for other in map(name_of, items) if other and other.stem.text in "UVWXYZ"]
    return names if len(names) == len(items) == len(s.listed(argument)) else []


def _without_parameters(cx: Context, name: Name) -> tuple[Name, tuple[Syntax, ...]]:
    r"""p_\theta is p with a parameter, and so is q_i where i runs."""
    running = running_letters(cx)
    items = script_items(name.lower)
    stems = (s.base_of(item) for item in items)
    if items and all(isinstance(x, s.Letter) and (x.text in v.GREEK or s.spell(x) in running) for x in stems):
        return replace(name, lower=None), items
    return name, ()


@s.remembered
def with_values_listed(side: Syntax) -> Syntax:
    """A sum of probabilities from j = 1 to infinity, in which j only numbers the values, is one over all values."""

    def rule(node: Syntax) -> Syntax:
        match node:
            case s.Run((s.Script(s.Sign(r"\sum") as sign, s.Related((index, s.Digits("1")), ("", "=")), upper), *rest)):
                chances = [
                    group for head, group in applications(s.run_of(rest)) if s.spell(head) in (*events.LETTERS, "p")
                ]
                numbering = sum(name.slots == (index,) for name in names_in(*chances))
                is_endless = upper is not None and s.signed_terms(upper) == [("+", s.Sign(r"\infty"))]
                if is_endless and 0 < numbering == list(s.descend(*rest)).count(index):
                    return replace(node, items=(s.Script(sign, index), *rest))
        return node

    return s.rewrite(side, rule) if s.Sign(r"\infty") in s.descend(side) else side


def running_letters(cx: Context) -> set[str]:
    return cx.survey.counters & set("ijklmnt")


def mention_of(cx: Context, name: Name, argument: Syntax) -> Mention | None:
    """None if it is no probability, or none that a table could hold."""
    letter = letter_of(cx, name, argument)
    if letter is None or not set(s.separators(argument)) <= {"", ",", r"\mid", ";", r"\wedge"}:
        return None
    targets, given = facts.split_at_bar(argument, (r"\mid", ";"))
    slots = [_slot(item) for item in targets + given]
    below = _variables_below(name, argument)
    slots = [replace(slot, variable=x) for slot, x in zip(slots, below, strict=True)] if below else slots
    plain, parameters = (replace(name, lower=None), ()) if below else _without_parameters(cx, name)
    if not all(map(is_simple, slots[: len(targets)])) or any(isinstance(x.value, s.Related) for x in slots):
        return None
    settings = frozenset([*parameters, *facts.split_at_bar(argument, (";",))[1]])
    known = (*slots[len(targets) :], *map(Slot, parameters))
    return Mention(letter, plain, tuple(slots[: len(targets)]), known, settings)


def _slot(item: Syntax) -> Slot:
    if isinstance(item, s.Related) and item.signs[1:] == ("=",) and (variable := name_of(item.items[0])):
        return Slot(item.items[1], variable)
    return Slot(item)


def is_simple(slot: Slot) -> bool:
    """Whether the value is a name, or a whole number that a named variable takes."""
    number, name = constant(slot.value), name_of(slot.value)
    if number is not None:
        return number.denominator == 1 and slot.variable is not None
    return name is not None and not any(isinstance(x, s.Listing | s.Related) for x in s.descend(*name.slots))


@lru_cache(maxsize=1024)
def capital(name: Name) -> Name:
    text = name.stem.text
    return replace(name, stem=replace(name.stem, text=text.upper() if len(text) == 1 else text), primes=0)


def lawful(cx: Context, slot: Slot) -> Name | None:
    """The source that the slot is a value of."""
    name = name_of(slot.value)
    names = [slot.variable] if slot.variable else [name, capital(name)] if name else []
    return next((name for name in names if stated_of(cx, name)), None)


def _find(cx: Context) -> Mentions:
    found = Mentions()
    if not uses(cx) and not any(letter_of(cx, *call) or events.is_event(*call) for call in _calls(*cx.survey.formulas)):
        return found
    formulas = _with_definitions(cx, found)
    for name, argument in _calls(*formulas):
        if events.is_event(name, argument):
            found.has_events = True
        elif letter := letter_of(cx, name, argument):
            found.has_stretches |= sequences.has_stretch(argument)
            _note(cx, found, letter, None if sequences.has_stretch(argument) else mention_of(cx, name, argument))
    for node in s.descend(*formulas):
        if s.DOTS in s.parts(node) and not isinstance(node, s.Listing):  # they need each term to be written alike
            found.untabled.update(filter(None, (letter_of(cx, *call) for call in _calls(node))))
    for use in uses(cx):
        _note_use(cx, found, use)
    for node in s.descend(*formulas):
        if isinstance(node, s.Script) and is_binder(node) and node.base != s.Sign(r"\int"):
            _note_binder(found, node)
        for at in range(len(node.items)) if isinstance(node, s.Run) else ():
            if isinstance(node, s.Run) and (integral := integrals.integral_at(node, at)):
                (found.limited if integral.has_limits else found.integrated).update(integral.letters)
    found.summed |= found.integrated
    return found


def _calls(*formulas: Syntax) -> Iterator[tuple[Name, Syntax]]:
    for head, group in applications(*formulas):
        name = head_of_function(head)[0]
        if name and (group.opener == "(" or name.root in events.LETTERS):
            yield name, group.body


def _with_definitions(cx: Context, found: Mentions) -> list[Syntax]:
    """The formulas whose probabilities go in tables. A letter that has definitions may be left to them."""
    reached = cx.scope.reach(*cx.survey.sides, *cx.survey.conditions)
    reached += [d for d in cx.scope.definitions if d.name.root in events.LETTERS and d not in reached and uses(cx)]
    own = {d: letter for d in reached if d.arguments and (letter := _letter_defined(cx, d.name, d.arguments))}
    calls = [call for call in _calls(*cx.survey.sides) if _letter_defined(cx, *call) in own.values()]
    is_covered = not uses(cx) and all(definitions.find(cx, *call) for call in calls)
    are_values = not any(s.stems(d.body) & s.stems(d.arguments or s.NOTHING) for d in own)
    if own and not is_covered and are_values and not cx.dialect.gathered_facts:
        found.values = list(own)
        return [*cx.survey.formulas, *(definition.head for definition in own)]
    # The rules of probability hold whatever a note has said its distributions are.
    question = "rules of probability: " + " ".join(map(s.spell, cx.survey.sides))
    if own and calls and not is_covered and cx.dialect.gathered_facts and cx.convention(question, ("", "")):
        cx.doubt(Chance.DEFINITIONS_SET_ASIDE())
        others = [d.body for d in reached if d not in own and d.name.root in s.stems(*cx.survey.sides)]
        return [*cx.survey.sides, *cx.survey.conditions, *others]
    found.untabled = set(own.values())
    return list(cx.survey.formulas)


def _letter_defined(cx: Context, name: Name, argument: Syntax) -> str | None:
    return MAIN if events.is_event(name, argument) else letter_of(cx, name, argument)


def _note(cx: Context, found: Mentions, letter: str, mention: Mention | None) -> None:
    if mention is None:
        found.untabled.add(letter)
    elif letter != MAIN or not all(lawful(cx, slot) for slot in mention.targets):
        found.found.append(mention)


def _note_use(cx: Context, found: Mentions, use: Use) -> None:
    is_moment = use.operator in AVERAGES
    distributions = [weights.weight_of(cx, use)] if is_moment else weights.compared(cx, use)
    for weight in distributions or ():
        if weight and not weight.law:
            found.summed.update(letter.syntax for letter in weight.letters)
            letter = letter_of(cx, weight.name, weight.argument) or ""
            _note(cx, found, letter, mention_of(cx, weight.name, weight.argument))
    main = Name(s.Letter(MAIN))
    targets, given = facts.split_at_bar(use.argument)
    if is_moment:  # E[X | Y = y] mentions the probability of y
        slots = [slot for slot in map(_slot, given) if slot.variable and is_simple(slot) and not lawful(cx, slot)]
        found.found += [Mention(MAIN, main, (slot,)) for slot in slots if not events.is_random_value(slot.value)]
    elif distributions is None and use.operator is not Operator.DIVERGENCE:
        _note(cx, found, MAIN, mention_of(cx, main, weights.listing(targets, given)))
        found.summed.update(item for item in targets + given if not isinstance(item, s.Related))
        found.integrated.update(targets + given if use.head.base == s.Letter("h") else ())


def _is_some_values(item: s.Related) -> bool:
    r"""Whether the A of x \in A is an event, and not all that x can be."""
    is_event = item.signs[1:] == (r"\in",) and events.is_lone_event(item.items[1])
    return is_event and not integrals.is_everything(item.items[1], item.items[:1])


def _note_binder(found: Mentions, binder: s.Script) -> None:
    for item in s.listed(binder.lower) if binder.lower else ():
        letters = bound_by(replace(binder, lower=item))
        if (
            binder.base == s.Word("lim")
            or binder.upper == s.Sign(r"\infty")
            or isinstance(item, s.Related)
            and _is_some_values(item)
        ):
            found.limited.update(letters)
        elif not isinstance(item, s.Related) or item.signs[1] in (r"\in", r"\ne"):
            found.summed.update(letters)
            found.counted.update(letters if binder.upper else ())
        elif item.signs[1:] == ("=",) and item.items[1] == s.Digits("1"):
            found.summed.update(letters)
            found.counted.update(letters)
        else:
            found.limited.update(letters)
