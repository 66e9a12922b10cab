"""What a witness hands back: inputs, under the names that the formulas use, and what came out."""

from collections.abc import Mapping
from typing import Any


class Case:
    """One case. An array is a vector, a matrix or a family.

    `visited` is how many things were really gone through to get the value. `tight` says that this is an extreme case,
    in which an inequality must hold with equality.
    """

    def __init__(self, value: Any = None, *, visited: int = 1, tight: bool = False, **inputs: Any) -> None:
        self.value, self.visited, self.tight, self.inputs = value, int(visited), tight, inputs

    def with_inputs(self, inputs: Mapping[str, Any]) -> "Case":
        """A copy with these inputs, which may have any names."""
        case = Case(self.value, visited=self.visited, tight=self.tight)
        case.inputs = dict(inputs)
        return case


class Cases:
    """Many cases at once. The first axis of each array runs over them; a number, or an axis of length 1, is shared.

    `visited` is for the whole batch, and is the number of cases unless it is given.
    """

    def __init__(self, value: Any = None, *, visited: int | None = None, tight: Any = False, **inputs: Any) -> None:
        self.value, self.visited, self.tight, self.inputs = value, visited, tight, inputs


class Draws:
    """Independent draws, along the first axis, whose expectation is the value.

    The inputs are those of one `Case`. Give `between` if the draws have bounds other than 0 and 1: the margin is then
    guaranteed. A `variance` that is known exactly narrows it.
    """

    def __init__(
        self, draws: Any, *, between: tuple[float, float] | None = None, variance: float | None = None, **inputs: Any
    ) -> None:
        self.draws, self.between, self.variance, self.inputs = draws, between, variance, inputs
