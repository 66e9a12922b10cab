"""The ways in which an expression can fail to give a value."""

from melon_proofs.reasons import Explained, Reason
from melon_proofs.reasons.evaluation import Evaluation


class NoValue(Explained, ArithmeticError):
    """Evaluation gave no value, and the reason says why."""


class Undefined(NoValue):
    """The point is certainly outside the expression's domain."""


class LogarithmOfZero(Undefined):
    def __init__(self, reason: Reason | None = None) -> None:
        super().__init__(reason or Evaluation.LOGARITHM_OF_ZERO())


class Unsure(NoValue):
    """There may be a value, but the evaluator cannot vouch for one."""


class Imprecise(Unsure):
    """A value is within its error of a jump or a pole. More digits may tell on which side it lies."""

    def __init__(self, reason: Reason | None = None) -> None:
        super().__init__(reason or Evaluation.TOO_CLOSE_TO_TELL())


class Tied(Imprecise):
    """The sides of a strict relation agree to many digits."""


class TooBig(Unsure):
    def __init__(self, reason: Reason | None = None) -> None:
        super().__init__(reason or Evaluation.NUMBER_TOO_LARGE())


class OutOfWork(NoValue):
    def __init__(self, reason: Reason | None = None) -> None:
        super().__init__(reason or Evaluation.OUT_OF_WORK())
