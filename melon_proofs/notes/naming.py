"""Telling a name that gets a value from an expression that is worked out."""

from dataclasses import replace

from melon_proofs.formula import syntax as s
from melon_proofs.formula.meaning.functions import standard_name
from melon_proofs.formula.meaning.probability import LETTERS
from melon_proofs.formula.meaning.randomness import MOMENTS
from melon_proofs.formula.names import Name, applications, name_of
from melon_proofs.formula.scope import Definition, Scope, free_letters, head_of
from melon_proofs.formula.syntax import Syntax
from melon_proofs.formula.vocabulary import METRICS

_NOT_UNKNOWNS = ("e", r"\pi", "T", r"\Gamma", r"\mathbb{I}", r"\mathbb{E}")
_OPERATORS = ("lim", "I", "E")


def as_definition(side: Syntax, other: Syntax, scope: Scope) -> Definition | None:
    """The definition that `side = other` would be, if the side is a name, with or without arguments."""
    head = head_of(side, any_upper=True) or _unusual_head(side)
    if head is None:
        return None
    name, arguments = head
    if name.root in ("e", r"\pi") and not name.lower and arguments is None and (name.upper or not s.stems(other)):
        return None
    if name.stem.text == "I" and arguments is None and not name.stem.accents and _could_be_matrix(other):
        return None
    if arguments is not None and name.root in s.stems(other) and not all(map(_is_simple, s.listed(arguments))):
        return None
    if arguments is None:
        is_power = name.upper and not name_of(side) and _is_raised_on(other, name)
        return None if is_power else Definition(name, None, other)
    if (
        standard_name(name.stem) not in (None, "sign", "diag", "rank")
        or name.root == r"\Gamma"
        or name.stem.text == "I"
        and isinstance(arguments, s.Related)
    ):
        return None
    if _is_chance(name) and any(_is_chance(inner) for inner in _heads(other)):
        return None
    is_derivative = name.primes and any(d.name == replace(name, primes=0) and d.arguments for d in scope.definitions)
    return None if is_derivative else Definition(name, arguments, other)


def _could_be_matrix(side: Syntax) -> bool:
    return any(isinstance(node, s.Letter) and (Name(node).is_bold or Name(node).is_capital) for node in s.descend(side))


def _is_simple(argument: Syntax) -> bool:
    return len(list(s.descend(argument))) <= 6


def is_bare_name(side: Syntax) -> bool:
    name = name_of(side, any_upper=True)
    return name is not None and not (name.root == "e" and name.upper)


def _unusual_head(side: Syntax) -> tuple[Name, Syntax | None] | None:
    r"""KL[p \| q], E[X], f(x)_j and |D| name something as well."""
    match s.factors(side):
        case (first, after) if (name := name_of(first)) and isinstance(group := s.base_of(after), s.Group):
            script = s.scripted(after)
            is_plain = (
                isinstance(side, s.Run)
                and not side.signs[1]
                and script.upper is None
                and group.opener in ("(", "[", r"\{")
            )
            is_operator = isinstance(name.stem, s.Word) or name.stem.text in ("E", "P") and name.font != "bold"
            if is_plain and is_operator and not (script.lower and standard_name(name.stem)):
                return (replace(name, lower=script.lower) if script.lower else name), group.body
        case (s.Group("|", _, body),) if (
            (name := name_of(body, any_upper=True)) and name.font in ("cal", "") and name.is_capital
        ):
            return Name(s.Word(f"|{name.stem.text}|"), name.lower, name.upper), None
    return None


def _is_raised_on(other: Syntax, name: Name) -> bool:
    """Whether x^n on one side is a power, because the other side has x itself."""
    return any(name_of(node) == replace(name, upper=None) for node in _outside_scripts(other))


def _outside_scripts(node: Syntax) -> list[Syntax]:
    return [node] if name_of(node, any_upper=True) else [x for part in s.parts(node) for x in _outside_scripts(part)]


def _heads(node: Syntax) -> list[Name]:
    found = [Name(head.base) for head, _ in applications(node) if isinstance(head.base, s.Letter | s.Word)]
    return found + [Name(part) for part in s.descend(node) if part == s.Letter("E", "bb")]


def _is_chance(name: Name) -> bool:
    return name.root in LETTERS or name.stem.text in ("E", *MOMENTS)


def is_known(definition: Definition, scope: Scope) -> bool:
    """Whether the name has a value already."""
    return any(
        known.name.family == definition.name.family
        and (known.name == definition.name or any(map(known.is_parameter, known.name.slots)))
        for known in scope.definitions
    )


def names_an_unknown_function(side: Syntax, other: Syntax, scope: Scope) -> bool:
    r"""Whether the side is \log L(\theta) or the like, for an L that is neither defined nor used opposite."""
    first, *rest = s.factors(side.items[0] if isinstance(side, s.Terms) and len(side.items) == 1 else side)
    head = (
        head_of(s.run_of(rest), any_upper=True) if rest and standard_name(s.base_of(first)) in ("log", "ln") else None
    )
    return (
        head is not None
        and head[1] is not None
        and not scope.reach(head[0].stem)
        and head[0].root not in s.stems(other)
        and not (_is_chance(head[0]) and any(map(_is_chance, _heads(other))))
    )


def unknown_letters(side: Syntax, scope: Scope, expanding: tuple[Definition, ...] = ()) -> set[str]:
    """The letters on which the side depends once its definitions are put in, by their text alone."""
    heads = {
        s.spell(head.base)
        for head, _ in applications(side)
        if isinstance(head.base, s.Word) and head.base.text not in METRICS
    }
    texts = {s.spell(node): node.text for node in s.descend(side) if isinstance(node, s.Letter | s.Word)}
    moved = {
        s.spell(after)
        for run in s.descend(side)
        if s.Sign(r"\int") in map(s.base_of, s.factors(run))
        for item, after in zip(s.factors(run), s.factors(run)[1:], strict=False)
        if item == s.Letter("d")
    }
    found: set[str] = set()
    for root in free_letters(side) - heads - moved:
        defined = [d for d in scope.definitions if d.name.root == root and d not in expanding]
        for definition in defined[-1:] if len(expanding) < 6 else []:
            parameters = s.stems(*definition.name.slots, definition.arguments or s.NOTHING)
            inner = unknown_letters(definition.body, scope, (*expanding, definition))
            found |= (
                inner - {text.lower() for text in parameters}
                if root in {s.spell(head.base) for head, _ in applications(side)}
                else inner
            )
        if (
            not defined
            and root not in _NOT_UNKNOWNS
            and not standard_name(s.Word(texts[root]))
            and texts[root] not in _OPERATORS
        ):
            found.add(texts[root].lower())
    return found - ({"d"} if moved or any(_is_d_fraction(node) for node in s.descend(side)) else set())


def _is_d_fraction(node: Syntax) -> bool:
    return isinstance(node, s.Command) and all(
        s.base_of(s.factors(part)[0]) == s.Letter("d") for part in node.arguments
    )


def is_worked_example(definition: Definition, scope: Scope) -> bool:
    """Whether a defined function is evaluated at numbers, as in f(2) = 5."""
    at_numbers = definition.arguments is not None and not s.stems(definition.arguments, definition.body)
    return at_numbers and any(
        d.name == definition.name and d.arguments and s.stems(d.arguments) for d in scope.definitions
    )
