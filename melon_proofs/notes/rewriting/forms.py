"""The written form of a formula: when two are the same, how far apart they are, and what an operator binds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.names import BRACKETS, INDEX_LETTERS, TRANSPOSE_MARKS, Name, applications
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.sides import is_derivative
from melon_proofs.reading.algebra.functions import standard_name
from melon_proofs.reading.scope import bound_by, free_letters, is_binder, names_in

INDICES = INDEX_LETTERS | {"l"}
_DIFFERENTIALS = (s.Letter("d"), s.Sign(r"\partial"))
_NO_QUANTITIES = frozenset([*INDICES, "I", "e", "d"])


@s.remembered
def plain(node: Syntax) -> Syntax:
    """With one sign for a product and for a transpose, and round brackets for square ones, but for an interval's."""

    def rule(part: Syntax) -> Syntax:
        match part:
            case s.Run(items, signs):
                later = zip(pairwise(items), signs[1:], strict=True)
                kept = ("" if sign == r"\cdot" and not _may_be_call(*pair) else sign for pair, sign in later)
                joints = ("", *kept)
                after = zip(pairwise(items), joints[1:], strict=True)
                rest = (_rounded(item) if not sign and is_applied(head, item) else item for (head, item), sign in after)
                return s.Run((items[0], *rest), joints)
            case s.Group(body=body) if s.separators(body) != ("", ","):
                return _rounded(part)
            case s.Script(upper=upper) if upper in TRANSPOSE_MARKS and not is_binder(part):
                return replace(part, upper=TRANSPOSE_MARKS[0])
        return part

    return s.rewrite(node, rule)


def _rounded(node: Syntax) -> Syntax:
    match node:
        case s.Group("[", "]", body):
            return bracketed(body)
        case s.Script(base):
            return replace(node, base=_rounded(base))
    return node


def _may_be_call(head: Syntax, after: Syntax) -> bool:
    """In w^T (x - y) the bracket is a factor."""
    is_transposed = s.scripted(head).upper in TRANSPOSE_MARKS
    return is_applied(head, after) and not (is_transposed and isinstance(bare(s.base_of(after)), s.Terms))


def bare(node: Syntax) -> Syntax:
    """Without the brackets round all of it, or a plus before it."""
    match node:
        case s.Group("(", ")", body) | s.Group("[", "]", body) if not isinstance(body, s.Listing | s.Related | s.Grid):
            return bare(body)
        case s.Terms((item,), ("" | "+",)):
            return bare(item)
    return node


def are_same(one: Syntax, other: Syntax) -> bool:
    return plain(bare(one)) == plain(bare(other))


def bracketed(node: Syntax) -> Syntax:
    return s.Group("(", ")", node)


def is_applied(head: Syntax, after: Syntax) -> bool:
    """Whether a name stands before a bracket, so that the two may be a call."""
    group = s.base_of(after)
    return isinstance(s.base_of(head), s.Letter | s.Word) and isinstance(group, s.Group) and group.opener in BRACKETS


@s.remembered
def leading_letters(node: Syntax) -> frozenset[str]:
    """Those that no index or argument could replace."""
    match node:
        case s.Letter() | s.Word():
            return frozenset([s.spell(node)])
        case s.Script(base):
            return leading_letters(base)
        case s.Run((head, bracket)) if is_applied(head, bracket):
            return leading_letters(head)
    return frozenset().union(*map(leading_letters, s.parts(node)))


def takes_operand(items: Sequence[Syntax], at: int) -> bool:
    """Whether this factor acts on those after it, and no bracket shows on how many."""
    item, base = items[at], s.base_of(items[at])
    if isinstance(base, s.Command):
        return is_derivative(base) and len(s.factors(base.arguments[0])) == 1
    is_closed = at + 1 < len(items) and is_applied(item, items[at + 1]) and not is_binder(item)
    is_word = is_binder(item) or standard_name(base) is not None or getattr(base, "font", "") == "bb"
    return (isinstance(base, s.Sign) and base.text != r"\infty") or (is_word and not is_closed)


def has_open_operator(node: Syntax) -> bool:
    """Whether a factor written after it might be taken in."""
    items = s.factors(node)
    return any(takes_operand(items, at) for at in range(len(items))) or "/" in getattr(node, "signs", ())


def bound_in(node: Syntax) -> frozenset[str]:
    """The letters that this product or fraction sums, integrates or differentiates over, somewhere in its reach."""
    found: set[str] = set()
    items = s.factors(node)
    for item in items:
        script = s.scripted(item)
        if is_binder(item) and script.base != s.Sign(r"\int"):
            found |= s.stems(*bound_by(script)) if script.lower else INDICES
        elif script.base in (s.Sign(r"\nabla"), s.Sign(r"\partial")) and script.lower:
            found |= s.stems(script.lower)
        elif script.base == s.Sign(r"\nabla"):
            found |= s.stems(node)
        elif script.primes and isinstance(script.base, s.Group):
            found |= _primed_variables(script.base)
        elif isinstance(item, s.Command) and is_derivative(item):
            found |= {
                s.spell(s.base_of(x)) for x in s.factors(item.arguments[-1]) if s.base_of(x) not in _DIFFERENTIALS
            }
    if any(isinstance(x, s.Sign) and x.text.endswith("int") for x in map(s.base_of, items)):
        found |= s.stems(*(after for item, after in pairwise(items) if item in _DIFFERENTIALS))
    return frozenset(found)


def _primed_variables(bracket: s.Group) -> set[str]:
    """The letters by which a prime after it may differentiate. None if it shows matrices, which a prime transposes."""
    functions = {head.base for head, group in applications(bracket) if not isinstance(group.body, s.Terms)}
    letters = [x for x in s.descend(bracket) if isinstance(x, s.Letter) and x not in functions]
    return set() if any(is_array(x) or Name(x).is_capital for x in letters) else s.stems(*letters)


def reaches_past_a_term(terms: s.Terms) -> bool:
    r"""Whether an operator may take in later terms, as in \sum_i a_i + b_i and \int f + g dx."""
    for at, item in enumerate(terms.items[:-1]):
        heads = [s.base_of(factor) for factor in s.factors(item)]
        if s.Sign(r"\int") in heads and s.Letter("d") not in heads:
            return True
        binders = (s.scripted(factor) for factor in s.factors(item) if is_binder(factor))
        letters = s.stems(*(x for binder in binders if binder.base != s.Sign(r"\int") for x in bound_by(binder)))
        if any(letters & free_letters(later) for later in terms.items[at + 1 :]):
            return True
    return False


@s.remembered
def quantities(node: Syntax) -> Counter[object]:
    """Its names and calls, each as often as it is written."""
    names = (name for name in names_in(node) if name.is_scripted or name.root not in _NO_QUANTITIES)
    found = Counter[object](name for name in names if not standard_name(name.stem))
    calls = (pair for pair in applications(node) if not isinstance(pair[1].body, s.Terms))
    found.update((head.base, head.lower, plain(group.body)) for head, group in calls if not standard_name(head.base))
    return found


def names(node: Syntax) -> set[Syntax]:
    """Its letters with their fonts and accents, and whether each has a subscript."""
    own = (name for name in names_in(node) if name.root not in _NO_QUANTITIES)
    return {s.Script(name.stem, s.NOTHING if name.slots else None) for name in own}


def distance(one: Syntax, other: Syntax) -> tuple[int, int]:
    """How many quantities only one of them has, and then how far their counts differ."""
    ours, theirs = quantities(one), quantities(other)
    return len(ours.keys() ^ theirs.keys()), ((ours - theirs) + (theirs - ours)).total()


def with_parts(node: Syntax, parts: Sequence[Syntax]) -> Syntax:
    """The node with these in the place of its own parts."""
    given = iter(parts)
    match node:
        case s.Script(_, lower, upper):
            return replace(node, base=next(given), lower=lower and next(given), upper=upper and next(given))
        case s.Group():
            return replace(node, body=parts[0])
        case s.Command():
            return replace(node, arguments=tuple(parts))
        case s.Grid(rows=rows):
            return replace(node, rows=tuple(tuple(next(given) for _ in row) for row in rows))
        case s.Run() | s.Terms() | s.Related() | s.Listing():
            return replace(node, items=tuple(parts))
    return node


@s.remembered
def outline(node: Syntax) -> Syntax:
    """All of it but its parts."""
    return with_parts(node, [s.NOTHING] * len(s.parts(node)))


def is_array(node: Syntax) -> bool:
    """Whether this part shows that there are vectors or matrices."""
    is_marked = isinstance(node, s.Script) and node.upper in TRANSPOSE_MARKS and not is_binder(node)
    is_measured = standard_name(node) in ("trace", "det", "rank") or getattr(node, "opener", "") == r"\|"
    return is_marked or is_measured or isinstance(node, s.Grid) or getattr(node, "font", "") in ("bold", "arrow")
