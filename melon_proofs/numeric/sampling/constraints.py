"""A problem's conditions, tested on a point as wholes or piece by piece."""

from collections.abc import Iterator

from melon_proofs.formula import tree as t
from melon_proofs.formula.walk import unknown_names
from melon_proofs.numeric.exact.binders import members_of
from melon_proofs.numeric.exact.relations import Truth, truth_of
from melon_proofs.numeric.exact.runs import Budget, Code, Run
from melon_proofs.numeric.failures import Undefined, Unsure
from melon_proofs.numeric.numbers.matrices import Value, paired, subtract
from melon_proofs.numeric.sampling.points import Point, Space
from melon_proofs.reasons.evaluation import Evaluation
from melon_proofs.records import record


@record
class Atom:
    """One instance of a condition that is neither an And nor a ForAll."""

    node: t.Condition
    slots: dict[int, Value]
    space: Space

    def _value(self, node: t.Node, run: Run) -> Value:
        run.slots = dict(self.slots)
        run.budget.spend(6)
        return self.space.interpreter.evaluator(node)(run)

    def holds(self, run: Run) -> bool:
        try:
            return bool(self._value(self.node, run))
        except (Undefined, Unsure):
            return False

    def sides(self, run: Run) -> tuple[Value, Value]:
        if not isinstance(self.node, t.Compare):
            raise Unsure(Evaluation.NOT_A_COMPARISON())
        return paired(self._value(self.node.left, run), self._value(self.node.right, run))

    def gap(self, run: Run) -> Value:
        return subtract(*self.sides(run))


class Constraint:
    def __init__(self, condition: t.Condition, space: Space) -> None:
        self.condition, self.space = condition, space
        self.names = unknown_names(condition)
        self.relations = set(_relations(condition))
        self._test = space.interpreter.evaluator(condition)
        self._members: dict[int, Code] = {}

    def holds(self, point: Point, run: Run) -> bool:
        try:
            if point.rough and self.relations == {"="}:
                sides = (atom.sides(run) for atom in self.atoms(point, run.budget))
                return all(truth_of(left, "=", right, estimated=False) is not Truth.FALSE for left, right in sides)
            return bool(self._test(run))
        except (Undefined, Unsure):
            return False

    def decides(self, point: Point, budget: Budget) -> bool:
        """Like `holds`, but raises Unsure rather than take doubt for a no."""
        try:
            return bool(self._test(Run(point, budget)))
        except Undefined:
            return False

    def atoms(self, point: Point, budget: Budget) -> list[Atom]:
        return list(self._unrolled(self.condition, Run(point, budget), {}))

    def _unrolled(self, condition: t.Condition, run: Run, slots: dict[int, Value]) -> Iterator[Atom]:
        interpreter = self.space.interpreter
        if isinstance(condition, t.And):
            for part in condition.parts:
                yield from self._unrolled(part, run, slots)
        elif isinstance(condition, t.ForAll):
            if id(condition) not in self._members:
                self._members[id(condition)] = members_of(interpreter, condition)
            run.slots = dict(slots)
            for member in self._members[id(condition)](run):
                run.budget.spend(2)
                yield from self._unrolled(condition.body, run, {**slots, interpreter.slot(condition.index): member})
        else:
            yield Atom(condition, slots, self.space)


def _relations(condition: t.Condition) -> Iterator[str]:
    match condition:
        case t.And(parts):
            for part in parts:
                yield from _relations(part)
        case t.ForAll(body=body):
            yield from _relations(body)
        case t.Compare(relation=relation):
            yield relation
        case _:
            yield "logic"


def constraints_of(conditions: tuple[t.Condition, ...], space: Space) -> list[Constraint]:
    """In the order in which they are best met: those on whole numbers, then definiteness, equalities, and the rest."""

    def turn(constraint: Constraint) -> int:
        if all(space.survey.domain(name).whole for name in constraint.names):
            return 0
        return 1 if constraint.relations & {r"\succ", r"\succeq"} else 2 if "=" in constraint.relations else 3

    parts = [part for condition in conditions for part in getattr(condition, "parts", ()) if type(condition) is t.And]
    single = [condition for condition in conditions if type(condition) is not t.And]
    return sorted((Constraint(condition, space) for condition in (*single, *parts)), key=turn)
