"""A statement about finitely many points is settled by trying them all."""

from melon_proofs import limits
from melon_proofs.numeric.exact.runs import Budget
from melon_proofs.numeric.failures import OutOfWork, Unsure
from melon_proofs.numeric.numbers.scalars import Exact
from melon_proofs.numeric.sampling import draws
from melon_proofs.numeric.sampling.points import Cell, Point
from melon_proofs.numeric.search.attempts import Attempts
from melon_proofs.numeric.search.trials import Outcome, Result

ENUMERATED_WORK = 60_000


def try_every_point(attempts: Attempts) -> bool:
    """Try every point, if there are few. The cells that are read turn like the wheels of an odometer."""
    survey = attempts.survey
    wheels = {name: draws.finite_values(survey.domain(name), 2000) for name in survey.unknowns}
    if wheels and (not all(wheels.values()) or survey.smooth or survey.analytic or survey.endless):
        return False
    floor = attempts.budget.left - ENUMERATED_WORK * attempts.effort if wheels else 0
    trail: list[list[int]] = []  # for each cell in the order of reading: its place, and how many it has

    def draw(cell: Cell) -> Exact:
        values, turn = wheels[cell.name] or [], len(point.cells)
        if turn == len(trail):
            trail.append([0, len(values)])
        return values[trail[turn][0]]

    def inside(point: Point, budget: Budget) -> bool:
        try:
            return all(constraint.decides(point, budget) for constraint in attempts.repairer.constraints)
        except Unsure as error:
            attempts.record(point, Result(Outcome.UNSURE, error.reason), {})
            return False

    while attempts.tally.failure is None:
        point = Point(attempts.space, draw)
        if attempts.budget.left <= floor:
            return False
        try:
            attempts.attempt(point, int(attempts.budget.left - floor), inside, limits.PRECISION_BITS)
        except OutOfWork:
            return False
        while trail and trail[-1][0] + 1 == trail[-1][1]:
            trail.pop()
        if not trail:
            break
        trail[-1][0] += 1
    return True
