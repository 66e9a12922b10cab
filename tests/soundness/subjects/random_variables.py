"""Identities about any random variables. The truth comes from joint tables that NumPy draws."""

from random import Random

import numpy as np

from tests.soundness.written import Statement

WEIGHT = 2
_SPELLINGS = {
    "E": ("E[{}]", r"\mathbb{{E}}[{}]", "E({})"),
    "V": ("Var({})", r"\mathrm{{Var}}[{}]"),
    "C": ("Cov({})", r"\operatorname{{Cov}}({})"),
    "H": ("H({})", r"\mathrm{{H}}[{}]"),
    "I": ("I({})",),
}
# A term is (operator, arguments, given). An argument is a term, or a string of the variables that are multiplied.
_IDENTITIES = [
    (("E", [("E", ["0"], "1")], ""), [("E", ["0"], "")]),
    (("E", [("E", ["01"], "2")], ""), [("E", ["10"], "")]),
    (("E", [("E", ["0"], "12")], "1"), [("E", ["0"], "1")]),
    (("V", ["0"], ""), [("E", [("V", ["0"], "1")], ""), ("V", [("E", ["0"], "1")], "")]),
    (("C", ["0", "1"], ""), [("C", [("E", ["0"], "1"), "1"], "")]),
    (("E", ["0"], "1"), [("E", ["0"], "")]),  # these three need independence
    (("H", ["0"], "1"), [("H", ["0"], "")]),
    (("H", ["0", "1"], ""), [("H", ["0"], ""), ("H", ["1"], "")]),
    (("H", ["0", "1"], ""), [("H", ["0"], ""), ("H", ["1"], "0")]),
    (("H", ["0"], ""), [("I", ["0", "1"], ""), ("H", ["0"], "1")]),
    (("H", ["0"], "2"), [("I", ["0", "1"], "2"), ("H", ["0"], "12")]),
]


def statement(rng: Random) -> Statement | None:
    left, right = rng.choice(_IDENTITIES)
    right, signs = list(right), [1] * len(right)
    place = rng.randrange(len(right))
    if (slip := rng.random()) < 0.3:
        right[place] = _renamed(right[place], str.maketrans(*rng.choice([("01", "10"), ("12", "21")])))
    elif slip < 0.45:
        signs[place] = -1
    is_independent = rng.random() < 0.3
    scale = rng.choice([1, 1, 2, 3, 5])
    gaps = []
    for seed in range(2):
        space = _Space(np.random.default_rng(seed), is_independent)
        gaps.append(
            np.abs(space.of(left) - sum(sign * space.of(x) for sign, x in zip(signs, right, strict=True))).max()
        )
    letters = rng.sample("XYZ", 3)
    hand = {operator: rng.choice(spellings) for operator, spellings in _SPELLINGS.items()}, rng.choice(["|", r" \mid "])
    times = f"{scale} " * (scale > 1)
    terms = "".join(
        f" {'+-'[sign < 0]} {times}{_written(x, letters, *hand)}" for sign, x in zip(signs, right, strict=True)
    )
    given = (rf"{letters[0]} \perp {letters[1]}",) * is_independent
    return Statement(f"{times}{_written(left, letters, *hand)} = {terms.removeprefix(' + ')}", max(gaps) < 1e-9, given)


def _renamed(term, table):
    if isinstance(term, str):
        return term.translate(table)
    return term[0], [_renamed(argument, table) for argument in term[1]], term[2].translate(table)


def _written(term, letters, spellings, bar):
    if isinstance(term, str):
        return " ".join(letters[int(digit)] for digit in term)
    operator, arguments, given = term
    inside = ("; " if operator == "I" else ", ").join(_written(x, letters, spellings, bar) for x in arguments)
    return spellings[operator].format(inside + (bar + ", ".join(letters[int(x)] for x in given) if given else ""))


class _Space:
    """Three variables of three values each. Every term is an array over the outcomes."""

    def __init__(self, rng, is_independent):
        self.weights = rng.dirichlet(np.ones(27)).reshape(3, 3, 3)
        if is_independent:
            self.weights *= self.chance("0") * self.chance("1") / self.chance("01")
        self.values = np.meshgrid(*rng.normal(size=(3, 3)), indexing="ij")

    def total(self, array, kept):
        return array.sum(tuple(axis for axis in range(3) if str(axis) not in kept), keepdims=True)

    def chance(self, variables):
        return self.total(self.weights, variables)

    def mean(self, array, given):
        return self.total(self.weights * array, given) / self.chance(given)

    def entropy(self, variables, given):
        return -self.mean(np.log(self.chance(variables + given) / self.chance(given)), "")

    def of(self, term):
        if isinstance(term, str):
            return np.prod([self.values[int(digit)] for digit in term], axis=0)
        operator, arguments, given = term
        if operator in "HI":
            joint = self.entropy("".join(arguments), given)
            return joint if operator == "H" else sum(self.entropy(x, given) for x in arguments) - joint
        first, last = self.of(arguments[0]), self.of(arguments[-1])
        if operator == "E":
            return self.mean(first, given)
        return self.mean(first * last, given) - self.mean(first, given) * self.mean(last, given)
