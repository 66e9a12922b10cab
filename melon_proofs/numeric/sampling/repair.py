"""Bringing a point inside a problem's conditions. Soundness rests on the last test of them, not on any move."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from random import Random

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import walk
from melon_proofs.numeric.exact.runs import Budget, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.sampling import moves, smooth, solving
from melon_proofs.numeric.sampling.constraints import Constraint, constraints_of
from melon_proofs.numeric.sampling.degrees import degree_in
from melon_proofs.numeric.sampling.points import Cell, Point, Space

TINY = 6  # cells


class Kind(IntEnum):
    SOLVES = 0
    CONSTRUCTS = 1
    GROPES = 2  # may find special solutions only, or rough ones


@dataclass
class Move:
    apply: Callable[[moves.Task], None]
    kind: Kind
    is_last_resort: bool = False  # worth a try however often it has failed
    wins: int = 0
    losses: int = 0

    def turn(self) -> tuple[int, int]:
        """Moves of a kind take turns: x y = 0 must be solved for x and for y, or half of its solutions are missed."""
        return self.kind, self.wins

    def is_promising(self) -> bool:
        return self.is_last_resort or self.losses < 2 + 4 * self.wins


class Repairer:
    def __init__(self, conditions: tuple[t.Condition, ...], space: Space, random: Random) -> None:
        self.constraints, self._random = constraints_of(conditions, space), random
        self._moves: list[list[Move]] = [[] for _ in self.constraints]  # filled when a condition is first broken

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
        later = [other for other in self.constraints[place + 1 :] if other.relations == {"="}]
        self._moves[place] = self._moves[place] or _moves_for(goal, self.constraints)
        before = Run(point, budget)
        to_keep = earlier + [other for other in self.constraints[place + 1 :] if other.holds(point, before)]
        second_best = None
        second_chance = 0.05 if any(move.wins for move in self._moves[place]) else 0.3
        for move in sorted(self._moves[place], key=Move.turn):
            is_cheap = move.kind is Kind.SOLVES and len(point.read) <= TINY  # and may work here, if not at other sizes
            if not (is_cheap or move.is_promising() or self._random.random() < second_chance):
                continue
            changed = point.copy()
            try:
                move.apply(moves.Task(changed, goal, equalities, later, pinned, self._random, budget))
            except Undefined:
                continue  # the point's fault, not the move's
            except Unsure:
                move.losses += 1
                continue
            run = Run(changed, budget)
            if goal.holds(changed, run):
                if all(other.holds(changed, run) for other in to_keep):
                    move.wins += 1
                    return changed
                if second_best is None or self._random.random() < 0.5:
                    second_best = changed
            move.losses += 1
        return second_best


def _real_names(constraint: Constraint) -> frozenset[str]:
    domains = {name: constraint.space.survey.domain(name) for name in constraint.names}
    return frozenset(name for name, domain in domains.items() if not domain.whole and domain.values is None)


def _widened(group: frozenset[str], names: frozenset[str], equalities: t.Condition) -> frozenset[str]:
    """The group, with as many more unknowns as leave the equalities affine."""
    for name in sorted(names - group):
        if degree_in(equalities, group | {name}) <= 1:
            group |= {name}
    return group


def _moves_for(goal: Constraint, constraints: list[Constraint]) -> list[Move]:
    survey, real = goal.space.survey, _real_names(goal)
    if "logic" in goal.relations or not real:
        return [Move(moves.nudge, Kind.GROPES, is_last_resort=True)]

    def cells(names: frozenset[str]) -> frozenset[str]:
        return frozenset(smooth.coefficients_of(name) if name in survey.smooth else name for name in names)

    singles = [frozenset([name]) for name in goal.names if name in real]
    related = real.union(*(_real_names(other) for other in constraints if other.relations == {"="}))
    equalities = t.And((goal.condition, *(other.condition for other in constraints if other.relations == {"="})))
    widened = [_widened(group, related, equalities) for group in singles] if len(equalities.parts) > 2 else []
    groups = list(dict.fromkeys([*singles, real, *widened, related]))
    affine = [group for group in groups if degree_in(goal.condition, group) <= 1]
    curved = [group for group in groups if group not in affine]
    found = [Move(partial(solving.solve, names=cells(group)), Kind.SOLVES) for group in affine]
    if r"\succ" in goal.relations and len(survey.dimensions.intersection(goal.names)) > 1:
        found.append(Move(moves.exchange_sizes, Kind.SOLVES))
    if goal.relations != {"="}:
        found += [Move(partial(solving.descend, names=cells(group)), Kind.CONSTRUCTS) for group in curved[::-1]]
        return [*found, Move(moves.nudge, Kind.GROPES, is_last_resort=True)]
    if len(equalities.parts) > 3 and degree_in(equalities, related) <= 1:
        found.insert(0, Move(partial(solving.solve_all, names=cells(related)), Kind.SOLVES))
    constructions: list[Callable[[moves.Task], None]] = [moves.assign]
    sides = (side for node in walk(goal.condition) if isinstance(node, t.Compare) for side in (node.left, node.right))
    if any(degree_in(side, real) == 0 for side in sides):  # elsewhere it would find special solutions only
        constructions += [partial(moves.orthonormalise, names=group) for group in curved if group <= real]
    constructions += [partial(moves.scale, name=name) for name in goal.names if name in real]
    found += [Move(construction, Kind.CONSTRUCTS) for construction in constructions]
    found.append(Move(moves.nudge, Kind.GROPES))
    return found + [Move(partial(solving.approach, names=cells(group)), Kind.GROPES) for group in affine + curved]
