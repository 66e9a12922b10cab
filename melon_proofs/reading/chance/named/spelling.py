"""How a named law is written."""

from dataclasses import dataclass

from melon_proofs.formula.laws import LAWS, Law, VectorLaw
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import constant
from melon_proofs.latex.syntax import Syntax

_BY_SPELLING = {spelling: law for law in LAWS.values() for spelling in law.spellings}
_LONGEST_NAME = 6  # in loose letters, as in Bin(n, p)
_ONLY_AFTER_SIM = ("b", "p", "e", r"\gamma")  # elsewhere these are mostly other functions


@dataclass(frozen=True)
class Spelled:
    law: Law | VectorLaw
    arguments: tuple[Syntax, ...]
    point: Syntax | None = None  # the x of N(x | m, v)
    values: s.Group | None = None  # the set of U\{1, ..., 6\}
    length: int = 0  # how many factors it takes


def spelled_law(node: Syntax, after_sim: bool = False) -> Spelled | None:
    """The law that the whole node names."""
    found = law_at(s.factors(node), after_sim)
    return found if found and found.length == len(s.factors(node)) else None


def law_at(items: tuple[Syntax, ...], after_sim: bool = False) -> Spelled | None:
    """The law that the first of these factors name."""
    head = s.scripted(items[0])
    if not isinstance(head.base, s.Letter | s.Word) or head.base.accents:
        return None
    if head.base.text == r"\chi" and head.upper == s.Digits("2") and head.lower and len(items) == 1:
        return Spelled(_BY_SPELLING[r"\chi"], (head.lower,), length=1)
    place = next((at for at, x in enumerate(items[: _LONGEST_NAME + 1]) if isinstance(s.base_of(x), s.Group)), 0)
    letters = [head.base, *items[1:place]]
    text = "".join(letter.text if isinstance(letter, s.Letter | s.Word) else " " for letter in letters)
    law, group = _BY_SPELLING.get(text.lower()), s.base_of(items[place])
    if not place or law is None or not isinstance(group, s.Group) or not text.lstrip("\\")[0].isupper():
        is_noncentral = after_sim and head.lower is not None  # elsewhere the bracket holds the density's point
        return _chi_squared(head, group) if place == 1 and not is_noncentral else None
    if (text.lower() in _ONLY_AFTER_SIM or 1 < place < 3) and not after_sim:
        return None
    found = _with_arguments(law, group, place + 1)
    if found and text == "P" and not (constant(found.arguments[0]) or r"\lambda" in s.stems(group)):
        return None
    return found if head.upper is None else None


def _chi_squared(head: s.Script, group: Syntax) -> Spelled | None:
    if head.base != s.Letter(r"\chi") or head.upper != s.Digits("2") or not isinstance(group, s.Group):
        return None
    law = _BY_SPELLING[r"\chi"]
    return Spelled(law, (head.lower,), group.body, length=2) if head.lower else _with_arguments(law, group, 2)


def _with_arguments(law: Law | VectorLaw, group: s.Group, length: int) -> Spelled | None:
    items, signs = s.listed(group.body), s.separators(group.body)
    point = items[0] if signs[1:2] in ((r"\mid",), (";",)) else None
    arguments = tuple(map(_without_name, items[1:] if point else items))
    if law.name == "uniform":
        inner = arguments[0] if len(arguments) == 1 else group
        if isinstance(inner, s.Group) and inner.opener == r"\{":
            return Spelled(law, (), point, inner, length)
        arguments = s.listed(inner.body) if isinstance(inner, s.Group) and inner is not group else arguments
    count = len(law.parameters)
    if isinstance(law, VectorLaw) and law.shapes[-1] == "vector" and len(arguments) > count:
        entries = arguments[count - 1 :]
        arguments = (*arguments[: count - 1], s.Group("(", ")", s.Listing(entries, ("", *[";"] * (len(entries) - 1)))))
    return Spelled(law, arguments, point, None, length) if len(arguments) == count else None


def _without_name(argument: Syntax) -> Syntax:
    r"""The 0 of \mu = 0."""
    is_named = isinstance(argument, s.Related) and argument.signs[1:] == ("=",)
    return s.parts(argument)[1] if is_named and isinstance(s.base_of(s.parts(argument)[0]), s.Letter) else argument
