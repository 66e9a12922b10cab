"""Making a counterexample small enough to check by hand."""

from dataclasses import dataclass
from fractions import Fraction

from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.numbers.scalars import Exact, length, magnitude, simplest
from melon_proofs.numeric.sampling import draws
from melon_proofs.numeric.sampling.points import Cell, Point
from melon_proofs.numeric.sampling.repair import Repairer
from melon_proofs.numeric.search.trials import Outcome, Result, Trial

WORK = 25_000
FRESH_STARTS = 12
_HALF = Fraction(1, 2)
_SIMPLEST: tuple[Exact, ...] = (1, 0, 2, -1, 3, _HALF, -2, 4, 5, -3, -_HALF, Fraction(1, 3), Fraction(1, 4), 10)


@dataclass(frozen=True)
class Failure:
    point: Point
    result: Result
    used: dict[Cell, Exact]  # by the sides
    constrained: dict[Cell, Exact]  # by the conditions

    def effort(self) -> int:
        """How hard it is to check by hand."""
        sizes = self.point.space.survey.sizes
        cells = self.constrained | self.used
        return sum(
            6 + _awkwardness(cell, value) + (8 * abs(int(value)) if cell.name in sizes else 0)
            for cell, value in cells.items()
        )


def _awkwardness(cell: Cell, value: Exact) -> int:
    if value == 0:  # a 0 makes a term vanish, which helps in a matrix or a family and can look like a trick elsewhere
        return 0 if cell.indices or cell.row != cell.column else 2
    top, bottom = abs(value.numerator), value.denominator
    return min(top, 4 * top.bit_length()) + 2 * min(bottom - 1, 4 * bottom.bit_length()) + 2 * (value < 0)


def _simpler(cell: Cell, value: Exact) -> list[Exact]:
    if (digits := magnitude(value) * 3 // 10) > 12:  # halving it would give a long row of digits
        return [(-1 if value < 0 else 1) * 10**power for power in (0, 1, 3, 6, digits // 2, digits * 9 // 10)]
    leading = float(f"{float(value):.0e}") if length(value) < 1000 else 0
    nearby = (
        round(value),
        Fraction(value).limit_denominator(10),
        Fraction(str(leading)),
        -value,
        value // 2,
        value - 1,
    )
    options = dict.fromkeys(simplest(option) for option in (*_SIMPLEST, *nearby))
    better = [option for option in options if _awkwardness(cell, option) < _awkwardness(cell, value)]
    return sorted(better, key=lambda option: _awkwardness(cell, option))


def shrunk(failure: Failure, trial: Trial, repairer: Repairer, sampler: draws.Sampler) -> Failure:
    budget, survey, best = Budget(WORK), sampler.survey, failure

    def improves(point: Point, pinned: Cell | None = None) -> bool:
        nonlocal best
        budget.spend(20 + len(point.cells))
        try:
            if not repairer.meet(point, budget, pinned):
                return False
        except Unsure:
            return False
        constrained, point.read = point.read, {}
        result = trial.at(point, budget)
        candidate = Failure(point, result, point.read, constrained)
        if result.outcome is not Outcome.FAILS or candidate.effort() >= best.effort():
            return False
        best = Failure(point, result, dict(point.read), constrained)
        return True

    def simplify(cell: Cell) -> bool:
        cells = best.constrained | best.used
        if cell not in cells:
            return False
        options = range(int(cells[cell]))[:12] if cell.name in survey.sizes else _simpler(cell, cells[cell])
        return any(
            improves(Point(best.point.space, sampler.small_case(1), cells | {cell: value}), cell)
            for value in options
            if draws.allows(survey.domain(cell.name), value)
        )

    try:
        for cell in [cell for cell in failure.constrained | failure.used if cell.name in survey.sizes]:
            simplify(cell)
        for start in range(FRESH_STARTS if len(best.used) > 2 and not survey.analytic else 0):
            improves(Point(best.point.space, sampler.small_case(1 + start % 2)))
        while any([simplify(cell) for cell in best.constrained | best.used]):  # noqa: C419  # a whole pass each time
            pass
    except OutOfWork:
        pass
    return best
