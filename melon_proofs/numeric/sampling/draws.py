"""Drawing the values of unknowns: at many scales, round the formula's constants, and at every small whole number."""

import math
from collections.abc import Callable
from fractions import Fraction
from random import Random

from melon_proofs.formula.problem import Domain
from melon_proofs.numeric.failures import Unsure
from melon_proofs.numeric.numbers.scalars import Exact, simplest
from melon_proofs.numeric.sampling.points import Cell
from melon_proofs.numeric.sampling.survey import Survey
from melon_proofs.reasons.evaluation import Evaluation

SWEEP = 11  # the first cases take each whole unknown through this many values
WIDEST = 3  # a side of a matrix lies at most this far above its least value
Style = Callable[[Random, Survey], Exact]


def _pick(random: Random, items: tuple[Exact, ...]) -> Exact:
    return items[int(random.random() * len(items))]


def _from(*items: Exact) -> Style:
    values = tuple(map(simplest, items))
    return lambda random, survey: _pick(random, values)


ties = _from(0, 1, 1, -1, 2)
integers = _from(*range(-9, 0), *range(1, 10))
negatives = _from(*range(-5, 0), Fraction(-1, 2), Fraction(-1, 3))
counts = _from(*range(1, 10))
fractions = _from(*(Fraction(top, bottom) for top in range(-12, 13) for bottom in (2, 3, 4, 5) if top % bottom))
shares = _from(*(Fraction(top, bottom) for bottom in (2, 3, 4, 5, 7, 10) for top in range(1, bottom)))
near_zero = _from(*(Fraction(top, 10) for top in range(-9, 10)))
scales = _from(*(digit * Fraction(10) ** power for digit in (-7, -2, 1, 3, 5) for power in (-3, -2, -1, 0, 1, 1, 2, 3)))
extremes = _from(*(digit * Fraction(10) ** power for digit in (-3, 1, 2) for power in (-9, -6, -4, 4, 6, 9)))
simple = _from(1, 1, 2, 0, -1, 3, Fraction(1, 2))
_NUDGES = (0, 0, 0, 1, -1, Fraction(1, 2), Fraction(-1, 2), Fraction(1, 100), Fraction(-1, 100))


def probes(random: Random, survey: Survey) -> Exact:
    """At and beside a constant of the formula, or something simple that it makes with another."""
    first, second = (_pick(random, survey.constants or (Fraction(1),)) for _ in range(2))
    made = (first, first, first, -first, 2 * first, first * second, Fraction(first) / second, first + second)
    return simplest(_pick(random, made) + _pick(random, _NUDGES))


def mixed(random: Random, survey: Survey) -> Exact:
    return random.choice((ties, integers, fractions, shares, near_zero, scales, probes))(random, survey)


def alike(random: Random, survey: Survey) -> Exact:
    """Drawn once for a whole case: that is where many inequalities become equalities."""
    return _pick(random, (1, 2, Fraction(1, 2), Fraction(1, 3)))


_STYLES = (integers, counts, shares, ties, fractions, probes, negatives, scales, alike, mixed, ties, probes, extremes)
_MILD_STYLES = (counts, shares, fractions, integers, shares, ties, probes)  # for what must be estimated numerically


def whole_ends(domain: Domain) -> tuple[int | None, int | None]:
    low, high = domain.low, domain.high
    return (
        None if low is None else math.floor(low) + 1 if domain.low_open else math.ceil(low),
        None if high is None else math.ceil(high) - 1 if domain.high_open else math.floor(high),
    )


def finite_values(domain: Domain, at_most: int) -> list[Exact] | None:
    if domain.values is not None:
        return [simplest(value) for value in domain.values if value in domain]
    low, high = whole_ends(domain)
    if domain.whole and low is not None and high is not None and high - low < at_most:
        return list(range(low, high + 1))
    return None


def allows(domain: Domain, value: Exact) -> bool:
    return value in domain  # type: ignore[operator]  # an int does all that is asked of a Fraction


def _moved_inside(value: Exact, domain: Domain, random: Random) -> Exact:
    low, high, size = domain.low, domain.high, max(value, -value)
    if low is not None and high is not None:
        share = size if size < 1 else Fraction(size, size + _pick(random, (1, 2, 5, 9)))
        tries = (low + (high - low) * share, high, (low + high) / 2)
    elif low is not None:
        tries = (low + size, low + 1, low + 2)
    else:
        assert high is not None
        tries = (high - size, high - 1, high - 2)
    for candidate in tries:
        if candidate in domain:
            return simplest(candidate)
    raise Unsure(Evaluation.EMPTY_DOMAIN())


class Sampler:
    def __init__(self, survey: Survey, seed: int) -> None:
        self.survey, self.random = survey, Random(seed)
        self.reach = SWEEP - 1  # how far above its least value a size may be drawn. It falls if the work is too much
        whole = [name for name in survey.unknowns if survey.domain(name).whole]
        self._places = {name: place for place, name in enumerate(whole)}
        self._ends = {name: whole_ends(survey.domain(name)) for name in whole}
        self._values = {
            name: tuple(finite_values(domain, 0) or ())
            for name, domain in survey.domains.items()
            if domain.values is not None
        }

    def case(self, number: int, style_of: int) -> Callable[[Cell], Exact]:
        """The draws of a case, with the real numbers in the style of case `style_of`."""
        styles = _MILD_STYLES if self.survey.analytic else _STYLES
        style = styles[style_of % len(styles)]
        if style is alike:
            style = _from(alike(self.random, self.survey))
        return lambda cell: self.value(cell, style, lambda reach: self._offset(cell, number, reach))

    def narrow_case(self, style_of: int) -> Callable[[Cell], Exact]:
        """Values of every style, at the least sizes that are not 1."""
        style = _STYLES[style_of % len(_STYLES)]

        def draw(cell: Cell) -> Exact:
            return self.value(cell, style, lambda _: 1 if cell.name in self.survey.sizes else self.random.randint(0, 4))

        return draw

    def coinciding_case(self, style_of: int) -> Callable[[Cell], Exact]:
        """Like unknowns are equal, member by member: that is where a divergence or a distance is 0."""
        narrow = self.narrow_case(style_of)
        shared: dict[tuple[object, ...], Exact] = {}

        def draw(cell: Cell) -> Exact:
            domain, own = self.survey.domain(cell.name), narrow(cell)
            value = own if domain.whole else shared.setdefault(cell[1:], own)
            return value if allows(domain, value) else own

        return draw

    def edge_case(self, style_of: int) -> Callable[[Cell], Exact]:
        """About half of the cells lie on an end of their domain, if it has one."""
        narrow = self.narrow_case(style_of)

        def draw(cell: Cell) -> Exact:
            domain = self.survey.domain(cell.name)
            ends = [simplest(end) for end in (domain.low, domain.high) if end is not None and end in domain]
            on_edge = ends and cell.name not in self.survey.sizes and self.random.random() < 0.5
            return self.random.choice(ends) if on_edge else narrow(cell)

        return draw

    def small_case(self, reach: int) -> Callable[[Cell], Exact]:
        """Values that are easy to work with by hand."""
        return lambda cell: self.value(cell, simple, lambda most: self.random.randint(0, min(reach, most)))

    def _offset(self, cell: Cell, number: int, reach: int) -> int:
        """Different unknowns get different values, first in one order and then in the other."""
        turn, step = divmod(number, reach + 1)
        if turn > 1 or cell.indices or cell.row or cell.column:
            offset = self.random.randint(0, reach if number % 2 else min(reach, 2))
        else:
            offset = (step + 1 + self._places[cell.name] * (1 - 2 * turn)) % (reach + 1)
        crowded = cell.name in self.survey.sizes and len(self.survey.sizes) > 1  # then one of them is nearly always 1
        return self.random.randint(1, min(2, reach)) if crowded and not offset and number % 2 == 0 else offset

    def is_cramped(self, cell: Cell, value: Exact) -> bool:
        """Whether it is a size below 2 that need not be."""
        is_size = cell.name in self.survey.sizes and not cell.indices
        return is_size and value < 2 and allows(self.survey.domain(cell.name), 2)

    def value(self, cell: Cell, style: Style, offset: Callable[[int], int]) -> Exact:
        domain, random = self.survey.domain(cell.name), self.random
        if domain.values is not None:
            if not self._values[cell.name]:
                raise Unsure(Evaluation.EMPTY_DOMAIN())
            return _pick(random, self._values[cell.name])
        if domain.whole:
            return self._whole(cell, style, offset)
        value = style(random, self.survey)
        if domain.low is None and domain.high is None:
            return value
        return value if allows(domain, value) else _moved_inside(value, domain, random)

    def _whole(self, cell: Cell, style: Style, offset: Callable[[int], int]) -> int:
        survey, (low, high) = self.survey, self._ends[cell.name]
        if low is not None and high is not None and low > high:
            raise Unsure(Evaluation.EMPTY_DOMAIN())
        if cell.name in survey.dimensions:
            step = offset(min(self.reach, WIDEST))
        else:
            step = offset(self.reach if cell.name in survey.sizes else SWEEP - 1)
        if low is None:
            return high - step if high is not None else step if cell.name in survey.sizes else self._signed(step, style)
        return low + (step if high is None else step % (high - low + 1))

    def _signed(self, step: int, style: Style) -> int:
        return -step if style in (fractions, negatives, extremes) and self.random.random() < 0.7 else step

    def far_case(self, number: int, style_of: int) -> Callable[[Cell], Exact]:
        """A case in which whole unknowns, but for the sides of matrices, may lie beyond the sweep."""
        near = self.case(number, style_of)

        def draw(cell: Cell) -> Exact:
            domain = self.survey.domain(cell.name)
            if domain.whole and cell.name not in self.survey.dimensions:
                is_size = cell.name in self.survey.sizes
                options = (self.random.randint(SWEEP, 40), probes(self.random, self.survey), 24 if is_size else 1000)
                value = math.floor(_pick(self.random, options))
                if allows(domain, value) and not (is_size and (value < 0 or self.reach < SWEEP - 1)):
                    return value
            return near(cell)

        return draw
