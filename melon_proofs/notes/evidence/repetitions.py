"""The same thing twice, where the second was meant to be something else."""

from collections.abc import Iterator
from itertools import combinations, pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import written_letters
from melon_proofs.notes.sides import size_of
from melon_proofs.reading.scope import bound_by, is_binder, names_in
from melon_proofs.reasons import Reason
from melon_proofs.reasons.suspects import Suspects

_PROBABILITIES = ("p", "P", "q", "Pr")
_ALSO_VALUES = ("p", "P", "q", "E", r"\pi")  # p(y | p) has a probability for its parameter
_FUNCTIONS = ("f", "g", "h")
_SMALLEST_DOUBLED = 8  # in parts


def repetitions(side: Syntax, step: tuple[Syntax, Syntax]) -> Iterator[Reason]:
    functions = {head.base for head, group in applications(*step) if name_of(group.body) and head.base != group.body}
    for head, group in applications(side):
        place = s.spell(head) + s.spell(group)
        if twice := _argument_twice(head, group):
            yield Suspects.SAME_THING_TWICE(place=place, twice=s.spell(twice))
        elif (
            _is_applied_to_itself(head, group, functions)
            and not _ends_a_name(head, side)
            and not _is_raised(group, side)
            and not _is_in_subscript(group, side)
        ):
            yield Suspects.APPLIED_TO_ITSELF(place=place, letter=s.spell(head.base))
    for node in s.descend(side):
        if twice := _term_twice(node, is_whole=node is side):
            yield Suspects.SAME_THING_TWICE(place=s.spell(node), twice=s.spell(twice))


def _unpaired(product: s.Run) -> Syntax | None:
    """Under a double sum, one family stands with i and j, and another with i both times."""
    summed = {index for item in product.items if is_binder(item) for index in bound_by(s.scripted(item))}
    factors = [item for item in product.items if not is_binder(item)]
    if len(summed) < 2 or any(isinstance(node, s.Terms) for node in s.descend(*factors)):
        return None
    families: dict[Syntax, list[Name]] = {}
    for name in (name for name in names_in(*factors) if len(name.slots) == 1 and name.slots[0] in summed):
        families.setdefault(name.stem, []).append(name)
    pairs = [names for names in families.values() if len(names) == 2]
    paired = {name.slots for one, other in pairs if one.slots != other.slots for name in (one, other)}
    return next((one.syntax for one, other in pairs if one == other and one.slots in paired), None)


def _argument_twice(head: s.Script, group: s.Group) -> Syntax | None:
    """P(x, x) is left alone: it is often the chance of staying at x."""
    signs, name = set(s.separators(group.body)), getattr(head.base, "text", "")
    if name not in _PROBABILITIES or not (r"\mid" in signs or (name == "p" and signs == {"", ","})):
        return None
    names = ((argument, name_of(argument)) for argument in s.listed(group.body))
    arguments = [argument for argument, name in names if not (name and name.is_numbered)]  # p(s_1 | s_1) stays in s_1
    pairs = (pair for pair in combinations(arguments, 2) if pair[0] == pair[1] and _has_letters(pair[0]))
    return next((one for one, other in pairs if _commands_of(one) == _commands_of(other)), None)


def _commands_of(node: Syntax) -> int:
    """The tree keeps no sans-serif or typewriter face, by which an author may still tell two names apart."""
    return node.span.latex.count("\\", node.span.start, node.span.end) if node.span else 0


def _has_letters(argument: Syntax) -> bool:
    """An event in words may be meant of two occasions, and two outcomes may have the same numbers."""
    return any(isinstance(node, s.Letter) for node in s.descend(argument))


def _is_applied_to_itself(head: s.Script, group: s.Group, functions: set[Syntax]) -> bool:
    """n(n - 1) is a product, unless n is plainly a function elsewhere in the step."""
    letter, body = head.base, group.body
    if (
        not isinstance(letter, s.Letter)
        or head.upper
        or head.primes
        or group.opener != "("
        or letter.text in _ALSO_VALUES
    ):
        return False
    if head.lower and (letter.text not in _FUNCTIONS or letter.text in written_letters(head.lower)):
        return False  # a name of its own, such as the density of F at f
    return letter in s.listed(body) or (letter in functions and isinstance(body, s.Terms) and letter in body.items)


def _is_raised(group: s.Group, side: Syntax) -> bool:
    """In B (B)^{-1} the bracket only bears the power."""
    return any(isinstance(node, s.Script) and node.base is group for node in s.descend(side))


def _is_in_subscript(group: s.Group, side: Syntax) -> bool:
    """The i(i) of a fit that leaves one case out is two indices."""
    scripts = (node.lower for node in s.descend(side) if isinstance(node, s.Script) and node.lower)
    return any(node is group for node in s.descend(*scripts))


def _ends_a_name(head: s.Script, side: Syntax) -> bool:
    """As the b of Bb(x | a, b) does."""
    first, *rest = s.factors(side)
    return len(rest) == 2 and isinstance(first, s.Letter) and rest[0] == head.base


def doubled_terms(result: Syntax) -> Iterator[Reason]:
    """A long term twice in a row, in a result that is not worked any further."""
    for (sign, term), (next_sign, following) in pairwise(s.signed_terms(result)):
        if (sign, term) == (next_sign, following) and size_of(term) >= _SMALLEST_DOUBLED and _has_letters(term):
            yield Suspects.SAME_THING_TWICE(place=s.spell(result), twice=s.spell(term))


def _term_twice(node: Syntax, is_whole: bool) -> Syntax | None:
    """(a - a)^2 is left alone: it is how a value is put in."""
    match node:
        case s.Script(s.Group(body=s.Terms((s.Script(lower=lower) as member, other), ("", "-")))):
            return member if lower and member == other else None
        case s.Command(r"\frac", (_, s.Terms((one, other), ("", "-")))):
            return one if one == other and s.stems(one) else None
        case s.Run():
            return _unpaired(node)
        case s.Terms((s.Letter() as letter, other), ("", "+")):
            return letter if is_whole and letter == other else None
    return None
