"""A function's formula that is not in the function's arguments."""

from collections.abc import Iterator
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS, VARIABLES, free_uses, written_letters
from melon_proofs.notes.sides import has_operator, is_chance
from melon_proofs.reading.scope import bound_by, head_of, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_INTEGRAL = s.Sign(r"\int")
_DENSITIES = ("p", "q", "f")
_OF_A_WHOLE_LAW = ("E", "H", "h", "I", "D", "V", "L", "J", "R", r"\ell", "l")  # H(x) sums over x


def unused_arguments(left: Syntax, right: Syntax) -> Iterator[Reason]:
    head = head_of(left)
    if head is None or head[1] is None:
        return
    if any(isinstance(node, s.Word) and " " in node.text.strip() for node in s.descend(right)):
        return  # it is defined in words
    arguments = s.listed(head[1])
    is_of_values = isinstance(head[0].stem, s.Letter) and head[0].stem.text not in _OF_A_WHOLE_LAW
    if len(arguments) == 1 and not (is_chance(head[0]) and head_of(right)):
        yield from _in_another_letter(arguments[0], right)
    if s.DOTS not in s.descend(left, right) and head_of(right) is None:
        yield from _with_other_scripts(arguments, right)
    has_statement = any(isinstance(group.body, s.Related) for _, group in applications(right))
    if not has_operator(left, right) and not has_statement:  # these rightly go from a variable X to its values x
        yield from _in_the_other_case(arguments, right)
    if head[0].stem.text in _DENSITIES:
        yield from _of_another_variable(arguments[0], right)
    for argument in arguments if is_of_values else ():
        if isinstance(argument, s.Letter) and (operator := _binder_of(argument, right)):
            yield Suspects.ARGUMENT_BOUND(argument=s.spell(argument), operator=s.spell(operator))


def _in_another_letter(argument: Syntax, right: Syntax) -> Iterator[Reason]:
    if not isinstance(argument, s.Letter) or argument.text not in VARIABLES:
        return
    others = {use.letter for use in free_uses(right)} - {"e", r"\pi"}
    is_formula = any(isinstance(node, s.Command | s.Word) or node == s.Letter("e") for node in s.descend(right))
    if is_formula and argument.text not in written_letters(right) and len(others) == 1 and others <= VARIABLES:
        yield Suspects.ARGUMENT_UNUSED(argument=s.spell(argument), other=others.pop())


def _with_other_scripts(arguments: tuple[Syntax, ...], right: Syntax) -> Iterator[Reason]:
    """Of two members of a family, as in k(x_i, x_j), the formula has one, and a third in the place of the other."""
    names, used = list(filter(None, map(name_of, arguments))), set(names_in(right))
    for name in names:
        kin = {other for other in names if other.stem == name.stem}
        foreign = {other for other in used if other.stem == name.stem} - kin
        if kin - used == {name} and len(kin) > 1 and len(foreign) == 1 and name.is_scripted:
            yield Suspects.ARGUMENT_UNUSED(argument=name.spelled, other=foreign.pop().spelled)


def _in_the_other_case(arguments: tuple[Syntax, ...], right: Syntax) -> Iterator[Reason]:
    plain = {name.stem.text for name in names_in(right) if not name.is_scripted and not name.font}
    plain -= {getattr(head.base, "text", "") for head, _ in applications(right)}
    for argument in arguments:
        text = argument.text if isinstance(argument, s.Letter) else ""
        if text.lower() in VARIABLES and text.swapcase() in plain and text not in s.stems(right):
            yield Suspects.ARGUMENT_UNUSED(argument=s.spell(argument), other=text.swapcase())


def _of_another_variable(variable: Syntax, right: Syntax) -> Iterator[Reason]:
    """As in p(u) = N(z | 0, I)."""
    match s.factors(right):
        case (s.Letter("N") | s.Word(), s.Group(body=s.Listing((s.Letter() as other, *_), ("", r"\mid" | ";", *_)))):
            if isinstance(variable, s.Letter) and variable.text.lower() not in written_letters(right):
                yield Suspects.ARGUMENT_UNUSED(argument=s.spell(variable), other=s.spell(other))


def _binder_of(argument: s.Letter, right: Syntax) -> Syntax | None:
    """The sum or the integral that takes up the letter wherever it stands."""
    factors = s.factors(right)
    at = next((at for at, factor in enumerate(factors) if s.base_of(factor) in (*FOLDS, _INTEGRAL)), None)
    if at is None:
        return None
    operator = s.scripted(factors[at])
    if argument.text.lower() in written_letters(*factors[:at], operator.upper or s.NOTHING):
        return None
    if operator.base in FOLDS:
        is_plain = not isinstance(operator.lower, s.Related) or operator.lower.signs[1] in ("=", r"\in")
        return operator if bound_by(operator) == [argument] and is_plain else None
    is_definite = operator.upper is not None and argument not in s.descend(operator)
    is_variable = list(pairwise(factors))[-1:] == [(s.Letter("d"), argument)]
    is_marginal = any(s.is_comma_list(node) and argument in s.listed(node) for node in s.descend(right))
    return s.run_of([operator, s.DOTS, *factors[-2:]]) if is_variable and (is_definite or is_marginal) else None
