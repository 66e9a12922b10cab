"""What can be told of a side from its syntax alone: whether it is a name, and on which letters it depends."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import INDEX_LETTERS, Name, applications, constant, could_index, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.latex.vocabulary import METRICS
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.chance.operators import AVERAGES, WORDS
from melon_proofs.reading.scope import Definition, bound_by, free_letters, head_of, is_binder, names_in

_REDEFINED_BY_AUTHORS = ("sign", "diag", "rank")
_CHANCE = frozenset(["P", "p", "Pr", "Prob", "E", "Var", "var", "Cov", "cov"])
_LONGEST_PARAMETER = 6  # in parts; a longer argument is a value
_CONSTANTS = ("e", r"\pi", r"\Gamma", "lim", "I", "E")
_ORDERS = ("O", r"\mathcal{O}", r"\Theta")
_BRACKETS = ("(", "[", r"\{")
_D = s.Letter("d")
_VARIANCE = s.Letter("V", "bb")


def as_definition(side: Syntax, other: Syntax) -> Definition | None:
    """The definition that `side = other` would be, if the side is a name, with or without arguments."""
    head = head_of(side, any_upper=True) or _unusual_head(side)
    if head is None:
        return None
    name, arguments = head
    has_a_value = _is_value(name, other) if arguments is None else _is_application(name, arguments, other)
    return None if has_a_value else Definition(name, arguments, other)


def _is_value(name: Name, other: Syntax) -> bool:
    """Whether what looks like a name is e, pi, the identity, or a power."""
    if name.root in ("e", r"\pi") and not name.lower:
        is_iterate = name.root == r"\pi" and isinstance(name.upper, s.Group) and name.upper.opener == "("
        is_share = 0 < (constant(other) or 0) <= 1  # a prior, or an error rate
        return not is_iterate and (bool(name.upper) or not (s.stems(other) or is_share))
    if name.stem.text == "I" and not name.stem.accents:
        return any(x.is_bold or x.is_capital for x in names_in(other))
    may_be_power = name.upper is not None and name_of(name.syntax) is None
    return may_be_power and replace(name, upper=None) in map(name_of, _outermost_names(other))


def _outermost_names(node: Syntax) -> list[Syntax]:
    return [node] if name_of(node, any_upper=True) else [x for part in s.parts(node) for x in _outermost_names(part)]


def _is_application(name: Name, arguments: Syntax, other: Syntax) -> bool:
    """Whether f(x) is a known thing at a point, and not the head of a definition."""
    is_standard = standard_name(name.stem) not in (None, *_REDEFINED_BY_AUTHORS) or name.root == r"\Gamma"
    is_standard |= isinstance(name.stem, s.Word) and name.lower is not None and is_binder(name.syntax)
    is_standard |= name.root in _ORDERS and not name.is_scripted and bool(s.stems(arguments) & s.stems(other))
    is_indicator = name.stem.text == "I" and isinstance(arguments, s.Related)
    has_values = any(size_of(item) > _LONGEST_PARAMETER for item in s.listed(arguments))
    is_rule_of_chance = is_chance(name) and (has_chance(other) or (has_values and name.stem.text == "E"))
    return is_standard or is_indicator or (has_values and name.root in s.stems(other)) or is_rule_of_chance


def is_chance(name: Name) -> bool:
    return (name.stem.text in _CHANCE and not name.is_bold) or name.stem == _VARIANCE


def is_measurement(definition: Definition) -> bool:
    """E[X] = m, Var(X_i) = v and P(A) = 0.3 name nothing: they say something of the variable or the event."""
    name, arguments = definition.name, definition.arguments
    if arguments is None or name.is_scripted or name.is_bold or has_chance(definition.body):
        return False
    if name.stem.text in ("P", "Pr"):
        return not s.stems(definition.body) and all(x.is_capital for x in names_in(arguments))
    is_average = WORDS.get(name.stem.text.lower()) in AVERAGES or name.stem.text in ("E", "D")
    is_average |= name.stem == _VARIANCE
    is_own = bool(letters_of(definition.body) & letters_of(arguments) - INDEX_LETTERS)
    return (
        is_average and all(map(name_of, s.listed(arguments))) and r"\mid" not in s.separators(arguments) and not is_own
    )


def has_chance(*sides: Syntax) -> bool:
    heads = [head.base for head, _ in applications(*sides)]
    has_moment = any(isinstance(head, s.Word) and WORDS.get(head.text.lower()) in AVERAGES for head in heads)
    has_moment |= any(x == s.Script(s.Letter("D")) and s.stems(y) & {"X", "Y"} for x, y in applications(*sides))
    return (
        has_moment
        or s.Letter("E", "bb") in s.descend(*sides)
        or any(isinstance(head, s.Letter | s.Word) and is_chance(Name(head)) for head in heads)
    )


def are_two_outcomes(left: Syntax, right: Syntax) -> bool:
    """As P(X = 1) and P(X = 6) are."""
    match left, right:
        case s.Run((head, s.Group(body=s.Related(ours, signs)))), s.Run((other, s.Group(body=s.Related(theirs, same)))):
            are_numbers = constant(ours[-1]) is not None and constant(theirs[-1]) is not None
            return (head, ours[:-1], signs) == (other, theirs[:-1], same) and are_numbers
    return False


def has_information(left: Syntax, right: Syntax) -> bool:
    """Whether it relates entropies and divergences, which have a value without a definition."""
    calls = [(s.spell(head), group.body) for head, group in applications(right)]
    is_divergence = (r"\|" in s.separators(arguments) for _, arguments in calls)
    return any(is_divergence) or (bool(calls) and all(name == "H" for name, _ in calls) and any(applications(left)))


def _unusual_head(side: Syntax) -> tuple[Name, Syntax | None] | None:
    r"""KL[p \| q], E[X], softmax(x)_j and |D| name something as well."""
    match side:
        case s.Group("|", _, body) if name := name_of(body, any_upper=True):
            is_set = name.font in ("cal", "") and name.is_capital
            return (Name(s.Word(f"|{name.stem.text}|"), name.lower, name.upper), None) if is_set else None
        case s.Run((first, after), ("", "")) if name := name_of(first):
            script = s.scripted(after)
            is_operator = isinstance(name.stem, s.Word) or (name.stem.text in ("E", "P") and not name.is_bold)
            is_entry = script.lower and not name.is_capital and name_of(getattr(script.base, "body", s.NOTHING))
            if (is_operator or is_entry) and isinstance(script.base, s.Group) and script.base.opener in _BRACKETS:
                return None if script.upper else (replace(name, lower=script.lower or name.lower), script.base.body)
    return None


def is_polynomial(*sides: Syntax) -> bool:
    """With a square or a higher power in it."""
    nodes = list(s.descend(*sides))
    powers = [node.upper for node in nodes if isinstance(node, s.Script)]
    is_plain = all(isinstance(node, s.Digits | s.Letter | s.Script | s.Run | s.Terms | s.Group) for node in nodes)
    is_plain &= all(node.opener == "(" for node in nodes if isinstance(node, s.Group))
    return is_plain and bool(powers) and all(isinstance(power, s.Digits) for power in powers)


def is_instance(formula: Syntax, numbers: Syntax) -> bool:
    """Whether the second is the first with a number in the place of each letter."""

    def blank(node: Syntax) -> Syntax:
        if name_of(node) or constant(s.unbracketed(node)) is not None and not isinstance(node, s.Command):
            return s.Digits("0")
        return s.Run(node.items, tuple(x if x == "/" else "" for x in node.signs)) if isinstance(node, s.Run) else node

    has_letters = bool(letters_of(formula)) and not letters_of(numbers)
    return has_letters and bool(s.parts(numbers)) and s.rewrite(formula, blank) == s.rewrite(numbers, blank)


def size_of(*roots: Syntax) -> int:
    return sum(1 for _ in s.descend(*roots))


def without_sign(side: Syntax) -> Syntax:
    return side.items[0] if isinstance(side, s.Terms) and len(side.items) == 1 else side


def is_constant(side: Syntax) -> bool:
    """A plain number, a zero vector or the identity."""
    base = s.base_of(side)
    is_array = isinstance(base, s.Digits) and bool(base.font)
    return constant(side) is not None or is_array or (isinstance(base, s.Letter) and base.text == "I")


def unknowns_in(side: Syntax) -> list[Syntax]:
    """The entries of a column that is written out, if all of them are names."""
    grid = side.body if isinstance(side, s.Group) and side.opener in ("(", "[") else side
    rows = grid.rows if isinstance(grid, s.Grid) else ()
    return [row[0] for row in rows] if all(len(row) == 1 and name_of(row[0]) for row in rows) else []


def is_derivative(side: Syntax) -> bool:
    first, *rest = s.factors(without_sign(side))
    if isinstance(first, s.Command) and first.name == r"\frac":
        return all(s.base_of(s.factors(part)[0]) in (_D, s.Sign(r"\partial")) for part in first.arguments)
    is_primed_call = bool(getattr(first, "primes", 0)) and len(rest) == 1 and isinstance(rest[0], s.Group)
    return is_primed_call or s.base_of(first) in (s.Sign(r"\nabla"), s.Sign(r"\partial"))


def may_lose_letters(side: Syntax) -> bool:
    """As a derivative or a limit does."""
    return any(is_derivative(node) or node == s.Word("lim") for node in s.descend(side))


def has_operator(*sides: Syntax) -> bool:
    """Whether there is a sum, a limit, a derivative or an expectation, which depends on what its letters stand for."""
    return has_chance(*sides) or any(is_binder(node) or is_derivative(node) for node in s.descend(*sides))


def has_escaped_index(left: Syntax, right: Syntax) -> bool:
    """Whether the index of a sum is free on the right only. Cases are often told apart by a term of the sum."""
    nodes = list(s.descend(left, right))
    sums = (node for node in nodes if isinstance(node, s.Script) and is_binder(node) and node.base != s.Sign(r"\int"))
    indices = {s.spell(x) for node in sums for x in bound_by(node)}
    escaped = indices & (free_letters(right) - free_letters(left))
    return bool(escaped) and not any(isinstance(node, s.Grid) for node in nodes)


def is_bound(condition: s.Related) -> bool:
    r"""Whether a condition only says where some letters lie, as x > 0 and j \le m do."""
    is_small = all(size_of(side) <= 5 for side in condition.items)
    is_on_name = any(map(head_of, condition.items)) and any(constant(side) is not None for side in condition.items)
    return condition.signs[1] != "=" and (is_small or is_on_name)


def defines(definition: Definition, name: Name) -> bool:
    """Whether the definition may be that of the name: g_j defines g_k and g_1, and f defines f'."""
    own = definition.name
    if own.root != name.root:
        return False
    name = replace(name, primes=0) if name.primes > own.primes and definition.arguments else name
    is_general = any(map(definition.is_parameter, own.slots))
    return name in (own, replace(own, upper=None)) or (is_general and own.family == name.family)


def letters_of(side: Syntax, definitions: Sequence[Definition] = ()) -> set[str]:
    """The free letters, whatever their font, accent, scripts and case, with the definitions put in."""
    return {name.stem.text.lower() for name in _free_names(side, definitions)}


def families_of(side: Syntax, definitions: Sequence[Definition] = ()) -> set[Name]:
    """The free names, with all the members of a family as one unless they are picked out by number."""
    return set(map(_family, _free_names(side, definitions)))


def _family(name: Name) -> Name:
    if isinstance(name.upper, s.Group) and isinstance(name.upper.body, s.Terms):  # as likely a power
        name = replace(name, upper=None)
    is_member = bool(name.slots) and not name.is_numbered and all(map(could_index, name.slots))
    return Name(name.stem, s.DOTS, None, name.primes) if is_member else name


def _free_names(side: Syntax, definitions: Sequence[Definition]) -> set[Name]:
    found: set[Name] = set()
    own = _own_letters(side)
    for name in {name for name in names_in(side) if name.root in own}:
        definition = next((d for d in definitions if defines(d, name)), None)
        if definition is None:
            found |= set() if name.stem.text in _CONSTANTS and not (name.lower or name.primes) else {name}
        else:
            is_applied = any(head.base == name.stem for head, _ in applications(side))
            passed = set(names_in(*definition.name.slots, *filter(None, [definition.arguments] if is_applied else [])))
            found |= _free_names(definition.body, [d for d in definitions if d is not definition]) - passed
    return found


@s.remembered
def _own_letters(side: Syntax) -> frozenset[str]:
    """The free stems, but for named functions, and the d and the variable of an integral."""
    nodes = list(s.descend(side))
    heads = (head.base for head, _ in applications(side))
    left_out = {s.spell(head) for head in heads if isinstance(head, s.Word) and head.text not in METRICS}
    for items in map(s.factors, nodes):
        if s.Sign(r"\int") in map(s.base_of, items):
            left_out |= {"d", *(s.spell(after) for item, after in pairwise(items) if item == _D)}
    if any(isinstance(node, s.Command) and is_derivative(node) for node in nodes):
        left_out.add("d")
    left_out |= {s.spell(node) for node in nodes if isinstance(node, s.Word) and standard_name(node)}
    return free_letters(side) - left_out


def has_shadowed_index(*sides: Syntax) -> bool:
    r"""Whether an operator reuses the index of one that may reach over it, as in \sum_i \int \prod_i."""
    for run in (node for node in s.descend(*sides) if isinstance(node, s.Run)):
        bound = [set(bound_by(s.scripted(item))) for item in run.items if is_binder(item)]
        signs = [s.base_of(item) for item in run.items if is_binder(item) and s.scripted(item).lower]
        if len(set(signs)) > 1 and sum(map(len, bound)) > len(set().union(*bound)):
            return True
    return False
