"""Ways to change a point so that it may meet a condition. None has to succeed: every result is tested afterwards."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from random import Random

from melon_proofs.formula import tree as t
from melon_proofs.numeric.exact.runs import Budget, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers import matrices
from melon_proofs.numeric.numbers.scalars import Exact, Scalar, divide, is_exact, length, simplest
from melon_proofs.numeric.sampling import draws
from melon_proofs.numeric.sampling.constraints import Atom, Constraint
from melon_proofs.numeric.sampling.points import Cell, Point
from melon_proofs.reasons.evaluation import Evaluation

NO_LUCK = Evaluation.CONDITIONS_NOT_MET()
LONGEST = 800  # bits in the value of a cell


@dataclass(frozen=True)
class Task:
    """A point to change in place, so that `goal` holds."""

    point: Point
    goal: Constraint
    equalities: list[Constraint]  # those that hold already, and should go on holding
    later: list[Constraint]  # the equalities whose turn is still to come
    pinned: Cell | None
    random: Random
    budget: Budget

    def run(self) -> Run:
        self.budget.spend(4)
        return Run(self.point, self.budget)

    def put(self, values: Iterable[tuple[Cell, Scalar]]) -> None:
        for cell, value in values:
            domain = self.point.space.survey.domain(cell.name)
            if not is_exact(value) or length(value) > LONGEST or not draws.allows(domain, value):
                raise Unsure(NO_LUCK)
            self.point.cells[cell] = simplest(value)

    def cells_of(self, atoms: list[Atom]) -> list[Cell]:
        self.point.read.clear()
        run = self.run()
        for atom in atoms:
            atom.holds(run)
        return list(self.point.read)

    def atoms(self) -> list[Atom]:
        return self.goal.atoms(self.point, self.budget)


def assign(task: Task) -> None:
    """Give each unknown that is one side of an equality the value of the other side, all at once."""
    run = task.run()
    values: list[tuple[Cell, Scalar]] = []
    for atom in task.atoms():
        assert isinstance(atom.node, t.Compare)
        for place, side in enumerate((atom.node.left, atom.node.right)):
            while isinstance(side, t.Notation):
                side = side.meaning
            if isinstance(side, t.Variable | t.Call):
                read = task.cells_of([Atom(t.Compare(side, "=", side), atom.slots, atom.space)])
                cells = [cell for cell in read if cell.name == side.name]
                values += zip(cells, matrices.entries(atom.sides(run)[1 - place]), strict=False)
                break
    if not values:
        raise Unsure(NO_LUCK)
    task.put(values)


def scale(task: Task, name: str) -> None:
    """Multiply an unknown by the one number that could make an equality hold. That keeps signs and definiteness."""
    atoms = task.atoms()
    cells = {cell: task.point.cells[cell] for cell in task.cells_of(atoms) if cell.name == name}
    for atom in atoms[:1]:
        before = matrices.entries(atom.gap(task.run()))[0]
        task.point.cells.update({cell: 2 * value for cell, value in cells.items()})
        factor = 1 - divide(before, matrices.entries(atom.gap(task.run()))[0] - before)
        if factor == 0:
            raise Unsure(NO_LUCK)
        task.put((cell, factor * value) for cell, value in cells.items())


def exchange_sizes(task: Task) -> None:
    """X^T X is definite for nearly every tall X, and for no wide one."""
    sizes = _sizes(task)
    task.put(zip(sizes, [task.point.cells[cell] for cell in reversed(sizes)], strict=True))


def _sizes(task: Task) -> list[Cell]:
    return [cell for cell in task.cells_of(task.atoms()) if cell.name in task.point.space.survey.sizes]


def orthonormalise(task: Task, names: frozenset[str]) -> None:
    """No wide matrix has orthonormal columns, so if need be the sizes are exchanged, or at last made equal."""
    point, sizes = task.point, _sizes(task)
    drawn = [point.cells[cell] for cell in sizes]
    for arrangement in dict.fromkeys(map(tuple, (drawn, drawn[::-1], [min(drawn, default=0)] * len(drawn)))):
        for together in (False, True):
            with suppress(Unsure):
                task.put(zip(sizes, arrangement, strict=True))
                _make_orthonormal(task, names, together)
                if task.goal.holds(point, task.run()):
                    return


def _make_orthonormal(task: Task, names: frozenset[str], together: bool) -> None:
    """Each member, or with `together` the members as the columns of one matrix."""
    members: dict[Hashable, list[Cell]] = defaultdict(list)
    for cell in task.cells_of(task.atoms()):
        if cell.name in names:
            members[cell.name, cell.indices].append(cell)
    if together:
        grids = [list(members.values())] if members else []
    else:
        grids = [
            [[cell for cell in cells if cell.row == row] for row in range(cells[-1].row + 1)]
            for cells in members.values()
        ]
    for grid in grids:
        rotation = _orthogonal(task, max(len(grid), *map(len, grid)))
        task.put((cell, rotation[row][column]) for row, cells in enumerate(grid) for column, cell in enumerate(cells))


def _orthogonal(task: Task, size: int) -> matrices.Rows:
    """A product of reflections in vectors of whole numbers, which is exactly orthogonal in fractions."""
    rows = matrices.rows_of(matrices.identity(size))
    bottom = 1
    for _ in range(task.random.randint(1, 3)):
        task.budget.spend(3 * size * size)
        mirror = [task.random.randint(-2, 2) for _ in range(size)]
        if norm := sum(x * x for x in mirror):
            overlaps = [sum(x * y for x, y in zip(row, mirror, strict=True)) for row in rows]
            rows = tuple(
                tuple(norm * x - 2 * overlap * y for x, y in zip(row, mirror, strict=True))
                for row, overlap in zip(rows, overlaps, strict=True)
            )
            bottom *= norm
    return tuple(tuple(divide(x, bottom) for x in row) for row in rows)


def nudge(task: Task) -> None:
    """Change one cell at a time in each piece that fails: to where a straight line says it turns, or at random."""
    for _ in range(3):
        run = task.run()
        failing = [atom for atom in task.atoms() if not atom.holds(run)]
        if not failing:
            return
        for atom in failing:
            if not any(_nudged(task, atom) for _ in range(8)):
                return


def _nudged(task: Task, atom: Atom) -> bool:
    point, random, survey = task.point, task.random, task.point.space.survey
    cells = [cell for cell in task.cells_of([atom]) if cell != task.pinned]
    if not cells or atom.holds(task.run()):
        return True
    settled = {name for other in task.equalities for name in other.names} | survey.sizes
    weights = [(1 if cell.name in settled else 8) * (3 if cell.indices else 1) for cell in cells]
    cell = random.choices(cells, weights)[0]
    domain, old = survey.domain(cell.name), point.cells[cell]
    guesses = [*_beside_the_turn(task, atom, cell), *(draws.mixed(random, survey) for _ in range(2))]
    guesses += [random.choice(domain.values)] if domain.values else [random.randint(0, 3)]
    for guess in guesses:
        value = random.choice((math.floor, math.ceil))(guess) if domain.whole else simplest(guess)
        too_large = length(value) > LONGEST or (cell.name in survey.sizes and value - old > 100)
        if draws.allows(domain, value) and not too_large:
            point.cells[cell] = value
            if atom.holds(task.run()):
                return True
    point.cells[cell] = point.draw(cell) if random.random() < 0.5 else old
    return False


def _beside_the_turn(task: Task, atom: Atom, cell: Cell) -> list[Exact]:
    old = task.point.cells[cell]
    try:
        before = matrices.entries(atom.gap(task.run()))[0]
        task.point.cells[cell] = old + 1
        turn = old - divide(before, matrices.entries(atom.gap(task.run()))[0] - before)
    except (Undefined, Unsure):
        return []
    finally:
        task.point.cells[cell] = old
    if not is_exact(turn):
        return []
    step = task.random.choice((1, 1, 2, 3, Fraction(1, 2)))
    return task.random.sample([turn, turn + step, turn - step], 3)
