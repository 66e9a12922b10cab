"""Points that ordinary sampling does not reach. They are tried on a statement that has found no proof."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import chain, islice, product, zip_longest
from typing import TypeAlias

from melon_proofs.formula.problem import Kind
from melon_proofs.numeric.numbers.scalars import Exact, simplest
from melon_proofs.numeric.sampling.draws import Sampler, allows
from melon_proofs.numeric.sampling.points import Cell

Draw: TypeAlias = Callable[[Cell], Exact]
LARGE_SIZES = (8, 20, 64, 150)
SPARSE_CASES = 48
MOST_NAMED = 80
_FAR = tuple(Fraction(10) ** power for power in (12, -12, 40, -40, 300, -300))
_FAR_BESIDE_LIMITS = (Fraction(10**6), Fraction(1, 10**6))  # the variable of a limit must go much further


def extreme_cases(sampler: Sampler) -> Iterator[Draw]:
    """The kinds take turns, so that each has had some when the work runs out. Cheap cases come several to a turn."""
    cheap = _sparse(sampler), _of_rank_one(sampler), _two_point(sampler)
    kinds = *cheap * 8, _at_constants(sampler), _far_out(sampler), _large(sampler)
    return filter(None, chain.from_iterable(zip_longest(*kinds)))


def _with(sampler: Sampler, names: set[str], value: Exact, number: int) -> Draw:
    is_long = value > LARGE_SIZES[-1] and names <= sampler.survey.sizes  # then only the plainest terms can be afforded
    ordinary = (
        (lambda cell: sampler.value(cell, lambda *_: 0, lambda _: 0))
        if is_long
        else sampler.narrow_case(1 + number % 2)
    )

    def draw(cell: Cell) -> Exact:
        return value if cell.name in names and allows(sampler.survey.domain(cell.name), value) else ordinary(cell)

    return draw


def _at_constants(sampler: Sampler) -> Iterator[Draw]:
    """Each unknown at, beside and well beyond each number that the formula names, the largest first."""
    survey = sampler.survey
    constants = sorted(survey.constants, key=lambda constant: -max(abs(constant), 1 / abs(constant)))
    values = (value for c in constants for value in (c, c + 1, c - 1, -c, 2 * c, c * c + 1, 4 * c, 1 / c, -c - 1))
    pairs = product(dict.fromkeys(map(simplest, values)), survey.unknowns)
    allowed = ((value, name) for value, name in pairs if allows(survey.domain(name), value))
    for number, (value, name) in enumerate(islice(allowed, MOST_NAMED)):
        if name not in survey.dimensions or value <= LARGE_SIZES[1]:
            yield _with(sampler, {name}, value, number)


def _far_out(sampler: Sampler) -> Iterator[Draw]:
    survey = sampler.survey
    names = [] if survey.adds_up else [name for name in survey.unknowns if name not in survey.sizes]
    sizes = _FAR_BESIDE_LIMITS if survey.analytic else _FAR
    for number, (size, name, sign) in enumerate(product(sizes, names[:4], (1, -1))):
        if allows(survey.domain(name), sign * size):
            yield _with(sampler, {name}, simplest(sign * size), number)


def _sparse(sampler: Sampler) -> Iterator[Draw]:
    """Matrices that are mostly 0 are singular, nilpotent or of low rank, as random ones never are."""
    survey, random = sampler.survey, sampler.random

    def case(share: float, size: int) -> Draw:
        def entry(*_: object) -> Exact:
            return random.choice((1, 1, 1, -1, 2)) if random.random() < share else 0

        return lambda cell: sampler.value(cell, entry, lambda most: min(size, most))

    for number in range(SPARSE_CASES if survey.has_arrays else 0):
        yield case(share=(0.2, 0.35, 0.5)[number % 3], size=1 + number % 2)


def _of_rank_one(sampler: Sampler) -> Iterator[Draw]:
    """Symmetric matrices of rank 1, and definite ones that are next to them."""

    def case(ridge: Exact) -> Draw:
        vectors: dict[tuple[object, ...], int] = defaultdict(lambda: sampler.random.randint(-3, 3))

        def draw(cell: Cell) -> Exact:
            down, across = (vectors[cell.name, cell.indices, place] for place in (cell.row, cell.column))
            return sampler.value(cell, lambda *_: down * across + ridge * (cell.row == cell.column), partial(min, 1))

        return draw

    for number in range(SPARSE_CASES // 2 if sampler.survey.has_arrays else 0):
        yield case(Fraction(1, 100) if number % 4 else 0)


def _two_point(sampler: Sampler) -> Iterator[Draw]:
    """A rare large value among tiny ones is where bounds on a tail are tight. Its weight is near a named number."""
    survey = sampler.survey
    weights = {name for name in survey.unknowns if survey.kinds.get(name) is Kind.DENSITY}
    shares = [min(abs(c), 1 / abs(c)) for c in survey.constants if abs(c) != 1][:4] + [Fraction(1, 1000)]

    def case(share: Exact, small: Exact) -> Draw:
        def draw(cell: Cell) -> Exact:
            is_rare = set(cell.indices) == {1}
            value = (share if is_rare else 1 - share) if cell.name in weights else 1 if is_rare else small
            return sampler.value(cell, lambda *_: value, partial(min, 1)) if cell.indices else ordinary(cell)

        ordinary = sampler.narrow_case(2)
        return draw

    for share, factor in product(shares if weights else (), (Fraction(101, 100), Fraction(99, 100), Fraction(1, 2))):
        yield case(min(share * factor, Fraction(1)), Fraction(1, 10**6))


def _large(sampler: Sampler) -> Iterator[Draw]:
    """Many entries that are all alike, or all 0 but one: that is where norms, sums and entropies are extreme."""
    survey = sampler.survey

    def case(size: int, value: Callable[[Cell], Exact]) -> Draw:
        ordinary = sampler.small_case(1)

        def draw(cell: Cell) -> Exact:
            wanted = size if cell.name in survey.sizes else value(cell)
            return wanted if allows(survey.domain(cell.name), wanted) else ordinary(cell)

        return draw

    # A bound such as ||x||_1 <= c ||x||_2 first fails just past the size c^2.
    named = [int(c * c) + 1 for c in survey.constants if LARGE_SIZES[-1] <= c * c < 3000][:2]
    for size in (*LARGE_SIZES, *named) if survey.sizes and survey.has_arrays else ():
        yield case(size, lambda cell, size=size: Fraction(1, size))  # type: ignore[misc]
        yield case(size, lambda cell: 1)
        yield case(size, lambda cell: int(cell.row == cell.column and set(cell.indices) <= {1}))
