"""Slips of the pen that change a formula's build, so that no variant of its tree foretells them.

Each is tried only where the formula looks as if it had happened, which keeps the candidates few.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import Name, applications, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import FOLDS, renamed
from melon_proofs.notes.sides import is_chance
from melon_proofs.reading.readings import Side, Step
from melon_proofs.reading.scope import bound_by, names_in

_NABLA = s.Sign(r"\nabla")
_MOST_PARTS = 120  # of a side
_Slip = Callable[[Syntax, Syntax], Iterator[Syntax]]  # from a part and the other side, to what the part may have been


def mended_slips(step: Step) -> Iterator[tuple[Step, Syntax, Syntax]]:
    """Each step that may have been meant, with the part as it is written and as it is mended."""
    yield from _lost_gradient(step)
    for own, other in ((step.right, step.left), (step.left, step.right)):
        nodes = list(s.descend(own.syntax))
        for old in nodes if len(nodes) <= _MOST_PARTS else ():
            for new in (new for slip in _SLIPS for new in slip(old, other.syntax)):
                syntax = _with(own.syntax, old, new)
                side = Side(s.spell(syntax), syntax)
                yield replace(step, right=side) if own is step.right else replace(step, left=side), old, new


def _with(side: Syntax, old: Syntax, new: Syntax) -> Syntax:
    def put(node: Syntax) -> Syntax:
        return new if node == old else node

    return s.rewrite(side, put)


def _lost_sign(node: Syntax, _: Syntax) -> Iterator[Syntax]:
    """After a bracket there follows a number, or the same function again."""
    if not isinstance(node, s.Run):
        return
    for at in range(2, len(node.items)):
        item = node.items[at]
        starts_a_term = isinstance(item, s.Digits) or (isinstance(item, s.Word) and item == node.items[at - 2])
        if starts_a_term and isinstance(node.items[at - 1], s.Group) and not node.signs[at]:
            halves = s.run_of(node.items[:at], node.signs[:at]), s.run_of(node.items[at:], node.signs[at:])
            yield from (s.Terms(halves, ("", sign)) for sign in "+-")


def _lost_gradient(step: Step) -> Iterator[tuple[Step, Syntax, Syntax]]:
    """The left side takes the gradient of a function that the right has with none. A bare one is by its argument."""
    left, old = step.left.syntax, step.right.syntax
    runs = (node.items for node in s.descend(left) if isinstance(node, s.Run) and _NABLA not in s.descend(old))
    for nabla, function, argument in (items for items in runs if len(items) == 3):
        if s.base_of(nabla) == _NABLA and function in s.factors(old)[1:]:
            by = s.Script(_NABLA, s.scripted(nabla).lower or s.unbracketed(argument))
            ours, theirs = (Side(s.spell(x), x) for x in (_with(left, nabla, by), s.run_of([by, *s.factors(old)])))
            yield replace(step, left=ours, right=theirs), old, s.run_of([nabla, *s.factors(old)])


def _doubled_function(node: Syntax, _: Syntax) -> Iterator[Syntax]:
    if isinstance(node, s.Run):
        for at in range(1, len(node.items)):
            if isinstance(node.items[at], s.Word) and node.items[at] == node.items[at - 1]:
                yield s.run_of(node.items[:at] + node.items[at + 1 :], node.signs[:at] + node.signs[at + 1 :])


def _raised_subscript(node: Syntax, other: Syntax) -> Iterator[Syntax]:
    """x^i, where the other side has x_i."""
    if isinstance(node, s.Script) and isinstance(node.upper, s.Letter) and node.lower is None:
        lowered = s.Script(node.base, node.upper)
        if name_of(lowered) in set(names_in(other)) and node not in s.descend(other):
            yield lowered


def _turned_condition(node: Syntax, other: Syntax) -> Iterator[Syntax]:
    """P(A | B) for P(B | A), where it is a whole side and the other is a quotient."""
    is_quotient = getattr(other, "name", "") == r"\frac" or "/" in getattr(other, "signs", ())
    for head, group in applications(node) if is_quotient and len(s.factors(node)) == 2 else ():
        is_probability = isinstance(head.base, s.Letter | s.Word) and is_chance(Name(head.base))
        if is_probability and isinstance(group.body, s.Listing) and group.body.signs == ("", r"\mid"):
            yield _with(node, group.body, replace(group.body, items=group.body.items[::-1]))


def _folded(term: Syntax) -> Iterator[tuple[int, s.Script, Syntax]]:
    """The sums and products among its factors that have one index, with their places and that index."""
    for at, item in enumerate(s.factors(term)):
        if isinstance(item, s.Script) and item.base in FOLDS and len(indices := bound_by(item)) == 1:
            yield at, item, indices[0]


def _lost_subscript(node: Syntax, other: Syntax) -> Iterator[Syntax]:
    """y under a sum over i, where the other side has y_i and no y."""
    for at, _, index in _folded(node) if isinstance(node, s.Run) else ():
        theirs = set(names_in(other))
        for name in dict.fromkeys(names_in(*s.factors(node)[at + 1 :])):
            member = replace(name, lower=index)
            if not name.is_scripted and member in theirs and name not in theirs:
                yield _with_subscript(node, name.stem, index)


def _with_subscript(term: Syntax, letter: Syntax, index: Syntax) -> Syntax:
    def put(node: Syntax) -> Syntax:
        if isinstance(node, s.Script) and node.base == s.Script(letter, index):  # it had scripts of its own
            return replace(node, base=letter, lower=node.lower or index)
        return s.Script(letter, index) if node == letter else node

    return s.rewrite(term, put)


def _split_off_term(node: Syntax, _: Syntax) -> Iterator[Syntax]:
    """The last term is taken out of a sum, which then ends at n - 1, and it keeps the sum's index."""
    if not isinstance(node, s.Terms) or any(_folded(last := node.items[-1])):
        return
    for fold, index in (found[1:] for term in node.items[:-1] for found in _folded(term)):
        match fold.upper:
            case s.Terms((end, s.Digits("1")), ("", "-")) if index in s.descend(last):
                yield replace(node, items=(*node.items[:-1], s.rewrite(last, partial(renamed, old=index, new=end))))


def _lost_brackets(node: Syntax, other: Syntax) -> Iterator[Syntax]:
    """c a + b, where the other side is a product that starts with c, and b has no letter of c."""
    if not isinstance(node, s.Terms) or len(node.items) < 2 or not isinstance(first := node.items[0], s.Run):
        return
    sign, product = s.signed_terms(other)[0]
    factor, *rest = first.items
    is_shared = len(s.signed_terms(other)) == 1 and (sign, s.factors(product)[0]) == (node.signs[0] or "+", factor)
    is_call = isinstance(factor, s.Letter) and isinstance(s.base_of(rest[0]), s.Group)
    is_coefficient = isinstance(factor, s.Command | s.Digits | s.Letter) and factor != product and not is_call
    if is_shared and is_coefficient and not s.stems(factor) & s.stems(*node.items[1:]):
        inside = s.Terms((s.run_of(rest, first.signs[1:]), *node.items[1:]), ("", *node.signs[1:]))
        whole = s.run_of([factor, s.Group("(", ")", inside)])
        yield s.Terms((whole,), ("-",)) if sign == "-" else whole


_SLIPS: tuple[_Slip, ...] = (
    _lost_sign,
    _doubled_function,
    _raised_subscript,
    _turned_condition,
    _lost_subscript,
    _split_off_term,
    _lost_brackets,
)
