"""Rules about the range of one index. Each gives the sum of a monomial over that index, or None."""

from collections.abc import Callable

from melon_proofs.symbolic.normal import indicators, signs, substitution, sums, totality
from melon_proofs.symbolic.normal.context import Context
from melon_proofs.symbolic.normal.polynomials import Atom, Monomial, Poly, is_whole, of, ratio, term, total

LONGEST_WRITTEN_OUT = 12
MOST_PEELED = 3
Method = Callable[[Context, Atom, Monomial], Poly | None]


def at(context: Context, index: Atom, monomial: Monomial, value: Poly) -> Poly:
    return substitution.substitute(context, Poly({monomial: 1}), {index: value})


def between(context: Context, index: Atom, monomial: Monomial, low: Poly, high: Poly) -> Poly:
    """The sum over part of the index's range."""
    part = context.index(low, high)
    return sums.sum_over(context, [part], at(context, index, monomial, of(part)))


def at_delta(context: Context, index: Atom, monomial: Monomial) -> Poly | None:
    """A Kronecker delta picks out one term, if that term is known to be there."""
    for atom, _ in monomial:
        if (value := picked_by(context, atom, index)) is not None:
            context.cite("sum-of-indicator")
            return at(context, index, monomial, value)
    return None


def picked_by(context: Context, atom: Atom, index: Atom) -> Poly | None:
    line = atom.args[0].linear_in(index) if atom.kind == "zero" else None
    value = line[1] * ratio(-1, line[0].value) if line and line[0].value else None
    return value if value is not None and signs.is_within(context, value, index) else None


def written_out(context: Context, index: Atom, monomial: Monomial) -> Poly | None:
    if index.kind != "index":
        return None
    low, high = index.args
    length = (high - low + 1).value
    longest = LONGEST_WRITTEN_OUT if context.unroll or low.value is None else 1
    if length is None or not 0 <= length <= longest:
        return None
    return total(at(context, index, monomial, low + offset) for offset in range(int(length)))


def shifted(context: Context, index: Atom, monomial: Monomial) -> Poly | None:
    moved = reindexed(context, index, Poly({monomial: 1}))
    return sums.sum_over(context, moved[:1], moved[1]) if moved else None


def reindexed(context: Context, index: Atom, body: Poly) -> tuple[Atom, Poly] | None:
    """A new index and the body in it, shifted or reversed so that the earliest member read is that of the index."""
    arguments = (arg for atom in body.all_atoms() if atom.kind == "unknown" for arg in atom.args if arg.mentions(index))
    lines = [line for arg in arguments if (line := arg.linear_in(index))]
    forms = {(slope.value, start - start.offset) for slope, start in lines}
    if index.kind != "index" or len(forms) != 1:
        return None
    slope, start = min(lines, key=lambda line: line[1].offset)
    fixed = is_whole(start) and not any(atom.is_variable for atom in start.all_atoms())
    if slope.value not in (1, -1) or not fixed or (slope.value == 1 and not start):
        return None
    low, high = (slope * end + start for end in index.args[:: int(slope.value)])
    moved = context.index(low, high)
    return moved, substitution.substitute(context, body, {index: (of(moved) - start) * slope})


def peeled(context: Context, index: Atom, monomial: Monomial) -> Poly | None:
    """A sum to n + 1 is the sum to n and one more term."""
    if index.kind != "index":
        return None
    low, high = index.args
    if high.value is None and 0 < high.offset <= MOST_PEELED and signs.is_nonnegative(context, high - low):
        return between(context, index, monomial, low, high - 1) + at(context, index, monomial, high)
    return None


def narrowed(context: Context, index: Atom, monomial: Monomial) -> tuple[Poly, Poly, Monomial] | None:
    """The part of the range that an indicator such as [index > j] leaves, and the monomial without the indicator."""
    low, high = index.args
    for atom, _ in monomial:
        line = atom.args[0].linear_in(index) if atom.kind == "positive" else None
        if line and line[0].value in (1, -1) and is_whole(line[1]):
            cut = -line[1] if line[0].value == 1 else line[1] - 1
            if signs.is_nonnegative(context, cut - low + 1) and signs.is_nonnegative(context, high - cut):
                rest = tuple(factor for factor in monomial if factor[0] != atom)
                return (cut + 1, high, rest) if line[0].value == 1 else (low, cut, rest)
    return None


def rectangular(context: Context, indices: tuple[Atom, ...], monomial: Monomial) -> Poly | None:
    """The monomial with an inner sum over j <= i, or the like, made a sum over all of i's range with an indicator."""
    for atom, exponent in monomial:
        if atom.kind != "sum" or exponent < 1:
            continue
        for position, inner in enumerate(atom.bound):
            outer = next((index for index in indices if inner.mentions([index])), None)
            if outer is None or not inner.kind == outer.kind == "index":
                continue
            ends = [
                own if not own.mentions(*indices) else wide for own, wide in zip(inner.args, outer.args, strict=True)
            ]
            margins = (inner.args[0] - ends[0], ends[1] - inner.args[1], ends[1] - ends[0] + 1)
            if not all(signs.is_nonnegative(context, margin) for margin in margins):
                continue
            variables = [context.index(*ends) if k == position else context.like(v) for k, v in enumerate(atom.bound)]
            values = dict(zip(atom.bound, map(of, variables), strict=True))
            if body := totality.defined_at(context, atom.args[0], values, everything=True):
                wide = of(variables[position])
                outside = _exceeds(context, inner.args[0], wide) + _exceeds(context, wide, inner.args[1])
                return term([*monomial, (atom, -1)]) * sums.sum_over(context, variables, (1 - outside) * body)
    return None


def _exceeds(context: Context, first: Poly, second: Poly) -> Poly:
    """[first > second] for whole numbers, in terms of their difference without a constant where that is 1."""
    gap = first - second
    if not is_whole(gap):
        return indicators.positive(context, gap)
    return 1 - indicators.positive(context, 1 - gap) if gap.offset == 1 else indicators.positive(context, gap)
