"""Matrix identities, with shapes that are declared, bold, or only evident, and every mark for a transpose."""

from functools import partial
from random import Random

import numpy as np

from tests.soundness.hands import Hand
from tests.soundness.terms import letter, mistyped, of, truth
from tests.soundness.written import Statement

WEIGHT = 3
T, inverse, trace, det, norm = (partial(of, name) for name in ("transpose", "inverse", "trace", "det", "norm"))

_IDENTITIES = [
    lambda a, b, c, x, y: (T(a * b), T(b) * T(a)),
    lambda a, b, c, x, y: (T(a * b * c), T(c) * T(b) * T(a)),
    lambda a, b, c, x, y: (inverse(a * b), inverse(b) * inverse(a)),
    lambda a, b, c, x, y: (T(a + b) * c, T(a) * c + T(b) * c),
    lambda a, b, c, x, y: (trace(a * b * c), trace(c * a * b)),
    lambda a, b, c, x, y: (trace(T(a) * b), trace(a * T(b))),
    lambda a, b, c, x, y: (det(a * b + c), det(T(b) * T(a) + T(c))),
    lambda a, b, c, x, y: (T(x) * a * y, T(y) * T(a) * x),
    lambda a, b, c, x, y: (T(x) * a * b * x, trace(b * x * T(x) * a)),
    lambda a, b, c, x, y: (norm(x - y) ** 2, T(x) * x - 2 * T(x) * y + T(y) * y),
    lambda a, b, c, x, y: (norm(a * x) ** 2, T(x) * T(a) * a * x),
    lambda a, b, c, x, y: (T(a * x - y) * (a * x), T(x) * T(a) * a * x - T(y) * a * x),
]


def statement(rng: Random) -> Statement | None:
    capitals = rng.sample(rng.choice(["ABC", "ABC", "XWV", "AKL", "PQS", "UHZ"]), 3)
    vectors = rng.sample("xywvu", 2)
    left, right = rng.choice(_IDENTITIES)(*map(letter, capitals + vectors))
    is_identity = rng.random() < 0.4
    right = right if is_identity else mistyped(right, rng)
    draws = np.random.default_rng(rng.getrandbits(32))
    point = {name: draws.normal(size=(3, 3 if name in capitals else 1)) for name in capitals + vectors}
    if truth(left, right, [point]) != is_identity:
        return None
    font = rng.choice(["{}", "{}", r"\mathbf{{{}}}", r"\boldsymbol{{{}}}"])
    hand = Hand(rng, dict.fromkeys(point, font), rng.choice(["^T", r"^\top", r"^{\mathrm{T}}", "ᵀ", "'", "^t"]))
    shapes = ((capitals, r"n \times n"), (vectors, "n")) if font == "{}" and rng.random() < 0.5 else ()
    given = tuple(rf"{', '.join(names)} \in \mathbb{{R}}^{{{shape}}}" for names, shape in shapes)
    return Statement(" = ".join(map(hand.write, rng.sample([left, right], 2))), is_identity, given)
