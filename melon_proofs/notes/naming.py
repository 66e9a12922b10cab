"""Telling a name that gets a value from an expression that is worked out."""

from dataclasses import replace

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.chance.probability import LETTERS
from melon_proofs.reading.chance.randomness import MOMENTS
from melon_proofs.reading.scope import Definition, Scope, head_of

_REDEFINED_BY_AUTHORS = ("sign", "diag", "rank")
_LONGEST_PARAMETER = 6  # in parts; a longer argument is a value


def as_definition(side: Syntax, other: Syntax, scope: Scope) -> Definition | None:
    """The definition that `side = other` would be, if the side is a name, with or without arguments."""
    head = head_of(side, any_upper=True) or _unusual_head(side)
    if head is None:
        return None
    name, arguments = head
    has_a_value = _is_value(name, other) if arguments is None else _is_application(name, arguments, other, scope)
    return None if has_a_value else Definition(name, arguments, other)


def _is_value(name: Name, other: Syntax) -> bool:
    """Whether what looks like a name is e, pi, the identity, or a power."""
    if name.root in ("e", r"\pi") and not name.lower:
        return bool(name.upper) or not s.stems(other)
    if name.stem.text == "I" and not name.stem.accents:
        letters = (Name(node) for node in s.descend(other) if isinstance(node, s.Letter))
        return any(letter.is_bold or letter.is_capital for letter in letters)
    may_be_power = name.upper is not None and name_of(name.syntax) is None
    return may_be_power and replace(name, upper=None) in map(name_of, _outermost_names(other))


def _outermost_names(node: Syntax) -> list[Syntax]:
    return [node] if name_of(node, any_upper=True) else [x for part in s.parts(node) for x in _outermost_names(part)]


def _is_application(name: Name, arguments: Syntax, other: Syntax, scope: Scope) -> bool:
    """Whether f(x) is a known thing at a point, and not the head of a definition."""
    is_standard = standard_name(name.stem) not in (None, *_REDEFINED_BY_AUTHORS) or name.root == r"\Gamma"
    is_indicator = name.stem.text == "I" and isinstance(arguments, s.Related)
    is_derivative = name.primes and any(d.name == replace(name, primes=0) and d.arguments for d in scope.definitions)
    has_values = any(len(list(s.descend(item))) > _LONGEST_PARAMETER for item in s.listed(arguments))
    is_rewritten = has_values and name.root in s.stems(other)
    return is_standard or is_indicator or bool(is_derivative) or is_rewritten or _are_both_chance(name, other)


def _are_both_chance(name: Name, other: Syntax) -> bool:
    """Between probabilities or expectations, an equation is one of their rules."""

    def is_chance(stem: Syntax) -> bool:
        return s.spell(stem) in LETTERS or (isinstance(stem, s.Letter | s.Word) and stem.text in ("E", *MOMENTS))

    heads = [head.base for head, _ in applications(other)]
    return is_chance(name.stem) and (any(map(is_chance, heads)) or s.Letter("E", "bb") in s.descend(other))


def _unusual_head(side: Syntax) -> tuple[Name, Syntax | None] | None:
    r"""KL[p \| q], E[X], softmax(x)_j and |D| name something as well."""
    match side:
        case s.Group("|", _, body) if name := name_of(body, any_upper=True):
            is_set = name.font in ("cal", "") and name.is_capital
            return (Name(s.Word(f"|{name.stem.text}|"), name.lower, name.upper), None) if is_set else None
        case s.Run((first, after), ("", "")) if name := name_of(first):
            script = s.scripted(after)
            is_operator = isinstance(name.stem, s.Word) or (name.stem.text in ("E", "P") and not name.is_bold)
            if is_operator and isinstance(script.base, s.Group) and script.base.opener in ("(", "[", r"\{"):
                return None if script.upper else (replace(name, lower=script.lower or name.lower), script.base.body)
    return None


def is_bare_name(side: Syntax) -> bool:
    name = name_of(side, any_upper=True)
    return name is not None and not (name.root == "e" and name.upper)


def is_known(definition: Definition, scope: Scope) -> bool:
    """Whether the name has a value already."""
    namesakes = (known for known in scope.definitions if known.name.family == definition.name.family)
    return any(known.name == definition.name or any(map(known.is_parameter, known.name.slots)) for known in namesakes)


def is_worked_example(definition: Definition, scope: Scope) -> bool:
    """Whether a defined function is evaluated at numbers, as in f(2) = 5."""
    at_numbers = definition.arguments is not None and not s.stems(definition.arguments, definition.body)
    general = (d for d in scope.definitions if d.name == definition.name and d.arguments and s.stems(d.arguments))
    return at_numbers and any(general)


def names_an_unknown_function(side: Syntax, other: Syntax, scope: Scope) -> bool:
    r"""Whether the side is \log L(\theta) or the like, for an L that is neither defined nor used opposite."""
    first, *rest = s.factors(without_sign(side))
    if not rest or standard_name(s.base_of(first)) not in ("log", "ln"):
        return False
    name, arguments = head_of(s.run_of(rest), any_upper=True) or (None, None)
    if name is None or arguments is None:
        return False
    return not (scope.reach(name.stem) or name.root in s.stems(other) or _are_both_chance(name, other))


def without_sign(side: Syntax) -> Syntax:
    return side.items[0] if isinstance(side, s.Terms) and len(side.items) == 1 else side
