"""Formulas that are known by their looks, wherever they stand and whether or not they are named."""

from collections.abc import Iterator
from itertools import pairwise

from melon_proofs.formula.tree import MIRRORED
from melon_proofs.latex import syntax as s
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.sides import has_chance
from melon_proofs.reading.scope import is_binder
from melon_proofs.reasons import Reason
from melon_proofs.reasons.formulas import Formulas
from melon_proofs.reasons.suspects import Suspects

_ONE = s.Digits("1")
_LOGS = (s.Word("log"), s.Word("ln"))
_BELOW = ("<", r"\le")


def unlike_log_loss(side: Syntax) -> Iterator[Reason]:
    """y log p and (1 - y) log(1 - p) have the same sign, and the second has both complements."""
    for node in (node for node in s.descend(side) if isinstance(node, s.Terms)):
        for (sign, one), (next_sign, other) in pairwise(zip(node.signs, node.items, strict=True)):
            first, second = _weighted_log(one), _weighted_log(other)
            if not first or not second or _complemented(second[0]) != first[0]:
                continue
            if second[1] == first[1]:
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


def _complemented(node: Syntax) -> Syntax | None:
    """The p of 1 - p."""
    is_complement = isinstance(node, s.Terms) and node.signs == ("", "-") and node.items[0] == _ONE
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
