"""Sums and products over an index, with and without limits and brackets."""

from functools import partial
from random import Random

from tests.soundness.hands import Hand
from tests.soundness.terms import Term, letter, mistyped, of, truth
from tests.soundness.written import Statement

WEIGHT = 3
total, product, ln, exp = (partial(of, name) for name in ("sum", "product", "ln", "exp"))
n = letter("n")

_IDENTITIES = [
    lambda x, y, c: (total(x + y), total(x) + total(y)),
    lambda x, y, c: (total(c * x), c * total(x)),
    lambda x, y, c: (total(x - c), total(x) - n * c),
    lambda x, y, c: (total(x) + c, c + total(x)),
    lambda x, y, c: (total(x / c), total(x) / c),
    lambda x, y, c: (total(-x), -total(x)),
    lambda x, y, c: (total((x - c) ** 2), total(x**2) - 2 * c * total(x) + n * c**2),
    lambda x, y, c: (total(x * y + (1 - x) * y), total(y)),
    lambda x, y, c: (ln(product(x)), total(ln(x))),
    lambda x, y, c: (product(exp(x)), exp(total(x))),
    lambda x, y, c: (product(x * y), product(x) * product(y)),
]


def statement(rng: Random) -> Statement | None:
    families, constant = rng.sample("xyzwa", 2), rng.choice(["c", "b", r"\mu", r"\lambda"])
    members = [Term("member", text=name) for name in families]
    x, y = (rng.choice([one, one, rng.randint(2, 9) * one, one**2, members[0] * members[1]]) for one in members)
    left, right = rng.choice(_IDENTITIES)(x, y, letter(constant))
    is_identity = rng.random() < 0.4
    right = right if is_identity else mistyped(right, rng)
    points = [
        {
            "n": size,
            constant: rng.uniform(0.2, 2),
            **{(name, i): rng.uniform(0.2, 2) for name in families for i in (1, 2, 3)},
        }
        for size in (2, 3)
    ]
    try:
        is_known = truth(left, right, points) == is_identity
    except KeyError:  # the slip took a member out of its sum
        return None
    hand = Hand(rng)
    hand.has_limits |= n in (*left.inside(), *right.inside())
    return Statement(" = ".join(map(hand.write, rng.sample([left, right], 2))), is_identity) if is_known else None
