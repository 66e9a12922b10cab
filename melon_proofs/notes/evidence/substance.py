"""Whether a mended step says something. Some edit makes nearly any short condition true, by emptying it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from melon_proofs.latex import syntax as s
from melon_proofs.latex.edits import Kind
from melon_proofs.latex.names import TRANSPOSE_MARKS, applications, constant, name_of
from melon_proofs.latex.syntax import Syntax
from melon_proofs.notes.evidence.indices import written_letters
from melon_proofs.notes.sides import are_two_outcomes, unknowns_in
from melon_proofs.reading.readings import Step
from melon_proofs.reading.scope import bound_by, free_letters, is_binder

_ZERO, _ONE = s.Digits("0"), s.Digits("1")
_DERIVATIVES = (s.Sign(r"\partial"), s.Sign(r"\nabla"), s.Letter("d"))
_PLACES_OF_OPTIMA = (s.Word("argmax"), s.Word("argmin"))
_FUNCTIONS = ("f", "g", "h", "p", "P")
_MINUS_ONE = s.Terms((_ONE,), ("-",))
_UNDONE_BY_THEMSELVES = (_MINUS_ONE, *TRANSPOSE_MARKS)
_FEWEST_LEAVES = 4  # in both sides together
_FEWEST_TO_REORDER = 8
_FEWEST_TO_LOSE_A_LETTER = 16


@dataclass(frozen=True)
class _Mending:
    before: tuple[Syntax, Syntax]
    after: tuple[Syntax, Syntax]
    relation: str
    kind: Kind
    is_row: bool

    @cached_property
    def size(self) -> int:
        """Its letters, numbers, fractions and roots, leaving out any that the edit brought."""
        nodes = (list(s.descend(*sides)) for sides in (self.before, self.after))
        return min(sum(not s.parts(node) or isinstance(node, s.Command) for node in own) for own in nodes)

    def has(self, signs: tuple[Syntax, ...]) -> bool:
        return any(node in signs for node in s.descend(*self.after))


def says_something(step: Step, mended: Step, kind: Kind, is_row: bool = False) -> bool:
    """A row that follows from others may be shorter than an identity."""
    before, after = ((own.left.syntax, own.right.syntax) for own in (step, mended))
    mending = _Mending(before, after, step.relation, kind, is_row)
    emptying = (_is_too_small, _repeats_a_side, _evens_out_a_power, _wipes_a_part, _loses_a_letter, _is_cheaply_zero)
    rereading = (_mends_our_reading, _undoes_a_call, _multiplies_by_an_argument, _fixes_an_index, _merges_points)
    return not any(is_empty(mending) for is_empty in (*emptying, *rereading))


def _merges_points(mending: _Mending) -> bool:
    """f(-1) = f(1) and f(a - x) = f(a + x) are about f, and a column of unknowns has no entry twice."""
    calls = [s.factors(side) for side in mending.before]
    is_event = any(isinstance(node, s.Related) for node in s.descend(*mending.before))
    is_named = getattr(s.base_of(calls[0][0]), "text", "") in _FUNCTIONS and not (is_event and mending.is_row)
    is_mirrored = is_named and mending.kind == "sign" and mending.size <= _FEWEST_TO_REORDER
    are_calls = all(len(call) == 2 and isinstance(call[1], s.Group) for call in calls)
    are_values = are_calls and (is_mirrored or not s.stems(calls[0][1], calls[1][1]))
    is_one_function = are_values and calls[0][0] == calls[1][0] and isinstance(s.base_of(calls[0][0]), s.Letter)
    before, after = (len(set(unknowns_in(s.factors(sides[0])[-1]))) for sides in (mending.before, mending.after))
    return is_one_function or are_two_outcomes(*mending.before) or 0 < after < before


def _fixes_an_index(mending: _Mending) -> bool:
    """x_i becomes x_1 or x_n inside a sum up to n, so that the factor comes out of it, or an index becomes pi."""

    def last_members(sides: tuple[Syntax, Syntax]) -> int:
        scripts = [node for node in s.descend(*sides) if isinstance(node, s.Script)]
        limits = {script.upper for script in scripts if is_binder(script) and script.upper}
        return sum(script.lower in limits for script in scripts)

    def constants(sides: tuple[Syntax, Syntax]) -> int:
        return sum(
            node == s.Letter(r"\pi") for x in s.descend(*sides) for node in s.descend(s.scripted(x).lower or _ZERO)
        )

    def first_members(sides: tuple[Syntax, Syntax]) -> int:
        runs = (node.items for node in s.descend(*sides) if isinstance(node, s.Run))
        bodies = (items[at + 1 :] for items in runs for at, item in enumerate(items) if is_binder(item))
        return sum(s.scripted(node).lower == _ONE for body in bodies for node in s.descend(*body))

    counts = (last_members, first_members, constants)
    is_fixed = any(count(mending.after) > count(mending.before) for count in counts)
    return mending.kind in ("index", "letter") and is_fixed


def _undoes_a_call(mending: _Mending) -> bool:
    """f(x) becomes f, or (x) f, which only changes how it is read."""
    before, after = ([head.base for head, _ in applications(*sides)] for sides in (mending.before, mending.after))
    stays = set(s.descend(*mending.after))
    texts = ((head, getattr(head, "text", "")) for head in before)
    functions = (head for head, text in texts if isinstance(head, s.Word) or text in _FUNCTIONS or text.isupper())
    return any(head in stays and head not in after for head in functions)


def _multiplies_by_an_argument(mending: _Mending) -> bool:
    """U becomes x U beside U(x), and y(0) becomes y(1) beside y. The bracket was read as a factor."""
    nodes = list(s.descend(*mending.before))
    calls = list(applications(*mending.before))
    is_scaled = mending.kind == "factor"
    heads = [x.base for x, group in calls if (name_of(group.body) if is_scaled else isinstance(group.body, s.Digits))]
    applied = [head.base for head, _ in calls]
    is_also_bare = any(isinstance(head, s.Letter) and nodes.count(head) > applied.count(head) for head in heads)
    after = list(s.descend(*mending.after))
    is_made_bare = any(getattr(x, "text", "") in _FUNCTIONS and after.count(x) > nodes.count(x) for x in applied)
    return (mending.kind in ("factor", "constant") and is_also_bare) or (is_scaled and is_made_bare)


def _is_too_small(mending: _Mending) -> bool:
    """x = 2 where x was 1, and x^2 + y > 0."""
    numbers = [constant(side) is not None for side in mending.before]
    is_bare = all(is_number or _is_letter(side) for is_number, side in zip(numbers, mending.before, strict=True))
    is_arithmetic = not any(map(free_letters, mending.after))
    is_rough = mending.relation != "=" and (any(numbers) or _has_letters_on_one_side(mending))
    return is_bare or is_rough or mending.size < _FEWEST_LEAVES - (is_arithmetic or mending.is_row)


def _is_letter(side: Syntax) -> bool:
    """With any scripts."""
    return bool(name_of(side)) or isinstance(s.base_of(side), s.Letter) and s.base_of(side) != s.Letter("e")


def _has_letters_on_one_side(mending: _Mending) -> bool:
    return len({bool(free_letters(side)) for side in mending.before}) == 2


def _repeats_a_side(mending: _Mending) -> bool:
    """A = A^T, ab = -ba, and b = x with a factor b."""
    left, right = mending.after
    is_reordered = mending.size < _FEWEST_TO_REORDER and _unordered(left) == _unordered(right)
    is_copied = mending.kind == "factor" and _holds_the_other(mending.after) and not _holds_the_other(mending.before)
    is_padded = mending.kind == "bound" and _unordered(left) == _unordered(right)  # the last factor is known to be 1
    seen = _plain_looks if mending.size < _FEWEST_TO_REORDER else looks
    return seen(left) == seen(right) or is_reordered or is_copied or is_padded


def _evens_out_a_power(mending: _Mending) -> bool:
    """A A v = A v and c v = c^2 v say what A and c are."""
    left, right = (
        {s.base_of(x) if mending.kind == "factor" else x for x in s.factors(side)} for side in mending.before
    )
    return mending.kind in ("factor", "exponent") and mending.size < _FEWEST_TO_REORDER and left == right


def _wipes_a_part(mending: _Mending) -> bool:
    """x - y = 0 with x for y."""
    return sum(map(wiped_parts, mending.after)) > sum(map(wiped_parts, mending.before))


def _loses_a_letter(mending: _Mending) -> bool:
    """x^T y = |x|^2 is about y."""
    is_short = mending.kind != "index" and mending.size < _FEWEST_TO_LOSE_A_LETTER
    return (mending.kind in ("factor", "term") or is_short) and bool(
        written_letters(*mending.before) - written_letters(*mending.after)
    )


def _is_cheaply_zero(mending: _Mending) -> bool:
    """A derivative by something else is 0 too, and so is a side times a factor that vanishes."""
    if _ONE in mending.after:  # the inverse of an indicator is 1 wherever it has a value
        return mending.kind == "exponent" and mending.has((_MINUS_ONE,)) and mending.size < _FEWEST_TO_REORDER
    if not any(isinstance(side, s.Digits) and side.text == "0" for side in mending.after):
        return False
    is_renamed = mending.kind in ("letter", "factor", "exponent") and mending.size < _FEWEST_TO_REORDER
    is_scaled = mending.kind in ("factor", "exponent", "operator") and not any(
        isinstance(side, s.Terms) for side in mending.after
    )
    return is_renamed or is_scaled or (mending.has(_DERIVATIVES) and mending.kind not in ("sign", "constant"))


def _mends_our_reading(mending: _Mending) -> bool:
    """A letter has lost its bold, I was read as a number or A' as a name, or an objective was rightly rescaled."""
    before, after, kind = mending.before, mending.after, mending.kind
    return (
        (kind != "relation" and list(map(looks, before)) == list(map(looks, after)))
        or (kind not in ("sign", "factor") and _identities(before) != _identities(after))
        or (kind == "factor" and 0 < len(_identities(before)) != len(_identities(after)))
        or (kind == "transpose" and _primes(after) < _primes(before))
        or (kind == "transpose" and any(s.is_comma_list(s.unbracketed(s.base_of(side))) for side in after))
        or (kind in ("factor", "constant", "exponent") and mending.has(_PLACES_OF_OPTIMA))
    )


def looks(side: Syntax) -> str:
    """Its spelling, without fonts, and with one sign for a transpose."""
    return re.sub(r"\\boldsymbol|\\vec|[{} ]", "", s.spell(side)).replace(r"\top", "T")


def _plain_looks(side: Syntax) -> str:
    """Without the brackets that hold no sum."""
    return re.sub(r"\(([^()+-]*)\)", r"\1", looks(side))


def _holds_the_other(sides: tuple[Syntax, Syntax]) -> bool:
    return any(s.stems(side) and side in s.descend(other) for side, other in (sides, sides[::-1]))


def _primes(sides: tuple[Syntax, Syntax]) -> int:
    return sum(node.primes for node in s.descend(*sides) if isinstance(node, s.Script))


def _identities(sides: tuple[Syntax, Syntax]) -> list[Syntax]:
    scripts = map(s.scripted, s.descend(*sides))
    return [replace(script, lower=None) for script in scripts if getattr(script.base, "text", "") == "I"]


def _unordered(side: Syntax) -> list[tuple[str, list[str]]]:
    """Its terms and their factors, in no particular order."""
    return sorted(
        (sign, sorted(s.spell(factor) for factor in s.factors(term) if factor != s.Digits("1")))
        for sign, term in s.signed_terms(side)
    )


def _binds_nothing(operator: Syntax, body: tuple[Syntax, ...]) -> bool:
    is_extreme = is_binder(operator) and isinstance(s.base_of(operator), s.Word) and s.scripted(operator).lower
    variables = bound_by(s.scripted(operator)) if is_extreme else []
    is_marked = all(isinstance(x, s.Letter) and x not in s.descend(*body) for x in variables)  # only its hat is left
    return bool(is_extreme) and (is_marked or not written_letters(*variables) & written_letters(*body))


def wiped_parts(side: Syntax) -> int:
    """How often it has a = a, a ± a, a + 0, a/a, a/1, 0a, a^0, 1^a, [a, a], E[E[x|a]|a], or an idle operator."""
    found = 0
    for node in s.descend(side):
        match node:
            case s.Terms(items, _) if _ZERO in items:
                found += 1
            case s.Terms((one, other), signs):
                found += (one == other) * (1 + signs.count("-") % 2)
            case s.Command(r"\frac", (top, bottom)):
                found += top in (bottom, _ZERO)
            case s.Listing((inner, given), ("", r"\mid")):
                found += any(
                    getattr(x, "signs", ()) == node.signs and s.parts(x)[-1] == given for x in s.descend(inner)
                )
            case s.Related((one, other)) | s.Group("[", "]", s.Listing((one, other), ("", ","))):
                found += one == other
            case s.Run(items, signs):
                fractions = [x.arguments for x in items if isinstance(x, s.Command) and x.name == r"\frac"]
                divisors = [s.unbracketed(bottom) for _, bottom in fractions]
                tops = (top for top, _ in fractions if s.stems(top))
                calls = map(s.run_of, pairwise(items))
                found += sum(s.unbracketed(item) in divisors for item in (*items, *tops, *calls))
                found += sum(_binds_nothing(item, items[at + 1 :]) for at, item in enumerate(items[:-1]))
                found += any(constant(item) == 0 for item in items) or (
                    signs == ("", "/") and items[1] in (items[0], _ONE)
                )
            case s.Script(s.Group(body=s.Script(upper=inner)), upper=upper) if inner == upper in _UNDONE_BY_THEMSELVES:
                found += 1
            case s.Script(s.Digits("1", ""), None, upper):
                found += upper is not None
            case s.Script(s.Sign(r"\int"), lower, upper):
                found += upper is not None and lower == upper
            case s.Script(s.Sign(r"\sum" | r"\prod"), upper=upper):
                found += upper == _ONE
            case s.Script(s.Letter() | s.Group(), upper=upper):
                found += upper in (_ZERO, s.Terms((_ZERO,), ("-",)))
    return found
