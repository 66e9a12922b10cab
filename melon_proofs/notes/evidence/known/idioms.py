"""Formulas that are known by their looks, wherever they stand and whether or not they are named."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from melon_proofs.formula.tree import MIRRORED
from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.sides import has_chance
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas
from melon_proofs.reasons.suspects import Suspects

_ONE = s.Digits("1")
_LOGS = (s.Word("log"), s.Word("ln"))
_LABELS = (s.Letter("y"), s.Letter("t"), s.Letter("x"))
_BELOW = ("<", r"\le")


def unlike_log_loss(side: Syntax) -> Iterator[Reason]:
    """y log p and (1 - y) log(1 - p) have the same sign, and the second has both complements."""
    for node in (node for node in s.descend(side) if isinstance(node, s.Terms)):
        for (sign, one), (next_sign, other) in pairwise(zip(node.signs, node.items, strict=True)):
            first, second = _weighted_log(one), _weighted_log(other)
            if not first:
                continue
            complements = [_complement_of(part) for part in first]
            log = next(item for item in s.factors(one) if s.base_of(item) in _LOGS)
            weights = [s.unbracketed(part) for part in s.factors(other)]
            has_plus = second and any(tuple(map(_complemented, second, signs)) == first for signs in ("+-", "-+"))
            is_unlogged = [_complemented(part) for part in weights] == list(first)
            if is_unlogged or has_plus:
                old, new = s.spell(other), s.spell(s.run_of([complements[0], log, complements[1]]))
            elif not second or _complemented(second[0]) != first[0]:
                continue
            elif second[1] == first[1]:
                old, new = s.spell(other), s.spell(s.run_of([*s.factors(other)[:2], _complement_of(first[1])]))
            elif _complemented(second[1]) == first[1] and (sign or "+") != next_sign:
                old, new = next_sign + s.spell(other), (sign or "+") + s.spell(other)
            else:
                continue
            yield Suspects.UNLIKE_KNOWN(formula=Formulas.BERNOULLI_LOG_LIKELIHOOD(), old=old, new=new)


def _weighted_log(term: Syntax) -> tuple[Syntax, Syntax] | None:
    """The y and the p of y log p. After a sum sign, it is unclear how far a minus reaches."""
    items = s.factors(term)
    at = next((at for at, item in enumerate(items) if s.base_of(item) in _LOGS), 0)
    if not 0 < at < len(items) - 1 or any(map(is_binder, items)):
        return None
    return s.unbracketed(s.run_of(items[:at])), s.unbracketed(s.run_of(items[at + 1 :]))


def unlike_bernoulli(side: Syntax) -> Iterator[Reason]:
    """After p^y comes (1 - p)^{1 - y}."""
    for run in (node for node in s.descend(side) if isinstance(node, s.Run)):
        for one, other in pairwise(map(s.scripted, run.items)):
            if not one.upper or not other.upper or s.base_of(one.upper) not in _LABELS or not name_of(one.upper):
                continue
            chance = replace(one, upper=None) if one.lower else s.unbracketed(one.base)
            base, label, power = s.unbracketed(other.base), one.upper, s.unbracketed(other.upper)
            is_plain = power == label and label != s.Letter("x") and label != s.Letter("t")  # these may be counts
            has_wrong_power = _complemented(base) == chance and (is_plain or _complemented(power, "+") == label)
            has_wrong_base = _complemented(base, "+") == chance and _complemented(power) == label
            if has_wrong_power or has_wrong_base:
                new = s.Script(_complement_of(chance), upper=s.unbracketed(_complement_of(label)))
                title = Formulas.DENSITY_OF(law=Formulas.BERNOULLI())
                yield Suspects.UNLIKE_KNOWN(formula=title, old=s.spell(other), new=s.spell(new))


def _complemented(node: Syntax, sign: str = "-") -> Syntax | None:
    """The p of 1 - p, or of 1 + p."""
    is_complement = isinstance(node, s.Terms) and node.signs == ("", sign) and node.items[0] == _ONE
    return s.unbracketed(s.parts(node)[1]) if is_complement else None


def _complement_of(node: Syntax) -> Syntax:
    return s.Group("(", ")", s.Terms((_ONE, node), ("", "-")))


def unlike_confidence(left: Syntax, relation: str, right: Syntax) -> Reason | None:
    """A deviation is small with a chance of at least 1 - d, and large with a chance of at most d."""
    match s.factors(left):
        case (_, s.Group(body=s.Related((s.Group("|"), _), ("", inner)))) if has_chance(left):
            is_likely = isinstance(right, s.Terms) and right.signs == ("", "-") and right.items[0] == _ONE
            if is_likely and inner in MIRRORED and relation in MIRRORED and (inner in _BELOW) == (relation in _BELOW):
                old = relation if relation in _BELOW else inner
                return Suspects.UNLIKE_KNOWN(formula=Formulas.CONFIDENCE_BOUND(), old=old, new=MIRRORED[old])
    return None


def bells_in(side: Syntax) -> Iterator[Syntax]:
    """Each 1 over a root of 2 pi that is followed by an exponential."""
    for run in (node for node in s.descend(side) if isinstance(node, s.Run)):
        for at, item in enumerate(run.items[:-1]):
            is_scale = isinstance(item, s.Command) and item.name == r"\frac" and item.arguments[0] == _ONE
            if not is_scale or r"\pi" not in s.stems(item) or r"\sqrt" not in _commands(item):
                continue
            power = run.items[at + 1 : at + 3]
            if s.base_of(power[0]) == s.Letter("e"):
                yield s.run_of([item, power[0]])
            elif power[0] == s.Word("exp") and isinstance(power[-1], s.Group):
                yield s.run_of([item, *power])


def _commands(node: Syntax) -> set[str]:
    return {part.name for part in s.descend(node) if isinstance(part, s.Command)}
