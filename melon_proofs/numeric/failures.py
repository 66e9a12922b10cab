"""The ways in which an expression can fail to give a value."""


class NoValue(ArithmeticError):
    """The message says why, in words for the user."""


class Undefined(NoValue):
    """The point is certainly outside the expression's domain."""


class LogarithmOfZero(Undefined):
    def __init__(self, reason: str = "it takes the logarithm of 0") -> None:
        super().__init__(reason)


class Unsure(NoValue):
    """There may be a value, but the evaluator cannot vouch for one."""


class Imprecise(Unsure):
    """A value is within its error of a jump or a pole. More digits may tell on which side it lies."""

    def __init__(self, reason: str = "a value is too close to a jump or to zero to tell its side") -> None:
        super().__init__(reason)


class Tied(Imprecise):
    """The sides of a strict relation agree to many digits."""


class TooBig(Unsure):
    def __init__(self, reason: str = "a number is too large to compute") -> None:
        super().__init__(reason)


class OutOfWork(NoValue):
    def __init__(self, reason: str = "it takes more operations than the evaluator's limit") -> None:
        super().__init__(reason)
