"""Bringing a point inside a problem's conditions. Soundness rests on the last test of them, not on any move."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from random import Random

from melon_proofs.formula import tree as t
from melon_proofs.numeric import moves, smooth, solving
from melon_proofs.numeric.constraints import Constraint, constraints_of
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.points import Cell, Point, Space
from melon_proofs.numeric.runs import Budget, Run


class Kind(IntEnum):
    SOLVES = 0
    CONSTRUCTS = 1
    GROPES = 2  # may find special solutions only, or rough ones


@dataclass
class Move:
    apply: Callable[[moves.Task], None]
    kind: Kind
    wins: int = 0
    losses: int = 0

    def turn(self) -> tuple[int, int]:
        """Moves of a kind take turns: x y = 0 must be solved for x and for y, or half of its solutions are missed."""
        return self.kind, self.wins

    def is_promising(self) -> bool:
        return self.losses < 2 + 4 * self.wins


class Repairer:
    def __init__(self, conditions: tuple[t.Condition, ...], space: Space, random: Random) -> None:
        self.constraints, self._random = constraints_of(conditions, space), random
        self._moves = [_moves_for(constraint, self.constraints) for constraint in self.constraints]

    def solves_equalities(self) -> bool:
        """Whether each equality was met by solving it, so that few solutions found means that there are few."""
        return all(
            {move.kind for move in options if move.wins} == {Kind.SOLVES}
            for constraint, options in zip(self.constraints, self._moves, strict=True)
            if "=" in constraint.relations
        )

    def meet(self, point: Point, budget: Budget, pinned: Cell | None = None) -> bool:
        """Change the point until every condition holds. Then `point.read` has the cells that they depend on."""
        for _ in range(3 + 2 * len(self.constraints)):
            point.read.clear()
            run = Run(point, budget)
            broken = next((place for place, each in enumerate(self.constraints) if not each.holds(point, run)), None)
            if broken is None:
                return True
            mended = self._mended(point, broken, budget, pinned)
            if mended is None:
                return False
            point.cells, point.rough = mended.cells, mended.rough
        return False

    def _mended(self, point: Point, place: int, budget: Budget, pinned: Cell | None) -> Point | None:
        goal, earlier = self.constraints[place], self.constraints[:place]
        equalities = [other for other in earlier if other.relations == {"="}]
        second_best = None
        for move in sorted(self._moves[place], key=Move.turn):
            if not (move.is_promising() or self._random.random() < 0.3):
                continue
            changed = point.copy()
            try:
                move.apply(moves.Task(changed, goal, equalities, pinned, self._random, budget))
            except Undefined:
                continue  # the point's fault, not the move's
            except Unsure:
                move.losses += 1
                continue
            run = Run(changed, budget)
            if goal.holds(changed, run):
                if all(other.holds(changed, run) for other in earlier):
                    move.wins += 1
                    return changed
                second_best = second_best or changed
            move.losses += 1
        return second_best


def _real_names(constraint: Constraint) -> list[str]:
    survey = constraint.space.survey
    names = [name for name in constraint.names if not survey.domain(name).whole and survey.domain(name).values is None]
    return [smooth.coefficients_of(name) if name in survey.smooth else name for name in names]


def _moves_for(goal: Constraint, constraints: list[Constraint]) -> list[Move]:
    nudge = Move(moves.nudge, Kind.GROPES, losses=-1000)  # the last resort, which is always worth a try
    if "logic" in goal.relations:
        return [nudge]
    names = _real_names(goal)
    related = {name for other in constraints if other.relations == {"="} for name in _real_names(other)}
    own = list(dict.fromkeys([*(frozenset([name]) for name in names), frozenset(names)])) if names else []
    groups = list(dict.fromkeys([*own, own[-1] | related])) if own else []
    found = [Move(partial(solving.solve, names=group), Kind.SOLVES) for group in groups]
    if goal.relations != {"="}:
        return [*found, nudge]
    constructions: list[Callable[[moves.Task], None]] = [
        moves.assign,
        *(partial(moves.orthonormalise, names=group, together=together) for group in own for together in (True, False)),
        *(partial(moves.scale, name=name) for name in names),
    ]
    found += [Move(construction, Kind.CONSTRUCTS) for construction in constructions]
    return [*found, nudge, *(Move(partial(solving.approach, names=group), Kind.GROPES) for group in groups)]
