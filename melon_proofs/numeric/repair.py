"""Bringing a point inside a problem's conditions. Soundness rests on the last test of them, not on any move."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeAlias

from melon_proofs.formula import tree as t
from melon_proofs.numeric import moves, smooth
from melon_proofs.numeric.constraints import Constraint, constraints_of
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.points import Cell, Point, Space
from melon_proofs.numeric.runs import Budget, Run

Move: TypeAlias = Callable[[moves.Task], None]


class Repairer:
    def __init__(self, conditions: tuple[t.Condition, ...], space: Space, random: Random) -> None:
        self.constraints, self._random = constraints_of(conditions, space), random
        self._moves = [_moves_for(constraint, self.constraints) for constraint in self.constraints]
        self._proven: list[list[Move]] = [[] for _ in self.constraints]  # those that have worked before

    def solves_equalities(self) -> bool:
        """Whether each equality was met by solving it. Guessing finds some solutions only, and special ones."""
        return all(
            proven and moves.nudge not in proven
            for constraint, proven in zip(self.constraints, self._proven, strict=True)
            if "=" in constraint.relations
        )

    def first_broken(self, point: Point, budget: Budget) -> int | None:
        point.read.clear()
        run = Run(point, budget)
        return next((place for place, constraint in enumerate(self.constraints) if not constraint.holds(run)), None)

    def meet(self, point: Point, budget: Budget, pinned: Cell | None = None) -> bool:
        """Change the point until every condition holds. Then `point.read` has the cells that they depend on."""
        for _ in range(3 + 2 * len(self.constraints)):
            broken = self.first_broken(point, budget)
            if broken is None:
                return True
            if not self._mend(point, broken, budget, pinned):
                return False
        return False

    def _mend(self, point: Point, place: int, budget: Budget, pinned: Cell | None) -> bool:
        goal, proven = self.constraints[place], self._proven[place]
        equalities = [other for other in self.constraints[:place] if other.relations == {"="}]
        untried = [move for move in self._moves[place] if move not in proven]
        second_best = None
        for move in proven + (untried if proven in ([], [moves.nudge]) or self._random.random() < 0.2 else []):
            changed = point.copy()
            try:
                move(moves.Task(changed, goal, equalities, pinned, self._random, budget))
            except (Undefined, Unsure):
                continue
            run = Run(changed, budget)
            if not goal.holds(run):
                continue
            if all(other.holds(run) for other in self.constraints[:place]):
                if move not in proven:
                    proven.insert(len(proven) if move is moves.nudge else 0, move)
                point.cells = changed.cells
                return True
            second_best = second_best or changed
        if second_best is not None:
            point.cells = second_best.cells
        return second_best is not None


def _real_names(constraint: Constraint) -> list[str]:
    survey = constraint.space.survey
    names = [name for name in constraint.names if not survey.domain(name).whole and survey.domain(name).values is None]
    return [smooth.coefficients_of(name) if name in survey.smooth else name for name in names]


def _moves_for(goal: Constraint, constraints: list[Constraint]) -> list[Move]:
    if "logic" in goal.relations:
        return [moves.nudge]
    names = _real_names(goal)
    related = {name for other in constraints if other.relations == {"="} for name in _real_names(other)}
    groups = list(dict.fromkeys([*(frozenset([name]) for name in names), frozenset(names), frozenset(names) | related]))
    found: list[Move] = [partial(moves.solve, names=group) for group in groups if names]
    if goal.relations == {"="}:
        found.append(moves.assign)
        found += [
            partial(moves.orthonormalise, names=group, together=together)
            for group in groups[: len(names) + 1]
            for together in (True, False)
            if names
        ]
        found += [partial(moves.scale, name=name) for name in names]
    return [*found, moves.nudge]
