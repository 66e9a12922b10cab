"""Moving a point onto its conditions by Newton's method: in one exact step where they are affine, else in several."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from math import lcm
from random import Random
from typing import Any, TypeAlias

from mpmath import libmp

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact.operations import SIGNS
from melon_proofs.numeric.failures import Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.balls import Ball
from melon_proofs.numeric.numbers.duals import partials_of, value_of
from melon_proofs.numeric.numbers.matrices import Value
from melon_proofs.numeric.numbers.scalars import Exact, Scalar, divide, is_exact, length, magnitude, sign, simplest
from melon_proofs.numeric.sampling.constraints import Atom
from melon_proofs.numeric.sampling.moves import LONGEST, NO_LUCK, Task
from melon_proofs.numeric.sampling.points import ROUGHNESS, Cell

Row: TypeAlias = dict[Hashable, Exact]
MOST_STEPS = 18
MOST_EQUATIONS = 6  # for more than one step: the fractions in a step grow with the square of their number
GRID = 2 ** (30 - ROUGHNESS)


def solve(task: Task, names: frozenset[str]) -> None:
    """Take one Newton step in the named unknowns, which is exact if the conditions are affine in them.

    The step is the shortest when each cell's move is weighed against its room. So weights are scaled to sum to 1 and
    stay positive, a family has its mean taken off, and a matrix becomes its symmetric part.
    """
    misses = _linearised(task, names)
    if not all(is_exact(number) for miss in misses for number in (value_of(miss, 0), *partials_of(miss, 0).values())):
        raise Unsure(NO_LUCK)
    steps = _least_step(task, misses)
    task.put((cell, task.point.cells[cell] - step) for cell, step in steps.items())
    _refuse_trivial(task, list(steps))


def solve_all(task: Task, names: frozenset[str]) -> None:
    """Solve the later equalities too. Taken one at a time, a linear system may lead outside the domains on the way."""
    solve(replace(task, equalities=task.equalities + task.later), names)


def descend(task: Task, names: frozenset[str]) -> None:
    """Follow the slope of inequalities that are not affine until they hold, in steps rounded to short fractions."""
    for _ in range(MOST_STEPS // 2):
        steps = _least_step(task, _linearised(task, names, slack=Fraction(1, 100)))
        moved = {cell: _moved(task, cell, step, keep_sign=False) for cell, step in steps.items()}
        task.put((cell, Fraction(round(value * 1000), 1000)) for cell, value in moved.items())
        if task.goal.holds(task.point, task.run()):
            return


def _refuse_trivial(task: Task, moved: list[Cell]) -> None:
    """v = 0 solves A v = c v, and makes almost anything about v true."""
    survey, cells = task.point.space.survey, task.point.cells
    if sum(name not in survey.sizes for name in task.goal.names) > 1:
        for name in {cell.name for cell in moved}:
            values = [cells[cell] for cell in moved if cell.name == name]
            if len(values) > 1 and all(not value or magnitude(value) < ROUGHNESS // 2 for value in values):
                raise Unsure(NO_LUCK)


def approach(task: Task, names: frozenset[str]) -> None:
    """Solve equalities to many digits. The cells become rough: the point can support a statement, not refute it."""
    point = task.point
    point.rough = frozenset(cell for cell in point.rough if cell.name not in names)
    keep_sign = any(isinstance(node, t.Divide | t.Function) for node in walk(task.goal.condition))
    for _ in range(MOST_STEPS):
        misses = _linearised(task, names)
        if len(misses) > MOST_EQUATIONS:
            break
        steps = _least_step(task, misses)
        if all(not step or magnitude(step) < ROUGHNESS - 10 for step in steps.values()):
            _refuse_trivial(task, list(steps))
            point.rough |= frozenset(steps)
            return
        task.put((cell, _moved(task, cell, step, keep_sign)) for cell, step in steps.items())
    raise Unsure(NO_LUCK)


def _moved(task: Task, cell: Cell, step: Exact, keep_sign: bool) -> Exact:
    """A step may not leap out of the domain, or across a 0 that may be a pole: Newton's method would not come back."""
    domain, value = task.point.space.survey.domain(cell.name), task.point.cells[cell]
    target = value - step
    for edge in (domain.low, domain.high):
        if edge is not None and (target - edge) * (value - edge) <= 0:
            target = (value + 3 * edge) / 4
    if keep_sign and target * value < 0 and max(value, -value) > Fraction(1, 10**6):
        target = Fraction(value, 8)
    return Fraction(round(target * GRID), GRID)


def _linearised(task: Task, names: frozenset[str], slack: Exact = 1) -> list[Scalar]:
    """By how much each piece of the goal, and of the equalities that share its unknowns, misses, with derivatives."""
    point = task.point
    shared = [other for other in task.equalities if names & set(other.names)]
    atoms = task.atoms() + [atom for other in shared for atom in other.atoms(point, task.budget)]
    point.moving = names
    try:
        run = task.run()
        return [miss for atom in atoms for miss in _misses(atom, atom.gap(run), task.random, slack)]
    finally:
        point.moving = frozenset()


def _misses(atom: Atom, gap: Value, random: Random, slack: Exact) -> list[Scalar]:
    """How far each entry of a comparison is from a value at which it would hold."""
    assert isinstance(atom.node, t.Compare)
    relation = atom.node.relation
    if relation == "=":
        return matrices.entries(gap)
    if relation not in SIGNS:
        size = matrices.size_of(gap)[0]
        return matrices.entries(matrices.subtract(gap, _definite(random, size, strictly=relation == r"\succ")))
    wanted = SIGNS[relation]
    failing = [entry for entry in matrices.entries(gap) if sign(value_of(entry, 0)) not in wanted]
    sides = wanted + tuple(filter(None, wanted)) * 2
    return [entry - random.choice(sides) * slack * _slack(value_of(entry, 0), random) for entry in failing]


def _slack(miss: Scalar, random: Random) -> Exact:
    return random.choice((1, 2, Fraction(1, 2), Fraction(1, 10), abs(miss) if is_exact(miss) and miss else 1))


def _definite(random: Random, size: int, strictly: bool) -> Value:
    rank = random.randint(1, size)
    factor = matrices.from_rows([random.randint(-2, 2) for _ in range(rank)] for _ in range(size))
    ridge = random.choice((1, 1, 2, Fraction(1, 4), Fraction(1, 100))) if strictly else random.choice((0, 0, 1))
    gram = matrices.multiply(factor, matrices.transpose(factor))
    return matrices.add(gram, matrices.multiply(ridge, matrices.identity(size)))


def _room(task: Task, cell: Any) -> Exact:
    domain, value = task.point.space.survey.domain(cell.name), task.point.cells[cell]
    if cell == task.pinned:
        return 0
    if domain.low is not None:
        return simplest(value - domain.low)
    return 1 if domain.high is None else simplest(domain.high - value)


def _middle(number: Scalar) -> Exact:
    if type(number) is not Ball:
        if length(number) > 2 * LONGEST:
            raise Unsure(NO_LUCK)
        return simplest(number)
    if number.holds_zero():
        return 0
    if abs(number.magnitude()) > 200:
        raise Unsure(NO_LUCK)
    return Fraction(*libmp.to_rational(number.raw()))


def _least_step(task: Task, misses: list[Scalar]) -> dict[Cell, Exact]:
    """Solve slopes · step = misses by orthogonalising the rows, which keeps independent rows sparse."""
    slopes = [{cell: _middle(slope) for cell, slope in partials_of(miss, 0).items() if slope != 0} for miss in misses]
    rooms = {cell: _room(task, cell) for row in slopes for cell in row}
    step: dict[Any, Exact] = defaultdict(int)
    basis: list[tuple[Row, Row, Exact]] = []  # each row, the same weighed by the rooms, and its norm
    for row, miss in zip(slopes, misses, strict=True):
        rest = dict(row)
        task.budget.spend(len(basis) + 10 * len(row))
        for earlier, weighed, norm in basis:
            if not rest.keys().isdisjoint(earlier):
                task.budget.spend(8 * len(earlier) * (1 + length(norm) ** 2 // 2**19))
                overlap = divide(_dot(rest, weighed), norm)
                rest.update({cell: rest.get(cell, 0) - overlap * slope for cell, slope in earlier.items()})
        rest = {cell: slope for cell, slope in rest.items() if slope}
        weighed = {cell: slope if rooms[cell] == 1 else slope * rooms[cell] for cell, slope in rest.items()}
        if norm := _dot(rest, weighed):
            if length(norm) > 4 * LONGEST:
                raise Unsure(NO_LUCK)
            task.budget.spend(len(rest) * (4 + length(norm) ** 2 // 2**17))
            basis.append((rest, weighed, norm))
            remaining = _middle(value_of(miss, 0)) - sum(slope * step[cell] for cell, slope in row.items())
            amount = divide(remaining, norm)
            for cell, slope in weighed.items():
                step[cell] += amount * slope
    return step


def _dot(first: Row, second: Row) -> Exact:
    """The sum is reduced once, and not after each term."""
    top, bottom = 0, 1
    for cell in first.keys() & second.keys():
        (a, b), (c, d) = first[cell].as_integer_ratio(), second[cell].as_integer_ratio()
        common = lcm(bottom, b * d)
        top, bottom = top * (common // bottom) + a * c * (common // (b * d)), common
    return simplest(Fraction(top, bottom))
