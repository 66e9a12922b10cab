r"""The standard sets that a name is declared to lie in: \mathbb{R}^{m \times d}, \mathbb{N}^+, \{0,1\}^n, [0,1]^d."""

from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction

from melon_proofs.formula.problem import Domain
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant
from melon_proofs.latex.syntax import Syntax
from melon_proofs.reading import habits

_TIMES = (r"\times", "*")


FUNCTIONS = s.Word("functions")  # with a variable below it, those of that variable


class Noun(Enum):
    """What the words of a note call a letter, as the set in which it then lies. No size is given."""

    NUMBER = s.Word("numbers")
    VECTOR = s.Word("vectors")
    MATRIX = s.Word("matrices")
    LIKELY_MATRIX = s.Word("likely matrices")  # words nearby speak of some matrix
    COMPLEX = s.Letter("C", "bb")
    NO_NUMBER = s.Word("things")  # an operator, a permutation, an event


NOUNS: dict[Syntax, Noun] = {noun.value: noun for noun in Noun}


@dataclass(frozen=True)
class Space:
    domain: Domain
    shape: tuple[Syntax, ...] = ()
    holds_functions: bool = False  # as \{0,1\}^X does, where X is a set


def space_of(collection: Syntax) -> Space | None:
    script = s.scripted(collection)
    domain = _domain(script.base)
    if domain is None:
        return None
    shape: tuple[Syntax, ...] = ()
    for mark in filter(None, (script.lower, script.upper)):
        spelled = s.spell(mark)
        if spelled == "*" and script.base != s.Letter("N", "bb"):
            return None  # all but 0
        if spelled in (">0", "++", "*", "+"):
            domain = replace(domain, low=Fraction(0), low_open=True)
        elif spelled in (r"\ge0", "0"):
            domain = replace(domain, low=Fraction(0))
        elif mark is script.lower:
            return None
        elif domain.values and _looks_like_set(mark):
            return Space(domain, holds_functions=True)
        else:
            shape = _sizes(mark)
    return Space(domain, shape) if len(shape) <= 2 else None


def _sizes(mark: Syntax) -> tuple[Syntax, ...]:
    if not isinstance(mark, s.Run):
        return (mark,)
    cuts = [0, *(at for at, sign in enumerate(mark.signs) if sign in _TIMES), len(mark.items)]
    return tuple(s.run_of(mark.items[a:b], mark.signs[a:b]) for a, b in zip(cuts, cuts[1:], strict=False))


def _looks_like_set(node: Syntax) -> bool:
    first = node.items[0] if isinstance(node, s.Terms) else node
    return isinstance(first, s.Letter) and (first.font == "cal" or first.text in habits.SETS_AS_EXPONENTS)


def _domain(node: Syntax) -> Domain | None:
    match node:
        case s.Letter("R"):
            return Domain()
        case s.Letter("Z", "bb"):
            return Domain(whole=True)
        case s.Letter("N", "bb"):
            return Domain(whole=True, low=Fraction(0))
        case s.Group(r"\{", _, s.Terms((item,), (r"\pm",))) if (value := constant(item)) is not None:
            return Domain(whole=value.denominator == 1, values=(-value, value))
        case s.Group(opener, closer, body):
            values = [value for value in map(constant, s.listed(body)) if value is not None]
            if len(values) < len(s.listed(body)):
                return None
            if opener == r"\{":
                return Domain(whole=all(value.denominator == 1 for value in values), values=tuple(sorted(set(values))))
            return Domain(False, values[0], values[1], opener == "(", closer == ")") if len(values) == 2 else None
    return None
