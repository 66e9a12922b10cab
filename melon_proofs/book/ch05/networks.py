"""A sigmoid network with one hidden layer. It only runs forward: its slopes are found by nudging."""

from dataclasses import dataclass, replace

import numpy as np

from melon_proofs.book.ch03.logistic import sigmoid
from melon_proofs.book.procedures.differences import Floats, gradient


@dataclass(frozen=True)
class Network:
    v: Floats  # from input to hidden
    gamma: Floats  # hidden thresholds
    w: Floats  # from hidden to output
    theta: Floats  # output thresholds

    def outputs(self, x: Floats) -> Floats:
        hidden = sigmoid(x @ self.v - self.gamma)
        return np.asarray(sigmoid(hidden @ self.w - self.theta))

    def error(self, x: Floats, y: Floats) -> float:
        return float(((self.outputs(x) - y) ** 2).sum() / 2)

    def downhill(self, part: str, x: Floats, y: Floats) -> Floats:
        """Minus the slope of the error along each entry of one of the four parts."""
        return -gradient(lambda values: replace(self, **{part: values}).error(x, y), getattr(self, part))


def layer_shapes(inputs: int, hidden: int, outputs: int) -> list[tuple[int, ...]]:
    return [(inputs, hidden), (hidden,), (hidden, outputs), (outputs,)]


def random_network(rng: np.random.Generator, *sizes: int) -> Network:
    return Network(*(rng.normal(size=shape) for shape in layer_shapes(*sizes)))


def network_of(parameters: Floats, *sizes: int) -> Network:
    """From one vector of all the weights and thresholds."""
    shapes = layer_shapes(*sizes)
    parts = np.split(parameters, np.cumsum([np.prod(shape) for shape in shapes])[:-1])
    return Network(*(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)))
